//! Ids that outlast a rebuild.

/// Names a settlement, road, bridge, structure, plot or cave.
///
/// It is a hash of what the thing is and of what it belongs to, never a place in a list, so it stays
/// the same when other things come and go. It has 53 bits, so JSON holds it exactly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PlaceId(pub u64);

impl PlaceId {
    /// The id of a part of this: its `number`th `what`.
    #[must_use]
    pub fn child(self, what: &str, number: u64) -> Self {
        // SplitMix64's finaliser.
        let mix = |state: u64, word: u64| {
            let mut bits = (state ^ word).wrapping_add(0x9e37_79b9_7f4a_7c15);
            bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
            bits ^ (bits >> 31)
        };
        Self(mix(what.bytes().map(u64::from).fold(self.0, mix), number) >> 11)
    }

    /// A seed for whatever varies from one thing to the next.
    pub fn seed(self) -> u32 {
        self.0 as u32
    }
}

//! Lists the places where things could stand.

use glam::{DVec2, UVec2, Vec3Swizzles};
use landloom_base::scramble;
use landloom_world::Anchor;

use crate::{Border, BorderId, BorderKind, TerraceMesher};

/// An anchor stands this far from its border.
const INSET_M: f64 = 1.0;
/// An open anchor strays from the middle of its square by up to this share of the spacing.
const JITTER: f64 = 0.6;

/// Where a listed anchor stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AnchorKind {
    /// A metre back from the top of this border's wall.
    CliffTop(BorderId),
    /// A metre out from its toe.
    CliffToe(BorderId),
    /// A metre inland from this shoreline.
    Shore(BorderId),
    /// Out on a cap or a beach.
    Open,
}

impl AnchorKind {
    /// Its name in exports.
    pub fn name(self) -> &'static str {
        match self {
            Self::CliffTop(_) => "cliff_top",
            Self::CliffToe(_) => "cliff_toe",
            Self::Shore(_) => "shore",
            Self::Open => "open",
        }
    }

    /// The border that it stands beside.
    pub fn border(self) -> Option<BorderId> {
        match self {
            Self::CliffTop(border) | Self::CliffToe(border) | Self::Shore(border) => Some(border),
            Self::Open => None,
        }
    }
}

impl TerraceMesher {
    /// Anchors along every wall and shoreline and over all open land, about
    /// `terraces.anchor_spacing_m` apart. Each has some clearance.
    pub fn anchors(&self) -> impl Iterator<Item = (AnchorKind, Anchor)> {
        let spacing_m = f64::from(self.land.anchor_spacing_m);
        let beside =
            self.borders.iter().flat_map(move |border| self.anchors_along(border, spacing_m));
        let size_m = DVec2::from(self.land.source.layout.size_m());
        let (counts, seed) = ((size_m / spacing_m).ceil().as_uvec2(), self.world.detail.seed);
        let open = (0..counts.element_product()).filter_map(move |index| {
            let bits = scramble(index ^ scramble(seed));
            let stray = UVec2::new(bits & 0xffff, bits >> 16).as_dvec2() / 65_535.0 - 0.5;
            let square = UVec2::new(index % counts.x, index / counts.x).as_dvec2();
            let place_m = (square + 0.5 + JITTER * stray) * spacing_m - size_m / 2.0;
            Some((AnchorKind::Open, self.world.anchor_at(place_m.x, place_m.y)?))
        });
        beside.chain(open).filter(|(_, anchor)| anchor.clearance_m > 0.0)
    }

    fn anchors_along(&self, border: &Border, spacing_m: f64) -> Vec<(AnchorKind, Anchor)> {
        let ([below, above], id) = (border.kind.terraces(), border.id);
        let sides: &[_] = match border.kind {
            BorderKind::Cliff(_) => &[
                (AnchorKind::CliffTop(id), -INSET_M, above),
                (AnchorKind::CliffToe(id), INSET_M, below),
            ],
            BorderKind::Shoreline => &[(AnchorKind::Shore(id), -INSET_M, 0)],
            BorderKind::Waterline | BorderKind::Tideline => &[],
        };
        let count = (border.length_m() / spacing_m).round();
        let mut anchors = Vec::new();
        for index in 0..count as usize {
            let along_m = (index as f64 + 0.5) / count * border.length_m();
            let next = border.points.partition_point(|point| point.along_m < along_m);
            let (from, to) = (border.points[next - 1], border.points[next]);
            let share = (along_m - from.along_m) / (to.along_m - from.along_m);
            let facing = (from.top_m - to.top_m).xz().perp().normalize_or_zero();
            let is_worn_away = below != above && from.top_m == from.toe_m;
            for &(kind, out_m, terrace) in sides.iter().filter(|_| !is_worn_away) {
                let place_m = from.top_m.lerp(to.top_m, share).xz() + facing * out_m;
                let anchor = self.world.anchor_at(place_m.x, place_m.y);
                anchors.extend(anchor.filter(|it| it.terrace == terrace).map(|it| (kind, it)));
            }
        }
        anchors
    }
}

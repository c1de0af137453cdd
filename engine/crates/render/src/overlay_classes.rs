//! The overlays whose colours name kinds of place: biomes, grounds, and water.

use glam::Vec3;
use landloom_recipe::{Look, row_label};
use landloom_world::Cover;

use crate::Overlay;

/// One of the kinds of place that an overlay tells apart.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LegendClass {
    /// Its name in a legend.
    pub label: String,
    /// Its sRGB colour.
    pub colour: [u8; 3],
    /// How much of the world it has, from 0 to 1.
    pub share: f32,
}

/// An overlay's classes, by the byte that a sample of the cover holds.
pub(crate) struct Classes<'a> {
    cover: &'a Cover,
    byte: fn(&Cover, (usize, usize)) -> u8,
    /// Several bytes may have one label.
    kinds: Vec<(String, [u8; 3])>,
}

impl<'a> Classes<'a> {
    pub fn of(overlay: Overlay, cover: &'a Cover) -> Option<Self> {
        let (biomes, with) = (cover.biomes.iter(), |byte, kinds| Some(Self { cover, byte, kinds }));
        match overlay {
            Overlay::Biome => with(
                |cover, at| cover.biome[at],
                biomes.map(|it| (row_label(&it.parent), bytes(srgb(it.parent_color)))).collect(),
            ),
            Overlay::SubBiome => with(
                |cover, at| cover.biome[at],
                biomes.map(|it| (row_label(&it.name), bytes(srgb(it.color)))).collect(),
            ),
            Overlay::Ground => with(
                |cover, at| cover.shares[at][0][0],
                cover
                    .grounds
                    .iter()
                    .map(|it| row_label(it))
                    .zip(tell_apart(&cover.grounds))
                    .collect(),
            ),
            Overlay::Water => with(
                |cover, at| u8::from(cover.water[at] >= 128),
                vec![("Dry".into(), [0xe6, 0xe1, 0xd0]), ("Water".into(), [0x3a, 0x7a, 0xac])],
            ),
            _ => None,
        }
    }

    pub fn colour_at(&self, at: (usize, usize)) -> [u8; 3] {
        self.kinds.get(usize::from((self.byte)(self.cover, at))).map_or([0; 3], |kind| kind.1)
    }

    /// Those that the world has, the largest first.
    pub fn present(&self) -> Vec<LegendClass> {
        let (layout, mut counts) = (self.cover.layout, [0_u32; 256]);
        for row in 0..layout.height {
            for column in 0..layout.width {
                counts[usize::from((self.byte)(self.cover, (column, row)))] += 1;
            }
        }
        let mut classes: Vec<LegendClass> = Vec::new();
        for ((label, colour), count) in self.kinds.iter().zip(counts).filter(|it| it.1 > 0) {
            let share = count as f32 / layout.samples() as f32;
            match classes.iter_mut().find(|class| class.label == *label) {
                Some(class) => class.share += share,
                None => classes.push(LegendClass { label: label.clone(), colour: *colour, share }),
            }
        }
        classes.sort_by(|a, b| b.share.total_cmp(&a.share));
        classes
    }
}

/// Colours near the built-in grounds' own, pushed apart, since nature has many greys and browns.
fn tell_apart(grounds: &[String]) -> Vec<[u8; 3]> {
    const LEAST_GAP: f32 = 0.19;
    const ROUNDS: usize = 60;
    let look = Look::default();
    let start = |(index, name): (usize, &String)| {
        // Irrational steps, so that no two start together.
        let own = (Vec3::new(0.819, 0.671, 0.549) * (index + 1) as f32).fract();
        look.grounds.get(name).map_or(own, |ground| (srgb(ground.color) * 1.15).lerp(own, 0.02))
    };
    let mut colours: Vec<_> = grounds.iter().enumerate().map(start).collect();
    for index in (0..ROUNDS).flat_map(|_| 0..grounds.len()) {
        let push = |other: &Vec3| {
            let apart = colours[index] - *other;
            apart.normalize_or_zero() * (LEAST_GAP - apart.length()).max(0.0) * 0.3
        };
        let moved = colours[index] + colours.iter().map(push).sum::<Vec3>();
        colours[index] = moved.clamp(Vec3::splat(0.1), Vec3::splat(0.97));
    }
    colours.into_iter().map(bytes).collect()
}

pub(crate) fn srgb(linear: [f32; 3]) -> Vec3 {
    let encode =
        |it: f32| if it < 0.003_130_8 { it * 12.92 } else { 1.055 * it.powf(1.0 / 2.4) - 0.055 };
    linear.map(encode).into()
}

pub(crate) fn bytes(colour: Vec3) -> [u8; 3] {
    colour.to_array().map(|channel| (channel * 255.0 + 0.5) as u8)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_grounds_look_alike_and_grass_stays_green() {
        let look = Look::default();
        let names = look.grounds.iter().map(|(name, _)| name).chain(["mine", "yours"]);
        let names: Vec<_> = names.map(str::to_owned).collect();
        let colours: Vec<_> =
            tell_apart(&names).iter().map(|it| Vec3::from(it.map(f32::from))).collect();
        for (index, colour) in colours.iter().enumerate() {
            let nearest = colours[..index].iter().map(|other| other.distance(*colour));
            assert!(nearest.fold(f32::MAX, f32::min) > 40.0, "{}", names[index]);
        }
        let grass = colours[look.grounds.index_of("grass").unwrap()];
        assert!(grass.y > grass.x && grass.y > grass.z + 30.0, "{grass}");
    }
}

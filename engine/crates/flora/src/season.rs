//! How a part changes through the year.

use glam::Vec3;

use crate::{Part, Textures};

/// The seasons between which leaves come out, and those between which they fall.
const LEAFING: [f32; 2] = [0.19, 0.3];
const FALLING: [f32; 2] = [0.78, 0.92];

/// A part's average linear colour at four times of the year.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Colours {
    /// As the leaves come out, at season 0.27.
    pub spring: Vec3,
    /// From season 0.42 to 0.62.
    pub summer: Vec3,
    /// From season 0.74 to 0.82.
    pub autumn: Vec3,
    /// From season 0.95 to 0.15.
    pub winter: Vec3,
}

impl Colours {
    /// One colour all year.
    pub fn constant(colour: Vec3) -> Self {
        Self { spring: colour, summer: colour, autumn: colour, winter: colour }
    }

    /// The average colour at `season`: 0 is midwinter and 0.5 midsummer.
    pub fn at(&self, season: f32) -> Vec3 {
        let changes = [
            ([0.15, 0.24], self.spring),
            ([0.28, 0.42], self.summer),
            ([0.62, 0.74], self.autumn),
            ([0.82, 0.95], self.winter),
        ];
        (changes.into_iter()).fold(self.winter, |so_far, (span, next)| {
            so_far.lerp(next, progress(span, in_year(season)))
        })
    }
}

/// How a part looks on one day.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Dress {
    /// What the texel and the vertex colour are multiplied by. It may exceed 1.
    pub colour: Vec3,
    /// A card is in leaf while its [value](crate::Specimen::card_values) is under this.
    pub share: f32,
}

impl Part {
    /// How it looks at `season`: 0 is midwinter and 0.5 midsummer. Other years wrap round.
    pub fn at(&self, season: f32) -> Dress {
        let season = in_year(season);
        let in_leaf = progress(LEAFING, season) - progress(FALLING, season);
        let share = if self.falls { in_leaf } else { 1.0 };
        Dress { colour: self.colours.at(season) * Textures::GAIN, share }
    }
}

fn in_year(season: f32) -> f32 {
    if season.is_finite() { season.rem_euclid(1.0) } else { 0.5 }
}

fn progress([from, to]: [f32; 2], season: f32) -> f32 {
    let share = ((season - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

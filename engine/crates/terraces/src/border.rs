//! Joins the cells' chords into outlines.

use glam::{DVec2, DVec3, UVec2};
use landloom_world::{Chord, Crossing, CrossingId, TerracedLand, World};

/// Names a border by the crossing that it starts at. That depends on nothing but the border itself
/// and its level's place in the order, so a change to the land elsewhere leaves it as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BorderId(pub u64);

/// What a border divides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BorderKind {
    /// The visible seabed from the deep. The mesh ends there.
    Waterline,
    /// The land from the sea.
    Shoreline,
    /// The dry beach from the wet.
    Tideline,
    /// This terrace from the one below, by a wall.
    Cliff(usize),
}

impl BorderKind {
    /// Its name in exports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Waterline => "waterline",
            Self::Shoreline => "shoreline",
            Self::Tideline => "tideline",
            Self::Cliff(_) => "cliff",
        }
    }

    pub(crate) fn of(land: &TerracedLand, line: usize) -> Self {
        match line.checked_sub(land.shore_lines()) {
            Some(below) => Self::Cliff(below + 1),
            None => [Self::Waterline, Self::Shoreline, Self::Tideline][line],
        }
    }

    /// The terraces on its lower and its higher side.
    pub(crate) fn terraces(self) -> [usize; 2] {
        if let Self::Cliff(terrace) = self { [terrace - 1, terrace] } else { [0; 2] }
    }

    /// The surface on its lower and its higher side. They are equal where there is no wall.
    pub(crate) fn heights_m(self, world: &World, place_m: DVec2) -> [f64; 2] {
        /// A river or a road has worn away a lower wall than this.
        const LEAST_WALL_M: f64 = 0.005;
        let [below, above] = self.terraces();
        let toe_m = world.surface_of_terrace(below, place_m);
        let top_m = if above == below { toe_m } else { world.surface_of_terrace(above, place_m) };
        [toe_m, if top_m - toe_m < LEAST_WALL_M { toe_m } else { top_m }]
    }
}

/// Where a border crosses an edge of the world's grid.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BorderPoint {
    /// The crossing's identity.
    pub crossing: CrossingId,
    /// The cliff's top.
    pub top_m: DVec3,
    /// Its toe, straight below. It is the top too where there is no wall.
    pub toe_m: DVec3,
    /// The unit x and z toward the lower side.
    pub facing: DVec2,
    /// The distance from the border's first point.
    pub along_m: f64,
}

/// One outline. On a map, the higher ground is to its right.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Border {
    /// Its id.
    pub id: BorderId,
    /// What it divides.
    pub kind: BorderKind,
    /// At least two. It is closed if the last is the first again, and otherwise ends on the world's
    /// edges.
    pub points: Vec<BorderPoint>,
}

impl Border {
    /// Whether it is a loop.
    pub fn is_closed(&self) -> bool {
        self.points.first().map(|at| at.crossing) == self.points.last().map(|at| at.crossing)
    }

    /// Its length.
    pub fn length_m(&self) -> f64 {
        self.points.last().map_or(0.0, |point| point.along_m)
    }

    fn through(world: &World, land: &TerracedLand, line: usize, crossings: &[Crossing]) -> Self {
        let (kind, last) = (BorderKind::of(land, line), crossings.len() - 1);
        let places_m: Vec<_> = crossings.iter().map(|it| land.place_m(it.at.as_dvec2())).collect();
        let [before_m, after_m] = match crossings[0] == crossings[last] {
            true => [places_m[last - 1], places_m[1]],
            false => [places_m[0], places_m[last]],
        };
        let mut along_m = 0.0;
        let point = |(at, &place_m): (usize, &DVec2)| {
            along_m += place_m.distance(places_m[at.saturating_sub(1)]);
            let from_m = at.checked_sub(1).map_or(before_m, |before| places_m[before]);
            let facing =
                (from_m - *places_m.get(at + 1).unwrap_or(&after_m)).perp().normalize_or_zero();
            let [toe_m, top_m] =
                kind.heights_m(world, place_m).map(|y_m| DVec3::new(place_m.x, y_m, place_m.y));
            BorderPoint { crossing: crossings[at].id, top_m, toe_m, facing, along_m }
        };
        let points = places_m.iter().enumerate().map(point).collect();
        Self { id: BorderId(crossings[0].id.0), kind, points }
    }
}

/// Every border, in order of id.
pub fn trace(world: &World, land: &TerracedLand) -> Vec<Border> {
    let cells = land.cells();
    let all = (0..cells.y).flat_map(|row| (0..cells.x).map(move |column| UVec2::new(column, row)));
    let mut chords: Vec<Chord> = all.flat_map(|cell| land.chords_in(cell)).collect();
    chords.sort_unstable_by_key(|chord| chord.ends[0].id);
    let after =
        |chord: &Chord| chords.binary_search_by_key(&chord.ends[1].id, |it| it.ends[0].id).ok();
    let next: Vec<Option<usize>> = chords.iter().map(after).collect();
    let mut is_first = vec![true; chords.len()];
    next.iter().flatten().for_each(|&chord| is_first[chord] = false);

    // Open borders go first. What is left is loops, each met at its least crossing.
    let (mut borders, mut is_taken) = (Vec::new(), vec![false; chords.len()]);
    for first in (0..chords.len()).filter(|&chord| is_first[chord]).chain(0..chords.len()) {
        let (mut crossings, mut at) = (vec![chords[first].ends[0]], Some(first));
        while let Some(chord) = at.filter(|&chord| !is_taken[chord]) {
            crossings.push(chords[chord].ends[1]);
            (is_taken[chord], at) = (true, next[chord]);
        }
        if crossings.len() > 1 {
            borders.push(Border::through(world, land, chords[first].line, &crossings));
        }
    }
    borders.sort_unstable_by_key(|border| border.id);
    borders
}

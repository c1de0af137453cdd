//! Breaking a solid into the parts that lie nearest to each of some sites.

use std::borrow::Cow;
use std::collections::BTreeMap;

use glam::DVec3;
use landloom_base::maths::{Mulberry32, mulberry32};

use super::cut::{CLEARANCE, Knife};
use super::{Cell, Side, Skin, Solid, is_sound, size_m};
use crate::error::counted;
use crate::{ShatterError, Substance, Template};

/// New sites are drawn this often if rounding spoils a piece.
const ATTEMPTS: usize = 8;
/// Each site is the loneliest of this many. More would make the pieces too much alike.
const CANDIDATES: usize = 3;
/// How much longer than wide the pieces of wood are.
const SPLINTER: f64 = 4.0;

impl Solid {
    /// Breaks it into 1 to 256 closed Voronoi pieces that add up to it, each with its centre of
    /// mass as its pivot. Outer faces are in slot 0, and broken ones in slot 1.
    ///
    /// Where a hollow parts a site's region in two, each half is a piece, so there may be more.
    pub fn fracture(&self, pieces: u32, seed: u32) -> Result<Vec<Template>, ShatterError> {
        let (count, mut random) = (counted("pieces", pieces, [1, 256])?, mulberry32(seed));
        let clearance_m = CLEARANCE * size_m(self.corners());
        let attempt = |_| {
            let sites = self.sites(count, &mut random);
            let regions = sites.iter().map(|&site| self.region(site, &sites, clearance_m));
            let pieces = regions.flat_map(Self::islands).map(|piece| piece.as_piece());
            pieces.map(|piece| is_sound(piece.mesh()).then_some(piece)).collect()
        };
        (0..ATTEMPTS).find_map(attempt).ok_or(ShatterError::TooThin(pieces))
    }

    /// All of it, as one piece.
    pub(crate) fn as_piece(&self) -> Template {
        let pivot_m = self.mass().1;
        let mesh = Skin::of(self, pivot_m).into_mesh();
        Template::of_sound(mesh, vec![self.outside, self.inside]).with_pivot(pivot_m)
    }

    /// An offset whose dot product with the first gives the square of the distance that counts.
    fn weighed(&self, offset: DVec3) -> DVec3 {
        if self.outside.substance != Substance::Wood {
            return offset;
        }
        let grain = self.outside.grain.as_dvec3().normalize_or_zero();
        offset - grain * grain.dot(offset) * (1.0 - 1.0 / (SPLINTER * SPLINTER))
    }

    /// Places within the material, spread by volume.
    fn sites(&self, count: usize, random: &mut Mulberry32) -> Vec<DVec3> {
        let mut total = 0.0;
        let running = self.cells.iter().map(|cell| {
            total += self.mass_of(cell).0;
            total
        });
        let running: Vec<f64> = running.collect();
        let mut candidate = || {
            let share = random.between(0.0, total);
            let index = running.partition_point(|&sum| sum < share).min(running.len() - 1);
            self.place_within(&self.cells[index], random)
        };
        let mut sites: Vec<DVec3> = Vec::with_capacity(count);
        for _ in 0..count {
            let loneliness = |place: &DVec3| {
                let offsets = sites.iter().map(|&site| site - *place);
                offsets.map(|offset| offset.dot(self.weighed(offset))).fold(f64::MAX, f64::min)
            };
            let candidates = (0..CANDIDATES).map(|_| candidate());
            sites.extend(candidates.max_by(|a, b| loneliness(a).total_cmp(&loneliness(b))));
        }
        sites
    }

    /// Picks one of the tetrahedra round the cell's centre by its volume, and then a place in that.
    fn place_within(&self, cell: &Cell, random: &mut Mulberry32) -> DVec3 {
        let (volume, centre) = self.mass_of(cell);
        let mut left = random.between(0.0, volume);
        let triangles = cell.iter().flat_map(|face| face.fan());
        let mut bases = triangles.map(|triangle| triangle.map(|point| self.points[point] - centre));
        let base = bases.find(|[a, b, c]| {
            left -= a.dot(b.cross(*c)) / 6.0;
            left <= 0.0
        });
        let mut cuts = [(); 3].map(|()| random.next_f64());
        cuts.sort_by(f64::total_cmp);
        let [a, b, c] = base.unwrap_or_default();
        centre + a * cuts[0] + b * (cuts[1] - cuts[0]) + c * (cuts[2] - cuts[1])
    }

    fn region(&self, site: DVec3, sites: &[DVec3], clearance_m: f64) -> Self {
        let mut offsets: Vec<DVec3> = sites.iter().map(|&other| other - site).collect();
        offsets.retain(|&offset| offset != DVec3::ZERO);
        // The nearest take away the most, and leave the rest little to look at.
        offsets.sort_by(|&a, &b| a.dot(self.weighed(a)).total_cmp(&b.dot(self.weighed(b))));
        let (mut points, mut cells) =
            (self.points.clone(), self.cells.iter().map(Cow::Borrowed).collect());
        for offset in offsets {
            let (normal, through) = (self.weighed(offset).normalize(), site + offset / 2.0);
            Knife { normal, through, clearance_m, side: Side::Broken }.cut(&mut points, &mut cells);
        }
        Self { points, cells: cells.into_iter().map(Cow::into_owned).collect(), ..*self }
    }

    /// Its parts that share no point.
    fn islands(self) -> Vec<Self> {
        fn root(parents: &mut [u32], mut point: u32) -> u32 {
            while parents[point as usize] != point {
                parents[point as usize] = parents[parents[point as usize] as usize];
                point = parents[point as usize];
            }
            point
        }
        let mut parents: Vec<u32> = (0..self.points.len() as u32).collect();
        for cell in &self.cells {
            let first = root(&mut parents, cell[0].corners[0].point);
            for corner in cell.iter().flat_map(|face| &face.corners) {
                let other = root(&mut parents, corner.point);
                parents[other as usize] = first;
            }
        }
        let Self { points, cells, outside, inside } = self;
        let mut islands = BTreeMap::<u32, Vec<Cell>>::new();
        for cell in cells {
            islands.entry(root(&mut parents, cell[0].corners[0].point)).or_default().push(cell);
        }
        let island = |cells| Self { points: points.clone(), cells, outside, inside };
        islands.into_values().map(island).collect()
    }
}

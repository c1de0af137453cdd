//! A profile turned about the upright axis.

use super::revolve::{Revolver, Row, Unrolled};
use crate::polygon::signed_area;
use crate::profile::Rim;
use crate::writer::sagitta_m;
use crate::{GroupKind, MeshError, Profile, Shape, Writer};

/// How far one UV chart may stretch a circle before the next chart begins.
const STRETCH: f32 = 1.45;

/// A profile turned about the y axis: a pot, a column, a barrel.
///
/// The profile's x is the radius. It makes a solid if it is closed or both its ends are on the axis,
/// and otherwise a sheet. An open profile runs up the outside.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lathe<'a> {
    profile: &'a Profile,
}

impl<'a> Lathe<'a> {
    /// A full turn of `profile`.
    pub fn new(profile: &'a Profile) -> Self {
        Self { profile }
    }

    fn row(&self, rim: &Rim) -> Row {
        let point_m = self.profile.points_m[rim.point as usize];
        Row { point_m, normal: rim.normal, along_m: rim.along_m }
    }

    /// A chart that fits all of `band`: a cylinder if one does, since patterns run level on it.
    fn chart(&self, band: &[Rim]) -> Option<Unrolled> {
        let rows = || band.iter().map(|rim| self.row(rim));
        let fits = |chart: &Unrolled| {
            rows().all(|row| {
                let (true_m, chart_m) = (row.point_m.x, chart.radius_at(row.along_m));
                let rounding_m = 1e-5 * self.profile.length_m();
                chart_m <= true_m * STRETCH + rounding_m && true_m <= chart_m * STRETCH + rounding_m
            })
        };
        let radii = || rows().map(|row| row.point_m.x);
        let mean_m = (radii().fold(f32::MAX, f32::min) * radii().fold(0.0, f32::max)).sqrt();
        let cone = Unrolled::through(self.row(band.first()?), self.row(band.last()?));
        let is_flat = cone.flare.abs() > 0.9;
        let cylinder = Some(Unrolled::cylinder(mean_m)).filter(|_| !is_flat);
        cylinder.into_iter().chain([cone]).find(|chart| fits(chart))
    }
}

impl Shape for Lathe<'_> {
    fn write(&self, writer: &mut Writer) {
        let Profile { points_m, rim, .. } = self.profile;
        let on_axis = |rim: &Rim| self.row(rim).point_m.x == 0.0;
        let ends_on_axis = rim.first().is_some_and(on_axis) && rim.last().is_some_and(on_axis);
        let is_solid = self.profile.is_closed() || ends_on_axis;
        let widest_m = points_m.iter().map(|point| point.x).fold(0.0, f32::max);
        if widest_m == 0.0 || points_m.iter().any(|point| point.x < 0.0) {
            return writer.fail(MeshError::Profile("of a lathe must lie to the right of the axis"));
        }
        if is_solid && signed_area(points_m) <= 0.0 {
            return writer.fail(MeshError::Profile("of a lathe must run up its outside"));
        }
        let sides = writer.segments(widest_m, 1.0);
        writer.kind(if is_solid { GroupKind::Solid } else { GroupKind::Sheet });
        writer.strays(sagitta_m(widest_m, sides as f32));

        let mut revolver = Revolver::new(sides);
        for run in rim.chunk_by(|from, to| to.joined && !(on_axis(from) && on_axis(to))) {
            let mut start = 0;
            while start + 1 < run.len() {
                // A single edge is always a cone, and a pole ends its band.
                let edge = Unrolled::through(self.row(&run[start]), self.row(&run[start + 1]));
                let longer = (start + 2..run.len()).take_while(|&end| !on_axis(&run[end - 1]));
                let charts = longer.map_while(|end| Some((end, self.chart(&run[start..=end])?)));
                let (end, chart) = charts.last().unwrap_or((start + 1, edge));
                revolver.band(writer, chart, run[start..=end].iter().map(|rim| self.row(rim)));
                start = end;
            }
        }
    }
}

//! The Catmull-Rom spline through the grid's samples. `shaders/render/surface.wgsl` has the same.

use glam::DVec2;

use crate::Ground;

/// The four samples along one axis that shape the surface at a point.
#[derive(Clone, Copy)]
pub struct Span {
    pub indices: [usize; 4],
    pub fraction: f64,
}

impl Span {
    #[inline(always)]
    fn new(coordinate: f64, samples: usize) -> Self {
        // Signed 32-bit numbers convert in one instruction.
        let last = samples as i32 - 1;
        let coordinate = coordinate.clamp(0.0, last.into());
        let whole = (coordinate as i32).min(last - 1);
        let cell = whole as usize;
        let indices = [cell.saturating_sub(1), cell, cell + 1, (cell + 2).min(samples - 1)];
        Self { indices, fraction: coordinate - f64::from(whole) }
    }

    #[inline(always)]
    fn value_weights(&self) -> [f64; 4] {
        let t = self.fraction;
        self.extrapolated([
            ((-0.5 * t + 1.0) * t - 0.5) * t,
            (1.5 * t - 2.5) * t * t + 1.0,
            ((-1.5 * t + 2.0) * t + 0.5) * t,
            (0.5 * t - 0.5) * t * t,
        ])
    }

    #[inline(always)]
    fn slope_weights(&self) -> [f64; 4] {
        let t = self.fraction;
        self.extrapolated([
            (-1.5 * t + 2.0) * t - 0.5,
            (4.5 * t - 5.0) * t,
            (-4.5 * t + 4.0) * t + 0.5,
            (1.5 * t - 1.0) * t,
        ])
    }

    /// Second differences at the two middle samples, blended: the spline's own second derivative
    /// jumps at every sample.
    fn bend_weights(&self) -> [f64; 4] {
        let t = self.fraction;
        self.extrapolated([1.0 - t, 3.0 * t - 2.0, 1.0 - 3.0 * t, t])
    }

    #[inline(always)]
    fn is_at_edge(&self) -> bool {
        self.indices[3] - self.indices[0] < 3
    }

    /// Continues the ground in a straight line past the edge, so that a slope keeps its angle.
    #[inline(always)]
    fn extrapolated(&self, mut w: [f64; 4]) -> [f64; 4] {
        if self.indices[0] == self.indices[1] {
            w = [0.0, w[1] + 2.0 * w[0], w[2] - w[0], w[3]];
        }
        if self.indices[2] == self.indices[3] {
            w = [w[0], w[1] - w[3], w[2] + 2.0 * w[3], 0.0];
        }
        w
    }
}

/// For each of the four samples, its weight in the value or the slope, as each lane asks.
#[inline(always)]
fn lane_weights(t: f64, is_slope: [bool; 4]) -> [[f64; 4]; 4] {
    const CUBICS: [[f64; 4]; 4] = [
        [-0.5, 1.0, -0.5, 0.0],
        [1.5, -2.5, 0.0, 1.0],
        [-1.5, 2.0, 0.5, 0.0],
        [0.5, -0.5, 0.0, 0.0],
    ];
    let mut weights = [[0.0; 4]; 4];
    for (weights, [a, b, c, d]) in weights.iter_mut().zip(CUBICS) {
        for (weight, is_slope) in weights.iter_mut().zip(is_slope) {
            let [a, b, c, d] = if is_slope { [0.0, 3.0 * a, 2.0 * b, c] } else { [a, b, c, d] };
            *weight = ((a * t + b) * t + c) * t + d;
        }
    }
    weights
}

type Weights = fn(&Span) -> [f64; 4];

impl Ground {
    /// The height of the spline through the samples, without fine detail or carving. On terraced
    /// ground it is the terrace's height.
    pub fn spline_at(&self, x_m: f64, z_m: f64) -> f64 {
        let spans = self.spans(x_m, z_m);
        let smooth_m = || self.blend(&spans, Span::value_weights, Span::value_weights);
        self.on_terraces(&spans).map_or_else(smooth_m, |(height_m, _)| height_m)
    }

    /// The spline's angle from level.
    pub fn slope_degrees_at(&self, x_m: f64, z_m: f64) -> f64 {
        libm::atan(self.rise(&self.spans(x_m, z_m)).length()).to_degrees()
    }

    /// Minus the spline's Laplacian, per metre: positive on ridges and negative in hollows.
    pub fn curvature_at(&self, x_m: f64, z_m: f64) -> f64 {
        let ([dx_m, dz_m], spans) = (self.layout.spacing_m, self.spans(x_m, z_m));
        -self.blend(&spans, Span::bend_weights, Span::value_weights) / (dx_m * dx_m)
            - self.blend(&spans, Span::value_weights, Span::bend_weights) / (dz_m * dz_m)
    }

    #[inline(always)]
    pub(crate) fn spans(&self, x_m: f64, z_m: f64) -> [Span; 2] {
        let [column, row] = self.layout.grid_from_world([x_m, z_m]);
        [Span::new(column, self.layout.width), Span::new(row, self.layout.height)]
    }

    /// The height and the rise of terraced ground.
    #[inline(always)]
    fn on_terraces(&self, spans: &[Span; 2]) -> Option<(f64, DVec2)> {
        let land = self.terraces.as_deref()?;
        Some(land.height_and_rise(spans.map(|span| span.indices[1] as f64 + span.fraction).into()))
    }

    /// The spline's rise over run, eastward and southward.
    pub(crate) fn rise(&self, spans: &[Span; 2]) -> DVec2 {
        if let Some((_, rise)) = self.on_terraces(spans) {
            return rise;
        }
        DVec2::new(
            self.blend(spans, Span::slope_weights, Span::value_weights),
            self.blend(spans, Span::value_weights, Span::slope_weights),
        ) / DVec2::from(self.layout.spacing_m)
    }

    /// The spline's height and its rise together, in the lanes of one vector.
    #[inline(always)]
    pub(crate) fn height_and_rise(&self, spans: &[Span; 2]) -> (f64, DVec2) {
        if let Some(terraced) = self.on_terraces(spans) {
            return terraced;
        }
        let [columns, rows] = spans;
        if columns.is_at_edge() || rows.is_at_edge() {
            return (self.blend(spans, Span::value_weights, Span::value_weights), self.rise(spans));
        }
        let across = lane_weights(columns.fraction, [false, true, false, true]);
        let down = lane_weights(rows.fraction, [false, false, true, true]);
        let mut sums = [0.0; 4];
        for (row, down) in down.iter().enumerate() {
            let first = (rows.indices[0] + row) * self.height_m.width() + columns.indices[0];
            for (&height_m, across) in self.height_m.cells()[first..first + 4].iter().zip(&across) {
                for lane in 0..4 {
                    sums[lane] += down[lane] * across[lane] * f64::from(height_m);
                }
            }
        }
        // The last lane is not needed, but without it the compiler does not use vectors.
        let [height_m, east_m, south_m, _] = std::hint::black_box(sums);
        (height_m, DVec2::new(east_m, south_m) / DVec2::from(self.layout.spacing_m))
    }

    #[inline(always)]
    fn blend(&self, [columns, rows]: &[Span; 2], along_x: Weights, along_z: Weights) -> f64 {
        let (column_weights, row_weights) = (along_x(columns), along_z(rows));
        let mut sum = 0.0;
        for (row, row_weight) in rows.indices.into_iter().zip(row_weights) {
            let heights_m = self.height_m.row(row);
            for (column, weight) in columns.indices.into_iter().zip(column_weights) {
                sum += row_weight * weight * f64::from(heights_m[column]);
            }
        }
        sum
    }
}

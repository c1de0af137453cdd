//! Filled areas of graphs, which need not be convex.

use egui::{Color32, Mesh, Pos2};

/// The area between two lines that have the same number of points.
pub fn band(upper: &[Pos2], lower: &[Pos2], colour: Color32) -> Mesh {
    let mut mesh = Mesh::default();
    for (index, (&upper, &lower)) in (0u32..).zip(upper.iter().zip(lower)) {
        mesh.colored_vertex(upper, colour);
        mesh.colored_vertex(lower, colour);
        if let Some(first) = (2 * index).checked_sub(2) {
            mesh.add_triangle(first, first + 1, first + 2);
            mesh.add_triangle(first + 1, first + 2, first + 3);
        }
    }
    mesh
}

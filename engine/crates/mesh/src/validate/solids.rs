//! The checks on topology, which see through split vertices by their identities.

use std::collections::BTreeMap;

use glam::DVec3;

use super::{Check, Report};
use crate::{Bounds, GroupKind, Mesh};

/// A connected set of solid triangles.
struct Shell {
    first_triangle: usize,
    /// Volumes are measured from here, to keep their precision far from the origin.
    anchor_m: DVec3,
    volume: f64,
    bounds: Bounds,
}

pub fn check(mesh: &Mesh, report: &mut Report) {
    if mesh.identities.len() != mesh.vertices.len() {
        return report.note(Check::Torn, mesh.identities.len().min(mesh.vertices.len()));
    }
    let points = points(mesh, report);
    let mut triangles = Vec::new();
    let mut covered = 0;
    for group in mesh.groups.iter().filter(|group| group.kind == GroupKind::Solid) {
        let numbers =
            (group.indices.start as usize / 3).max(covered)..group.indices.end as usize / 3;
        covered = covered.max(numbers.end);
        for (number, corners) in numbers.map_while(|k| Some((k, mesh.indices.triangle(k)?))) {
            match corners.map(|index| points.get(index as usize)) {
                [Some(&a), Some(&b), Some(&c)] => triangles.push((number, [a, b, c])),
                _ => return,
            }
        }
    }
    if check_edges(&triangles, report) {
        check_volumes(mesh, &triangles, report);
    }
}

/// For each vertex, the first vertex of its identity.
fn points(mesh: &Mesh, report: &mut Report) -> Vec<usize> {
    let mut order: Vec<usize> = (0..mesh.vertices.len()).collect();
    order.sort_by_key(|&index| mesh.identities[index]);
    let mut points = vec![0; order.len()];
    for same in order.chunk_by(|&a, &b| mesh.identities[a] == mesh.identities[b]) {
        for &index in same {
            points[index] = same[0];
            let [here, first] = [index, same[0]].map(|index| mesh.vertices[index].position_m);
            if here != first && here.is_finite() && first.is_finite() {
                report.note(Check::Torn, index);
            }
        }
    }
    points
}

/// Whether every edge is run along as often in one direction as in the other.
fn check_edges(triangles: &[(usize, [usize; 3])], report: &mut Report) -> bool {
    let mut edges = Vec::with_capacity(3 * triangles.len());
    for &(number, [a, b, c]) in triangles {
        let edge = |(p, q): (usize, usize)| ((p.min(q), p.max(q)), number, p.cmp(&q) as i32);
        edges.extend([(a, b), (b, c), (c, a)].map(edge));
    }
    edges.sort_unstable();
    let mut is_closed = true;
    for uses in edges.chunk_by(|a, b| a.0 == b.0) {
        if uses.iter().map(|edge| edge.2).sum::<i32>() != 0 {
            report.note(Check::OpenEdge, uses[0].1);
            is_closed = false;
        }
    }
    is_closed
}

/// Finds shells that are inside out. One within the bounds of a sound shell is taken for a cavity.
fn check_volumes(mesh: &Mesh, triangles: &[(usize, [usize; 3])], report: &mut Report) {
    let mut parents: Vec<usize> = (0..mesh.vertices.len()).collect();
    for (_, corners) in triangles {
        let roots = corners.map(|point| root(&mut parents, point));
        roots.iter().for_each(|&other| parents[other] = roots[0]);
    }
    let mut shells = BTreeMap::new();
    for &(first_triangle, corners) in triangles {
        let positions = corners.map(|point| mesh.vertices[point].position_m);
        let (anchor_m, bounds) = (positions[0].as_dvec3(), Bounds::around(positions));
        let empty = Shell { first_triangle, anchor_m, volume: 0.0, bounds };
        let shell = shells.entry(root(&mut parents, corners[0])).or_insert(empty);
        let [a, b, c] = positions.map(|position| position.as_dvec3() - shell.anchor_m);
        shell.volume += a.dot(b.cross(c));
        shell.bounds = shell.bounds.union(bounds);
    }
    for shell in shells.values().filter(|shell| shell.volume < 0.0) {
        let holds =
            |outer: &Shell| outer.volume > 0.0 && outer.bounds.union(shell.bounds) == outer.bounds;
        if !shells.values().any(holds) {
            report.note(Check::FacesInward, shell.first_triangle);
        }
    }
}

fn root(parents: &mut [usize], mut point: usize) -> usize {
    while parents[point] != point {
        parents[point] = parents[parents[point]];
        point = parents[point];
    }
    point
}

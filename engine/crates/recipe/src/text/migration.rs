//! Brings the values of an older file up to the current format.
//!
//! To change the format, add a list of steps to [`MIGRATIONS`], which raises [`FORMAT_VERSION`],
//! and freeze a file of the new format under `tests/frozen`.

use super::assignment::Assignment;
use super::tree::{Node, Shape};

/// The steps from format 1 to 2, from 2 to 3, and so on.
pub(super) const MIGRATIONS: &[&[Step]] = &[];

/// The version of the recipe format that is written. Every earlier one is read.
pub const FORMAT_VERSION: u32 = MIGRATIONS.len() as u32 + 1;

#[cfg_attr(not(test), expect(dead_code, reason = "the format has had only one version"))]
pub(super) enum Step {
    /// A parameter or a whole section moved.
    Rename { from: &'static str, to: &'static str },
    /// A parameter or a whole section no longer exists.
    Remove { path: &'static str },
    /// A parameter's unit changed.
    Scale { path: &'static str, factor: f64 },
    /// A parameter is new, or has a new default. This value keeps the world of a file without it.
    Assume { path: &'static str, value: fn() -> Shape },
}

/// Applies every migration after format `version`.
pub(super) fn migrate(assignments: &mut Vec<Assignment>, version: u32, migrations: &[&[Step]]) {
    for step in migrations.iter().skip(version as usize - 1).copied().flatten() {
        match *step {
            Step::Rename { from, to } => {
                for assignment in assignments.iter_mut().filter(|a| is_within(&a.path, from)) {
                    assignment.path.replace_range(..from.len(), to);
                }
            }
            Step::Remove { path } => assignments.retain(|a| !is_within(&a.path, path)),
            Step::Scale { path, factor } => {
                let scaled = assignments.iter_mut().filter(|a| a.path == path);
                scaled.for_each(|assignment| scale(&mut assignment.value, factor));
            }
            Step::Assume { path, value } if assignments.iter().all(|a| a.path != path) => {
                let value = Node { shape: value(), span: 0..0 };
                assignments.push(Assignment { path: path.into(), name_spans: Vec::new(), value });
            }
            Step::Assume { .. } => {}
        }
    }
}

fn is_within(path: &str, section: &str) -> bool {
    path.strip_prefix(section).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}

fn scale(node: &mut Node, factor: f64) {
    match &mut node.shape {
        Shape::Number(number) => *number *= factor,
        Shape::Items(items) => items.iter_mut().for_each(|item| scale(item, factor)),
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use super::super::{assignment, tree};
    use super::*;

    const HISTORY: &[&[Step]] = &[
        &[
            Step::Rename { from: "land", to: "world" },
            Step::Rename { from: "world.size_km", to: "world.size_m" },
            Step::Scale { path: "world.size_m", factor: 1000.0 },
        ],
        &[
            Step::Remove { path: "fog" },
            Step::Assume { path: "world.lakes", value: || Shape::Number(0.0) },
        ],
    ];

    fn migrated(text: &str, version: u32) -> Vec<String> {
        let (fields, _) = tree::parse(text, &mut Vec::new()).unwrap();
        let mut assignments = assignment::flatten(fields, &mut Vec::new());
        migrate(&mut assignments, version, HISTORY);
        assignments.iter().map(|a| format!("{}={}", a.path, a.value.to_value().unwrap())).collect()
    }

    #[test]
    fn the_oldest_format_passes_through_every_step_in_order() {
        assert_eq!(
            migrated("(land: (size_km: 2.5), landmark: 1, fog: (depth: 3), fog_bank: 2)", 1),
            ["world.size_m=2500", "landmark=1", "fog_bank=2", "world.lakes=0"]
        );
    }

    #[test]
    fn a_later_format_skips_earlier_steps_and_keeps_the_values_it_gives() {
        let text = "(world: (size_m: 2500, lakes: 1))";
        assert_eq!(migrated(text, 2), ["world.size_m=2500", "world.lakes=1"]);
        assert_eq!(migrated("(fog: 1)", 3), ["fog=1"]);
    }
}

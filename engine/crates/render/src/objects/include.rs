//! `landloom.wgsl` as a game gets it: with every name but its public ones moved out of the way, so
//! that nothing that the renderer's shaders gain can ever clash with a game's own.

use std::collections::HashSet;

use landloom_gpu::{ShaderError, Shaders};

const NAME: &str = "landloom.wgsl";
const FINE: &str = "override FINE: bool = true;";

pub fn expanded(shaders: &Shaders, fine: bool) -> Result<String, ShaderError> {
    let source = shaders.load(NAME)?;
    source.validate()?;
    Ok(hidden(&source.text().replace(FINE, &format!("const FINE = {fine};"))))
}

/// The words and signs of each line, without its comment.
fn tokens(text: &str) -> Vec<&str> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let mut tokens = Vec::new();
    for line in text.lines() {
        let mut rest = line.split_once("//").map_or(line, |(code, _)| code);
        while let Some(first) = rest.chars().next() {
            let word = rest.find(|c| !is_word(c)).unwrap_or(rest.len());
            let (token, after) = rest.split_at(word.max(first.len_utf8()));
            tokens.push(token);
            rest = after;
        }
        tokens.push("\n");
    }
    tokens
}

fn hidden(text: &str) -> String {
    let tokens = tokens(text);
    let solid: Vec<_> = (0..tokens.len()).filter(|&at| !tokens[at].trim().is_empty()).collect();
    let word = |place: usize| solid.get(place).map_or("", |&at| tokens[at]);
    let (mut names, mut kept) = (HashSet::new(), HashSet::new());
    let (mut depth, mut in_struct) = (0, false);
    for (place, &at) in solid.iter().enumerate() {
        match word(place) {
            "{" => depth += 1,
            "}" => (depth, in_struct) = (depth - 1, false),
            keyword @ ("fn" | "struct" | "const" | "override" | "alias" | "var") if depth == 0 => {
                in_struct = keyword == "struct";
                let space = (place..solid.len()).find(|&close| word(close) == ">");
                names.insert(word(space.filter(|_| word(place + 1) == "<").unwrap_or(place) + 1));
            }
            // Members and attributes have names of their own.
            ":" if in_struct => drop(kept.insert(solid[place - 1])),
            "." | "@" => drop(kept.insert(at + 1)),
            "builtin" | "interpolate" => drop(kept.insert(at + 2)),
            _ => {}
        }
    }
    names.retain(|name| !name.starts_with("ll_") && !name.starts_with("Ll"));
    let is_hidden = |at: usize| names.contains(tokens[at]) && !kept.contains(&at);
    let prefix = |at| if is_hidden(at) { "landloom_" } else { "" };
    (0..tokens.len()).flat_map(|at| [prefix(at), tokens[at]]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_include_takes_only_its_own_names_and_the_guide_lists_each() {
        let text = expanded(&Shaders::embedded(), false).unwrap();
        assert!(text.contains("const landloom_FINE = false;"));
        let module = naga::front::wgsl::parse_str(&text).unwrap();
        let names = (module.functions.iter().map(|(_, item)| &item.name))
            .chain(module.types.iter().map(|(_, item)| &item.name))
            .chain(module.constants.iter().map(|(_, item)| &item.name))
            .chain(module.overrides.iter().map(|(_, item)| &item.name))
            .chain(module.global_variables.iter().map(|(_, item)| &item.name));
        let guide = include_str!("../../../../../docs/games.md");
        let is_hidden = |name: &&String| name.starts_with("landloom_") || name.starts_with("__");
        let public: Vec<_> = names.flatten().filter(|name| !is_hidden(name)).collect();
        assert!(public.len() > 10);
        for name in public {
            assert!(name.to_lowercase().starts_with("ll") && guide.contains(name), "{name}");
        }
    }

    #[test]
    fn the_include_needs_no_parameters_which_a_games_shader_could_not_read() {
        assert!(Shaders::embedded().load(NAME).unwrap().params(0).is_ok());
    }

    #[test]
    fn a_member_keeps_a_name_that_a_global_loses() {
        let text = "var<private> glow: f32; struct LlA { glow: f32 } \
                    fn ll_a(a: LlA) -> f32 { return a.glow + glow; } // glow";
        let wanted = "var<private> landloom_glow: f32; struct LlA { glow: f32 } \
                      fn ll_a(a: LlA) -> f32 { return a.glow + landloom_glow; } \n";
        assert_eq!(hidden(text), wanted);
    }
}

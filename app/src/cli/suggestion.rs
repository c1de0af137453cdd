//! Tells a mistyped command from a world's name, since either may come first.

use std::path::Path;

use landloom_engine::internal::nearest;

use super::shelf::Shelf;

/// The command that `word` resembles, unless it is a command, a flag, a file, or more like a preset.
pub fn misspelt_command(word: &str, grammar: &clap::Command) -> Option<String> {
    let commands: Vec<_> = grammar.get_subcommands().map(clap::Command::get_name).collect();
    let is_bare = word.chars().all(char::is_alphabetic) && !Path::new(word).is_file();
    if word.is_empty() || word == "help" || commands.contains(&word) || !is_bare {
        return None;
    }
    let shelf = Shelf::read();
    let names = shelf.names("world").into_iter().chain(commands.iter().copied());
    nearest(word, names).filter(|meant| commands.contains(meant)).map(str::to_owned)
}

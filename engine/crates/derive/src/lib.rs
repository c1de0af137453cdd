//! Derives that declare Landloom's parameters. `landloom_base::param` re-exports them.

mod choice;
mod doc;
mod options;
mod params;

use proc_macro::TokenStream;
use syn::{DeriveInput, parse_macro_input};

/// Implements `Params` and `Default` for a struct. Each field's doc comment is its tooltip.
///
/// A parameter is marked `#[param(...)]`, with any of:
///
/// | Option | Means |
/// |---|---|
/// | `default = 38.0` | Its default, if not the type's own |
/// | `range = 5.0..=80.0` | The values allowed |
/// | `slider = 20.0..=55.0` | The useful part of the range |
/// | `label = ".."`, `unit = ".."` | What the field's name does not imply |
/// | `unset = "none"` | The word for an `Option`'s `None`, if not `auto` |
/// | `log` | The slider is logarithmic |
/// | `advanced` | The editor folds it away |
/// | `color` | Its three numbers are linear red, green and blue |
/// | `file` | It names files, relative to the recipe |
/// | `placed` | It places something on the map, so a section's presets leave it alone |
/// | `row_of = "look.grounds"` | It names rows of the table at this path in the recipe |
///
/// A nested section is marked `#[params]`, and takes `default`, `label` and `advanced`.
/// A table of named rows is marked `#[params(table)]`, and takes the same.
/// A field marked `#[param(skip)]` is no parameter.
#[proc_macro_derive(Params, attributes(param, params))]
pub fn derive_params(input: TokenStream) -> TokenStream {
    let input = parse_macro_input!(input as DeriveInput);
    params::expand(&input).unwrap_or_else(syn::Error::into_compile_error).into()
}

/// Lets an enum without fields be a parameter. Its variants are named in snake case.
#[proc_macro_derive(Choice)]
pub fn derive_choice(input: TokenStream) -> TokenStream {
    let input = parse_macro_input!(input as DeriveInput);
    choice::expand(&input).unwrap_or_else(syn::Error::into_compile_error).into()
}

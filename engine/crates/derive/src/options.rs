//! Reads a field's `#[param(...)]` or `#[params(...)]`.

use proc_macro2::{Literal, TokenStream};
use quote::quote;
use syn::{Expr, ExprLit, ExprRange, Field, Lit, LitStr, Meta, RangeLimits};

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Param,
    Section,
    Table,
    Skipped,
}

pub struct Options {
    pub role: Role,
    /// The expression that `Default` gives the field.
    pub default: TokenStream,
    /// Statements that complete a `Param` or `Section` called `declared`.
    pub settings: Vec<TokenStream>,
}

impl Options {
    pub fn of(field: &Field) -> syn::Result<Self> {
        let mut options = Self {
            role: Role::Param,
            default: quote!(::core::default::Default::default()),
            settings: Vec::new(),
        };
        for attribute in &field.attrs {
            if attribute.path().is_ident("params") {
                options.role = Role::Section;
            } else if !attribute.path().is_ident("param") {
                continue;
            }
            if !matches!(attribute.meta, Meta::Path(_)) {
                attribute.parse_nested_meta(|option| options.read(&option))?;
            }
        }
        Ok(options)
    }

    fn read(&mut self, option: &syn::meta::ParseNestedMeta) -> syn::Result<()> {
        let name = option.path.require_ident()?;
        let value = match name.to_string().as_str() {
            "skip" => {
                self.role = Role::Skipped;
                return Ok(());
            }
            "table" => {
                self.role = Role::Table;
                return Ok(());
            }
            "default" => {
                self.default = match option.value()?.parse()? {
                    Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => quote!(#text.into()),
                    expression => quote!(#expression),
                };
                return Ok(());
            }
            "range" | "slider" => range(&option.value()?.parse()?)?,
            "label" | "unit" | "unset" | "row_of" => {
                let text: LitStr = option.value()?.parse()?;
                quote!(#text.into())
            }
            "log" | "advanced" | "color" | "file" | "placed" => quote!(true),
            _ => return Err(option.error("unknown option; see the documentation of `Params`")),
        };
        self.settings.push(quote!(declared.#name = #value;));
        Ok(())
    }
}

fn range(range: &ExprRange) -> syn::Result<TokenStream> {
    let (Some(min), RangeLimits::Closed(_), Some(max)) = (&range.start, range.limits, &range.end)
    else {
        return Err(syn::Error::new_spanned(range, "write a range as `MIN..=MAX`"));
    };
    let (min, max) = (bound(min)?, bound(max)?);
    Ok(quote!(::core::option::Option::Some(#min..=#max)))
}

fn bound(bound: &Expr) -> syn::Result<TokenStream> {
    // A bare integer would be typed `i32`, which the larger `u32` bounds overflow.
    if let Expr::Lit(ExprLit { lit: Lit::Int(whole), .. }) = bound {
        let number = Literal::f64_suffixed(whole.base10_parse()?);
        return Ok(quote!(#number));
    }
    Ok(quote!(((#bound) as f64)))
}

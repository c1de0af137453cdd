//! `#[derive(Params)]`.

use proc_macro2::TokenStream;
use quote::quote;
use syn::ext::IdentExt;
use syn::{Data, DataStruct, DeriveInput, Fields};

use crate::doc;
use crate::options::{Options, Role};

pub fn expand(input: &DeriveInput) -> syn::Result<TokenStream> {
    let Data::Struct(DataStruct { fields: Fields::Named(fields), .. }) = &input.data else {
        return Err(syn::Error::new_spanned(input, "`Params` needs a struct with named fields"));
    };
    let api = quote!(::landloom_base::param);
    let (mut defaults, mut entries, mut gets, mut stores) = (vec![], vec![], vec![], vec![]);
    let (mut tables, mut tables_mut) = (vec![], vec![]);

    for field in &fields.named {
        let Some(ident) = &field.ident else { continue };
        let Options { role, default, settings } = Options::of(field)?;
        let (name, doc) = (ident.unraw().to_string(), doc::text(&field.attrs));
        let path = quote!(#api::join_path(path, #name));
        defaults.push(quote!(#ident: #default));
        match role {
            Role::Skipped => {}
            Role::Param if doc.is_empty() => {
                return Err(syn::Error::new_spanned(ident, "a parameter needs a doc comment"));
            }
            Role::Param => {
                entries.push(quote!({
                    let mut declared = #api::Param::new(#path, #doc, &self.#ident);
                    #(#settings)*
                    #api::Entry::Param(declared)
                }));
                gets.push(
                    quote!(None if path == #name => Some(#api::Leaf::to_value(&self.#ident))),
                );
                stores.push(quote!(None if path == #name => {
                    #api::Leaf::from_value(value).map(|value| self.#ident = value)
                }));
            }
            Role::Section => {
                entries.push(quote!({
                    let entries = #api::Params::declare(&self.#ident, &#path);
                    let mut declared = #api::Section::new(#path, #doc, entries);
                    #(#settings)*
                    #api::Entry::Section(declared)
                }));
                gets.push(quote!(Some((#name, rest)) => #api::Params::get(&self.#ident, rest)));
                stores.push(quote! {
                    Some((#name, rest)) => #api::Params::store(&mut self.#ident, rest, value)
                });
                tables.push(quote!(Some((#name, rest)) => #api::Params::rows(&self.#ident, rest)));
                tables_mut.push(quote! {
                    Some((#name, rest)) => #api::Params::rows_mut(&mut self.#ident, rest)
                });
            }
            Role::Table => {
                entries.push(quote!({
                    let mut declared = #api::Section::new(#path, #doc, Vec::new());
                    declared.row = Some(#api::Rows::row_schema(&self.#ident));
                    #(#settings)*
                    #api::Entry::Section(declared)
                }));
                gets.push(quote!(Some((#name, rest)) => {
                    let (row, field) = rest.split_once('.')?;
                    #api::Rows::value(&self.#ident, row, field)
                }));
                stores.push(quote!(Some((#name, rest)) => {
                    let (row, field) = rest.split_once('.')?;
                    #api::Rows::store(&mut self.#ident, row, field, value)
                }));
                tables.push(quote!(None if path == #name => Some(&self.#ident)));
                tables_mut.push(quote!(None if path == #name => Some(&mut self.#ident)));
            }
        }
    }

    let (ident, doc) = (&input.ident, doc::text(&input.attrs));
    Ok(quote! {
        #[automatically_derived]
        impl ::core::default::Default for #ident {
            fn default() -> Self {
                Self { #(#defaults),* }
            }
        }

        #[automatically_derived]
        #[allow(unused_mut)]
        impl #api::Params for #ident {
            fn schema() -> &'static #api::Section {
                static SCHEMA: ::std::sync::OnceLock<#api::Section> = ::std::sync::OnceLock::new();
                SCHEMA.get_or_init(|| {
                    let entries = #api::Params::declare(&Self::default(), "");
                    #api::Section::new(String::new(), #doc, entries)
                })
            }

            fn get(&self, path: &str) -> Option<#api::Value> {
                match path.split_once('.') {
                    #(#gets,)*
                    _ => None,
                }
            }

            fn rows(&self, path: &str) -> Option<&dyn #api::Rows> {
                match path.split_once('.') {
                    #(#tables,)*
                    _ => None,
                }
            }

            fn rows_mut(&mut self, path: &str) -> Option<&mut dyn #api::Rows> {
                match path.split_once('.') {
                    #(#tables_mut,)*
                    _ => None,
                }
            }

            fn declare(&self, path: &str) -> Vec<#api::Entry> {
                vec![#(#entries),*]
            }

            fn store(&mut self, path: &str, value: &#api::Value) -> Option<()> {
                match path.split_once('.') {
                    #(#stores,)*
                    _ => None,
                }
            }
        }
    })
}

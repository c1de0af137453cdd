//! `#[derive(Choice)]`.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Data, DeriveInput, Fields};

use crate::doc;

pub fn expand(input: &DeriveInput) -> syn::Result<TokenStream> {
    let Data::Enum(data) = &input.data else {
        return Err(syn::Error::new_spanned(input, "`Choice` needs an enum"));
    };
    if let Some(variant) = data.variants.iter().find(|v| !matches!(v.fields, Fields::Unit)) {
        return Err(syn::Error::new_spanned(variant, "a choice's variants have no fields"));
    }
    let variants: Vec<_> = data.variants.iter().map(|variant| &variant.ident).collect();
    let names: Vec<_> = variants.iter().map(|ident| snake_case(&ident.to_string())).collect();
    let docs = data.variants.iter().map(|variant| doc::text(&variant.attrs));
    let (ident, api) = (&input.ident, quote!(::landloom_base::param));
    Ok(quote! {
        #[automatically_derived]
        impl #api::Choice for #ident {
            const VARIANTS: &'static [#api::Variant] = &[#(#api::Variant::new(#names, #docs)),*];

            fn name(&self) -> &'static str {
                match self {
                    #(Self::#variants => #names,)*
                }
            }

            fn from_name(name: &str) -> Option<Self> {
                match name {
                    #(#names => Some(Self::#variants),)*
                    _ => None,
                }
            }
        }

        #[automatically_derived]
        impl #api::Leaf for #ident {
            const KIND: #api::Kind = #api::Kind::Choice(<Self as #api::Choice>::VARIANTS);

            fn to_value(&self) -> #api::Value {
                #api::Value::Text(#api::Choice::name(self).to_owned())
            }

            fn from_value(value: &#api::Value) -> Option<Self> {
                #api::Choice::from_name(value.as_str()?)
            }
        }
    })
}

fn snake_case(camel_case: &str) -> String {
    let mut name = String::new();
    for letter in camel_case.chars() {
        if letter.is_uppercase() && !name.is_empty() {
            name.push('_');
        }
        name.extend(letter.to_lowercase());
    }
    name
}

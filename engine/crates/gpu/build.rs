//! Embeds every file under `shaders/`.
//!
//! A development build reads them from the checkout at run time instead, so that editing WGSL
//! recompiles no Rust. `LANDLOOM_EMBED_SHADERS=1` embeds them in any profile.

use std::path::Path;
use std::{env, fs};

#[path = "src/shaders/listing.rs"]
mod listing;

fn main() {
    println!("cargo::rerun-if-env-changed=LANDLOOM_EMBED_SHADERS");
    let package = env::var("CARGO_MANIFEST_DIR").expect("cargo names the package's folder");
    let workspace = Path::new(&package).ancestors().nth(3).expect("the package is in a workspace");
    let checkout = workspace.join("shaders");
    let embed = env::var("PROFILE").is_ok_and(|profile| profile != "debug")
        || env::var("LANDLOOM_EMBED_SHADERS").is_ok_and(|value| value == "1");

    let mut files = String::from("None");
    if embed {
        println!("cargo::rerun-if-changed={}", checkout.display());
        let entries: String = (listing::wgsl_names(&checkout).iter())
            .map(|name| format!("({name:?}, include_str!({:?})),", checkout.join(name)))
            .collect();
        files = format!("Some(&[{entries}])");
    }
    let code = format!(
        "const CHECKOUT: &str = {checkout:?};\nconst EMBEDDED: Option<&[(&str, &str)]> = {files};\n"
    );
    let out = env::var("OUT_DIR").expect("cargo names the output folder");
    fs::write(Path::new(&out).join("embedded.rs"), code).expect("the output folder is writable");
}

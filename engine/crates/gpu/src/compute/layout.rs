//! Checks that a Rust struct and its WGSL twin agree, for tests.

use crate::ShaderSource;

/// Panics unless a Rust struct has the size, field names and offsets of the WGSL struct with the
/// same name: `assert_layout!(&source, Params { width, height })`.
#[macro_export]
macro_rules! assert_layout {
    ($source:expr, $type:ident { $($field:ident),* $(,)? }) => {{
        let fields = [$((stringify!($field), ::std::mem::offset_of!($type, $field))),*];
        let size = ::std::mem::size_of::<$type>();
        if let Err(fault) = $crate::compute::check_layout($source, stringify!($type), size, &fields) {
            panic!("{fault}");
        }
    }};
}

/// Compares a size, and fields' names and offsets, with those that naga gives a WGSL struct.
/// [`assert_layout!`](crate::assert_layout) fills in the Rust side.
pub fn check_layout(
    source: &ShaderSource,
    name: &str,
    size: usize,
    fields: &[(&str, usize)],
) -> Result<(), String> {
    let module = source.validate().map_err(|error| error.to_string())?;
    let found = module.types.iter().find(|(_, ty)| ty.name.as_deref() == Some(name));
    let Some(naga::TypeInner::Struct { members, span }) = found.map(|(_, ty)| &ty.inner) else {
        return Err(format!("{} has no struct {name}", source.name()));
    };
    let members: Vec<_> = (members.iter())
        .map(|member| (member.name.as_deref().unwrap_or_default(), member.offset as usize))
        .collect();
    if (*span as usize, members.as_slice()) == (size, fields) {
        return Ok(());
    }
    Err(format!(
        "{name} is {size} bytes, {fields:?} in Rust; but {span} bytes, {members:?} in WGSL"
    ))
}

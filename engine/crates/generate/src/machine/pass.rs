//! A pass: one function of a cell and its surroundings, written in Rust and in WGSL.

/// A pass's WGSL entry point, and the names that it binds its planes by.
#[derive(Clone, Copy)]
pub struct Entry {
    pub name: &'static str,
    pub inputs: &'static [&'static str],
    pub outputs: &'static [&'static str],
}

/// Runs a pass over one row of a grid of the given size.
pub type RowKernel<P, const I: usize, const O: usize> =
    fn(&P, [usize; 2], usize, [&[i32]; I], [&mut [i32]; O]);

/// Makes `O` planes from `I` others and the parameters `P`.
pub struct Pass<P, const I: usize, const O: usize> {
    pub entry: Entry,
    pub row: RowKernel<P, I, O>,
}

/// The uniform of a family of passes.
pub trait Uniform: bytemuck::NoUninit + Sync {
    /// The shader that holds the family's entry points.
    const SHADER: &'static str;

    /// The width and height of the planes to make.
    fn size(&self) -> [usize; 2];
}

/// Declares a pass. Its Rust function and its WGSL entry point have the same name, and the planes
/// are listed by their WGSL names in the order that the Rust function takes and returns them.
macro_rules! pass {
    ($pass:ident: $uniform:ty = $kernel:ident($($input:ident),*) -> ($($output:ident),*)) => {
        pub const $pass: $crate::machine::Pass<
            $uniform,
            { <[&str]>::len(&[$(stringify!($input)),*]) },
            { <[&str]>::len(&[$(stringify!($output)),*]) },
        > = {
            const INPUTS: &[&str] = &[$(stringify!($input)),*];
            const OUTPUTS: &[&str] = &[$(stringify!($output)),*];

            #[multiversion::multiversion(targets("x86_64+avx2"))]
            fn row(
                uniform: &$uniform,
                size: [usize; 2],
                row: usize,
                inputs: [&[i32]; INPUTS.len()],
                mut outputs: [&mut [i32]; OUTPUTS.len()],
            ) {
                for column in (0..size[0]).step_by($crate::maths::LANES) {
                    let block = $crate::machine::Block::new(column, row, size);
                    for (output, made) in outputs.iter_mut().zip($kernel(uniform, block, inputs)) {
                        let rest = &mut output[column..];
                        match rest.first_chunk_mut() {
                            Some(whole) => *whole = made.0,
                            None => rest.copy_from_slice(&made.0[..size[0] - column]),
                        }
                    }
                }
            }

            let name = stringify!($kernel);
            let entry = $crate::machine::Entry { name, inputs: INPUTS, outputs: OUTPUTS };
            $crate::machine::Pass { entry, row }
        };
    };
}
pub(crate) use pass;

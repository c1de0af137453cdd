//! The mesh compiler, through its public API and against closed forms.

mod drawing;
mod levels;
mod measure;
mod memory;
mod shapes;
mod sweeps;
mod validator;
mod writer;

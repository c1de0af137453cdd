//! The mesh compiler: shapes in metres go in, and checked arrays for a GPU come out.
//!
//! ```
//! use glam::Vec3;
//! use landloom_mesh::{Cylinder, Model, Sphere, pixels_per_metre};
//!
//! // A lamp, at three levels that stray by no more than 1, 5 and 20 mm.
//! let lamp = Model::build(&[0.001, 0.005, 0.02], |writer| {
//!     writer.material(0).add(Cylinder::new(0.06, 3.0));
//!     writer.material(1).add_at(Vec3::new(0.0, 3.1, 0.0), Sphere::new(0.2));
//! })?;
//! assert!(lamp.levels().iter().all(|level| level.validate().is_valid()));
//!
//! let choice = lamp.choose(pixels_per_metre(40.0, 60.0, 1080.0), 1.0);
//! assert_eq!(choice.level, 2);
//! # Ok::<(), landloom_mesh::MeshError>(())
//! ```

mod bounds;
mod draw;
mod error;
mod indices;
mod mesh;
mod model;
mod polygon;
mod profile;
mod shapes;
mod sweep;
mod validate;
mod vertex;
mod writer;

pub use bounds::Bounds;
pub use draw::{Draw, EditBuffer, Item, Method, Part, Plan, Upload};
pub use error::MeshError;
pub use indices::Indices;
pub use mesh::{Group, GroupKind, Mesh};
pub use model::{LevelChoice, Model, pixels_per_metre};
pub use profile::Profile;
pub use shapes::{Capsule, Card, Cone, Cuboid, Cylinder, Displaced, Lathe, Plane, Prism};
pub use shapes::{Rock, Shape, Sphere, Torus};
pub use sweep::{Knot, Sweep};
pub use validate::{Check, Fault, Report};
pub use vertex::Vertex;
pub use writer::{Chart, Detail, Point, VertexId, Writer};

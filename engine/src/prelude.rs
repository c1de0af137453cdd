//! What most games need: `use landloom_engine::prelude::*;`

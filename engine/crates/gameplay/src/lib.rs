//! Landloom's gameplay kit, which needs no GPU.

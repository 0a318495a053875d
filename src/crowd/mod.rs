//! Calls that move many colliders at once.

mod separate;

pub use separate::SeparateOptions;
pub(crate) use separate::{Crowd, separate};

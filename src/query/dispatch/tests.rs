//! Each closed form against the general path.

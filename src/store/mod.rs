//! Stores a world's colliders in a paged slot map. It knows nothing of which colliders are near each other.
//!
//! A *slot* is a collider's index in the whole store, and a *row* its index in its page. What queries read
//! most, and what JavaScript writes, lies in the page's columns (a structure of arrays). The rest is in the
//! collider's `Body`.

mod body;
mod id;
mod page;
mod paths;
mod poses;
mod rotation_sweep;
mod slots;
mod snapshot;

pub(crate) use body::Body;
pub use id::ColliderId;
pub(crate) use id::{SLOT_BITS, next_serial};
pub(crate) use page::{PAGE_SIZE, Page};
pub(crate) use paths::Path;
pub(crate) use slots::Store;
pub(crate) use snapshot::SavedStore;

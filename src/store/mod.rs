//! Where a world's colliders are kept: in pages of slots, which know nothing of who is near whom.

mod body;
mod copy;
mod id;
mod page;
mod paths;
mod poses;
mod slots;
mod spin;

pub(crate) use body::Body;
pub(crate) use copy::SavedStore;
pub use id::ColliderId;
pub(crate) use id::{SLOT_BITS, next_serial};
pub(crate) use page::{PAGE_SIZE, Page};
pub(crate) use paths::Path;
pub(crate) use slots::Store;

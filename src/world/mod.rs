//! The public `World`, which `state` defines. Each family of calls has a module, in which it checks its
//! arguments, has the broad phase list the candidates, and gives those to the exact tests of `query`.

mod areas;
mod casts;
mod crowd;
#[cfg(feature = "cutting")]
mod cutting;
mod distances;
mod earliest_hit;
mod group;
mod hits;
mod matrix;
mod motion;
#[cfg(feature = "routes")]
mod navigation;
mod options;
mod outlines;
mod pair_set;
mod pairs;
mod pose_at_hit;
mod properties;
mod rays;
mod rollback;
mod seams;
mod state;
mod step;
mod time_of_impact;
#[cfg(feature = "cutting")]
mod visibility;
mod watches;

pub use areas::Contact;
#[cfg(feature = "cutting")]
pub use cutting::Island;
pub use motion::{BounceOptions, MoveOptions, Slide, Walk};
#[cfg(feature = "routes")]
pub use navigation::NavigationId;
pub use options::{AreaOptions, CastOptions, Filter, OverlapOptions, RayOptions};
pub use outlines::Stroke;
pub use rollback::Snapshot;
pub use state::World;
#[cfg(feature = "cutting")]
pub use visibility::VisibilityOptions;
pub use watches::WatchId;
#[cfg(all(target_arch = "wasm32", feature = "exports"))]
pub(crate) use watches::WatchList;

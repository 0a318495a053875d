//! Every hit between two sets of layers, such as bullets and enemies.

use super::World;
use super::hits::Hits;
use crate::broad::{Entry, Grid, Store};
use crate::geometry::Aabb;
use crate::{ColliderId, Error};

#[derive(Default)]
pub(super) struct Pairing {
    pub hits: Hits,
    /// The hits being found, which replace `hits` only if the search succeeds.
    draft: Hits,
    lists: [Vec<Entry>; 2],
    grid: Grid,
}

impl World {
    /// Every hitting pair with the first on one of `layers_a` and the second on one of `layers_b`, each once:
    /// earliest first, then in the order added. Masks play no part.
    ///
    /// In a continuous world, call it after [`step`](Self::step): it uses the paths just closed.
    pub fn pairs(
        &mut self,
        layers_a: u32,
        layers_b: u32,
    ) -> Result<impl ExactSizeIterator<Item = [ColliderId; 2]>, Error> {
        self.store.tend_scenery();
        let (store, layers) = (&self.store, [layers_a, layers_b]);
        let Pairing { hits, draft, lists, grid } = &mut self.pairing;
        draft.clear();
        let mut outcome = Ok(());
        let mut test = |a: u32, b: u32| {
            if outcome.is_ok() {
                outcome = test_pair(store, layers, [a, b], draft);
            }
        };
        store.list_unsettled(layers, lists);
        grid.join(lists, &mut test);
        pair_with_scenery(store, layers, lists, &mut self.found, &mut test);
        outcome?;
        draft.sort();
        std::mem::swap(hits, draft);
        Ok(hits.list.iter().map(|hit| hit.ids))
    }
}

#[inline(never)]
fn test_pair(store: &Store, layers: [u32; 2], slots: [u32; 2], hits: &mut Hits) -> Result<(), Error> {
    let (Some(a), Some(b)) = (store.get(slots[0] as usize), store.get(slots[1] as usize)) else {
        return Ok(());
    };
    // Two that are both on both sides are offered both ways round.
    if a.0.id >= b.0.id && a.0.layer & layers[1] != 0 && b.0.layer & layers[0] != 0 {
        return Ok(());
    }
    hits.reserve(store, 1)?;
    hits.test(store, a, b);
    Ok(())
}

/// Scenery is looked up, never listed, unless it has to be tested against other scenery.
fn pair_with_scenery(
    store: &Store,
    layers: [u32; 2],
    lists: &mut [Vec<Entry>; 2],
    found: &mut Vec<u32>,
    test: &mut dyn FnMut(u32, u32),
) {
    if layers.iter().all(|&layers| store.has_scenery_on(layers)) {
        found.clear();
        store.settled_near(&Aabb::EVERYTHING, layers[0], found);
        for (body, _) in found.iter().filter_map(|&slot| store.get(slot as usize)) {
            lists[0].push(Entry { bounds: store.covered(body), slot: body.id.slot() as u32 });
        }
    }
    for side in (0..2).filter(|side| store.has_scenery_on(layers[1 - side])) {
        for entry in &lists[side] {
            found.clear();
            store.settled_near(&entry.bounds, layers[1 - side], found);
            found
                .iter()
                .for_each(|&slot| if side == 0 { test(entry.slot, slot) } else { test(slot, entry.slot) });
        }
    }
}

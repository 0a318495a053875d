//! The options of a call, which the glue passes as one record.
//!
//! Each kind of call lists its options in a fixed order, once in the glue and once in its export. The glue
//! writes only those that the game gave, and passes a bit for each as the argument `given`. So every default
//! lives in Rust alone. js-glue/options-record.ts is the other side.

use super::exchange::{Exchange, IntoStatus, call, id_in, to_u32};
use super::reply::Reply;
use crate::memory::TryGrow;
use crate::{ColliderId, DVec2, Error, Filter, World};

const MAX_OPTIONS: usize = 16;

pub(super) struct OptionsRecord {
    /// Each option has room for a point. A number is in `x`.
    pub values: [DVec2; MAX_OPTIONS],
    /// The colliders of the option `ignore`. The list is kept for its memory.
    ignored: Vec<ColliderId>,
}

/// Reads a call's options in their order. Each method gives `None` for an option that the game left out.
pub(super) struct OptionsReader<'a> {
    values: &'a [DVec2; MAX_OPTIONS],
    given: u32,
    next: usize,
}

impl OptionsReader<'_> {
    #[inline(always)]
    pub fn point(&mut self) -> Option<DVec2> {
        let index = self.next;
        self.next += 1;
        (self.given >> index & 1 != 0).then(|| self.values[index])
    }

    #[inline]
    pub fn number(&mut self) -> Option<f64> {
        self.point().map(|value| value.x)
    }

    /// A count, or a set of layers.
    #[inline]
    pub fn integer(&mut self) -> Option<u32> {
        self.number().map(to_u32)
    }

    #[inline]
    pub fn flag(&mut self) -> Option<bool> {
        self.number().map(|value| value != 0.0)
    }
}

impl OptionsRecord {
    pub const fn new() -> Self {
        Self { values: [DVec2::ZERO; MAX_OPTIONS], ignored: Vec::new() }
    }

    /// For a call that has no filter.
    pub fn reader(&self, given: u32) -> OptionsReader<'_> {
        OptionsReader { values: &self.values, given, next: 0 }
    }

    /// For a call whose options start with `mask` and `ignore`. The value of `ignore` is a count, and the
    /// slots of so many colliders are at the start of the inbox.
    #[inline(always)]
    pub fn filter_and_reader(
        &mut self,
        world: &World,
        inbox: &[f64],
        given: u32,
    ) -> Result<(Filter<'_>, OptionsReader<'_>), Error> {
        let mut reader = OptionsReader { values: &self.values, given, next: 0 };
        let mask = reader.integer();
        self.ignored.clear();
        if let Some(count) = reader.integer() {
            read_ids(world, &inbox[..count as usize], &mut self.ignored)?;
        }
        Ok((Filter { mask, ignored: &self.ignored }, reader))
    }
}

fn read_ids(world: &World, slots: &[f64], ids: &mut Vec<ColliderId>) -> Result<(), Error> {
    for &slot in slots {
        ids.try_push(id_in(world, to_u32(slot))?)?;
    }
    Ok(())
}

/// Runs the body of an export whose options start with a filter.
pub(super) fn with_filter<T: IntoStatus>(
    world: u32,
    given: u32,
    body: impl FnOnce(&mut World, Filter, &mut OptionsReader, &mut Reply) -> Result<T, Error>,
) -> i32 {
    call(|Exchange { worlds, inbox, options, reply, .. }| {
        let world = worlds.get(world)?;
        let (filter, mut reader) = options.filter_and_reader(world, inbox, given)?;
        body(world, filter, &mut reader, reply)
    })
}

//! Virtual time: it passes as fuel burns, and waiting moves it on at once.

use wasmtime::{
    Result, bail,
    component::{Linker, Resource},
};
use wasmtime_wasi::p2::{DynPollable, bindings::clocks::wall_clock::Datetime};

use super::{Context, Interface, WasiGuest};
use crate::{meter, prices};

pub(super) type Pollable = Resource<DynPollable>;

#[derive(Default)]
pub(super) struct Timers {
    /// Nanoseconds that waiting has skipped.
    pub slept: u64,
    /// When each pollable is ready, by its number.
    deadlines: Vec<u64>,
    free: Vec<u32>,
}

pub(super) fn link<T: WasiGuest>(linker: &mut Linker<T>) -> Result<()> {
    Interface::open(linker, "clocks/monotonic-clock")?
        .flat("now", |store, ()| Ok((now(store)?,)))?
        .flat("resolution", |_, ()| Ok((1u64,)))?
        .flat("subscribe-instant", |store, (instant,): (u64,)| Ok((ready_at(store, instant),)))?
        .flat("subscribe-duration", |store, (duration,): (u64,)| {
            let instant = now(store)?.saturating_add(duration);
            Ok((ready_at(store, instant),))
        })?;
    Interface::open(linker, "clocks/wall-clock")?
        .flat("now", |store, ()| {
            let (now, second) = (now(store)?, 1_000_000_000);
            Ok((Datetime { seconds: prices::WALL_CLOCK_ORIGIN + now / second, nanoseconds: (now % second) as u32 },))
        })?
        .flat("resolution", |_, ()| Ok((Datetime { seconds: 0, nanoseconds: 1 },)))?;
    Interface::open(linker, "io/poll")?
        .resource::<DynPollable>("pollable", |wasi, number| wasi.timers.free.push(number))?
        .flat("[method]pollable.ready", |store, (pollable,): (Pollable,)| {
            Ok((deadline(store, &pollable) <= now(store)?,))
        })?
        .flat("[method]pollable.block", |store, (pollable,): (Pollable,)| wait_for_any(store, &[pollable]).map(drop))?
        .sized("poll", |store, (pollables,): (Vec<Pollable>,)| {
            if pollables.is_empty() || pollables.len() > prices::MOST_HANDLES {
                bail!("`poll` takes from 1 to {} pollables", prices::MOST_HANDLES);
            }
            meter::charge(store, pollables.len() as u64 * prices::POLLED_HANDLE)?;
            let now = wait_for_any(store, &pollables)?;
            let ready = (0u32..).zip(&pollables).filter(|(_, pollable)| deadline(store, pollable) <= now);
            Ok((ready.map(|(position, _)| position).collect::<Vec<_>>(),))
        })?;
    Ok(())
}

pub(super) fn ready_at(store: &mut Context<'_, impl WasiGuest>, instant: u64) -> Pollable {
    let Timers { deadlines, free, .. } = &mut store.data_mut().wasi_mut().timers;
    let number = free.pop().unwrap_or_else(|| {
        deadlines.push(0);
        deadlines.len() as u32 - 1
    });
    deadlines[number as usize] = instant;
    Resource::new_own(number)
}

fn now(store: &Context<'_, impl WasiGuest>) -> Result<u64> {
    let computed = prices::FIRST_NANOSECOND + meter::burned(store)? / prices::FUEL_PER_NANOSECOND;
    Ok(computed.saturating_add(store.data().wasi().timers.slept))
}

fn deadline(store: &Context<'_, impl WasiGuest>, pollable: &Pollable) -> u64 {
    store.data().wasi().timers.deadlines[pollable.rep() as usize]
}

/// Moves time on to the first deadline, and says what time it is then.
fn wait_for_any(store: &mut Context<'_, impl WasiGuest>, pollables: &[Pollable]) -> Result<u64> {
    let first = pollables.iter().map(|pollable| deadline(store, pollable)).min().unwrap_or(0);
    let now = now(store)?;
    store.data_mut().wasi_mut().timers.slept += first.saturating_sub(now);
    Ok(now.max(first))
}

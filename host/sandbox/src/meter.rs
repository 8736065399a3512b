//! Counts one instance's fuel, and bounds its memories and tables.

use bout_core::{Fuel, HostFailure};
use wasmtime::{ResourceLimiter, Result, StoreContextMut, Trap, bail};

use crate::{admission::caps, prices};

/// The data of a store whose instance is metered.
pub(crate) trait Metered: 'static {
    fn meter(&self) -> &Meter;

    fn meter_mut(&mut self) -> &mut Meter;
}

pub(crate) struct Meter {
    /// What the store held when this call began.
    granted: Fuel,
    /// Burned by earlier calls.
    burned: Fuel,
    /// Owed for memory. The limiter can't reach the store's fuel, so this is collected at the next reading.
    owed: Fuel,
    memory_limit: u64,
    /// Bytes over all memories. They never shrink, so this is also the peak.
    pub memory: u64,
    /// Whether a `memory.grow` was turned down, which may explain a crash.
    pub memory_refused: bool,
    table_elements: u64,
}

/// Opens a call. wasmtime checks fuel only at function entries and loop heads, and never reports less than 0. So a call
/// gets one more than its allowance, and 0 left means that it overshot.
#[inline]
pub(crate) fn grant(store: &mut StoreContextMut<'_, impl Metered>, allowance: Fuel) -> Result<()> {
    let meter = store.data_mut().meter_mut();
    (meter.granted, meter.owed) = (allowance + 1, 0);
    store.set_fuel(allowance + 1)
}

/// Closes a call that returned, and says what it burned.
#[inline]
pub(crate) fn settle(store: &mut StoreContextMut<'_, impl Metered>) -> Result<Fuel> {
    let left = left_after(store, 0)?;
    let meter = store.data_mut().meter_mut();
    let burned = meter.granted - left;
    meter.burned = meter.burned.saturating_add(burned);
    Ok(burned)
}

/// Fails if a call that has returned overshot its allowance.
pub(crate) fn check(store: &mut StoreContextMut<'_, impl Metered>) -> Result<()> {
    let left = left_after(store, 0)?;
    store.set_fuel(left)
}

/// Takes the price of a host call, and says what the running call may still burn.
pub(crate) fn charge(store: &mut StoreContextMut<'_, impl Metered>, extra: Fuel) -> Result<Fuel> {
    let left = left_after(store, prices::HOST_CALL + extra)?;
    store.set_fuel(left)?;
    Ok(left - 1)
}

/// Takes the price of a host call that moves bytes.
pub(crate) fn charge_transfer(store: &mut StoreContextMut<'_, impl Metered>, bytes: u64) -> Result<usize> {
    if bytes > prices::LARGEST_TRANSFER as u64 {
        bail!(
            "one log, write, parameter or read of random numbers may take at most {} bytes",
            prices::LARGEST_TRANSFER
        );
    }
    charge(store, bytes * prices::HOST_BYTE)?;
    Ok(bytes as usize)
}

/// All that the instance has burned, as of the last [`charge`]. It does not depend on the bot's limits.
pub(crate) fn burned(store: &StoreContextMut<'_, impl Metered>) -> Result<Fuel> {
    let meter = store.data().meter();
    Ok(meter.burned.saturating_add(meter.granted - store.get_fuel()?))
}

/// What the running call has burned or owes, as of its last call or return. 0 while the data is loaded.
#[inline]
pub(crate) fn spent(store: &StoreContextMut<'_, impl Metered>) -> Result<Fuel> {
    let meter = store.data().meter();
    Ok((meter.granted + meter.owed).saturating_sub(store.get_fuel()?))
}

#[inline]
fn left_after(store: &mut StoreContextMut<'_, impl Metered>, price: Fuel) -> Result<Fuel> {
    let owed = std::mem::take(&mut store.data_mut().meter_mut().owed);
    match store.get_fuel()?.saturating_sub(price + owed) {
        0 => Err(Trap::OutOfFuel.into()),
        left => Ok(left),
    }
}

impl Meter {
    pub fn new(memory_limit: u64) -> Self {
        Self { granted: 0, burned: 0, owed: 0, memory_limit, memory: 0, memory_refused: false, table_elements: 0 }
    }
}

/// What is turned down here is the bot's own doing. Growth that is allowed and then fails is the host's.
impl ResourceLimiter for Meter {
    fn memory_growing(&mut self, current: usize, desired: usize, maximum: Option<usize>) -> Result<bool> {
        let more = (desired - current) as u64;
        if more > self.memory_limit - self.memory || maximum.is_some_and(|maximum| desired > maximum) {
            self.memory_refused = true;
            return Ok(false);
        }
        self.memory += more;
        self.owed += (more >> 16) * prices::PAGE;
        // Stopped now, or it could touch pages that it will never pay for. Instantiation is free, and has no grant.
        if self.granted > 0 && self.owed >= self.granted {
            return Err(Trap::OutOfFuel.into());
        }
        Ok(true)
    }

    fn memory_grow_failed(&mut self, error: wasmtime::Error) -> Result<()> {
        Err(HostFailure(format!("the system refused memory that a bot's limit allows ({error:#})")).into())
    }

    fn table_growing(&mut self, current: usize, desired: usize, maximum: Option<usize>) -> Result<bool> {
        let more = (desired - current) as u64;
        let fits =
            more <= caps::TABLE_ELEMENTS.most - self.table_elements && maximum.is_none_or(|most| desired <= most);
        self.table_elements += if fits { more } else { 0 };
        Ok(fits)
    }

    fn table_grow_failed(&mut self, error: wasmtime::Error) -> Result<()> {
        Err(HostFailure(format!("the system refused memory for a bot's table ({error:#})")).into())
    }
}

//! The price list, and all else that fuel depends on. `docs/fuel.md` publishes it.
//!
//! A change here, in the rewriter, in the virtual WASI or in the script runtime moves the figures of the fuel corpus,
//! and so needs a new [`METER`]. Prices are set so that nothing takes far longer than plain code for the same fuel.

use bout_core::Fuel;
use wasmtime::OperatorCost;

/// Names this way of counting, in every replay.
pub const METER: &str = "bout-1";

/// The meters of earlier releases, each with the last release that counted so.
pub const EARLIER_METERS: &[(&str, &str)] = &[];

/// Any call of an import, and dropping a handle.
pub const HOST_CALL: Fuel = 500;

/// Each byte that an import takes or gives.
pub const HOST_BYTE: Fuel = 4;

/// Each handle that `poll` is given.
pub const POLLED_HANDLE: Fuel = 200;

/// Each 64 KiB page that `memory.grow` grants. It pays for the page faults to come, and is as high as lets 64 MiB be
/// grown a page at a time in one default call.
pub const PAGE: Fuel = 19_000;

/// The most bytes that one call of an import takes or gives. More is a crash.
pub const LARGEST_TRANSFER: usize = 64 << 10;

/// The most handles that a bot may hold. One that is lent to the running host call counts again. More is a crash.
pub const MOST_HANDLES: usize = 1000;

/// The stack, in the units of [`frame_weight`].
pub const STACK: u32 = 1_000_000;

/// A function that calls nothing and weighs at most this is not counted, since only one can be on the stack.
pub const LIGHT_LEAF: u32 = 1000;

/// An optimiser may keep any computed value in the frame, so those count too, though far less than a local.
pub fn frame_weight(params_and_locals: u32, operand_height: u32, computing_instructions: u32) -> u32 {
    4 + params_and_locals + operand_height + computing_instructions / 16
}

/// A frame also weighs at least 1 for so many bytes that its code puts in locals or passes through blocks. The register
/// allocator can be led to give each such value a place of its own, and ordinary code stays well below this.
pub const KEPT_BYTES_PER_UNIT: u32 = 64;

/// What a call of a function costs for the values that its frame may have to set up. Ordinary ones pay nothing.
pub fn large_frame(params_and_locals: u32, operand_height: u32) -> u32 {
    (params_and_locals + operand_height).saturating_sub(128) / 4
}

/// Virtual time passes at this rate, which makes the default grant 5 ms.
pub const FUEL_PER_NANOSECOND: Fuel = 4;

/// The monotonic clock at a start. Go takes a clock that reads 0 for broken.
pub const FIRST_NANOSECOND: u64 = 1_000_000_000;

/// The wall clock, in seconds, when the monotonic clock reads 0: the first second of the year 2000.
pub const WALL_CLOCK_ORIGIN: u64 = 946_684_800;

/// Instructions cost 1, or 0 where they make no code. Dearer are those that call into wasmtime.
pub(crate) fn instructions() -> OperatorCost {
    let mut cost = OperatorCost::new();
    cost.MemoryGrow = 250;
    cost.TableGrow = 250;
    cost.MemoryCopy = 10;
    // Filling nothing at an unmapped address stalls a processor that uses masked stores.
    cost.MemoryFill = 100;
    cost.MemoryInit = 10;
    cost.DataDrop = 10;
    cost.TableCopy = 20;
    cost.TableFill = 20;
    cost.TableInit = 20;
    cost.ElemDrop = 20;
    cost.RefFunc = 50;
    cost.variable.memory_copy_per_byte = 1;
    cost.variable.memory_fill_per_byte = 1;
    cost.variable.memory_init_per_byte = 1;
    // Charged by the meter instead: only for pages that are granted, and at a price that does not fit a byte.
    cost.variable.memory_grow_per_page = 0;
    cost.variable.table_copy_per_element = 4;
    cost.variable.table_fill_per_element = 4;
    cost.variable.table_init_per_element = 4;
    cost.variable.table_grow_per_element = 4;
    cost
}

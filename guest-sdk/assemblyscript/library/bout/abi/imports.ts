// Everything that a bot may import, as the canonical ABI and WASI preview 1 spell it.
// @ts-nocheck: TypeScript allows no decorator on a function.

@external("bout:games/host@1.0.0", "budget")
export declare function hostBudget(limits: usize): void;

@external("bout:games/host@1.0.0", "fuel-left")
export declare function hostFuelLeft(): u64;

@external("bout:games/host@1.0.0", "log")
export declare function hostLog(utf8: usize, bytes: usize): void;

@external("bout:games/host@1.0.0", "param")
export declare function hostParam(utf8: usize, bytes: usize, result: usize): void;

@external("wasi_snapshot_preview1", "random_get")
export declare function randomGet(buffer: usize, bytes: usize): u32;

@external("wasi_snapshot_preview1", "clock_time_get")
export declare function clockTimeGet(clock: u32, precision: u64, nanoseconds: usize): u32;

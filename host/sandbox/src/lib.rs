//! Admits, meters and runs bots on wasmtime.

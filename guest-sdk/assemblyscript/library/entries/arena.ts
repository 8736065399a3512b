// The compiler exports what its entry files export.

export * from "bout/abi/arena";

// The globals that a script has beyond ECMAScript, and the data files that a module can import. For editors only.

/** Writes to this bot's log. */
declare const console: Record<
  "log" | "info" | "debug" | "warn" | "error" | "trace" | "dir" | "table" | "group" | "groupCollapsed",
  (...values: unknown[]) => void
> &
  Record<"count" | "countReset" | "time" | "timeLog" | "timeEnd", (label?: string) => void> & {
    assert(holds: unknown, ...values: unknown[]): void;
    groupEnd(): void;
    clear(): void;
  };

/** Virtual time, computed from the fuel that this bot has used. */
declare const performance: { now(): number; readonly timeOrigin: number };

declare function queueMicrotask(job: () => void): void;

/** Makes a deep copy. Classic scripts do not have it. */
declare function structuredClone<T>(value: T): T;

/** Turns text into UTF-8. Classic scripts do not have it. */
declare class TextEncoder {
  readonly encoding: "utf-8";
  encode(text?: string): Uint8Array<ArrayBuffer>;
}

/** Turns UTF-8 into text. Classic scripts do not have it. */
declare class TextDecoder {
  constructor(label?: "utf-8" | "utf8");
  readonly encoding: "utf-8";
  decode(input?: ArrayBuffer | ArrayBufferView): string;
}

declare module "*.bin" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

declare module "*.txt" {
  const text: string;
  export default text;
}

declare module "*.csv" {
  const text: string;
  export default text;
}

// The memory into which the host writes a parameter's text. Each game's cabi_realloc hands it out.

// Nothing sets this in a bot that reads no parameter, so the compiler then removes the code that depends on it.
let reading = false;
let block: usize = 0;
let size: usize = 0;

export function setReadingParam(value: bool): void {
  reading = value;
}

export function isReadingParam(): bool {
  return reading;
}

/** The text is copied out at once, so every parameter uses the same block. */
export function roomForParam(bytes: usize): usize {
  if (bytes >= size) {
    if (block) heap.free(block);
    size = bytes + 64;
    block = heap.alloc(size);
  }
  return block;
}

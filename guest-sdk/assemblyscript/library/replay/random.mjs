// The host's random numbers, so that Math.random gives what it gave in the match.
// They are ChaCha8, with a SHA-256 digest of the bot's own seed as its key.

import { createHash } from "node:crypto";

const LABEL = "bout wasi";

/** Eight bytes at a time. */
export function* randomWords(seed) {
  const preimage = Buffer.alloc(4 + LABEL.length + 8);
  preimage.writeUInt32LE(LABEL.length);
  preimage.write(LABEL, 4);
  preimage.writeBigUInt64LE(seed, 4 + LABEL.length);
  const key = createHash("sha256").update(preimage).digest();
  for (let counter = 0; ; counter++) {
    const block = chacha8(key, counter);
    for (let at = 0; at < block.length; at += 8) yield block.subarray(at, at + 8);
  }
}

/** One block of the stream with a zero nonce. */
function chacha8(key, counter) {
  const block = Buffer.concat([Buffer.from("expand 32-byte k"), key], 64);
  block.writeUInt32LE(counter, 48);
  const initial = Uint32Array.from({ length: 16 }, (_, at) => block.readUInt32LE(4 * at));
  const state = initial.slice();
  const mix = (total, term, target, bits) => {
    state[total] += state[term];
    const mixed = state[target] ^ state[total];
    state[target] = (mixed << bits) | (mixed >>> (32 - bits));
  };
  for (let round = 0; round < 8; round++) {
    for (let column = 0; column < 4; column++) {
      // Even rounds mix the columns, and odd rounds the diagonals.
      const [a, b, c, d] = [0, 1, 2, 3].map((row) => 4 * row + ((column + row * (round % 2)) % 4));
      mix(a, b, d, 16);
      mix(c, d, b, 12);
      mix(a, b, d, 8);
      mix(c, d, b, 7);
    }
  }
  for (const [at, word] of state.entries()) block.writeUInt32LE((word + initial[at]) >>> 0, 4 * at);
  return block;
}

// The host's random numbers for a bot's seed, so that rand gives here what it gave in the match. They are the output of
// ChaCha8, whose key is a SHA-256 of the seed. Only main.h includes this.

static uint32_t entropy_key[8];
static uint64_t entropy_drawn;

static uint32_t rotate_right(uint32_t word, int bits) { return word >> bits | word << (32 - bits); }

// SHA-256's constants are the first 32 bits after the point in the square and cube roots of the primes.
static uint32_t fraction_of_root(unsigned prime, int degree) {
    double root = prime;
    for (int i = 0; i < 64; i++) root = ((degree - 1) * root + prime / (degree == 2 ? root : root * root)) / degree;
    return (uint32_t)(uint64_t)(root * 4294967296.0);
}

static unsigned prime_after(unsigned number) {
    for (unsigned divisor = 0; divisor != number;) {
        for (number++, divisor = 2; number % divisor;) divisor++;
    }
    return number;
}

// For a message that is already padded to one block.
static void sha256_of_block(const uint8_t message[64], uint32_t digest[8]) {
    uint32_t words[64] = {0}, v[8];
    for (int i = 0; i < 64; i++) words[i / 4] = words[i / 4] << 8 | message[i];
    for (int i = 16; i < 64; i++) {
        uint32_t early = words[i - 15], late = words[i - 2];
        words[i] = words[i - 16] + (rotate_right(early, 7) ^ rotate_right(early, 18) ^ early >> 3) + words[i - 7] +
                   (rotate_right(late, 17) ^ rotate_right(late, 19) ^ late >> 10);
    }
    for (unsigned i = 0, prime = 2; i < 8; i++, prime = prime_after(prime)) {
        digest[i] = v[i] = fraction_of_root(prime, 2);
    }
    for (unsigned i = 0, prime = 2; i < 64; i++, prime = prime_after(prime)) {
        uint32_t choice = (v[4] & v[5]) ^ (~v[4] & v[6]), majority = (v[0] & v[1]) ^ (v[0] & v[2]) ^ (v[1] & v[2]);
        uint32_t sum = v[7] + (rotate_right(v[4], 6) ^ rotate_right(v[4], 11) ^ rotate_right(v[4], 25)) + choice +
                       fraction_of_root(prime, 3) + words[i];
        memmove(v + 1, v, 7 * sizeof *v);
        v[4] += sum;
        v[0] = sum + (rotate_right(v[1], 2) ^ rotate_right(v[1], 13) ^ rotate_right(v[1], 22)) + majority;
    }
    for (int i = 0; i < 8; i++) digest[i] += v[i];
}

static void seed_entropy(uint64_t seed) {
    // The label's length and the label, the seed, and then SHA-256's padding, which ends with the length in bits.
    enum { SEED_AT = 13, LENGTH = SEED_AT + 8 };
    uint8_t message[64] = "\x09\0\0\0"
                          "bout wasi";
    for (int i = 0; i < 8; i++) message[SEED_AT + i] = (uint8_t)(seed >> 8 * i);
    message[LENGTH] = 0x80;
    message[63] = 8 * LENGTH;
    sha256_of_block(message, entropy_key);
    // SHA-256 writes its words big-endian, and ChaCha reads them little-endian.
    for (int i = 0; i < 8; i++) entropy_key[i] = __builtin_bswap32(entropy_key[i]);
}

static void quarter_round(uint32_t *state, int a, int b, int c, int d) {
    state[d] = rotate_right(state[d] ^ (state[a] += state[b]), 16);
    state[b] = rotate_right(state[b] ^ (state[c] += state[d]), 20);
    state[d] = rotate_right(state[d] ^ (state[a] += state[b]), 24);
    state[b] = rotate_right(state[b] ^ (state[c] += state[d]), 25);
}

static uint64_t next_entropy(void) {
    uint64_t block_number = entropy_drawn / 8, at = entropy_drawn++ % 8 * 2;
    uint32_t input[16] = {0x61707865, 0x3320646e, 0x79622d32, 0x6b206574}, state[16];
    memcpy(input + 4, entropy_key, sizeof entropy_key);
    input[12] = (uint32_t)block_number;
    input[13] = (uint32_t)(block_number >> 32);
    memcpy(state, input, sizeof state);
    for (int double_round = 0; double_round < 4; double_round++) {
        for (int i = 0; i < 4; i++) quarter_round(state, i, 4 + i, 8 + i, 12 + i);
        for (int i = 0; i < 4; i++) quarter_round(state, i, 4 + (i + 1) % 4, 8 + (i + 2) % 4, 12 + (i + 3) % 4);
    }
    return (uint64_t)(state[at + 1] + input[at + 1]) << 32 | (state[at] + input[at]);
}

__attribute__((weak)) int getentropy(void *buffer, size_t length) {
    uint64_t bits = 0;
    for (size_t i = 0; i < length; i++, bits >>= 8) {
        if (i % 8 == 0) bits = next_entropy();
        ((uint8_t *)buffer)[i] = (uint8_t)bits;
    }
    return 0;
}

#include "../src/seeded_rand.h"

// rand and random, for a bot and for the replay of its calls.
#include <stdlib.h>
#include <unistd.h>

// A bot may bring its own.
#define REPLACEABLE __attribute__((weak))

// The C library starts rand from a constant, so a bot that does not seed it would repeat one secret for ever.
// Here a sequence depends on the argument of srand and on the bot's seed.
static bout_rng sequence;
static uint64_t match_entropy;
static bool seeded;

static void reseed(unsigned seed) {
    if (!seeded) getentropy(&match_entropy, sizeof match_entropy);
    seeded = true;
    sequence.state = match_entropy ^ seed;
}

static int draw(void) {
    if (!seeded) reseed(1);
    return (int)(bout_rng_next(&sequence) >> 33);
}

REPLACEABLE void srand(unsigned seed) { reseed(seed); }
REPLACEABLE int rand(void) { return draw(); }
REPLACEABLE void srandom(unsigned seed) { reseed(seed); }
REPLACEABLE long random(void) { return draw(); }

// What a bot for any game can use: the host's functions, parameters, drawing, and seeded random numbers.
// A bot includes bout_arena.h or bout_baseball.h, which include this.
#ifndef BOUT_H
#define BOUT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "bout_draw.h"
#include "bout_param.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    uint64_t fuel; // Granted for each bout_observe.
    uint64_t bank; // The most unspent fuel that is saved.
} bout_limits;

// This bot's limits, so that it can pace itself.
bout_limits bout_budget(void);

// Fuel that the current call may still burn, savings included.
uint64_t bout_fuel_left(void);

// Adds a line to the bot's log, as printf does but for less fuel. Keeps the first 64 KiB; what is not UTF-8 becomes ?.
void bout_log(const char *line);

#ifndef __wasm__
// Only in a native build, where each bout_fuel_left uses 10,000 fuel: sets the limits and fills the bank.
void bout_grant(bout_limits limits);
#endif

// SplitMix64. Start it as `bout_rng rng = {setup->seed}`; every language's SDK then draws the same numbers.
typedef struct {
    uint64_t state;
} bout_rng;

static inline uint64_t bout_rng_next(bout_rng *rng) {
    uint64_t bits = rng->state += 0x9e3779b97f4a7c15u;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebu;
    return bits ^ (bits >> 31);
}

// A number from 0 to bound - 1, in one draw. To pick from an array: items[bout_rng_below(&rng, count)].
static inline uint32_t bout_rng_below(bout_rng *rng, uint32_t bound) {
    return (uint32_t)((bout_rng_next(rng) >> 32) * bound >> 32);
}

// True `times` times in `out_of`, in one draw.
static inline bool bout_rng_chance(bout_rng *rng, uint32_t times, uint32_t out_of) {
    return bout_rng_below(rng, out_of) < times;
}

// Puts `count` items of `size` bytes in a random order, swapping from the last one down.
void bout_rng_shuffle(bout_rng *rng, void *items, size_t count, size_t size);

#ifdef __cplusplus
}
#endif
#endif

// The parts of the C library that must behave differently in a bot. Only runtime.c includes this.
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "seeded_rand.h"

// The C library's would lose a line that is only half printed.
REPLACEABLE void abort(void) {
    fflush(NULL);
    __builtin_trap();
}

// --- Clocks. The host's start alike in every match, and so would a generator that is seeded from one.

enum { NANOSECONDS_PER_SECOND = 1000000000, MAX_HEAD_START = 100000 };

// Volatile, or the compiler would run give_head_start at compile time, before anything is drawn.
static volatile uint64_t drawn_head_start;
static uint64_t head_start;

// Sleeps for up to 208 days. That takes no real time, and it moves every clock and deadline together.
static void randomize_clocks(void) {
    uint64_t bits[2];
    getentropy(bits, sizeof bits);
    uint64_t skipped = bits[0] >> 10;
    nanosleep(&(struct timespec){skipped / NANOSECONDS_PER_SECOND, skipped % NANOSECONDS_PER_SECOND}, NULL);
    drawn_head_start = bits[1] % MAX_HEAD_START;
}

// `clock` counts from a reading that the C library takes in its constructor number 10, so the sleep cancels out.
// Programs compare it with a time limit, so it gets only a small head start. A bot without `clock` gets none.
__attribute__((constructor(11))) static void give_head_start(void) { head_start = drawn_head_start; }

__attribute__((import_module("wasi_snapshot_preview1"), import_name("clock_time_get"))) int32_t
bout_wasi_clock(int32_t clock_id, int64_t precision, uint64_t *nanoseconds);

// The C library reads every clock through this name. A replacement for `time` would clash with a bot's `int time`.
int32_t __imported_wasi_snapshot_preview1_clock_time_get(int32_t clock_id, int64_t precision, uint64_t *nanoseconds) {
    static bool randomized;
    if (!randomized) randomize_clocks();
    randomized = true;
    int32_t error = bout_wasi_clock(clock_id, precision, nanoseconds);
    if (!error) *nanoseconds += head_start;
    return error;
}

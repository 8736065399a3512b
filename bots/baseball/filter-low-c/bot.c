// filter-low guesses the lowest code that fits every answer so far. Its secrets are uniform.
// Every language's filter-low makes the same choices and draws, so their fuel can be compared.
#include <string.h>

#include "bout_baseball.h"

static int digits;
static bout_rng rng;
static bout_code all[BOUT_MAX_CODES], left[BOUT_MAX_CODES];
static int all_count, left_count;

static void forget_answers(void) {
    memcpy(left, all, all_count * sizeof *all);
    left_count = all_count;
}

void bout_start(const bout_setup *setup) {
    digits = setup->rules.digits;
    rng.state = setup->seed;
    all_count = bout_all_codes(digits, all);
    forget_answers();
}

bout_code bout_observe(const bout_observation *seen) {
    switch (seen->ask) {
    case BOUT_ASK_SECRET:
        forget_answers();
        return all[bout_rng_below(&rng, all_count)];
    case BOUT_ASK_GUESS:
        if (seen->mine) left_count = bout_keep_fitting(left, left_count, seen->mine, digits);
        return left[0];
    default:
        return 0;
    }
}

// A baseball bot: guesses any code that fits the answers so far. bout-sdk/bout_baseball.h has the types and helpers.
// printf writes to the bot's log, and rand differs from match to match.
#include <stdlib.h>

#include "bout_baseball.h"

// Globals last for one match.
static int digits;
static bout_code candidates[BOUT_MAX_CODES];
static int count;

void bout_start(const bout_setup *setup) {
    digits = setup->rules.digits;
    count = bout_all_codes(digits, candidates);
}

bout_code bout_observe(const bout_observation *seen) {
    switch (seen->ask) {
    case BOUT_ASK_SECRET:
        // A new round. The larger secret wins a tie, so try favouring large ones.
        count = bout_all_codes(digits, candidates);
        return candidates[rand() % count];
    case BOUT_ASK_GUESS:
        if (seen->mine) count = bout_keep_fitting(candidates, count, seen->mine, digits);
        return candidates[rand() % count];
    default:
        return 0; // The match is over.
    }
}

// Baseball's exports, whose parameters are the WIT's records flattened field by field, and its helpers for codes.
#include "../bout_baseball.h"

#include <stdio.h>

#include "export.h"
#include "inbox.h"

// The host allocates only parameters.
EXPORT("cabi_realloc")
void *cabi_realloc(void *old, size_t old_size, size_t align, size_t size) {
    (void)old, (void)old_size, (void)align, (void)size;
    return bout_param_inbox;
}

EXPORT("bout:games/baseball@1.0.0#start")
void bout_baseball_start(uint64_t seed, int digits, int rounds, int turn_limit, int won, int lost, int drawn,
                         int has_secret, int secret) {
    static bout_setup setup;
    setup = (bout_setup){seed, {digits, rounds, turn_limit}, won, lost, drawn, has_secret, secret};
    bout_start(&setup);
    fflush(NULL);
}

EXPORT("bout:games/baseball@1.0.0#observe")
int bout_baseball_observe(int ask, int round, int turn, int has_mine, int my_guess, int my_strikes, int my_balls,
                          int has_theirs, int their_guess, int their_strikes, int their_balls, int has_ended,
                          int verdict, int has_foe_secret, int foe_secret) {
    bout_scored mine = {my_guess, my_strikes, my_balls}, theirs = {their_guess, their_strikes, their_balls};
    bout_round_result ended = {verdict, has_foe_secret, foe_secret};
    bout_observation seen = {
        ask, round, turn, has_mine ? &mine : NULL, has_theirs ? &theirs : NULL, has_ended ? &ended : NULL};
    bout_code answer = bout_observe(&seen);
    fflush(NULL);
    return answer;
}

// Writes every way to add `digits` more digits to `prefix`, in ascending order. `used` has a bit for each digit taken.
static bout_code *extend(int prefix, unsigned used, int digits, bout_code *out) {
    for (int digit = 0; digit < 10; digit++) {
        if (used >> digit & 1) continue;
        if (digits == 1) {
            *out++ = prefix * 10 + digit;
        } else {
            out = extend(prefix * 10 + digit, used | 1u << digit, digits - 1, out);
        }
    }
    return out;
}

int bout_all_codes(int digits, bout_code codes[BOUT_MAX_CODES]) {
    return digits < 1 || digits > 4 ? 0 : (int)(extend(0, 0, digits, codes) - codes);
}

// Bit 10 * place + digit is set for each digit of the number.
static inline uint64_t placed_digits(unsigned number, int digits) {
    uint64_t three = 1u << number % 10 | 1u << 10 << number / 10 % 10 | 1u << 20 << number / 100 % 10;
    return digits > 3 ? three | (uint64_t)1 << 30 << number / 1000 : three;
}

// Bit `digit` is set for each digit in any place.
static inline unsigned any_digits(uint64_t placed) {
    placed |= placed >> 20;
    return (placed | placed >> 10) & 0x3ff;
}

bool bout_is_code(int number, int digits) {
    if (number < 0 || number >= (digits > 3 ? 10000 : 1000)) return false;
    return __builtin_popcount(any_digits(placed_digits(number, digits))) == digits;
}

bout_scored bout_score(bout_code guess, bout_code secret, int digits) {
    uint64_t guessed = placed_digits(guess, digits), hidden = placed_digits(secret, digits);
    int strikes = __builtin_popcountll(guessed & hidden);
    return (bout_scored){guess, strikes, __builtin_popcount(any_digits(guessed) & any_digits(hidden)) - strikes};
}

bool bout_fits(bout_code secret, const bout_scored *clue, int digits) {
    bout_scored score = bout_score(clue->guess, secret, digits);
    return score.strikes == clue->strikes && score.balls == clue->balls;
}

int bout_keep_fitting(bout_code *codes, int count, const bout_scored *clue, int digits) {
    // A copy cannot be among the codes, so the compiler takes the guess apart only once.
    bout_scored known = *clue;
    int kept = 0;
    for (int i = 0; i < count; i++) {
        if (bout_fits(codes[i], &known, digits)) codes[kept++] = codes[i];
    }
    return kept;
}

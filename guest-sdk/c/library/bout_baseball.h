// Number baseball: find the foe's secret first. A bot defines bout_start and bout_observe.
#ifndef BOUT_BASEBALL_H
#define BOUT_BASEBALL_H

#include "bout.h"

#ifdef __cplusplus
extern "C" {
#endif

// How many codes there are with four digits, the most that the rules allow.
#define BOUT_MAX_CODES 5040

// Distinct digits read as a decimal number: with three digits, 12 is "012". (In C, 012 is octal: write 12.)
typedef uint16_t bout_code;

typedef struct {
    int digits, rounds, turn_limit;
} bout_rules;

typedef struct {
    uint64_t seed; // This bot's own. It tells nothing about the foe's.
    bout_rules rules;
    int won, lost, drawn; // Zero at first. After a restart: the rounds so far, less one that is about to be reported.
    bool has_secret;      // True after a restart in mid-round,
    bout_code secret;     // with the secret that this bot had picked.
} bout_setup;

// What the answer to an observation is taken as. Once the match is over, it is ignored.
typedef enum { BOUT_ASK_SECRET, BOUT_ASK_GUESS, BOUT_ASK_NOTHING } bout_ask;

typedef struct {
    bout_code guess;
    uint8_t strikes, balls;
} bout_scored;

typedef enum { BOUT_WON, BOUT_LOST, BOUT_DRAWN } bout_verdict;

typedef struct {
    bout_verdict verdict;
    bool has_foe_secret; // False if the foe picked no valid one.
    bout_code foe_secret;
} bout_round_result;

typedef struct {
    bout_ask ask;
    int round; // Rounds finished so far.
    int turn;  // Turns finished in this round.
    // The turn played since the last observation; NULL if there was none, or that guess was void.
    const bout_scored *mine, *theirs;
    // The round that ended since the last observation, or NULL.
    const bout_round_result *ended;
} bout_observation;

// Called before the first round, and again in a fresh instance after a fault. The pointer stays valid.
void bout_start(const bout_setup *setup);

// Called for every secret and guess, and once at the end. The pointers are valid for this call.
bout_code bout_observe(const bout_observation *seen);

// Writes every code in ascending order, and returns their number: 720 for three digits, 5040 for four.
int bout_all_codes(int digits, bout_code codes[BOUT_MAX_CODES]);

bool bout_is_code(int number, int digits);

// What a guess scores against a secret. Both must be codes.
bout_scored bout_score(bout_code guess, bout_code secret, int digits);

// Whether `secret` would have given this score.
bool bout_fits(bout_code secret, const bout_scored *clue, int digits);

// Drops the codes that do not fit the clue, keeps the others in order, and returns their number.
int bout_keep_fitting(bout_code *codes, int count, const bout_scored *clue, int digits);

#ifdef __cplusplus
}
#endif
#endif

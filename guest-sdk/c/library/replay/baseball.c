// Replays a file of calls on a baseball bot. This file includes the rest of the SDK:
//   cc -g -Ibout-sdk bout-sdk/replay/baseball.c bot.c -o debug && ./debug match.calls
#include "main.h"

#include "../src/baseball.c"

static const char *game_name(void) { return "baseball"; }

// The file's version fixes a built-in game's types.
static bool has_types(const char *json) { return json != NULL; }

static void read_numbers(int *numbers, int count) {
    for (int i = 0; i < count; i++) numbers[i] = (int)read_unsigned(UINT16_MAX);
}

// Writes whether there is a value, and then its `count` numbers.
static void read_option(int *numbers, int count) {
    if ((numbers[0] = (int)read_unsigned(1))) read_numbers(numbers + 1, count);
}

static void replay_start(void) {
    uint64_t seed = read_unsigned(UINT64_MAX);
    int rules[3], rounds[3], secret[2] = {0};
    read_numbers(rules, 3);
    read_numbers(rounds, 3);
    read_option(secret, 1);
    end_line();
    bout_baseball_start(seed, rules[0], rules[1], rules[2], rounds[0], rounds[1], rounds[2], secret[0], secret[1]);
}

static void replay_observe(void) {
    int ask = (int)read_unsigned(BOUT_ASK_NOTHING);
    int when[2], mine[4] = {0}, theirs[4] = {0}, ended[2] = {0}, foe_secret[2] = {0};
    read_numbers(when, 2);
    read_option(mine, 3);
    read_option(theirs, 3);
    read_option(ended, 1);
    if (ended[0]) read_option(foe_secret, 1);
    end_line();
    int answer = bout_baseball_observe(ask, when[0], when[1], mine[0], mine[1], mine[2], mine[3], theirs[0], theirs[1],
                                       theirs[2], theirs[3], ended[0], ended[1], foe_secret[0], foe_secret[1]);
    begin_answer();
    fprintf(answers, "%d", answer);
}

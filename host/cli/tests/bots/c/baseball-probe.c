// Logs every field that it is given. It crashes in the fourth round, to be restarted with a tally and a secret.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "bout_baseball.h"

static bool restarted;

void bout_start(const bout_setup *s) {
    restarted = s->has_secret;
    if (!restarted) printf("seed %016" PRIx64 "\n", s->seed);
    printf("rules %d %d %d tally %d %d %d secret %d\n", s->rules.digits, s->rules.rounds, s->rules.turn_limit, s->won,
           s->lost, s->drawn, s->has_secret ? s->secret : -1);
}

static void describe(const bout_scored *scored) {
    if (scored) printf(" %04d/%d/%d", scored->guess, scored->strikes, scored->balls);
    if (!scored) printf(" -");
}

bout_code bout_observe(const bout_observation *seen) {
    const char *asks[] = {[BOUT_ASK_SECRET] = "secret", [BOUT_ASK_GUESS] = "guess", [BOUT_ASK_NOTHING] = "nothing"};
    const char *verdicts[] = {[BOUT_WON] = "won", [BOUT_LOST] = "lost", [BOUT_DRAWN] = "drawn"};
    printf("%s %d %d", asks[seen->ask], seen->round, seen->turn);
    describe(seen->mine);
    describe(seen->theirs);
    if (seen->ended && seen->ended->has_foe_secret) {
        printf(" %s %04d", verdicts[seen->ended->verdict], seen->ended->foe_secret);
    }
    putchar('\n');
    if (!restarted && seen->round == 3 && seen->turn == 1) abort();
    // The smallest secret loses a tie, and the largest wins it.
    if (seen->ask == BOUT_ASK_SECRET) return seen->round == 0 ? 123 : 9876;
    return 1234 + seen->turn;
}

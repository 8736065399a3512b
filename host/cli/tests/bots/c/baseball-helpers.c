// Checks the helpers for codes against the game's known figures.
#include <assert.h>
#include <stdio.h>

#include "bout_baseball.h"

static bout_code codes[BOUT_MAX_CODES];

void bout_start(const bout_setup *) {
    for (int digits = 3; digits <= 4; digits++) {
        int count = bout_all_codes(digits, codes), next = 0;
        assert(count == (digits == 3 ? 720 : 5040));
        for (int number = -1; number <= UINT16_MAX; number++) {
            if (bout_is_code(number, digits)) assert(next < count && codes[next++] == number);
        }
        assert(next == count);
    }
    // How a first guess splits the 720 secrets, by strikes and balls.
    const int split[4][4] = {{210, 252, 63, 2}, {126, 42, 3, 0}, {21, 0, 0, 0}, {1, 0, 0, 0}};
    for (int score = 0; score < 16; score++) {
        bout_scored clue = {12, score / 4, score % 4};
        assert(bout_keep_fitting(codes, bout_all_codes(3, codes), &clue, 3) == split[clue.strikes][clue.balls]);
    }
    bout_scored score = bout_score(9870, 9087, 4);
    assert(score.guess == 9870 && score.strikes == 1 && score.balls == 3);
    puts("checked");
}

bout_code bout_observe(const bout_observation *) { return 12; }

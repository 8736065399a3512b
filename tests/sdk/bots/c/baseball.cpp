#include <string>

#include "bout_baseball.h"
#include "probe.h"

static const std::string name = bout_param("name", std::string("nobody"));
static const int salt = bout_param("count", 1) + rand() % 1000;
static bout_code codes[BOUT_MAX_CODES];
static int count;

void bout_start(const bout_setup *setup) {
    printf("[%s]\n", name.c_str());
    report_params();
    count = bout_all_codes(setup->rules.digits, codes);
    for (int number : {salt, setup->rules.rounds, setup->rules.turn_limit, setup->won, setup->lost, setup->drawn}) {
        mix(number);
    }
    mix(setup->has_secret ? setup->secret : setup->seed);
}

bout_code bout_observe(const bout_observation *seen) {
    // Runs out of fuel, but ends natively.
    if (seen->round == 1 && seen->turn == 2) {
        for (volatile int spins = 0; spins < 30000000;) spins = spins + 1;
    }
    for (const bout_scored *scored : {seen->mine, seen->theirs}) {
        mix(scored ? scored->guess * 100 + scored->strikes * 10 + scored->balls : 0);
    }
    if (seen->ended) mix(seen->ended->foe_secret * 10 + seen->ended->verdict);
    mix(seen->ask);
    return codes[mix(rand()) % count];
}

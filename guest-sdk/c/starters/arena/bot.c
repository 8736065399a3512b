// An arena bot: walks up to the foe and strikes. bout-sdk/bout_arena.h has the types and helpers.
// printf writes to the bot's log, and rand differs from match to match.
#include <stdlib.h>

#include "bout_arena.h"

// Globals last for one match.
static const bout_setup *setup;

void bout_start(const bout_setup *given) { setup = given; }

bout_command bout_observe(const bout_observation *seen) {
    const bout_fighter *me = &seen->me, *foe = &seen->foe;
    const bout_rules *rules = &setup->rules;
    int distance = bout_distance(me->at, foe->at);

    if (distance == 1) {
        // Asking for more than the bot's energy is a violation. Try guarding when the foe can strike.
        if (!bout_affords(rules, me, BOUT_STRIKE)) return bout_wait();
        return bout_strike(bout_direction_to(me->at, foe->at));
    }
    // Two bots that step into one cell both stay put, so sometimes let the foe come.
    if (distance == 2 && rand() % 3 == 0) return bout_wait();

    if (!bout_affords(rules, me, BOUT_MOVE)) return bout_wait();
    return bout_move(bout_step_toward(&setup->grid, me->at, foe->at));
}

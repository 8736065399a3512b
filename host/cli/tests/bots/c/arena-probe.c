// Logs every field that it is given, and asks for every command in turn.
#include <inttypes.h>
#include <stdio.h>

#include "bout_arena.h"

void bout_start(const bout_setup *setup) {
    const bout_rules *r = &setup->rules;
    printf("seed %016" PRIx64 "\n", setup->seed);
    printf("rules %d %d %d %d %d %d %d\n", r->size, r->tick_limit, r->hp, r->damage, r->energy_max, r->energy_regen,
           r->dash_distance);
    printf("cost %d %d %d %d\n", r->cost.move, r->cost.dash, r->cost.strike, r->cost.guard);
    printf("budget %" PRIu64 " %" PRIu64 "\n", bout_budget().fuel, bout_budget().bank);
    for (int y = 0; y < setup->grid.size; y++) {
        for (int x = 0; x < setup->grid.size; x++) putchar(bout_is_open(&setup->grid, (bout_cell){x, y}) ? '.' : '#');
        putchar('\n');
    }
}

static void describe(const bout_fighter *fighter) {
    const char *actions[] = {[BOUT_WAIT] = "wait",
                             [BOUT_GUARD] = "guard",
                             [BOUT_MOVE] = "move",
                             [BOUT_DASH] = "dash",
                             [BOUT_STRIKE] = "strike"};
    const char ways[] = {[BOUT_NORTH] = 'N', [BOUT_SOUTH] = 'S', [BOUT_EAST] = 'E', [BOUT_WEST] = 'W'};
    printf(" %d %d %d %d %s", fighter->at.x, fighter->at.y, fighter->hp, fighter->energy,
           fighter->has_last ? actions[fighter->last.action] : "-");
    if (fighter->last.direction != BOUT_NO_DIRECTION) printf(":%c", ways[fighter->last.direction]);
}

bout_command bout_observe(const bout_observation *seen) {
    printf("tick %d", seen->tick);
    describe(&seen->me);
    describe(&seen->foe);
    putchar('\n');
    bout_direction way =
        (bout_direction[]){BOUT_NORTH, BOUT_SOUTH, BOUT_EAST, BOUT_WEST, BOUT_NO_DIRECTION}[seen->tick % 5];
    return (bout_command[]){bout_move(way), bout_dash(way), bout_strike(way), bout_guard(),
                            bout_wait()}[seen->tick / 5 % 5];
}

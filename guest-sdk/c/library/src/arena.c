// The arena's exports, whose parameters are the WIT's records flattened field by field, and its path helpers.
#include "../bout_arena.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "export.h"
#include "inbox.h"

// The host allocates only the list of walls and parameters, so a bot that needs no malloc has none.
EXPORT("cabi_realloc")
void *cabi_realloc(void *old, size_t old_size, size_t align, size_t size) {
    static bool walls[BOUT_MAX_SIZE * BOUT_MAX_SIZE];
    if (bout_param_inbox) return bout_param_inbox;
    if (old || old_size || align != 1 || size > sizeof walls) abort();
    return walls;
}

EXPORT("bout:games/arena@1.0.0#start")
void bout_arena_start(uint64_t seed, int size, int tick_limit, int hp, int damage, int energy_max, int energy_regen,
                      int dash_distance, int move, int dash, int strike, int guard, const bool *walls, int cells) {
    static bout_setup setup;
    bout_costs cost = {move, dash, strike, guard};
    if (cells != size * size) abort();
    setup.seed = seed;
    setup.rules = (bout_rules){size, tick_limit, hp, damage, energy_max, energy_regen, dash_distance, cost};
    setup.grid.size = size;
    for (int y = 0; y < size; y++) {
        uint64_t row = 0;
        for (int x = size - 1; x >= 0; x--) row = row << 1 | !walls[y * size + x];
        setup.grid.open[y] = row;
    }
    bout_start(&setup);
    fflush(NULL);
}

static bout_fighter fighter(int x, int y, int hp, int energy, int has_last, int action, int way) {
    return (bout_fighter){{x, y}, hp, energy, has_last, {action, action >= BOUT_MOVE ? way : BOUT_NO_DIRECTION}};
}

EXPORT("bout:games/arena@1.0.0#observe")
const uint8_t *bout_arena_observe(int tick, int x, int y, int hp, int energy, int has_last, int action, int way,
                                  int foe_x, int foe_y, int foe_hp, int foe_energy, int foe_has_last, int foe_action,
                                  int foe_way) {
    static uint8_t answer[2];
    bout_observation seen = {tick, fighter(x, y, hp, energy, has_last, action, way),
                             fighter(foe_x, foe_y, foe_hp, foe_energy, foe_has_last, foe_action, foe_way)};
    bout_command command = bout_observe(&seen);
    fflush(NULL);
    bool aimed = command.action >= BOUT_MOVE && command.action <= BOUT_STRIKE;
    if (aimed && command.direction == BOUT_NO_DIRECTION) command = bout_wait();
    // Garbage must stay garbage in one byte, so that the host reports it.
    answer[0] = (unsigned)command.action <= BOUT_STRIKE ? command.action : UINT8_MAX;
    answer[1] = (unsigned)command.direction <= BOUT_WEST ? command.direction : UINT8_MAX;
    return answer;
}

void bout_distances(const bout_grid *grid, bout_cell from, int16_t steps[BOUT_MAX_SIZE][BOUT_MAX_SIZE]) {
    for (int y = 0; y < grid->size; y++) memset(steps[y], -1, grid->size * sizeof steps[y][0]);
    if (!bout_is_open(grid, from)) return;
    bout_cell queue[BOUT_MAX_SIZE * BOUT_MAX_SIZE];
    queue[0] = from;
    steps[from.y][from.x] = 0;
    for (int head = 0, tail = 1; head < tail; head++) {
        bout_cell cell = queue[head];
        for (bout_direction way = BOUT_NORTH; way <= BOUT_WEST; way++) {
            bout_cell next = bout_step(cell, way);
            if (!bout_is_open(grid, next) || steps[next.y][next.x] >= 0) continue;
            steps[next.y][next.x] = steps[cell.y][cell.x] + 1;
            queue[tail++] = next;
        }
    }
}

// Whether some path between two cells is as short as it would be with no walls. Both must be open.
static bool joined_without_detour(const bout_grid *grid, bout_cell one, bout_cell other) {
    bout_cell west = one.x <= other.x ? one : other, east = one.x <= other.x ? other : one;
    uint64_t reached = (uint64_t)1 << west.x;
    for (int y = west.y, down = west.y <= east.y ? 1 : -1;; y += down) {
        uint64_t open = grid->open[y];
        reached &= open;
        // The sum's carry runs east from each reached cell until it meets a wall.
        reached |= ((open + reached) ^ open) & open;
        if (y == east.y) return reached >> east.x & 1;
    }
}

// Floods from `to`, a whole row at a time, until the flood is next to `from`.
static bout_direction step_by_flood(const bout_grid *grid, bout_cell from, bout_cell to) {
    uint64_t padded[BOUT_MAX_SIZE + 2] = {0}, *flood = padded + 1, here = (uint64_t)1 << from.x;
    flood[to.y] = (uint64_t)1 << to.x;
    for (int top = to.y, bottom = to.y;;) {
        if (flood[from.y - 1] & here) return BOUT_NORTH;
        if (flood[from.y + 1] & here) return BOUT_SOUTH;
        if (flood[from.y] & here << 1) return BOUT_EAST;
        if (flood[from.y] & here >> 1) return BOUT_WEST;
        top -= top > 0;
        bottom += bottom < grid->size - 1;
        uint64_t above = 0, gained = 0;
        for (int y = top; y <= bottom; y++) {
            uint64_t before = flood[y];
            flood[y] = (before | before << 1 | before >> 1 | above | flood[y + 1]) & grid->open[y];
            gained |= flood[y] ^ before;
            above = before;
        }
        if (!gained) return BOUT_NO_DIRECTION;
    }
}

static bool leads_straight_to(const bout_grid *grid, bout_cell next, bout_cell to) {
    return bout_is_open(grid, next) && joined_without_detour(grid, next, to);
}

bout_direction bout_step_toward(const bout_grid *grid, bout_cell from, bout_cell to) {
    if (bout_distance(from, to) == 0 || !bout_is_open(grid, from) || !bout_is_open(grid, to)) return BOUT_NO_DIRECTION;
    // Walls are sparse, so there is mostly a path with no detour, which is much cheaper to find.
    bout_direction along = to.y < from.y ? BOUT_NORTH : BOUT_SOUTH, across = to.x > from.x ? BOUT_EAST : BOUT_WEST;
    if (from.y != to.y && leads_straight_to(grid, bout_step(from, along), to)) return along;
    if (from.x != to.x && leads_straight_to(grid, bout_step(from, across), to)) return across;
    return step_by_flood(grid, from, to);
}

// The arena: a duel on a square grid. A bot defines bout_start and bout_observe.
#ifndef BOUT_ARENA_H
#define BOUT_ARENA_H

#include "bout.h"

#ifdef __cplusplus
extern "C" {
#endif

// The longest side that the rules allow.
#define BOUT_MAX_SIZE 64

// North is y - 1, east is x + 1. An int, so that a loop can count from BOUT_NORTH to BOUT_WEST in C++ too.
typedef int bout_direction;
enum { BOUT_NO_DIRECTION = -1, BOUT_NORTH, BOUT_SOUTH, BOUT_EAST, BOUT_WEST };

typedef enum { BOUT_WAIT, BOUT_GUARD, BOUT_MOVE, BOUT_DASH, BOUT_STRIKE } bout_action;

typedef struct {
    bout_action action;
    bout_direction direction; // For a move, a dash or a strike.
} bout_command;

// (0, 0) is the north-west corner.
typedef struct {
    int x, y;
} bout_cell;

// Energy that each command takes. Waiting is free.
typedef struct {
    int move, dash, strike, guard;
} bout_costs;

typedef struct {
    int size, tick_limit, hp, damage, energy_max, energy_regen, dash_distance;
    bout_costs cost;
} bout_rules;

typedef struct {
    int size;
    uint64_t open[BOUT_MAX_SIZE]; // Bit x of open[y] is set if that cell is no wall.
} bout_grid;

typedef struct {
    uint64_t seed; // This bot's own. It tells nothing about the foe's.
    bout_rules rules;
    bout_grid grid;
} bout_setup;

typedef struct {
    bout_cell at;
    int hp, energy;
    bool has_last;     // False on the first tick.
    bout_command last; // What was played last tick; a wait on the first.
} bout_fighter;

typedef struct {
    int tick;
    bout_fighter me, foe;
} bout_observation;

// Called before the first tick, and again in a fresh instance after a fault. The pointer stays valid.
void bout_start(const bout_setup *setup);

// Called every tick. The pointer is valid for this call.
bout_command bout_observe(const bout_observation *seen);

// --- Commands. One that needs a direction and has BOUT_NO_DIRECTION is played as a wait.

static inline bout_command bout_command_of(bout_action action, bout_direction direction) {
    bout_command command = {action, direction};
    return command;
}

static inline bout_command bout_wait(void) { return bout_command_of(BOUT_WAIT, BOUT_NO_DIRECTION); }
static inline bout_command bout_guard(void) { return bout_command_of(BOUT_GUARD, BOUT_NO_DIRECTION); }
static inline bout_command bout_move(bout_direction way) { return bout_command_of(BOUT_MOVE, way); }
static inline bout_command bout_dash(bout_direction way) { return bout_command_of(BOUT_DASH, way); }
static inline bout_command bout_strike(bout_direction way) { return bout_command_of(BOUT_STRIKE, way); }

static inline int bout_cost(const bout_rules *rules, bout_action action) {
    return action == BOUT_GUARD    ? rules->cost.guard
           : action == BOUT_MOVE   ? rules->cost.move
           : action == BOUT_DASH   ? rules->cost.dash
           : action == BOUT_STRIKE ? rules->cost.strike
                                   : 0;
}

// A command that the fighter cannot afford is a violation.
static inline bool bout_affords(const bout_rules *rules, const bout_fighter *fighter, bout_action action) {
    return fighter->energy >= bout_cost(rules, action);
}

// --- Cells and paths. Fighters are no obstacle.

// Whether the cell is on the grid and no wall.
static inline bool bout_is_open(const bout_grid *grid, bout_cell cell) {
    return (unsigned)(cell.x | cell.y) < BOUT_MAX_SIZE && (grid->open[cell.y] >> cell.x & 1);
}

// The next cell that way, open or not.
static inline bout_cell bout_step(bout_cell from, bout_direction way) {
    bout_cell next = {from.x + (way == BOUT_EAST) - (way == BOUT_WEST),
                      from.y + (way == BOUT_SOUTH) - (way == BOUT_NORTH)};
    return next;
}

// Steps between two cells if there were no walls.
static inline int bout_distance(bout_cell a, bout_cell b) {
    return __builtin_abs(a.x - b.x) + __builtin_abs(a.y - b.y);
}

// Where to strike: the direction of `to` if it is the next cell, else BOUT_NO_DIRECTION.
static inline bout_direction bout_direction_to(bout_cell from, bout_cell to) {
    if (bout_distance(from, to) != 1) return BOUT_NO_DIRECTION;
    return to.y < from.y ? BOUT_NORTH : to.y > from.y ? BOUT_SOUTH : to.x > from.x ? BOUT_EAST : BOUT_WEST;
}

// Where a dash of `distance` cells ends. As in the game, that is `from` if a wall is in the way.
static inline bout_cell bout_dash_landing(const bout_grid *grid, bout_cell from, bout_direction way, int distance) {
    bout_cell at = from;
    while (distance-- > 0) {
        at = bout_step(at, way);
        if (!bout_is_open(grid, at)) return from;
    }
    return at;
}

// Sets steps[y][x], for every cell of the grid, to the length of the shortest path from `from`, or -1 if there is none.
void bout_distances(const bout_grid *grid, bout_cell from, int16_t steps[BOUT_MAX_SIZE][BOUT_MAX_SIZE]);

// The first step of a shortest path: of several, the first of north, south, east and west.
// BOUT_NO_DIRECTION if the two cells are one, or there is no path.
bout_direction bout_step_toward(const bout_grid *grid, bout_cell from, bout_cell to);

#ifdef __cplusplus
}
#endif
#endif

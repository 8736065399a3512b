// Checks the random numbers against known ones, and the quick path search against the plain one on random grids.
#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "bout_arena.h"

static bout_rng rng;

void bout_start(const bout_setup *setup) {
    bout_rng known = {0};
    assert(bout_rng_next(&known) == 0xe220a8397b1dcdaf && bout_rng_next(&known) == 0x6e789e6aa1b965f4);
    // From seed 0 the draws are about 0.88, 0.43 and 0.03 of the range: the swaps are 3 with 3, 2 with 1, 1 with 0.
    int items[] = {1000, 2000, 3000, 4000};
    bout_rng_shuffle(&(bout_rng){0}, items, 4, sizeof *items);
    assert(!memcmp(items, (int[]){3000, 1000, 2000, 4000}, sizeof items));
    assert(bout_rng_chance(&(bout_rng){0}, 9, 10) && !bout_rng_chance(&(bout_rng){0}, 8, 10));
    rng.state = setup->seed;
}

static bout_cell any_cell(int size) { return (bout_cell){bout_rng_below(&rng, size), bout_rng_below(&rng, size)}; }

bout_command bout_observe(const bout_observation *seen) {
    bout_grid grid = {.size = (int[]){3, 15, 33, BOUT_MAX_SIZE}[seen->tick % 4]};
    for (int y = 0; y < grid.size; y++) {
        for (int x = 0; x < grid.size; x++) grid.open[y] |= (uint64_t)!bout_rng_chance(&rng, seen->tick % 5, 10) << x;
    }
    int16_t steps[BOUT_MAX_SIZE][BOUT_MAX_SIZE];
    bout_cell to = any_cell(grid.size);
    bout_distances(&grid, to, steps);
    for (int trial = 0; trial < 20; trial++) {
        bout_cell from = any_cell(grid.size);
        bout_direction expected = BOUT_NO_DIRECTION;
        for (bout_direction way = BOUT_WEST; way >= BOUT_NORTH && steps[from.y][from.x] > 0; way--) {
            bout_cell next = bout_step(from, way);
            if (bout_is_open(&grid, next) && steps[next.y][next.x] == steps[from.y][from.x] - 1) expected = way;
        }
        assert(bout_step_toward(&grid, from, to) == expected);
    }
    puts("checked");
    return bout_wait();
}

// Runs one kernel, natively or as a bot, and prints its checksum.
#include <stdio.h>

#include "kernels.h"

enum { TICKS = 200, RUNS_PER_TICK = 20 };

static void run_tick(const char *kernel, int tick) {
    static uint32_t checksum;
    for (int i = 0; i < RUNS_PER_TICK; i++) {
        checksum += *kernel == 's' ? run_search() : *kernel == 'p' ? run_paths() : run_network();
    }
    if (tick == TICKS - 1)
        printf("%u\n", checksum);
}

#ifdef __wasm__
#include "bout_arena.h"

void bout_start(const bout_setup *) {}

bout_command bout_observe(const bout_observation *seen) {
    run_tick(bout_param("kernel", ""), seen->tick);
    return bout_wait();
}
#else
int main(int, char **arguments) {
    for (int tick = 0; tick < TICKS; tick++)
        run_tick(arguments[1], tick);
}
#endif

#include <stdio.h>
#include <time.h>

#include "bout.h"

static const char weights[] = {
#embed "weights.bin"
};

void search(void) {
    fprintf(stderr, "weight %c\n", weights[2]);

    // The limit counts from the start of the program, as in a contest.
    uint64_t fuel = bout_fuel_left();
    while (clock() < CLOCKS_PER_SEC / 1000) continue;
    printf("1 ms is %dM fuel\n", (int)((fuel - bout_fuel_left() + 500000) / 1000000));
}

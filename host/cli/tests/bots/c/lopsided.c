// Burns about nine tenths of its fuel in one function, and logs how much by its own reading. It is C++ too.
#include <stdio.h>

#include "bout_arena.h"

#ifdef __cplusplus
namespace search {
#endif

    uint64_t state;

    __attribute__((noinline)) void heavy(int rounds) {
        for (int round = 0; round < rounds; round++) state ^= (state >> 7) + (state << 9);
    }

    __attribute__((noinline)) void tiny(void) { state = state * 3 + 1; }

#ifdef __cplusplus
} // namespace search
using namespace search;
#endif

void bout_start(const bout_setup *setup) { state = setup->seed; }

bout_command bout_observe(const bout_observation *seen) {
    uint64_t before = bout_fuel_left();
    heavy(50000 + seen->me.hp);
    printf("%llu\n", (unsigned long long)(before - bout_fuel_left()));
    for (int round = 0; round < 5000; round++) tiny();
    return bout_wait();
}

// A bot with a second file and a data file, which reads each of C's clocks.
#include <stdio.h>
#include <sys/time.h>
#include <time.h>

#include "bout_arena.h"

void search(void);

void bout_start(const bout_setup *setup) {
    (void)setup;
    printf("seeded clock %lld\n", (long long)clock());
    printf("seeded time %lld\n", (long long)time(NULL));
    struct timeval day;
    gettimeofday(&day, NULL);
    printf("seeded gettimeofday %lld\n", (long long)day.tv_usec);
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    printf("seeded timespec_get %lld\n", (long long)now.tv_sec);
}

bout_command bout_observe(const bout_observation *seen) {
    if (seen->tick == 0) search();
    return bout_wait();
}

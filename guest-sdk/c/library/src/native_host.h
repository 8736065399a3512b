// Stands in for the host when a bot is compiled for your own machine. Only runtime.c includes this.
// The functions are weak, so that a test program can define its own.
#include <stdio.h>

// Nothing meters native code, so each reading uses some fuel: a search that runs until its fuel is low still stops.
enum { DEFAULT_FUEL = 20000000, DEFAULT_BANK = 100000000, FUEL_PER_READING = 10000 };

static bout_limits granted = {DEFAULT_FUEL, DEFAULT_BANK};
static uint64_t fuel_left = DEFAULT_FUEL + DEFAULT_BANK;

void bout_grant(bout_limits limits) {
    granted = limits;
    fuel_left = limits.fuel + limits.bank;
}

__attribute__((weak)) void bout_host_budget(bout_limits *limits) { *limits = granted; }

__attribute__((weak)) uint64_t bout_host_fuel_left(void) {
    uint64_t before = fuel_left;
    fuel_left = before > FUEL_PER_READING ? before - FUEL_PER_READING : 0;
    return before;
}

__attribute__((weak)) void bout_host_log(const char *line, size_t length) {
    fprintf(stderr, "%.*s\n", (int)length, line);
}

// Shapes would flood the output.
__attribute__((weak)) void bout_host_draw(const char *line, size_t length) { (void)line, (void)length; }

// Uses the C library and the adapter in the way that the rule `damage` picks, every tick.
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "bout_arena.h"

static const bout_rules *rules;

void bout_start(const bout_setup *setup) { rules = &setup->rules; }

static void print_every_way(void) {
    printf("printf %s %.1f\n", "é😀", 1.5);
    fputs("stderr\n", stderr);
    bout_log("broken \xff \xed\xa0\x80 € \xe2\x82");
    printf("no line end");
}

static void print_too_much(void) {
    static char text[90001];
    for (int at = 0; at < 90000; at += 3) memcpy(text + at, "€", 3);
    bout_log(text);
    puts(text);
}

static void draw(void) {
    srand(time(NULL));
    int first = rand();
    srand(7);
    int after_seven = rand();
    srand(7);
    assert(rand() == after_seven);
    // Not a multiple of eight, and with a guard behind it.
    unsigned char bytes[12] = {0};
    assert(getentropy(bytes, 11) == 0 && bytes[11] == 0);
    printf("%d\n%ld\n%02x%02x%02x\n", first, random(), bytes[8], bytes[9], bytes[10]);
}

static long long milliseconds(clockid_t clock) {
    struct timespec now;
    assert(clock_gettime(clock, &now) == 0);
    return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static void use_the_system(void) {
    long long monotonic = milliseconds(CLOCK_MONOTONIC), wall = milliseconds(CLOCK_REALTIME);
    uint64_t fuel = bout_fuel_left();
    sleep(1000);
    clock_nanosleep(CLOCK_REALTIME, TIMER_ABSTIME, &(struct timespec){time(NULL) + 500, 0}, NULL);
    printf("slept %lld %lld\n", (milliseconds(CLOCK_MONOTONIC) - monotonic + 50000) / 100000,
           (milliseconds(CLOCK_REALTIME) - wall + 50000) / 100000);
    assert(!fopen("bout.toml", "r") && !getenv("HOME") && getchar() == EOF && write(5, "x", 1) == -1);
    assert(bout_fuel_left() < fuel);
}

// With `bytes` on the stack in memory, which is the bot's own; the host counts frames apart from that.
static int descend(int depth, size_t bytes) {
    if (depth == 0) return 0;
    if (bytes == 0) return descend(depth - 1, 0) * 3 % 1001 + 1;
    volatile char frame[bytes];
    frame[0] = 1;
    return descend(depth - 1, bytes) + frame[0];
}

bout_command bout_observe(const bout_observation *seen) {
    switch (rules->damage) {
    case 1:
        print_every_way();
        break;
    case 2:
        print_too_much();
        break;
    case 3:
        draw();
        break;
    case 4:
        use_the_system();
        break;
    case 5:
        assert(seen->tick < 0);
        break;
    case 6:
        printf("giving up");
        abort();
    case 7:
        exit(3);
    case 8:
        printf("%d\n", descend(rules->hp * 1000, 0));
        break;
    case 9:
        printf("%d\n", descend(rules->hp * 10, 1024));
        break;
    default:
        return bout_move(256);
    }
    return bout_wait();
}

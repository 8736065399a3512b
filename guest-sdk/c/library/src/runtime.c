// The host's functions, and the helpers that every game shares.
#include "../bout.h"

#ifdef __wasm__
#include "wasm_libc.h"

#define HOST(name) __attribute__((import_module("bout:games/host@1.0.0"), import_name(name)))
HOST("budget") void bout_host_budget(bout_limits *limits);
HOST("fuel-left") uint64_t bout_host_fuel_left(void);
HOST("log") void bout_host_log(const char *line, size_t length);
#define bout_host_draw bout_host_log

// An option<string>, as the host writes it.
typedef struct {
    bool is_some;
    const char *bytes;
    size_t length;
} bout_host_text;
HOST("param") void bout_host_param(const char *key, size_t length, bout_host_text *given);
#else
#include "native_host.h"
#endif

enum { LONGEST_LINE = 64 * 1024 };

bout_limits bout_budget(void) {
    bout_limits limits;
    bout_host_budget(&limits);
    return limits;
}

uint64_t bout_fuel_left(void) { return bout_host_fuel_left(); }

// The length of the UTF-8 character at `text`, or 0 if there is none.
static size_t character_length(const unsigned char *text) {
    if (text[0] < 0x80) return 1;
    size_t length = text[0] < 0xc2 ? 0 : text[0] < 0xe0 ? 2 : text[0] < 0xf0 ? 3 : text[0] < 0xf5 ? 4 : 0;
    // These bounds rule out overlong forms, surrogates, and what lies past U+10FFFF.
    int low = text[0] == 0xe0 ? 0xa0 : text[0] == 0xf0 ? 0x90 : 0x80;
    int high = text[0] == 0xed ? 0x9f : text[0] == 0xf4 ? 0x8f : 0xbf;
    for (size_t i = 1; i < length; i++, low = 0x80, high = 0xbf) {
        if (text[i] < low || text[i] > high) return 0;
    }
    return length;
}

// The host takes a longer or malformed line for a crash.
void bout_log(const char *line) {
    char clean[LONGEST_LINE];
    size_t at = 0;
    while (line[at] && at < LONGEST_LINE) {
        size_t end = at + character_length((const unsigned char *)line + at);
        if (end > LONGEST_LINE) break;
        if (end == at) clean[at++] = '?';
        for (; at < end; at++) clean[at] = line[at];
    }
    bout_host_log(clean, at);
}

void bout_rng_shuffle(bout_rng *rng, void *items, size_t count, size_t size) {
    for (; count > 1; count--) {
        char *last = (char *)items + (count - 1) * size;
        char *other = (char *)items + bout_rng_below(rng, count) * size;
        for (size_t i = 0; i < size; i++) {
            char byte = last[i];
            last[i] = other[i];
            other[i] = byte;
        }
    }
}

// The recipe compiles only this file and the game's, as it must for older SDKs.
#include "draw.h"
#include "param.h"

// Reads and converts parameters. Only runtime.c includes this; the linker drops what a bot does not call.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "inbox.h"

// The host allows 32 KiB, and a zero follows.
enum { PARAM_BYTES = 32 * 1024 + 1 };

char *bout_param_inbox;

#ifdef __wasm__
// Copies the parameter to `text`, which has PARAM_BYTES. False if it is not set.
static bool fetch_param(const char *key, char *text) {
    bout_host_text given;
    bout_param_inbox = text;
    bout_host_param(key, strlen(key), &given);
    bout_param_inbox = NULL;
    if (given.is_some) text[given.length] = '\0';
    return given.is_some;
}
#else
#include "native_params.h"
#endif

// A mention of stderr would link it into every bot, even one that has no parameters.
static _Noreturn void refuse_param(const char *key, const char *text, const char *expected) {
    char message[1024];
    snprintf(message, sizeof message, "the parameter \"%s\" is \"%.500s\", which is not like its default; set it to %s",
             key, text, expected);
    bout_log(message);
    abort();
}

static bool is_space(char letter) { return letter == ' ' || (letter >= '\t' && letter <= '\r'); }

// As fetch_param, but gives the text without the space around it, or NULL.
static char *fetch_trimmed(const char *key, char *text) {
    if (!fetch_param(key, text)) return NULL;
    while (is_space(*text)) text++;
    for (char *end = text + strlen(text); end > text && is_space(end[-1]);) *--end = '\0';
    return text;
}

static bool is_in_any_case(const char *text, const char *lower) {
    for (; *lower; text++, lower++) {
        if (*text != *lower && *text != *lower - 'a' + 'A') return false;
    }
    return !*text;
}

bool bout_param_bool(const char *key, bool fallback) {
    char buffer[PARAM_BYTES], *text = fetch_trimmed(key, buffer);
    if (!text) return fallback;
    if (is_in_any_case(text, "true") || !strcmp(text, "1")) return true;
    if (is_in_any_case(text, "false") || !strcmp(text, "0")) return false;
    refuse_param(key, text, "true or false");
}

// The integer without its sign. It must be from -below to above.
static unsigned long long magnitude_of(const char *key, const char *text, unsigned long long below,
                                       unsigned long long above) {
    const char *digit = text + (*text == '-' || *text == '+');
    unsigned long long magnitude = 0, limit = *text == '-' ? below : above;
    bool fits = *digit;
    for (; fits && *digit; digit++) {
        unsigned value = (unsigned)(*digit - '0');
        fits = value <= 9 && value <= limit && magnitude <= (limit - value) / 10;
        magnitude = magnitude * 10 + value;
    }
    if (fits) return magnitude;
    char expected[128];
    snprintf(expected, sizeof expected, "an integer from %s%llu to %llu, or make the default a double",
             below ? "-" : "", below, above);
    refuse_param(key, text, expected);
}

long long bout_param_signed(const char *key, long long fallback, size_t bytes) {
    char buffer[PARAM_BYTES], *text = fetch_trimmed(key, buffer);
    if (!text) return fallback;
    unsigned long long below = 1ull << (8 * bytes - 1), magnitude = magnitude_of(key, text, below, below - 1);
    return (long long)(*text == '-' ? 0 - magnitude : magnitude);
}

unsigned long long bout_param_unsigned(const char *key, unsigned long long fallback, size_t bytes) {
    char buffer[PARAM_BYTES], *text = fetch_trimmed(key, buffer);
    return text ? magnitude_of(key, text, 0, ~0ull >> (64 - 8 * bytes)) : fallback;
}

// strtod would also take hexadecimal, which the other SDKs refuse.
static double finite_number(const char *key, const char *text, bool is_float) {
    char *end;
    double number = strtod(text, &end);
    if (is_float) number = (float)number;
    if (end == text || *end || strpbrk(text, "xX") || !isfinite(number)) refuse_param(key, text, "a finite number");
    return number;
}

float bout_param_float(const char *key, float fallback) {
    char buffer[PARAM_BYTES], *text = fetch_trimmed(key, buffer);
    return text ? (float)finite_number(key, text, true) : fallback;
}

double bout_param_double(const char *key, double fallback) {
    char buffer[PARAM_BYTES], *text = fetch_trimmed(key, buffer);
    return text ? finite_number(key, text, false) : fallback;
}

// Each text is kept once, however often it is read.
const char *bout_param_string(const char *key, const char *fallback) {
    static struct kept_text {
        struct kept_text *next;
        char text[];
    } *all;
    char text[PARAM_BYTES];
    if (!fetch_param(key, text)) return fallback;
    for (struct kept_text *kept = all; kept; kept = kept->next) {
        if (!strcmp(kept->text, text)) return kept->text;
    }
    struct kept_text *fresh = malloc(sizeof *fresh + strlen(text) + 1);
    if (!fresh) abort();
    fresh->next = all;
    all = fresh;
    return strcpy(fresh->text, text);
}

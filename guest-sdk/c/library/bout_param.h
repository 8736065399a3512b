// Parameters: values that can be changed without editing the bot. bout.h includes this.
//
// bout_param(key, fallback) is the parameter `key`, or `fallback` if it is not set. It has the type of `fallback`:
// bool, an integer, float, double or a string. A value that is not of that type crashes the bot. A string lasts for the
// match.
#ifndef BOUT_PARAM_H
#define BOUT_PARAM_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifndef __wasm__
// Only in a native build: sets a parameter to a copy of `text`, or with NULL removes it.
void bout_set_param(const char *key, const char *text);
#endif

// --- What bout_param chooses from.

bool bout_param_bool(const char *key, bool fallback);
long long bout_param_signed(const char *key, long long fallback, size_t bytes);
unsigned long long bout_param_unsigned(const char *key, unsigned long long fallback, size_t bytes);
float bout_param_float(const char *key, float fallback);
double bout_param_double(const char *key, double fallback);
const char *bout_param_string(const char *key, const char *fallback);

#ifdef __cplusplus
}
#define BOUT_PARAM_NAME(suffix) bout_param
// For a bot that includes the SDK inside `extern "C"`.
extern "C++" {
#else
#define BOUT_PARAM_NAME(suffix) bout_param_##suffix
#endif

#define BOUT_PARAM_INTEGER(suffix, sign, type)                                                                         \
    static inline sign type BOUT_PARAM_NAME(suffix)(const char *key, sign type fallback) {                             \
        return (sign type)bout_param_##sign(key, fallback, sizeof fallback);                                           \
    }
BOUT_PARAM_INTEGER(schar, signed, char)
BOUT_PARAM_INTEGER(short, signed, short)
BOUT_PARAM_INTEGER(int, signed, int)
BOUT_PARAM_INTEGER(long, signed, long)
BOUT_PARAM_INTEGER(llong, signed, long long)
BOUT_PARAM_INTEGER(uchar, unsigned, char)
BOUT_PARAM_INTEGER(ushort, unsigned, short)
BOUT_PARAM_INTEGER(uint, unsigned, int)
BOUT_PARAM_INTEGER(ulong, unsigned, long)
BOUT_PARAM_INTEGER(ullong, unsigned, long long)
#undef BOUT_PARAM_INTEGER
#undef BOUT_PARAM_NAME

#ifdef __cplusplus
static inline bool bout_param(const char *key, bool fallback) { return bout_param_bool(key, fallback); }
static inline float bout_param(const char *key, float fallback) { return bout_param_float(key, fallback); }
static inline double bout_param(const char *key, double fallback) { return bout_param_double(key, fallback); }
static inline const char *bout_param(const char *key, const char *fallback) { return bout_param_string(key, fallback); }

// For std::string, which this header need not include.
template <class String> auto bout_param(const char *key, const String &fallback) -> decltype(String(fallback.c_str())) {
    const char *text = bout_param_string(key, nullptr);
    return text ? String(text) : fallback;
}
}
#else
// Before C23, true and false are ints, so only their spelling shows that they are meant as bools.
static inline int bout_param_int_as_bool(const char *key, int fallback) { return bout_param_bool(key, fallback); }
#define BOUT_SPELLS_BOOL(text) (!__builtin_strcmp(text, "true") || !__builtin_strcmp(text, "false"))

#define bout_param(key, fallback)                                                                                      \
    _Generic((fallback),                                                                                               \
        bool: bout_param_bool,                                                                                         \
        signed char: bout_param_schar,                                                                                 \
        short: bout_param_short,                                                                                       \
        int: (BOUT_SPELLS_BOOL(#fallback) ? bout_param_int_as_bool : bout_param_int),                                  \
        long: bout_param_long,                                                                                         \
        long long: bout_param_llong,                                                                                   \
        unsigned char: bout_param_uchar,                                                                               \
        unsigned short: bout_param_ushort,                                                                             \
        unsigned: bout_param_uint,                                                                                     \
        unsigned long: bout_param_ulong,                                                                               \
        unsigned long long: bout_param_ullong,                                                                         \
        float: bout_param_float,                                                                                       \
        double: bout_param_double,                                                                                     \
        char *: bout_param_string,                                                                                     \
        const char *: bout_param_string)(key, fallback)
#endif
#endif

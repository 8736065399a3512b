// The imports that only module scripts need, as the canonical ABI lowers them.
#pragma once

#include <stdbool.h>

#include "host.h"

typedef struct {
    HostString *items;
    size_t count;
} HostStrings;

// Bytes from the host have room for one more, which the parsers need for a final zero.
typedef struct {
    bool is_some;
    HostString value;
} HostOption;

#define FILES "bout:module/files@1.0.0"

IMPORT(FILES, "paths") void host_paths(HostStrings *paths);
IMPORT(FILES, "read") void host_read(const char *path, size_t length, HostOption *contents);
IMPORT(FILES, "code") void host_code(const char *path, size_t length, HostOption *code);

IMPORT("bout:games/host@1.0.0", "param") void host_param(const char *key, size_t length, HostOption *value);

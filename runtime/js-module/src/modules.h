// Finds and loads modules: the script's own files, its data files, and the `bout` library.
#pragma once

#include "vm.h"

// tuple<string, list<u8>> in memory.
typedef struct {
    HostString path, code;
} CompiledFile;

typedef struct {
    CompiledFile *items;
    size_t count;
} CompiledFiles;

// `resolve` is the prelude's, and `host` becomes the default export of the library's way to the host.
void modules_prepare(JSValue resolve, JSValue host);

// The script's paths, as an array.
JSValue modules_paths(void);

// Parses the main file and all that it imports.
CompiledFiles modules_compile(void);

// Runs the main file, and gives its exports.
JSValue modules_run(void);

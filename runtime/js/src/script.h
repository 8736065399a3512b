// The author's script: compiling it in whichever form it has, and finding its functions.
#pragma once

#include "vm.h"

typedef struct {
    uint32_t line, column;
    HostString message;
} SyntaxError;

typedef struct {
    JSValue program;
    JSValue value;   // of its last expression statement, if that is no assignment
    JSValue exports; // a module's namespace, or module.exports
} Script;

// Parses the script. Gives JS_EXCEPTION and fills in `error` if it is no JavaScript.
JSValue script_compile(SyntaxError *error);

// Compiles the script and runs its top level.
Script script_load(uint64_t seed);

// The function that plays the arena.
JSValue script_arena_function(const Script *script);

// The callback of this name, with the object that it belongs to in `owner`; or undefined.
JSValue script_callback(const Script *script, JSAtom name, JSValue *owner);

// What the runtime needs of QuickJS beyond its public interface. engine.c alone knows its insides.
#pragma once

#include <stdbool.h>

#include "quickjs.h"

// Compiles `source`, which ends in a zero byte and whose first line has the number `first_line`.
JSValue engine_compile(JSContext *ctx, const char *source, size_t length, const char *file, int first_line, int type);

// A global however it was declared (`let` and `const` are not on the global object), or undefined.
JSValue engine_global(JSContext *ctx, JSAtom name);

// What a compiled program does with a name.
typedef enum {
    USE_DECLARES_FUNCTION, // function name() {}
    USE_DECLARES_VARIABLE, // var, let, const or class
    USE_EXPORTS,           // export { name }
    USE_READS,             // name, as a global
    USE_ASSIGNS,           // name = ..., or object.name = ...
    USE_DEFINES_PROPERTY,  // { name: ... }, or a method
    USE_CREATES_FUNCTION,  // any function, with or without a name
} UseKind;

typedef struct {
    UseKind kind;
    JSAtom name;
    bool top_level;
    JSAtom within; // the name of the outermost function around it, if any
} Use;

typedef void UseVisitor(const Use *use, void *state);

// Visits the program's top-level code, and with `nested` its functions too.
void engine_visit(JSValueConst program, bool nested, UseVisitor *visit, void *state);

// Whether a script's last expression statement is there for its value, which an assignment is not.
bool engine_ends_in_value(JSValueConst program);

// A new object with the keys of `model`, which owns `values`. It skips every look-up of a key.
JSValue engine_object_like(JSContext *ctx, JSValueConst model, JSValue *values);

// The items of an ordinary array of this length that has one owner, or NULL if a script has kept or reshaped it.
const JSValue *engine_unshared_items(JSContext *ctx, JSValueConst array, uint32_t length);

// Writes the running JavaScript frames, without allocating.
void engine_write_stack(JSContext *ctx, char *text, size_t size);

// The stack of the latest `throw`, which a thrown value that is no Error does not carry.
JSValue engine_thrown_stack(JSContext *ctx);

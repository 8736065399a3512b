// The one JavaScript world that a bot lives in: making it, calling into it, and turning its errors into faults.
#pragma once

#include "engine.h"
#include "host.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

extern JSContext *ctx;

// Runs when the runtime is built, as do the games' `prepare` functions; the result is the component's data.
void vm_prepare(void);

// Seeds Math.random.
void vm_seed(uint64_t seed);

// Calls `function` and runs the promise jobs that it leaves. An exception ends the bot's call.
JSValue vm_call(JSValueConst function, JSValueConst this, int argc, JSValueConst *argv);

// Runs a compiled script or module in the same way. Gives a script's value, or a module's exports.
JSValue vm_run(JSValueConst program);

// Passes `value` on, unless it stands for an exception, which ends the bot's call.
JSValue vm_check(JSValue value);

// A short text that shows `value` to its author. It lasts until the next one is asked for.
const char *vm_describe(JSValueConst value);

// A model for `engine_object_like`, from keys with a space between them.
JSValue vm_model(const char *keys);

// A string that the script's own literals share, so that comparing them is quick.
JSValue vm_word(const char *text);

// Makes QuickJS's text valid UTF-8: replaces lone surrogates, and gives the length less a cut last character.
size_t vm_clean_text(char *text, size_t length);

__attribute__((format(printf, 1, 2))) void vm_log(const char *format, ...);
__attribute__((format(printf, 2, 3))) _Noreturn void vm_fail(Fault kind, const char *format, ...);

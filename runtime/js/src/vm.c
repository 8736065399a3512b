// See vm.h.
#include "vm.h"

#include <malloc.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// What QuickJS may use of the stack that the build reserves; the rest is for C code between two of its checks. Plain
// calls reach this before the host's own count of the stack runs out, so the author gets a JavaScript stack.
enum { STACK_LIMIT = STACK_SIZE - 64 * 1024 };

// Collecting cycles touches every object, so the first collection waits until there is something to gain.
enum { FIRST_COLLECTION = 512 * 1024 };

enum { MESSAGE_LIMIT = 4096, DESCRIPTION_LIMIT = 400 };

static const char PRELUDE[] = {
#embed "prelude.js" suffix(, 0)
};

JSContext *ctx;

static JSValue describe, explain; // from the prelude
static uint64_t random_state;

typedef struct Rejection {
    JSValue promise;
    struct Rejection *next;
} Rejection;

static Rejection *unhandled;

// Text

size_t vm_clean_text(char *text, size_t length) {
    uint8_t *bytes = (uint8_t *)text;
    for (size_t at = 0; at < length;) {
        size_t size = bytes[at] < 0x80 ? 1 : bytes[at] < 0xe0 ? 2 : bytes[at] < 0xf0 ? 3 : 4;
        if (at + size > length)
            return at;
        if (bytes[at] == 0xed && bytes[at + 1] >= 0xa0) // a surrogate
            memcpy(bytes + at, "\uFFFD", 3);
        at += size;
    }
    return length;
}

static HostString format_message(const char *format, va_list arguments) {
    static char message[MESSAGE_LIMIT];
    vsnprintf(message, sizeof message, format, arguments);
    size_t length = vm_clean_text(message, strlen(message));
    while (length > 0 && message[length - 1] == '\n')
        length--;
    return (HostString){message, length};
}

void vm_log(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    HostString line = format_message(format, arguments);
    va_end(arguments);
    host_log(line.bytes, line.length);
}

void vm_fail(Fault kind, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    HostString message = format_message(format, arguments);
    va_end(arguments);
    host_fail(kind, message.bytes, message.length);
    __builtin_trap();
}

// Calls a function of the prelude for its text. A hostile value can make that throw, which gives NULL.
static const char *text_from(JSValueConst function, int argc, JSValueConst *argv) {
    JSValue result = JS_Call(ctx, function, JS_UNDEFINED, argc, argv);
    const char *text = JS_IsString(result) ? JS_ToCString(ctx, result) : NULL;
    JS_FreeValue(ctx, result);
    JS_FreeValue(ctx, JS_GetException(ctx));
    return text;
}

const char *vm_describe(JSValueConst value) {
    static char description[DESCRIPTION_LIMIT + sizeof "..."];
    const char *text = text_from(describe, 1, &value);
    if (!text)
        return "a value that cannot be shown";
    strncpy(description, text, DESCRIPTION_LIMIT);
    size_t length = vm_clean_text(description, strnlen(description, DESCRIPTION_LIMIT));
    strcpy(description + length, strlen(text) > DESCRIPTION_LIMIT ? "..." : "");
    JS_FreeCString(ctx, text);
    return description;
}

// Errors

static _Noreturn void fail_with(JSValueConst thrown, const char *preface) {
    static const char OVERFLOW[] = "RangeError: Maximum call stack size exceeded";
    JSValueConst arguments[] = {thrown, engine_thrown_stack(ctx)};
    const char *text = text_from(explain, COUNT(arguments), arguments);
    if (!text)
        text = "an exception that cannot be shown";
    bool overflow = strncmp(text, OVERFLOW, strlen(OVERFLOW)) == 0;
    vm_fail(overflow ? FAULT_STACK_OVERFLOW : FAULT_CRASH, "%s%s", preface, text);
}

JSValue vm_check(JSValue value) {
    if (JS_IsException(value))
        fail_with(JS_GetException(ctx), "");
    return value;
}

// Running out is not thrown for the script to catch: with no memory, even making the error may fail.
static void *require_memory(void *block) {
    if (block)
        return block;
    char stack[2048];
    engine_write_stack(ctx, stack, sizeof stack);
    vm_fail(FAULT_CRASH, "out of memory: the script needs more than its limit; keep less, or raise --memory\n%s",
            stack);
}

static void *allocate_zeroed(void *, size_t count, size_t size) { return require_memory(calloc(count, size)); }
static void *allocate(void *, size_t size) { return require_memory(malloc(size)); }
static void *reallocate(void *, void *block, size_t size) { return require_memory(realloc(block, size)); }
static void release(void *, void *block) { free(block); }
static size_t usable_size(const void *block) { return malloc_usable_size((void *)block); }

// The host puts the walls and the source here. The byte to spare ends the source for the parser.
EXPORT("cabi_realloc") void *cabi_realloc(void *block, size_t, size_t, size_t size) {
    return reallocate(NULL, block, size + 1);
}

// Promises

static void track_rejection(JSContext *, JSValueConst promise, JSValueConst, bool handled, void *) {
    if (!handled) {
        Rejection *rejection = allocate(NULL, sizeof *rejection);
        *rejection = (Rejection){JS_DupValue(ctx, promise), unhandled};
        unhandled = rejection;
        return;
    }
    for (Rejection **link = &unhandled; *link; link = &(*link)->next) {
        Rejection *rejection = *link;
        if (JS_IsStrictEqual(ctx, rejection->promise, promise)) {
            *link = rejection->next;
            JS_FreeValue(ctx, rejection->promise);
            free(rejection);
            return;
        }
    }
}

static void run_jobs(void) {
    JSRuntime *runtime = JS_GetRuntime(ctx);
    JSContext *realm;
    while (JS_IsJobPending(runtime)) {
        if (JS_ExecutePendingJob(runtime, &realm) < 0)
            vm_check(JS_EXCEPTION);
    }
}

static void fail_if_rejected(void) {
    if (unhandled)
        fail_with(JS_PromiseResult(ctx, unhandled->promise), "unhandled promise rejection: ");
}

JSValue vm_call(JSValueConst function, JSValueConst this, int argc, JSValueConst *argv) {
    JSValue result = vm_check(JS_Call(ctx, function, this, argc, argv));
    run_jobs();
    fail_if_rejected();
    return result;
}

JSValue vm_run(JSValueConst program) {
    JSValue result = vm_check(JS_EvalFunction(ctx, JS_DupValue(ctx, program)));
    run_jobs();
    if (JS_IsModule(program)) {
        if (JS_PromiseState(ctx, result) == JS_PROMISE_REJECTED)
            fail_with(JS_PromiseResult(ctx, result), "");
        if (JS_PromiseState(ctx, result) == JS_PROMISE_PENDING)
            vm_fail(FAULT_CRASH, "the script never finishes loading: it awaits a promise that nothing settles");
        result = vm_check(JS_GetModuleNamespace(ctx, JS_VALUE_GET_PTR(program)));
    }
    fail_if_rejected();
    return result;
}

// What the prelude builds the script's globals from

static JSValue write_log(JSContext *, JSValueConst, int, JSValueConst *argv) {
    size_t length;
    const char *line = JS_ToCStringLen(ctx, &length, argv[0]);
    if (!line)
        return JS_EXCEPTION;
    // A line that holds a surrogate is a copy, so cleaning it changes no string of the script's.
    host_log(line, vm_clean_text((char *)line, length < HOST_LOG_LIMIT ? length : HOST_LOG_LIMIT));
    JS_FreeCString(ctx, line);
    return JS_UNDEFINED;
}

// SplitMix64, as in the SDKs of the other languages.
static JSValue draw_random(JSContext *, JSValueConst, int, JSValueConst *) {
    uint64_t bits = random_state += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return JS_NewFloat64(ctx, (double)((bits ^ (bits >> 31)) >> 11) * 0x1p-53);
}

static JSValue read_fuel_left(JSContext *, JSValueConst, int, JSValueConst *) {
    return JS_NewNumber(ctx, (double)host_fuel_left());
}

static JSValue read_budget(JSContext *, JSValueConst, int, JSValueConst *) {
    HostLimits limits;
    host_budget(&limits);
    JSValue budget = JS_NewObject(ctx);
    JS_DefinePropertyValueStr(ctx, budget, "fuel", JS_NewNumber(ctx, (double)limits.fuel), JS_PROP_C_W_E);
    JS_DefinePropertyValueStr(ctx, budget, "bank", JS_NewNumber(ctx, (double)limits.bank), JS_PROP_C_W_E);
    return budget;
}

void vm_seed(uint64_t seed) { random_state = seed; }

// Preparing

JSValue vm_model(const char *keys) {
    JSValue model = JS_NewObject(ctx);
    while (*keys) {
        size_t length = strcspn(keys, " ");
        JS_DefinePropertyValue(ctx, model, JS_NewAtomLen(ctx, keys, length), JS_NULL, JS_PROP_C_W_E);
        keys += length + (keys[length] == ' ');
    }
    return model;
}

JSValue vm_word(const char *text) { return JS_AtomToString(ctx, JS_NewAtom(ctx, text)); }

// QuickJS keys its hash tables against flooding. Here fuel bounds that, and fixed keys keep every figure the same.
static int fixed_hash_keys(void *, uint8_t *bytes, size_t length) {
    static uint32_t state = 1;
    for (size_t i = 0; i < length; i++)
        bytes[i] = (state = state * 1664525 + 1013904223) >> 24;
    return 0;
}

static JSModuleDef *refuse_import(JSContext *, const char *name, void *) {
    JS_ThrowSyntaxError(ctx, "cannot import '%s': a script is one file, so bundle what it needs into it", name);
    return NULL;
}

void vm_prepare(void) {
    static const JSMallocFunctions memory = {allocate_zeroed, allocate, release, reallocate, usable_size};
    JSRuntime *runtime = JS_NewRuntime3(&(JSRuntimeOptions){
        .version = JS_RUNTIME_OPTIONS_VERSION,
        .malloc_functions = &memory,
        .random_bytes = fixed_hash_keys,
    });
    JS_SetMaxStackSize(runtime, STACK_LIMIT);
    JS_SetModuleLoaderFunc(runtime, NULL, refuse_import, NULL);
    JS_SetHostPromiseRejectionTracker(runtime, track_rejection, NULL);
    ctx = JS_NewContext(runtime);

    JSValue natives[] = {
        JS_NewCFunction(ctx, write_log, "write", 1),
        JS_NewCFunction(ctx, draw_random, "random", 0),
        JS_NewCFunction(ctx, read_fuel_left, "fuelLeft", 0),
        JS_NewCFunction(ctx, read_budget, "budget", 0),
    };
    JSValue prelude = vm_check(JS_Eval(ctx, PRELUDE, strlen(PRELUDE), "bout", JS_EVAL_FLAG_STRICT));
    JSValue helpers = vm_call(prelude, JS_UNDEFINED, COUNT(natives), natives);
    describe = JS_GetPropertyStr(ctx, helpers, "describe");
    explain = JS_GetPropertyStr(ctx, helpers, "explain");

    JS_RunGC(runtime);
    JS_SetGCThreshold(runtime, FIRST_COLLECTION);
}

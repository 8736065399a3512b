// The component's exports, which runtime/module.wit describes, and what the prelude is built from.
#include <stdlib.h>
#include <string.h>

#include "files.h"
#include "modules.h"
#include "values.h"

#define SCRIPT(name) EXPORT("bout:module/script@1.0.0#" name)

enum { MAX_ARGUMENTS = 8 };

static const char PRELUDE[] = {
#embed "prelude.js" suffix(, 0)
};

// What `has` and `call` look in: the main module's exports, or the instance that `construct` made.
static JSValue target;

static JSValue clone_value(JSContext *, JSValueConst, int, JSValueConst *argv) {
    size_t length;
    uint8_t *bytes = JS_WriteObject(ctx, &length, argv[0], JS_WRITE_OBJ_REFERENCE);
    if (!bytes)
        return JS_EXCEPTION;
    JSValue copy = JS_ReadObject(ctx, bytes, length, JS_READ_OBJ_REFERENCE);
    js_free(ctx, bytes);
    return copy;
}

static JSValue encode_text(JSContext *, JSValueConst, int, JSValueConst *argv) {
    size_t length;
    const char *text = JS_ToCStringLen(ctx, &length, argv[0]);
    if (!text)
        return JS_EXCEPTION;
    JSValue bytes = JS_NewUint8ArrayCopy(ctx, (const uint8_t *)text, vm_clean_text((char *)text, length));
    JS_FreeCString(ctx, text);
    return bytes;
}

static JSValue decode_text(JSContext *, JSValueConst, int, JSValueConst *argv) {
    size_t length;
    const uint8_t *bytes = JS_GetUint8Array(ctx, &length, argv[0]);
    return bytes ? JS_NewStringLen(ctx, (const char *)bytes, length) : JS_EXCEPTION;
}

static JSValue read_param(JSContext *, JSValueConst, int, JSValueConst *argv) {
    size_t length;
    const char *key = JS_ToCStringLen(ctx, &length, argv[0]);
    if (!key)
        return JS_EXCEPTION;
    HostOption param;
    host_param(key, vm_clean_text((char *)key, length), &param);
    JS_FreeCString(ctx, key);
    if (!param.is_some)
        return JS_UNDEFINED;
    JSValue value = JS_NewStringLen(ctx, param.value.bytes, param.value.length);
    free(param.value.bytes);
    return value;
}

static JSValue read_paths(JSContext *, JSValueConst, int, JSValueConst *) { return modules_paths(); }

// snapshot.mjs runs it once, and drops the export.
EXPORT("prepare") void prepare(void) {
    vm_prepare();
    JSValue natives[] = {
        JS_NewCFunction(ctx, clone_value, "structuredClone", 1),
        JS_NewCFunction(ctx, encode_text, "encode", 1),
        JS_NewCFunction(ctx, decode_text, "decode", 1),
        JS_NewCFunction(ctx, read_param, "param", 1),
        JS_NewCFunction(ctx, read_paths, "paths", 0),
    };
    JSValue prelude = vm_check(JS_Eval(ctx, PRELUDE, strlen(PRELUDE), "bout", JS_EVAL_FLAG_STRICT));
    JSValue parts = vm_call(prelude, JS_UNDEFINED, COUNT(natives), natives);
    modules_prepare(JS_GetPropertyStr(ctx, parts, "resolve"), JS_GetPropertyStr(ctx, parts, "host"));

    JSRuntime *runtime = JS_GetRuntime(ctx);
    JS_RunGC(runtime);
    JSMemoryUsage usage;
    JS_ComputeMemoryUsage(runtime, &usage);
    // Collecting touches the library's objects too, so the first collection waits until there is something to gain.
    JS_SetGCThreshold(runtime, usage.malloc_size + 512 * 1024);
}

SCRIPT("compile") CompiledFiles *script_compile(void) {
    static CompiledFiles files;
    files = modules_compile();
    return &files;
}

// QuickJS needs no preparation for the shapes.
SCRIPT("load") void script_load(uint64_t seed, HostString *, size_t) {
    vm_seed(seed);
    target = modules_run();
}

// Frees `name`, which came from the host.
static JSValue member(char *name, size_t length) {
    JSAtom atom = JS_NewAtomLen(ctx, name, length);
    JSValue value = vm_check(JS_GetProperty(ctx, target, atom));
    JS_FreeAtom(ctx, atom);
    free(name);
    return value;
}

typedef struct {
    JSValue items[MAX_ARGUMENTS];
    int64_t count;
} Arguments;

static void decode_arguments(Arguments *arguments, uint8_t *message) {
    JSValue array = values_decode(message);
    JS_GetLength(ctx, array, &arguments->count);
    if (arguments->count > MAX_ARGUMENTS)
        vm_fail(FAULT_CRASH, "the runtime passes at most %d arguments", MAX_ARGUMENTS);
    for (int i = 0; i < arguments->count; i++)
        arguments->items[i] = JS_GetPropertyUint32(ctx, array, i);
    JS_FreeValue(ctx, array);
    free(message);
}

static void free_arguments(Arguments *arguments) {
    for (int i = 0; i < arguments->count; i++)
        JS_FreeValue(ctx, arguments->items[i]);
}

SCRIPT("construct") void script_construct(uint8_t *message, size_t) {
    JSValue class = vm_check(JS_GetPropertyStr(ctx, target, "default"));
    if (!JS_IsConstructor(ctx, class))
        vm_fail(FAULT_CRASH, "the script's default export is not a class");
    Arguments arguments;
    decode_arguments(&arguments, message);
    target = vm_check(JS_CallConstructor(ctx, class, arguments.count, arguments.items));
    free_arguments(&arguments);
}

SCRIPT("has") bool script_has(char *name, size_t length) {
    JSValue value = member(name, length);
    bool is_function = JS_IsFunction(ctx, value);
    JS_FreeValue(ctx, value);
    return is_function;
}

// An async function's result is what its promise gives.
static JSValue awaited(JSValue result) {
    if (!JS_IsPromise(result))
        return result;
    if (JS_PromiseState(ctx, result) != JS_PROMISE_FULFILLED)
        vm_fail(FAULT_BAD_ANSWER, "it returned a promise that is never fulfilled");
    JSValue value = JS_PromiseResult(ctx, result);
    JS_FreeValue(ctx, result);
    return value;
}

SCRIPT("call") HostString *script_call(char *name, size_t name_length, uint8_t *message, size_t, bool answers) {
    static HostString answer;
    JSValue function = member(name, name_length);
    Arguments arguments;
    decode_arguments(&arguments, message);
    JSValue result = vm_call(function, target, arguments.count, arguments.items);
    free_arguments(&arguments);
    JS_FreeValue(ctx, function);
    answer = (HostString){"", 0};
    if (answers)
        answer = values_encode(result = awaited(result));
    JS_FreeValue(ctx, result);
    return &answer;
}

// See modules.h.
#include "modules.h"

#include <stdlib.h>
#include <string.h>

#include "files.h"

#define LIBRARY "bout"
#define NATIVE "bout:native"

typedef struct {
    const char *name, *source;
} LibraryFile;

// The build writes this file from the JavaScript SDK.
static const LibraryFile LIBRARY_FILES[] = {
#include "library.inc"
};

static JSValue resolve_name;
static HostStrings paths;

// Set while `modules_compile` runs.
static CompiledFiles *compiled;

static const HostStrings *script_paths(void) {
    if (!paths.items) {
        host_paths(&paths);
        for (size_t i = 0; i < paths.count; i++)
            paths.items[i].bytes[paths.items[i].length] = '\0';
    }
    return &paths;
}

JSValue modules_paths(void) {
    JSValue array = JS_NewArray(ctx);
    for (size_t i = 0; i < script_paths()->count; i++)
        JS_SetPropertyUint32(ctx, array, i, JS_NewString(ctx, paths.items[i].bytes));
    return array;
}

static HostString read_file(const char *path) {
    HostOption file = {};
    if (strcmp(path, script_paths()->items[0].bytes) == 0)
        host_source(&file.value);
    else
        host_read(path, strlen(path), &file);
    file.value.bytes[file.value.length] = '\0';
    return file.value;
}

static bool ends_with(const char *text, const char *ending) {
    size_t length = strlen(text), wanted = strlen(ending);
    return length >= wanted && strcasecmp(text + length - wanted, ending) == 0;
}

static JSModuleDef *as_module(JSValue value) {
    if (JS_IsException(value))
        return NULL;
    // The context keeps every module.
    JS_FreeValue(ctx, value);
    return JS_VALUE_GET_PTR(value);
}

static int export_private_value(JSContext *, JSModuleDef *module) {
    return JS_SetModuleExport(ctx, module, "default", JS_GetModulePrivateValue(ctx, module));
}

static JSModuleDef *module_of_value(const char *name, JSValue value) {
    if (JS_IsException(value))
        return NULL;
    JSModuleDef *module = JS_NewCModule(ctx, name, export_private_value);
    JS_AddModuleExport(ctx, module, "default");
    JS_SetModulePrivateValue(ctx, module, value);
    return module;
}

static void keep_code(const char *path, JSValueConst value) {
    if (!compiled || JS_IsException(value))
        return;
    CompiledFile file = {.path = {js_strdup(ctx, path), strlen(path)}};
    file.code.bytes = (char *)JS_WriteObject(ctx, &file.code.length, value, JS_WRITE_OBJ_BYTECODE);
    if (!file.code.bytes)
        vm_check(JS_EXCEPTION);
    compiled->items = js_realloc(ctx, compiled->items, (compiled->count + 1) * sizeof file);
    compiled->items[compiled->count++] = file;
}

static bool is_code(const char *path) { return ends_with(path, ".js") || ends_with(path, ".mjs"); }

// A module for code, and the default export for a data file.
static JSValue parse_file(const char *path) {
    HostString file = read_file(path);
    const char *text = file.bytes + (strncmp(file.bytes, "\uFEFF", 3) == 0 ? 3 : 0);
    size_t length = file.length - (text - file.bytes);
    JSValue value;
    if (is_code(path)) {
        value = engine_compile(ctx, text, length, path, 1, JS_EVAL_TYPE_MODULE);
        keep_code(path, value);
    } else if (ends_with(path, ".json")) {
        value = JS_ParseJSON(ctx, text, length, path);
        keep_code(path, value);
    } else if (ends_with(path, ".txt") || ends_with(path, ".csv")) {
        value = JS_NewStringLen(ctx, text, length);
    } else {
        value = JS_NewUint8ArrayCopy(ctx, (uint8_t *)file.bytes, file.length);
    }
    free(file.bytes);
    return value;
}

static JSValue load_file(const char *path) {
    HostOption code;
    host_code(path, strlen(path), &code);
    if (!code.is_some)
        return parse_file(path);
    JSValue value = JS_ReadObject(ctx, (uint8_t *)code.value.bytes, code.value.length, JS_READ_OBJ_BYTECODE);
    free(code.value.bytes);
    return value;
}

static JSModuleDef *load_module(JSContext *, const char *name, void *) {
    for (size_t i = 0; i < COUNT(LIBRARY_FILES); i++) {
        const char *source = LIBRARY_FILES[i].source;
        if (strcmp(name, LIBRARY_FILES[i].name) == 0)
            return as_module(engine_compile(ctx, source, strlen(source), name, 1, JS_EVAL_TYPE_MODULE));
    }
    return is_code(name) ? as_module(load_file(name)) : module_of_value(name, load_file(name));
}

static char *normalise_name(JSContext *, const char *importer, const char *name, void *) {
    if (strcmp(name, LIBRARY) == 0)
        return js_strdup(ctx, name);
    JSValue arguments[] = {JS_NewString(ctx, importer), JS_NewString(ctx, name)};
    JSValue resolved = JS_Call(ctx, resolve_name, JS_UNDEFINED, COUNT(arguments), arguments);
    const char *text = JS_IsException(resolved) ? NULL : JS_ToCString(ctx, resolved);
    char *path = text ? js_strdup(ctx, text) : NULL;
    JS_FreeCString(ctx, text);
    JS_FreeValue(ctx, resolved);
    JS_FreeValue(ctx, arguments[0]);
    JS_FreeValue(ctx, arguments[1]);
    return path;
}

void modules_prepare(JSValue resolve, JSValue host) {
    static const char ENTRY[] = "import * as all from 'bout:/index.js'; export default all;"
                                "export * from 'bout:/index.js';";
    resolve_name = resolve;
    JS_SetModuleLoaderFunc(JS_GetRuntime(ctx), normalise_name, load_module, NULL);
    module_of_value(NATIVE, host);
    vm_run(vm_check(engine_compile(ctx, ENTRY, strlen(ENTRY), LIBRARY, 1, JS_EVAL_TYPE_MODULE)));
}

CompiledFiles modules_compile(void) {
    CompiledFiles files = {};
    compiled = &files;
    vm_check(parse_file(script_paths()->items[0].bytes));
    compiled = NULL;
    return files;
}

JSValue modules_run(void) {
    JSValue program = vm_check(load_file(script_paths()->items[0].bytes));
    if (JS_ResolveModule(ctx, program) < 0)
        vm_check(JS_EXCEPTION);
    return vm_run(program);
}

// Loads a script and finds the bot in it. docs/languages/classic-scripts.md gives the rules.
#include "script.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    JSAtom name;
    JSValue function;
    bool is_declaration; // `function name() {}`, not a variable that holds a function
    bool is_used;        // by any code but its own
} TopFunction;

typedef struct {
    TopFunction *items;
    size_t count;
} TopFunctions;

static JSValue global_named(const char *name) { return vm_check(engine_global(ctx, JS_NewAtom(ctx, name))); }

static JSValue property_named(JSValueConst object, const char *name) {
    return JS_IsObject(object) ? vm_check(JS_GetPropertyStr(ctx, object, name)) : JS_UNDEFINED;
}

Script script_load(uint64_t seed) {
    vm_seed(seed);
    SyntaxError error;
    Script script = {.program = script_compile(&error), .value = JS_UNDEFINED};
    if (JS_IsException(script.program))
        vm_fail(FAULT_CRASH, "line %u, column %u: %s", error.line, error.column, error.message.bytes);

    JSValue module = global_named("module"); // before the script can give the name to something else
    JSValue result = vm_run(script.program);
    if (JS_IsModule(script.program)) {
        script.exports = result;
    } else {
        script.exports = property_named(module, "exports");
        if (engine_ends_in_value(script.program))
            script.value = result;
    }
    return script;
}

JSValue script_callback(const Script *script, JSAtom name, JSValue *owner) {
    JSValue callback =
        JS_IsObject(*owner = script->exports) ? vm_check(JS_GetProperty(ctx, *owner, name)) : JS_UNDEFINED;
    if (!JS_IsUndefined(callback))
        return callback;
    if (JS_IsModule(script->program)) {
        *owner = property_named(script->exports, "default");
        JS_FreeValue(ctx, *owner); // the module keeps it
        if (JS_IsObject(*owner))
            return vm_check(JS_GetProperty(ctx, *owner, name));
    }
    *owner = JS_UNDEFINED;
    return vm_check(engine_global(ctx, name));
}

// The export itself, its default, or the only function among its properties; else undefined.
static JSValue exported_function(JSValueConst exports) {
    if (JS_IsFunction(ctx, exports) || !JS_IsObject(exports))
        return exports;
    JSValue found = property_named(exports, "default");
    if (!JS_IsUndefined(found))
        return found;

    JSPropertyEnum *keys;
    uint32_t count, functions = 0;
    if (JS_GetOwnPropertyNames(ctx, &keys, &count, exports, JS_GPN_STRING_MASK | JS_GPN_ENUM_ONLY) < 0)
        vm_check(JS_EXCEPTION);
    for (uint32_t i = 0; i < count; i++) {
        JSValue value = vm_check(JS_GetProperty(ctx, exports, keys[i].atom));
        if (JS_IsFunction(ctx, value)) {
            found = value;
            functions++;
        }
    }
    return functions == 1 ? found : JS_UNDEFINED;
}

static TopFunction *find(const TopFunctions *functions, JSAtom name) {
    for (size_t i = 0; i < functions->count; i++) {
        if (functions->items[i].name == name)
            return &functions->items[i];
    }
    return NULL;
}

static void collect_function(const Use *use, void *state) {
    TopFunctions *functions = state;
    if (use->kind != USE_DECLARES_FUNCTION && use->kind != USE_DECLARES_VARIABLE)
        return;
    JSValue value = vm_check(engine_global(ctx, use->name));
    if (!JS_IsFunction(ctx, value) || find(functions, use->name))
        return;
    functions->items = js_realloc(ctx, functions->items, (functions->count + 1) * sizeof(TopFunction));
    functions->items[functions->count++] = (TopFunction){use->name, value, use->kind == USE_DECLARES_FUNCTION, false};
}

static void mark_used(const Use *use, void *state) {
    TopFunction *function = use->kind == USE_READS && use->name != use->within ? find(state, use->name) : NULL;
    if (function)
        function->is_used = true;
}

static bool is_entry_point(const TopFunction *function) {
    return !function->is_used &&
           !JS_IsStrictEqual(ctx, property_named(function->function, "length"), JS_NewInt32(ctx, 0));
}

static bool is_declaration(const TopFunction *function) { return function->is_declaration; }

static bool is_unused(const TopFunction *function) { return !function->is_used; }

static const TopFunction *only(const TopFunctions *functions, bool (*fits)(const TopFunction *)) {
    const TopFunction *found = NULL;
    for (size_t i = 0; i < functions->count; i++) {
        if (!fits(&functions->items[i]))
            continue;
        if (found)
            return NULL;
        found = &functions->items[i];
    }
    return found;
}

static _Noreturn void fail_as_ambiguous(const TopFunctions *functions) {
    char names[512] = "";
    for (size_t i = 0, used = 0; i < functions->count && used < sizeof names; i++) {
        const char *name = JS_AtomToCString(ctx, functions->items[i].name);
        used += snprintf(names + used, sizeof names - used, "%s%s", i ? ", " : "", name);
    }
    names[vm_clean_text(names, strlen(names))] = '\0';
    vm_fail(FAULT_CRASH,
            "cannot tell which of the script's functions is the bot (%s); end it with `module.exports = NAME`", names);
}

JSValue script_arena_function(const Script *script) {
    JSValue exported = exported_function(script->exports);
    if (JS_IsFunction(ctx, exported))
        return exported;
    if (!JS_IsUndefined(exported) || JS_IsModule(script->program))
        vm_fail(FAULT_CRASH, "the script exports %s; export one function (obs, memory)",
                vm_describe(JS_IsUndefined(exported) ? script->exports : exported));
    if (JS_IsFunction(ctx, script->value))
        return script->value;

    TopFunctions functions = {0};
    engine_visit(script->program, false, collect_function, &functions);
    if (functions.count == 0)
        vm_fail(FAULT_CRASH, "the script's value is %s; it must be, declare or export a function (obs, memory)",
                vm_describe(script->value));
    if (functions.count == 1)
        return functions.items[0].function;

    engine_visit(script->program, true, mark_used, &functions);
    bool (*const rules[])(const TopFunction *) = {is_entry_point, is_declaration, is_unused};
    for (size_t i = 0; i < COUNT(rules); i++) {
        const TopFunction *bot = only(&functions, rules[i]);
        if (bot)
            return bot->function;
    }
    fail_as_ambiguous(&functions);
}

// Tells from a script's compiled code, without running it, which game it is written for.
#include <string.h>

#include "script.h"

// result<string, syntax-error> in memory.
typedef struct {
    uint8_t is_error;
    union {
        HostString game;
        SyntaxError error;
    };
} Inspection;

typedef struct {
    JSAtom name;
    bool is_declared; // as a global or an export
    bool is_assigned;
    bool is_property; // of a literal or a class in the top-level code
} Callback;

typedef struct {
    Callback round_start, turn_start;
    JSAtom module, default_export;
    bool exports_object; // so that properties can be callbacks
    bool has_code;       // that could make a function
} Outline;

static void note_callback(Callback *callback, const Use *use) {
    if (use->name != callback->name)
        return;
    callback->is_declared |=
        use->kind == USE_DECLARES_FUNCTION || use->kind == USE_DECLARES_VARIABLE || use->kind == USE_EXPORTS;
    callback->is_assigned |= use->kind == USE_ASSIGNS;
    callback->is_property |= use->kind == USE_DEFINES_PROPERTY && use->top_level;
}

static void note_use(const Use *use, void *state) {
    Outline *outline = state;
    note_callback(&outline->round_start, use);
    note_callback(&outline->turn_start, use);
    outline->exports_object |= (use->kind == USE_READS && use->name == outline->module) ||
                               (use->kind == USE_EXPORTS && use->name == outline->default_export);
    outline->has_code |= use->kind == USE_CREATES_FUNCTION || use->kind == USE_READS;
}

static bool is_given(const Callback *callback, const Outline *outline) {
    return callback->is_declared || callback->is_assigned || (callback->is_property && outline->exports_object);
}

static Inspection accept(char *game) { return (Inspection){.game = {game, strlen(game)}}; }

static Inspection refuse(char *message) {
    return (Inspection){.is_error = true, .error = {.line = 1, .column = 1, .message = {message, strlen(message)}}};
}

static Inspection inspect(void) {
    SyntaxError error;
    JSValue program = script_compile(&error);
    if (JS_IsException(program))
        return (Inspection){.is_error = true, .error = error};

    Outline outline = {
        .round_start.name = JS_NewAtom(ctx, "onRoundStart"),
        .turn_start.name = JS_NewAtom(ctx, "onTurnStart"),
        .module = JS_NewAtom(ctx, "module"),
        .default_export = JS_NewAtom(ctx, "default"),
    };
    engine_visit(program, true, note_use, &outline);
    if (!outline.has_code)
        return refuse("the script is empty, or has no function in it; an arena bot is a function (obs, memory), and a "
                      "baseball bot declares onRoundStart and onTurnStart");
    if (is_given(&outline.round_start, &outline) && is_given(&outline.turn_start, &outline))
        return accept("baseball");

    // An arena bot may have a helper of either name, but then it says which function is the bot.
    bool names_its_bot = outline.exports_object || (!JS_IsModule(program) && engine_ends_in_value(program));
    if (outline.round_start.is_declared && !names_its_bot)
        return refuse("the script declares onRoundStart but not onTurnStart; a baseball bot needs both");
    if (outline.turn_start.is_declared && !names_its_bot)
        return refuse("the script declares onTurnStart but not onRoundStart; a baseball bot needs both");
    return accept("arena");
}

EXPORT("bout:script/inspector@1.0.0#inspect") Inspection *inspector_inspect(void) {
    static Inspection inspection;
    inspection = inspect();
    return &inspection;
}

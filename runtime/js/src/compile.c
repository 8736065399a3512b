// Parses a script as a program, as a lone expression or as a module, and places a syntax error in the author's text.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "script.h"

#define FILE_NAME "script"

// On a line of its own, numbered 0, this lets `function (obs) {}` parse as an expression and moves no line or column.
static const char EXPRESSION_PREFIX[] = "0,\n";

typedef struct {
    const char *at; // in the source; NULL if the parser gave no place
    const char *message;
} Failure;

static HostString read_source(void) {
    HostString source;
    host_source(&source);
    if (source.length == 0)
        return (HostString){"", 0};
    char *end = source.bytes + source.length;
    *end = '\0';
    // Only the first line may be a shebang, and the expression's prefix would make it the second.
    if (strncmp(source.bytes, "#!", 2) == 0)
        memcpy(source.bytes, "//", 2);
    // The parser counts a lone carriage return as a line in some places and not in others.
    for (char *at = source.bytes; (at = memchr(at, '\r', end - at)); at++) {
        if (at[1] != '\n')
            *at = '\n';
    }
    return source;
}

static const char *find_place(HostString source, int line, int byte_column) {
    const char *at = source.bytes, *end = source.bytes + source.length;
    for (; line > 1 && at < end; at++)
        line -= *at == '\n';
    for (; byte_column > 1 && at < end && *at != '\n'; at++)
        byte_column--;
    return at;
}

// An error that is found after parsing has no place, but it quotes the name at fault.
static const char *find_quoted(HostString source, const char *message) {
    const char *open = strchr(message, '\''), *close = open ? strchr(open + 1, '\'') : NULL;
    return close ? memmem(source.bytes, source.length, open + 1, close - open - 1) : NULL;
}

static const char *clearer(const char *message) {
    if (strcmp(message, "unexpected token in expression: ''") == 0 || strcmp(message, "Unexpected end of input") == 0)
        return "unexpected end of the script, as when a bracket is left open";
    return message;
}

static Failure take_failure(HostString source) {
    JSValue error = JS_GetException(ctx);
    Failure failure = {.message = JS_ToCString(ctx, JS_GetPropertyStr(ctx, error, "message"))};
    static const char FRAME[] = "at " FILE_NAME ":";
    const char *frame = strstr(JS_ToCString(ctx, JS_GetPropertyStr(ctx, error, "stack")), FRAME);
    if (frame) {
        char *rest;
        int line = strtol(frame + strlen(FRAME), &rest, 10);
        failure.at = find_place(source, line, *rest == ':' ? atoi(rest + 1) : 1);
    }
    return failure;
}

static SyntaxError locate(HostString source, Failure failure) {
    if (!failure.at)
        failure.at = find_quoted(source, failure.message);
    char *message = strdup(clearer(failure.message));
    SyntaxError error = {.line = 1, .column = 1, .message = {message, vm_clean_text(message, strlen(message))}};
    for (const char *at = source.bytes; failure.at && at < failure.at; at++) {
        if (*at == '\n') {
            error.line++;
            error.column = 1;
        } else if ((*at & 0xc0) != 0x80) { // columns count characters, not bytes
            error.column++;
        }
    }
    return error;
}

static bool stopped_at(Failure failure, const char *word) {
    return failure.at && strncmp(failure.at, word, strlen(word)) == 0;
}

static void note_export(const Use *use, void *found) { *(bool *)found |= use->kind == USE_EXPORTS; }

static bool has_export(JSValueConst module) {
    bool found = false;
    engine_visit(module, false, note_export, &found);
    return found;
}

static JSValue compile_as(HostString source, int type) {
    return engine_compile(ctx, source.bytes, source.length, FILE_NAME, 1, type);
}

static JSValue compile_expression(HostString source) {
    size_t prefix = strlen(EXPRESSION_PREFIX);
    char *text = js_malloc(ctx, prefix + source.length + 1);
    memcpy(text, EXPRESSION_PREFIX, prefix);
    memcpy(text + prefix, source.bytes, source.length + 1);
    JSValue program = engine_compile(ctx, text, prefix + source.length, FILE_NAME, 0, JS_EVAL_TYPE_GLOBAL);
    js_free(ctx, text);
    return program;
}

JSValue script_compile(SyntaxError *error) {
    HostString source = read_source();
    JSValue program = compile_as(source, JS_EVAL_TYPE_GLOBAL);
    if (!JS_IsException(program))
        return program;

    // Where a plain program stops parsing tells which other form the author meant.
    Failure failure = take_failure(source);
    bool is_nameless = strcmp(failure.message, "function name expected") == 0;
    bool is_module = stopped_at(failure, "export");
    program = is_nameless ? compile_expression(source) : compile_as(source, JS_EVAL_TYPE_MODULE);
    if (JS_IsException(program)) {
        Failure second = take_failure(source);
        if (is_module || !second.at || (failure.at && second.at > failure.at))
            failure = second;
    } else if (is_nameless || has_export(program)) {
        return program;
    }
    *error = locate(source, failure);
    return JS_EXCEPTION;
}

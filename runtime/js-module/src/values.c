// See values.h.
#include "values.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DEPTH = 64 };

static const uint8_t *next;
static HostString out;
static size_t capacity;

static const void *take(size_t length) {
    next += length;
    return next - length;
}

#define TAKE(type) (*(type *)memcpy(&(type){0}, take(sizeof(type)), sizeof(type)))

static JSValue read_long(void) {
    int32_t count = TAKE(int32_t);
    uint64_t magnitude = 0;
    for (int digit = 0; digit < abs(count); digit++)
        magnitude |= (uint64_t)TAKE(uint16_t) << 15 * digit;
    return count < 0 ? JS_NewBigInt64(ctx, -magnitude) : JS_NewBigUint64(ctx, magnitude);
}

static JSAtom read_name(void) {
    uint32_t length = TAKE(uint32_t);
    return JS_NewAtomLen(ctx, take(length), length);
}

static JSValue read_value(void) {
    switch (*next++) {
    case 'T':
        return JS_TRUE;
    case 'F':
        return JS_FALSE;
    case 'i':
        return JS_NewInt32(ctx, TAKE(int32_t));
    case 'g':
        return JS_NewNumber(ctx, TAKE(double));
    case 'l':
        return read_long();
    case 'u': {
        uint32_t length = TAKE(uint32_t);
        return JS_NewStringLen(ctx, take(length), length);
    }
    case 't': {
        // The script's own literals share this string, so comparing them is quick.
        JSAtom name = read_name();
        JSValue word = JS_AtomToString(ctx, name);
        JS_FreeAtom(ctx, name);
        return word;
    }
    case '[': {
        uint32_t length = TAKE(uint32_t);
        JSValue *items = js_malloc(ctx, (length + 1) * sizeof *items);
        for (uint32_t i = 0; i < length; i++)
            items[i] = read_value();
        JSValue array = JS_NewArrayFrom(ctx, length, items);
        js_free(ctx, items);
        return array;
    }
    case '{': {
        JSValue object = JS_NewObject(ctx);
        while (*next++ != '0') {
            JSAtom name = read_name();
            JS_DefinePropertyValue(ctx, object, name, read_value(), JS_PROP_C_W_E);
            JS_FreeAtom(ctx, name);
        }
        return object;
    }
    default:
        return JS_NULL;
    }
}

JSValue values_decode(const uint8_t *message) {
    next = message;
    return read_value();
}

static void append_bytes(const char *bytes, size_t length) {
    if (out.length + length > capacity)
        out.bytes = js_realloc(ctx, out.bytes, capacity = 2 * (out.length + length));
    memcpy(out.bytes + out.length, bytes, length);
    out.length += length;
}

static void append(const char *text) { append_bytes(text, strlen(text)); }

// Takes `value`, and writes it as `String(value)` does.
static void append_text(JSValue value) {
    size_t length;
    const char *text = JS_ToCStringLen(ctx, &length, vm_check(value));
    append_bytes(text, length);
    JS_FreeCString(ctx, text);
    JS_FreeValue(ctx, value);
}

// Takes `string`. A lone surrogate is replaced, because the host's strings can't hold one.
static void append_quoted(JSValue string) {
    static const char HEX[] = "0123456789abcdef";
    size_t length, written = 0;
    const char *text = JS_ToCStringLen(ctx, &length, string);
    length = vm_clean_text((char *)text, length);
    append("\"");
    for (size_t at = 0; at < length; at++) {
        uint8_t byte = text[at];
        if (byte >= ' ' && byte != '"' && byte != '\\')
            continue;
        append_bytes(text + written, at - written);
        append_bytes((char[]){'\\', 'u', '0', '0', HEX[byte >> 4], HEX[byte & 15]}, 6);
        written = at + 1;
    }
    append_bytes(text + written, length - written);
    append("\"");
    JS_FreeCString(ctx, text);
    JS_FreeValue(ctx, string);
}

// What has no JSON form is described instead, so that the host can say where in the answer it is.
static void append_description(JSValueConst value) {
    append("{\"$\":");
    append_quoted(JS_NewString(ctx, vm_describe(value)));
    append("}");
}

static void append_value(JSValue value, int depth);

static void append_items(JSValueConst array, int depth) {
    int64_t length;
    if (JS_GetLength(ctx, array, &length) < 0)
        vm_check(JS_EXCEPTION);
    append("[");
    for (int64_t i = 0; i < length; i++) {
        append(i > 0 ? "," : "");
        append_value(JS_GetPropertyInt64(ctx, array, i), depth);
    }
    append("]");
}

static void append_properties(JSValueConst object, int depth) {
    JSPropertyEnum *keys;
    uint32_t count;
    if (JS_GetOwnPropertyNames(ctx, &keys, &count, object, JS_GPN_STRING_MASK | JS_GPN_ENUM_ONLY) < 0)
        vm_check(JS_EXCEPTION);
    append("{");
    for (uint32_t i = 0; i < count; i++) {
        append(i > 0 ? "," : "");
        append_quoted(JS_AtomToString(ctx, keys[i].atom));
        append(":");
        append_value(JS_GetProperty(ctx, object, keys[i].atom), depth);
    }
    append("}");
    JS_FreePropertyEnum(ctx, keys, count);
}

static bool is_ordinary_object(JSValueConst value) {
    // QuickJS numbers its classes from Object's.
    return JS_GetClassID(value) == 1;
}

static bool is_finite_number(JSValueConst value) {
    double number;
    return JS_IsNumber(value) && JS_ToFloat64(ctx, &number, value) == 0 && isfinite(number);
}

// Takes `value`.
static void append_value(JSValue value, int depth) {
    if (depth > MAX_DEPTH)
        vm_fail(FAULT_BAD_ANSWER, "its answer contains itself, or is nested too deeply");
    if (JS_IsString(vm_check(value))) {
        append_quoted(JS_DupValue(ctx, value));
    } else if (JS_IsNull(value) || JS_IsUndefined(value)) {
        append("null");
    } else if (JS_IsBool(value) || is_finite_number(value)) {
        append_text(JS_DupValue(ctx, value));
    } else if (JS_IsBigInt(value)) {
        append("{\"$n\":\"");
        append_text(JS_DupValue(ctx, value));
        append("\"}");
    } else if (JS_IsArray(value) || JS_GetTypedArrayType(value) >= 0) {
        append_items(value, depth + 1);
    } else if (is_ordinary_object(value)) {
        append_properties(value, depth + 1);
    } else {
        append_description(value);
    }
    JS_FreeValue(ctx, value);
}

HostString values_encode(JSValueConst value) {
    out.length = 0;
    append_value(JS_DupValue(ctx, value), 0);
    return out;
}

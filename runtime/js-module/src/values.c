// See values.h.
#include "values.h"

#include <math.h>
#include <string.h>

enum { MAX_DEPTH = 64 };

static JSValue revive_bigints;
static HostString out;
static size_t capacity;

void values_prepare(JSValue revive) { revive_bigints = revive; }

JSValue values_decode(HostString json) {
    json.bytes[json.length] = '\0';
    JSValue value = vm_check(JS_ParseJSON(ctx, json.bytes, json.length, "bout"));
    if (!memchr(json.bytes, '$', json.length))
        return value;
    JSValue revived = vm_call(revive_bigints, JS_UNDEFINED, 1, &value);
    JS_FreeValue(ctx, value);
    return revived;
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

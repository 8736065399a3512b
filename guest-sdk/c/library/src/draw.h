// Writes shapes as lines of JSON. Only runtime.c includes this; the linker drops what a bot does not call.
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bout_style bout_draw_style = {NULL, -1, -1, -1};

typedef struct {
    size_t length;
    bool is_skipped;
    char text[LONGEST_LINE];
} shape_line;

static void put_bytes(shape_line *line, const char *bytes, size_t count) {
    if (count > LONGEST_LINE - line->length) line->is_skipped = true;
    if (line->is_skipped) return;
    memcpy(line->text + line->length, bytes, count);
    line->length += count;
}

static void put_json(shape_line *line, const char *json) { put_bytes(line, json, strlen(json)); }

static void put_digits(shape_line *line, uint64_t number, unsigned base, int min_digits) {
    char digits[20], *end = digits + sizeof digits, *first = end;
    for (; number || end - first < min_digits; number /= base) *--first = "0123456789abcdef"[number % base];
    put_bytes(line, first, (size_t)(end - first));
}

// Rounds to six decimals, which is enough for a picture and takes far less fuel than printf.
static void put_number(shape_line *line, double number) {
    if (!isfinite(number)) line->is_skipped = true;
    if (line->is_skipped) return;
    if (number < 0) put_json(line, "-");
    unsigned exponent = 0;
    for (number = fabs(number); number >= 1e9; number /= 10) exponent++;
    // Rounding the largest doubles up would make them infinite.
    uint64_t millionths = (uint64_t)(number * 1e6 + (exponent < 300 ? 0.5 : -1)), fraction = millionths % 1000000;
    put_digits(line, millionths / 1000000, 10, 1);
    if (fraction) {
        int decimals = 6;
        for (; fraction % 10 == 0; fraction /= 10) decimals--;
        put_json(line, ".");
        put_digits(line, fraction, 10, decimals);
    }
    if (exponent) {
        put_json(line, "e");
        put_digits(line, exponent, 10, 1);
    }
}

static void put_escape(shape_line *line, uint32_t utf16_unit) {
    put_json(line, "\\u");
    put_digits(line, utf16_unit, 16, 4);
}

// Writes only printable ASCII, so that no reader finds a line break in it. What is not UTF-8 becomes U+FFFD.
static void put_string(shape_line *line, const char *text, size_t length) {
    put_json(line, "\"");
    for (size_t at = 0; at < length && !line->is_skipped;) {
        const unsigned char *bytes = (const unsigned char *)text + at;
        size_t count = character_length(bytes);
        uint32_t code = count == 0 ? 0xfffd : count == 1 ? bytes[0] : bytes[0] & (0x7fu >> count);
        for (size_t i = 1; i < count; i++) code = code << 6 | (bytes[i] & 0x3f);
        if (code >= ' ' && code <= '~' && code != '"' && code != '\\') {
            put_bytes(line, text + at, 1);
        } else if (code <= 0xffff) {
            put_escape(line, code);
        } else {
            put_escape(line, 0xd800 + ((code - 0x10000) >> 10));
            put_escape(line, 0xdc00 + (code & 0x3ff));
        }
        at += count ? count : 1;
    }
    put_json(line, "\"");
}

static void put_key(shape_line *line, const char *key) {
    put_json(line, ",\"");
    put_json(line, key);
    put_json(line, "\":");
}

static void put_measure(shape_line *line, const char *key, double number) {
    put_key(line, key);
    put_number(line, number);
}

static void put_unless_negative(shape_line *line, const char *key, double number) {
    if (!(number < 0)) put_measure(line, key, number);
}

static void put_colour(shape_line *line, const char *key, const char *colour) {
    if (!colour || !*colour) return;
    put_key(line, key);
    put_string(line, colour, strlen(colour));
}

static void put_points(shape_line *line, const bout_point *points, size_t count) {
    put_json(line, ",\"points\":[");
    for (size_t i = 0; i < count && !line->is_skipped; i++) {
        put_json(line, i ? ",[" : "[");
        put_number(line, points[i].x);
        put_json(line, ",");
        put_number(line, points[i].y);
        put_json(line, "]");
    }
    put_json(line, "]");
}

static void begin_shape(shape_line *line, const char *kind) {
    line->length = 0;
    line->is_skipped = false;
    put_json(line, "bout:draw {\"shape\":\"");
    put_json(line, kind);
    put_json(line, "\"");
}

static void begin_shape_at(shape_line *line, const char *kind, double x, double y) {
    begin_shape(line, kind);
    put_measure(line, "x", x);
    put_measure(line, "y", y);
}

static void end_shape(shape_line *line, const char *fill, const char *stroke) {
    put_colour(line, "fill", fill);
    put_colour(line, "stroke", stroke && *stroke ? stroke : bout_draw_style.stroke);
    put_unless_negative(line, "stroke_width", bout_draw_style.stroke_width);
    put_unless_negative(line, "opacity", bout_draw_style.opacity);
    put_json(line, "}");
    if (!line->is_skipped) bout_host_draw(line->text, line->length);
}

void bout_draw_circle(double x, double y, double r, const char *colour) {
    shape_line line;
    begin_shape_at(&line, "circle", x, y);
    put_measure(&line, "r", r);
    end_shape(&line, colour, NULL);
}

void bout_draw_rect(double x, double y, double width, double height, const char *colour) {
    shape_line line;
    begin_shape_at(&line, "rect", x, y);
    put_measure(&line, "width", width);
    put_measure(&line, "height", height);
    end_shape(&line, colour, NULL);
}

void bout_draw_line(const bout_point *points, size_t count, const char *colour) {
    shape_line line;
    begin_shape(&line, "line");
    put_points(&line, points, count);
    end_shape(&line, NULL, colour);
}

void bout_draw_polygon(const bout_point *points, size_t count, const char *colour) {
    shape_line line;
    begin_shape(&line, "polygon");
    put_points(&line, points, count);
    end_shape(&line, colour, NULL);
}

void bout_draw_text(double x, double y, const char *colour, const char *format, ...) {
    char label[LONGEST_LINE];
    va_list arguments;
    va_start(arguments, format);
    int length = format ? vsnprintf(label, sizeof label, format, arguments) : -1;
    va_end(arguments);
    if (length < 0 || length >= LONGEST_LINE) return;

    shape_line line;
    begin_shape_at(&line, "text", x, y);
    put_key(&line, "text");
    put_string(&line, label, (size_t)length);
    put_unless_negative(&line, "size", bout_draw_style.text_size);
    end_shape(&line, colour, NULL);
}

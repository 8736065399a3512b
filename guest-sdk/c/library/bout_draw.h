// Shapes over the viewer's picture of the current step. bout.h includes this.
//
// Lengths are in the units of the game's picture. In the arena, the middle of the cell (x, y) is at (x, y).
// A colour is a role: "seat0", "seat1" and so on, "accent", "good", "bad", "text", "muted" or "none". NULL and "" give
// the default. Shapes travel in the log, so they are private and cost fuel. One with a number that is not finite is
// skipped, and so is one that needs over 64 KiB. A native build draws nothing.
#ifndef BOUT_DRAW_H
#define BOUT_DRAW_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    double x, y;
} bout_point;

void bout_draw_circle(double x, double y, double r, const char *colour);

// (x, y) is its top left corner.
void bout_draw_rect(double x, double y, double width, double height, const char *colour);

void bout_draw_line(const bout_point *points, size_t count, const char *colour);

void bout_draw_polygon(const bout_point *points, size_t count, const char *colour);

// Formats its text as printf does.
__attribute__((__format__(__printf__, 4, 5))) void bout_draw_text(double x, double y, const char *colour,
                                                                  const char *format, ...);

// NULL and negative numbers give the defaults.
typedef struct {
    const char *stroke; // The colour of an outline.
    double stroke_width;
    double opacity; // From 0 to 1.
    double text_size;
} bout_style;

// Applies to every shape until you change it, as in `bout_draw_style.opacity = 0.5`.
extern bout_style bout_draw_style;

#ifdef __cplusplus
}
#endif
#endif

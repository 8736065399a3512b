// What the test bots share. It is valid in both C and C++.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bout.h"

static inline void report_params(void) {
    printf("%d %d %d %lld %llu %g %g [%s] %s %d\n", bout_param("flag", false), bout_param("count", 1),
           bout_param("small", (uint8_t)2), bout_param("lowest", 3ll), bout_param("highest", 4ull),
           bout_param("single", 0.5f), bout_param("caution", 0.7), bout_param("name", "nobody"),
           bout_param("unset", "default"), bout_param("off", true));
    fflush(stdout);
}

// If each read kept its text, they would need more than the bot's memory.
static inline size_t read_long_param_often(void) {
    const char *text = "";
    for (int i = 0; i < bout_param("reads", 0); i++) {
        if (bout_param("padded", 0) != 5) abort();
    }
    for (int i = 0; i < 2; i++) {
        const char *again = bout_param("padded", "");
        if (i && again != text) abort();
        text = again;
    }
    return strlen(text);
}

static inline void draw_everything(void) {
    static char long_text[20000];
    const bout_point points[] = {{0, 0}, {1.5, -2}, {3, 4e12}}, broken[] = {{0, 0}, {1, INFINITY}};
    bout_draw_circle(1, 2, 0.25, "good");
    bout_draw_rect(-0.5, 0.001, 3, 4, NULL);
    bout_draw_line(points, 2, "bad");
    bout_draw_polygon(points, 3, "");
    bout_draw_text(1, 2, "a\"b", "%d%% %s%c", 5, "\"q\" \\ \n\t\x7f é 🎲 \xe2\x80\xa8 \xff", 0);

    bout_draw_circle(NAN, 0, 1, NULL);
    bout_draw_line(broken, 2, NULL);
    memset(long_text, '\n', sizeof long_text - 1);
    bout_draw_text(0, 0, NULL, "%s", long_text);

    bout_draw_style.stroke = "accent";
    bout_draw_style.stroke_width = 0.1;
    bout_draw_style.opacity = 0;
    bout_draw_style.text_size = 2;
    bout_draw_text(0, 0, NULL, "styled");
}

// Depends on every number since the bot started, so an answer that is made from it shows any that was misread.
static inline uint32_t mix(uint64_t number) {
    static bout_rng rng;
    rng.state ^= number;
    return (uint32_t)bout_rng_next(&rng);
}

// Replays a file of calls on an arena bot. This file includes the rest of the SDK:
//   cc -g -Ibout-sdk bout-sdk/replay/arena.c bot.c -o debug && ./debug match.calls
#include "main.h"

#include "../src/arena.c"

static const char *game_name(void) { return "arena"; }

// The file's version fixes a built-in game's types.
static bool has_types(const char *json) { return json != NULL; }

static void replay_start(void) {
    enum { RULES = 11 };
    uint64_t seed = read_unsigned(UINT64_MAX);
    int size = (int)read_unsigned(BOUT_MAX_SIZE), rules[RULES];
    for (int i = 1; i < RULES; i++) rules[i] = (int)read_unsigned(UINT16_MAX);
    if (read_length() != (size_t)(size * size)) refuse_calls("its walls do not fit the grid");
    bool walls[BOUT_MAX_SIZE * BOUT_MAX_SIZE];
    for (int i = 0; i < size * size; i++) walls[i] = read_unsigned(1);
    end_line();
    bout_arena_start(seed, size, rules[1], rules[2], rules[3], rules[4], rules[5], rules[6], rules[7], rules[8],
                     rules[9], rules[10], walls, size * size);
}

typedef struct {
    int x, y, hp, energy, has_last, action, way;
} flat_fighter;

static flat_fighter read_fighter(void) {
    flat_fighter it = {0};
    it.x = (int)read_unsigned(BOUT_MAX_SIZE - 1);
    it.y = (int)read_unsigned(BOUT_MAX_SIZE - 1);
    it.hp = (int)read_unsigned(UINT8_MAX);
    it.energy = (int)read_unsigned(UINT8_MAX);
    it.has_last = (int)read_unsigned(1);
    if (it.has_last) it.action = (int)read_unsigned(BOUT_STRIKE);
    if (it.action >= BOUT_MOVE) it.way = (int)read_unsigned(BOUT_WEST);
    return it;
}

static void print_command(int action, int way) {
    static const char *const actions[] = {"wait", "guard", "move", "dash", "strike"};
    static const char *const ways[] = {"north", "south", "east", "west"};
    if (action < BOUT_MOVE) {
        fprintf(answers, "{\"tag\":\"%s\",\"val\":null}", actions[action]);
    } else if (action <= BOUT_STRIKE && way <= BOUT_WEST) {
        fprintf(answers, "{\"tag\":\"%s\",\"val\":\"%s\"}", actions[action], ways[way]);
    } else {
        fprintf(answers, "\"not a command\"");
    }
}

static void replay_observe(void) {
    int tick = (int)read_unsigned(UINT16_MAX);
    flat_fighter me = read_fighter(), foe = read_fighter();
    end_line();
    const uint8_t *answer = bout_arena_observe(tick, me.x, me.y, me.hp, me.energy, me.has_last, me.action, me.way,
                                               foe.x, foe.y, foe.hp, foe.energy, foe.has_last, foe.action, foe.way);
    begin_answer();
    print_command(answer[0], answer[1]);
}

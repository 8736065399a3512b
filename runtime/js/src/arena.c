// Plays the arena with a script's `function (obs, memory)`.
#include "games.h"
#include "script.h"

#define INT(number) JS_NewInt32(ctx, number)

// In the order of the WIT's cases.
enum { WAIT, GUARD, MOVE, DASH, STRIKE, KINDS };
enum { DIRECTIONS = 4 };

typedef struct {
    uint8_t kind, direction;
} Command;

static struct {
    JSValue obs, fighter, config, cost, command, directed_command;
} models;

static JSValue kind_words[KINDS], direction_words[DIRECTIONS];
static JSAtom cmd_key, dir_key;

static struct {
    uint32_t seed;
    uint16_t tick_limit;
    uint8_t size, hp, damage, energy_max, energy_regen, dash_distance;
    uint8_t move_cost, dash_cost, strike_cost, guard_cost;
} setup;

static JSValue bot, memory;

// The array in the last obs, and copies of the values in it, which own nothing.
static struct {
    JSValue array;
    JSValue *rows, *cells;
} walls;

void arena_prepare(void) {
    static const char *const KIND_NAMES[] = {"wait", "guard", "move", "dash", "strike"};
    static const char *const DIRECTION_NAMES[] = {"N", "S", "E", "W"};
    for (int i = 0; i < KINDS; i++)
        kind_words[i] = vm_word(KIND_NAMES[i]);
    for (int i = 0; i < DIRECTIONS; i++)
        direction_words[i] = vm_word(DIRECTION_NAMES[i]);
    cmd_key = JS_NewAtom(ctx, "cmd");
    dir_key = JS_NewAtom(ctx, "dir");
    models.obs = vm_model("tick seed size walls self foe lastSelfCmd lastFoeCmd config");
    models.fighter = vm_model("x y hp energy");
    models.config = vm_model("size tickLimit hp damage energyMax energyRegen dashDistance cost");
    models.cost = vm_model("move dash strike guard wait");
    models.command = vm_model("cmd");
    models.directed_command = vm_model("cmd dir");
    memory = JS_NewObject(ctx);
}

static void build_walls(void) {
    for (int y = 0; y < setup.size; y++)
        walls.rows[y] = JS_NewArrayFrom(ctx, setup.size, walls.cells + y * setup.size);
    walls.array = JS_NewArrayFrom(ctx, setup.size, walls.rows);
}

static bool holds_just(JSValueConst array, const JSValue *expected) {
    const JSValue *items = engine_unshared_items(ctx, array, setup.size);
    if (!items)
        return false;
    JSValue difference = 0;
#pragma unroll 5
    for (int i = 0; i < setup.size; i++)
        difference |= items[i] ^ expected[i];
    return difference == 0;
}

static bool walls_are_untouched(void) {
    if (!holds_just(walls.array, walls.rows))
        return false;
    // A row that the script dropped may have left its address to another value, so each is checked in full.
    for (int y = 0; y < setup.size; y++) {
        if (!holds_just(walls.rows[y], walls.cells + y * setup.size))
            return false;
    }
    return true;
}

// Every obs is the script's own to keep or change. The walls are used again only when no script could tell.
static JSValue fresh_walls(void) {
    if (!walls_are_untouched()) {
        JS_FreeValue(ctx, walls.array);
        build_walls();
    }
    return JS_DupValue(ctx, walls.array);
}

static JSValue fresh_config(void) {
    JSValue cost[] = {INT(setup.move_cost), INT(setup.dash_cost), INT(setup.strike_cost), INT(setup.guard_cost),
                      INT(0)};
    JSValue config[] = {
        INT(setup.size),
        INT(setup.tick_limit),
        INT(setup.hp),
        INT(setup.damage),
        INT(setup.energy_max),
        INT(setup.energy_regen),
        INT(setup.dash_distance),
        engine_object_like(ctx, models.cost, cost),
    };
    return engine_object_like(ctx, models.config, config);
}

static JSValue fresh_fighter(int x, int y, int hp, int energy) {
    return engine_object_like(ctx, models.fighter, (JSValue[]){INT(x), INT(y), INT(hp), INT(energy)});
}

static JSValue fresh_command(bool was_played, int kind, int direction) {
    if (!was_played)
        return JS_NULL;
    JSValue cmd = JS_DupValue(ctx, kind_words[kind]);
    if (kind < MOVE)
        return engine_object_like(ctx, models.command, &cmd);
    JSValue dir = JS_DupValue(ctx, direction_words[direction]);
    return engine_object_like(ctx, models.directed_command, (JSValue[]){cmd, dir});
}

// Where `value` is among `words`, or -1.
static int find_word(JSValueConst value, const JSValue *words, int count) {
    for (int i = 0; i < count; i++) {
        if (value == words[i])
            return i;
    }
    for (int i = 0; i < count && JS_IsString(value); i++) {
        if (JS_IsStrictEqual(ctx, value, words[i]))
            return i;
    }
    return -1;
}

static _Noreturn void refuse(JSValueConst answer, const char *wanted) {
    vm_fail(FAULT_BAD_ANSWER, "the script returned %s; %s", vm_describe(answer), wanted);
}

static Command read_command(JSValueConst answer) {
    if (!JS_IsObject(answer))
        refuse(answer, "return an object such as { cmd: \"move\", dir: \"N\" } or { cmd: \"wait\" }");
    JSValue cmd = vm_check(JS_GetProperty(ctx, answer, cmd_key));
    int kind = find_word(cmd, kind_words, KINDS);
    if (kind < 0)
        refuse(answer, JS_IsPromise(answer) ? "return the command itself, from a function that is not async"
                                            : "cmd must be \"move\", \"dash\", \"strike\", \"guard\" or \"wait\"");
    JSValue dir = vm_check(JS_GetProperty(ctx, answer, dir_key));
    bool is_left_out = kind < MOVE && (JS_IsUndefined(dir) || JS_IsNull(dir));
    int direction = is_left_out ? 0 : find_word(dir, direction_words, DIRECTIONS);
    if (direction < 0)
        refuse(answer, "dir must be \"N\", \"S\", \"E\" or \"W\"");
    JS_FreeValue(ctx, cmd);
    JS_FreeValue(ctx, dir);
    return (Command){kind, direction};
}

EXPORT("bout:games/arena@1.0.0#start")
void arena_start(uint64_t seed, int size, int tick_limit, int hp, int damage, int energy_max, int energy_regen,
                 int dash_distance, int move_cost, int dash_cost, int strike_cost, int guard_cost, const bool *is_wall,
                 size_t cells) {
    setup = (typeof(setup)){(uint32_t)seed, tick_limit,    size,      hp,        damage,      energy_max,
                            energy_regen,   dash_distance, move_cost, dash_cost, strike_cost, guard_cost};
    walls.rows = js_malloc(ctx, size * sizeof(JSValue));
    walls.cells = js_malloc(ctx, cells * sizeof(JSValue));
    for (size_t i = 0; i < cells; i++)
        walls.cells[i] = INT(is_wall[i]);
    build_walls();

    Script script = script_load(seed);
    bot = script_arena_function(&script);
}

EXPORT("bout:games/arena@1.0.0#observe")
Command *arena_observe(int tick, int x, int y, int hp, int energy, int played, int kind, int direction, int foe_x,
                       int foe_y, int foe_hp, int foe_energy, int foe_played, int foe_kind, int foe_direction) {
    JSValue fields[] = {
        INT(tick),
        JS_NewUint32(ctx, setup.seed),
        INT(setup.size),
        fresh_walls(),
        fresh_fighter(x, y, hp, energy),
        fresh_fighter(foe_x, foe_y, foe_hp, foe_energy),
        fresh_command(played, kind, direction),
        fresh_command(foe_played, foe_kind, foe_direction),
        fresh_config(),
    };
    JSValue arguments[] = {engine_object_like(ctx, models.obs, fields), memory};
    JSValue answer = vm_call(bot, JS_UNDEFINED, COUNT(arguments), arguments);

    static Command command;
    command = read_command(answer);
    JS_FreeValue(ctx, answer);
    JS_FreeValue(ctx, arguments[0]);
    return &command;
}

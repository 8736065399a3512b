// trapper strikes, in advance, a cell that the foe can reach next tick.
// Every language's trapper makes the same choices and draws, so their fuel can be compared.
#include "bout_arena.h"

typedef struct {
    bout_direction ways[4];
    uint32_t count;
} choices;

static const bout_rules *rules;
static const bout_grid *grid;
static uint32_t dice;
static bout_cell one_ago = {-1, -1}, two_ago = {-1, -1};

void bout_start(const bout_setup *setup) {
    rules = &setup->rules;
    grid = &setup->grid;
    dice = (uint32_t)setup->seed;
}

// SplitMix32 and not the SDK's generator, because the strategy is defined by these draws.
static uint32_t roll(uint32_t sides) {
    uint32_t bits = dice += 0x9e3779b9u;
    bits = (bits ^ bits >> 16) * 0x21f0aaadu;
    bits = (bits ^ bits >> 15) * 0x735a2d97u;
    return (bits ^ bits >> 15) % sides;
}

static bout_direction any_of(const choices *from) {
    return from->count ? from->ways[roll(from->count)] : BOUT_NO_DIRECTION;
}

static bool same(bout_cell a, bout_cell b) { return a.x == b.x && a.y == b.y; }

// Whether the bot tried to move and is where it was one or two ticks ago. Remembers this tick's cell.
static bool is_stuck(const bout_fighter *me) {
    bool tried = me->last.action == BOUT_MOVE || me->last.action == BOUT_DASH;
    bool stuck = tried && (same(me->at, one_ago) || same(me->at, two_ago));
    two_ago = one_ago;
    one_ago = me->at;
    return stuck;
}

static bout_command fight(const bout_fighter *me, const bout_fighter *foe) {
    bout_command strike = bout_strike(bout_direction_to(me->at, foe->at));
    bool armed = bout_affords(rules, me, BOUT_STRIKE), threatened = bout_affords(rules, foe, BOUT_STRIKE);
    if (armed && !(threatened && bout_affords(rules, foe, BOUT_GUARD))) return strike;
    if (armed && foe->last.action == BOUT_STRIKE && roll(5) < 4) return strike;
    if (threatened && bout_affords(rules, me, BOUT_GUARD) && roll(10) < 6) return bout_guard();
    return armed && me->energy >= rules->energy_max ? strike : bout_wait();
}

// Where to strike to meet the foe's next move or dash, if anywhere.
static bout_direction trap(const bout_fighter *me, const bout_fighter *foe) {
    bool covered[4] = {false};
    for (bout_direction way = BOUT_NORTH; way <= BOUT_WEST; way++) {
        for (int dash = 0; dash <= bout_affords(rules, foe, BOUT_DASH); dash++) {
            bout_cell landing = bout_dash_landing(grid, foe->at, way, dash ? rules->dash_distance : 1);
            bout_direction aim = bout_direction_to(me->at, landing);
            if (aim != BOUT_NO_DIRECTION) covered[aim] = true;
        }
    }
    choices traps = {0};
    for (bout_direction way = BOUT_NORTH; way <= BOUT_WEST; way++) {
        if (covered[way]) traps.ways[traps.count++] = way;
    }
    if (traps.count == 1) return traps.ways[0];
    return traps.count > 1 && roll(10) < 4 ? any_of(&traps) : BOUT_NO_DIRECTION;
}

// The open cells next to `from`; with `touching`, only those next to that cell too.
static choices exits(bout_cell from, const bout_cell *touching) {
    choices found = {0};
    for (bout_direction way = BOUT_NORTH; way <= BOUT_WEST; way++) {
        bout_cell next = bout_step(from, way);
        if (bout_is_open(grid, next) && (!touching || bout_distance(next, *touching) == 1)) {
            found.ways[found.count++] = way;
        }
    }
    return found;
}

// The last step is random, or two like bots would block each other for ever.
static bout_direction approach(bout_cell me, bout_cell foe) {
    if (bout_distance(me, foe) == 2) {
        choices gaps = exits(me, &foe);
        if (gaps.count) return any_of(&gaps);
    }
    return bout_step_toward(grid, me, foe);
}

bout_command bout_observe(const bout_observation *seen) {
    const bout_fighter *me = &seen->me, *foe = &seen->foe;
    bool stuck = is_stuck(me);
    int distance = bout_distance(me->at, foe->at);
    if (distance == 1) return fight(me, foe);

    if (!stuck && distance <= rules->dash_distance + 1 && bout_affords(rules, me, BOUT_STRIKE)) {
        bout_direction aim = trap(me, foe);
        if (aim != BOUT_NO_DIRECTION) return bout_strike(aim);
    }
    if (distance == 2) {
        bool running_out = seen->tick * 2 > rules->tick_limit && me->hp <= foe->hp;
        bool opening = me->energy >= rules->energy_max && !bout_affords(rules, foe, BOUT_STRIKE);
        return running_out || opening ? bout_move(approach(me->at, foe->at)) : bout_wait();
    }
    if (!stuck) return bout_move(approach(me->at, foe->at));
    choices escapes = exits(me->at, NULL);
    return bout_move(any_of(&escapes));
}

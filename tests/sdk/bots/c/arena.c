#include "bout_arena.h"
#include "probe.h"

static const bout_setup *setup;

void bout_start(const bout_setup *given) {
    setup = given;
    report_params();
}

static void mix_fighter(const bout_fighter *it) {
    const int all[] = {it->at.x, it->at.y, it->hp, it->energy, it->has_last, it->last.action, it->last.direction};
    for (size_t i = 0; i < sizeof all / sizeof *all; i++) mix(all[i]);
}

bout_command bout_observe(const bout_observation *seen) {
    if (seen->tick == 0) {
        report_params();
        printf("%zu\n", read_long_param_often());
        draw_everything();
    }
    if (seen->tick == 1) printf("fuel %llu\n", (unsigned long long)bout_fuel_left());
    int rules[sizeof setup->rules / sizeof(int)];
    memcpy(rules, &setup->rules, sizeof rules);
    for (size_t i = 0; i < sizeof rules / sizeof *rules; i++) mix(rules[i]);
    for (int y = 0; y < setup->grid.size; y++) mix(setup->grid.open[y]);
    mix_fighter(&seen->me);
    mix_fighter(&seen->foe);
    mix(setup->seed + bout_budget().fuel + bout_param("count", 1));
    uint32_t choice = mix(rand()) % 5;
    return choice == 4 ? bout_wait() : bout_move(choice);
}

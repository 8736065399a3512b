#include "bout_game.h"
#include "probe.h"

static const game_setup_t *setup;

void bout_start(const game_setup_t *given) {
    setup = given;
    report_params();
}

// Echoes what it sees, which the parameters must not have overwritten.
game_command_t bout_observe(const game_observation_t *seen) {
    static int steps;
    if (steps++ == 0) {
        report_params();
        printf("%zu\n", read_long_param_often());
        draw_everything();
    }
    game_command_t command = *seen;
    if (seen->letter == '?') command.text = setup->greeting;
    return command;
}

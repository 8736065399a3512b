#include <stdio.h>

#include "bout_game.h"

static const game_setup_t *setup;

void bout_start(const game_setup_t *given) {
    setup = given;
    printf("greeted with %.*s", (int)setup->greeting.len, setup->greeting.ptr);
}

game_command_t bout_observe(const game_observation_t *seen) {
    game_command_t command = *seen;
    if (seen->letter == '?') command.text = setup->greeting;
    return command;
}

#include <algorithm>
#include <cstdio>
#include <string>

#include "bout_game.h"

static std::string greeting;

static std::string copy_of(game_string_t text) { return {text.ptr, text.ptr + text.len}; }

void bout_start(const game_setup_t *setup) {
    greeting = copy_of(setup->greeting);
    std::printf("greeted with %s\n", greeting.c_str());
}

game_command_t bout_observe(const game_observation_t *seen) {
    const std::string text = seen->letter == '?' ? greeting : copy_of(seen->text);
    game_command_t command = *seen;
    command.text = {static_cast<uint8_t *>(bout_alloc(text.size())), text.size()};
    std::copy(text.begin(), text.end(), command.text.ptr);
    return command;
}

// Uses C++'s streams, containers and random device, with a constructor that runs before the match.
#include <algorithm>
#include <iostream>
#include <map>
#include <random>
#include <string>
#include <vector>

#include "bout_arena.h"

static std::map<std::string, int> counts{{"ticks", 40}};
static std::mt19937 engine{std::random_device{}()};

void bout_start(const bout_setup *) { std::cout << "drew " << engine() << '\n'; }

bout_command bout_observe(const bout_observation *seen) {
    std::vector<int> numbers{3, 1, 2};
    std::ranges::sort(numbers);
    std::cout << "count " << (counts["ticks"] += numbers.at(seen->tick == 1 ? 9 : 1)) << '\n';
    return bout_wait();
}

// An arena bot: walks up to the foe and strikes. bout-sdk/bout_arena.h has the types and helpers.
// std::cout and std::cerr write to the bot's log. There are no exceptions and no threads.
#include <optional>
#include <random>

#include "bout_arena.h"

// Whatever is kept here lasts for the match.
class Bot {
  public:
    explicit Bot(const bout_setup &setup) : rules(setup.rules), grid(setup.grid), random(setup.seed) {}

    bout_command observe(const bout_observation &seen) {
        const bout_command wish = choose(seen.me, seen.foe);
        // Asking for more than the bot's energy is a violation.
        return bout_affords(&rules, &seen.me, wish.action) ? wish : bout_wait();
    }

  private:
    bout_command choose(const bout_fighter &me, const bout_fighter &foe) {
        const int distance = bout_distance(me.at, foe.at);
        // To try next: bout_guard() when the foe can afford a strike.
        if (distance == 1) return bout_strike(bout_direction_to(me.at, foe.at));
        // Two bots that step into one cell both stay put, so sometimes let the foe come.
        if (distance == 2 && std::bernoulli_distribution(1.0 / 3)(random)) return bout_wait();
        return bout_move(bout_step_toward(&grid, me.at, foe.at));
    }

    bout_rules rules;
    bout_grid grid;
    std::mt19937_64 random;
};

// The host calls these two functions. A bot has no main.
static std::optional<Bot> bot;

void bout_start(const bout_setup *setup) { bot.emplace(*setup); }

bout_command bout_observe(const bout_observation *seen) { return bot->observe(*seen); }

// A baseball bot: guesses any code that fits the answers so far. bout-sdk/bout_baseball.h has the types and helpers.
// std::cout and std::cerr write to the bot's log. There are no exceptions and no threads.
#include <algorithm>
#include <optional>
#include <random>
#include <vector>

#include "bout_baseball.h"

// Whatever is kept here lasts for the match.
class Bot {
  public:
    explicit Bot(const bout_setup &setup) : digits(setup.rules.digits), all_codes(BOUT_MAX_CODES), random(setup.seed) {
        all_codes.resize(bout_all_codes(digits, all_codes.data()));
        candidates = all_codes;
    }

    bout_code observe(const bout_observation &seen) {
        if (seen.ask == BOUT_ASK_SECRET) {
            // A new round. The larger secret wins a tie, so try favouring large ones.
            candidates = all_codes;
        } else if (seen.ask == BOUT_ASK_GUESS && seen.mine) {
            const auto is_ruled_out = [&](bout_code code) { return !bout_fits(code, seen.mine, digits); };
            candidates.erase(std::remove_if(candidates.begin(), candidates.end(), is_ruled_out), candidates.end());
        }
        return candidates[std::uniform_int_distribution<size_t>(0, candidates.size() - 1)(random)];
    }

  private:
    int digits;
    std::vector<bout_code> all_codes;
    std::vector<bout_code> candidates; // The codes that the foe's secret can still be.
    std::mt19937_64 random;
};

// The host calls these two functions. A bot has no main.
static std::optional<Bot> bot;

void bout_start(const bout_setup *setup) { bot.emplace(*setup); }

bout_code bout_observe(const bout_observation *seen) { return bot->observe(*seen); }

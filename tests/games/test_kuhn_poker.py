"""The referee of Kuhn poker against the game's known value, and what it lets a bot see."""

import json
import statistics
import unittest

from support import SCRATCH, bout, example, replays

HANDS = 200

SPY = """
export function observe(seen) {
  console.log(JSON.stringify(seen));
  return seen.actions.includes("bet") ? (Math.random() < 0.5 ? "call" : "fold") : "check";
}
"""


class KuhnPokerTest(unittest.TestCase):
    def test_the_first_player_loses_an_eighteenth_of_a_chip_in_equilibrium(self) -> None:
        rules = ["--rules", "fixed", "--set", f"hands={HANDS}"]
        matches = replays(example("kuhn-poker"), ["a=equilibrium", "b=equilibrium"], *rules, "--per-pair", 200)
        # Both legs of a pair have the same deals and the same seeds in each seat, so only one of them is a sample.
        samples = [match["outcome"]["scores"][0] / HANDS for match in matches if match["bots"][0]["name"] == "a"]
        self.assertEqual(len(samples), 100)
        mean = statistics.mean(samples)
        margin = 1.96 * statistics.stdev(samples) / len(samples) ** 0.5
        self.assertAlmostEqual(mean, -1 / 18, delta=margin)
        self.assertLess(mean + margin, 0)

    def test_the_foes_card_is_shown_only_in_a_showdown(self) -> None:
        (SCRATCH / "spy.js").write_text(SPY)
        replay = json.loads(bout("match", "spy.js", "random", "--game", example("kuhn-poker"), "--logs", "--json"))
        hands = [hand for entry in replay["logs"][0] if (hand := json.loads(entry["text"])["previous"])]
        self.assertEqual({hand["actions"][-1] for hand in hands}, {"check", "call", "fold"})
        for hand in hands:
            self.assertEqual(hand["foeCard"] is None, hand["actions"][-1] == "fold", hand)
            self.assertNotEqual(hand["foeCard"], hand["card"])

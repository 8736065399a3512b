"""The referee of Connect Four against OpenSpiel's rules."""

import unittest
from collections import Counter
from typing import Any

import pyspiel  # type: ignore[import-not-found]
from support import SCRATCH, example, replays

# It tries full columns, and an eighth that does not exist.
RECKLESS = "export const observe = () => Math.floor(Math.random() * 8);"


class ConnectFourTest(unittest.TestCase):
    def follow(self, replay: Any, seen: Counter[str]) -> None:
        """Plays a replay's moves in OpenSpiel, and counts the kinds of moves and outcomes in `seen`."""
        state = pyspiel.load_game("connect_four").new_initial_state()
        for step in replay["steps"]:
            self.assertFalse(state.is_terminal())
            seat = state.current_player()
            self.assertEqual(step["asked"], [seat == 0, seat == 1])
            self.assertEqual(step["faults"], [None, None])
            column = step["commands"][seat]
            legal = state.legal_actions()
            refused = [violation["seat"] for violation in step.get("violations", [])]
            self.assertEqual(refused, [] if column in legal else [seat])
            if replay["bots"][seat]["name"] == "random":
                # It draws from the referee's `legal`.
                self.assertIn(column, legal)
                seen[f"random plays {column} in row {height(state, column)}"] += 1
            if column not in legal:
                seen["full column" if column < 7 else "no such column"] += 1
            state.apply_action(column if column in legal else min(legal))

        self.assertTrue(state.is_terminal())
        returns = state.returns()
        winner = returns.index(1) if 1 in returns else None
        self.assertEqual(replay["outcome"]["winner"], winner)
        self.assertEqual(replay["outcome"]["scores"], [max(0, value) for value in returns])
        seen[f"winner {winner}"] += 1

    def test_open_spiel_agrees_on_every_move_and_outcome(self) -> None:
        (SCRATCH / "reckless.js").write_text(RECKLESS)
        # Two blockers often fill the board.
        bots = ["random", "reckless.js", "stacker", "blocker", "twin=blocker"]
        matches = replays(example("connect-four"), bots, "--per-pair", 100)
        self.assertEqual(len(matches), 1000)
        seen: Counter[str] = Counter()
        for number, replay in enumerate(matches):
            with self.subTest(match=number):
                self.follow(replay, seen)

        cases = ["full column", "no such column", "winner 0", "winner 1", "winner None"]
        # So `legal` also leaves out no cell of the board.
        cases += [f"random plays {column} in row {row}" for column in range(7) for row in range(6)]
        self.assertEqual([case for case in cases if not seen[case]], [])


def height(state: Any, column: int) -> int:
    return list(state.history()).count(column)

"""An environment plays the very matches that bout's commands play, and reports them rightly."""

import json
from typing import Any

import bout_engine as bout
import numpy as np
from bout_engine.envs.single import GymEnv
from gymnasium.error import ResetNeeded
from support import CYCLES, FIXED, GUESS, KUHN, NIM, UNRULY, FolderTest


def play_out(env: GymEnv, action: Any) -> tuple[float, dict[str, Any]]:
    while True:
        _, reward, terminated, _, info = env.step(action)
        if terminated:
            return reward, info


class SameMatchTest(FolderTest):
    def record(self, game: Any, names: list[str], **options: Any) -> tuple[Any, list[list[dict[str, Any]]]]:
        """A match of house bots, and each seat's calls in it."""
        file = self.folder / "match.json"
        replay = bout.match(*names, game=game, out=file, **options)
        custom = None if isinstance(game, str) else game
        calls = [bout.rerun(file, bot=name, seat=seat, game=custom)["steps"] for seat, name in enumerate(names)]
        return replay, calls

    def assert_same_match(self, game: Any, names: list[str], seat: int, seed: str = "0", **options: Any) -> None:
        replay, calls = self.record(game, names, seed=seed, **options)
        foes = names[:seat] + names[seat + 1 :]
        with bout.gym_env(game, foe=foes, seat=seat, name=names[seat], league_seed=seed, **options) as env:
            _, info = env.reset(seed=0)
            self.assertEqual(info["setup"], calls[seat][0]["setup"])
            for call in calls[seat]:
                self.assertNotIn("hash", info)
                self.assertEqual(env.raw_observation(), call["observation"])
                # A replay has no command for baseball's closing call, whose answer is ignored.
                command = 0 if call["recorded"] is None else call["recorded"]
                action = env.to_action(command)
                self.assertEqual(env.to_command(action), command)
                _, _, terminated, truncated, info = env.step(action)
        self.assertEqual((terminated, truncated, info["hash"]), (True, False, replay["hash"]))
        self.assertEqual(info["outcome"]["winner"], replay["outcome"]["winner"])

    def test_arena(self) -> None:
        self.assert_same_match("arena", ["trapper", "cadence"], 0)
        self.assert_same_match("arena", ["rusher", "sniper"], 1, seed="-spring", rules="v2", set={"size": 9})
        self.assert_same_match("arena", ["cadence", "cadence"], 1)

    def test_baseball(self) -> None:
        self.assert_same_match("baseball", ["filter-low", "level2"], 0)

    def test_custom_games(self) -> None:
        self.assert_same_match(KUHN, ["learner", "caller"], 1)
        self.assert_same_match(CYCLES, ["dodger", "wanderer", "dodger"], 1)

    def test_agents(self) -> None:
        cases: list[tuple[Any, list[str]]] = [("arena", ["trapper", "cadence"]), (KUHN, ["learner", "caller"])]
        for game, names in cases:
            replay, calls = self.record(game, names)
            with self.subTest(game=game, form="aec"), bout.aec_env(game, names=names) as aec:
                left = dict(zip(aec.possible_agents, map(iter, calls), strict=True))
                aec.reset(seed=0)
                for agent in aec.agent_iter():
                    _, _, terminated, _, info = aec.last()
                    aec.step(None if terminated else aec.to_action(next(left[agent])["recorded"]))
                self.assertEqual(info["hash"], replay["hash"])
            with self.subTest(game=game, form="parallel"), bout.parallel_env(game, names=names) as env:
                left = dict(zip(env.possible_agents, map(iter, calls), strict=True))
                _, infos = env.reset(seed=0)
                while env.agents:
                    asked = [agent for agent in env.agents if infos[agent]["asked"]]
                    *_, infos = env.step({agent: env.to_action(next(left[agent])["recorded"]) for agent in asked})
                self.assertEqual(infos["seat_1"]["hash"], replay["hash"])

    def test_a_seed_is_a_round_of_the_league(self) -> None:
        bout.league(["rusher", "turtle"], per_pair=8, out=self.folder, no_report=True)
        with bout.gym_env("arena", foe="rusher", name="turtle", seat="any") as env:
            _, info = env.reset(seed=3)
            self.assertEqual((info["round"], info["seat"]), (3, 1))
            play_out(env, 0)
            env.save_replay(self.folder / "mine.json")
        self.assertEqual(bout.show(self.folder / "mine.json")["seed"], bout.show(self.folder, match=6)["seed"])

    def test_the_last_finished_match_is_saved_even_after_resets(self) -> None:
        file = self.folder / "replay.json"
        with bout.gym_env("arena", foe="rusher") as env:
            env.reset()
            with self.assertRaisesRegex(bout.BoutError, "no match has ended"):
                env.save_replay(file)
            for _ in range(3):
                _, info = play_out(env, 0)
                env.reset()
                env.reset()
                env.save_replay(file)
                self.assertEqual(json.loads(file.read_text())["hash"], info["hash"])
        self.assertEqual(bout.verify(file, rules_only=True)["differences"], [])


class RewardTest(FolderTest):
    def test_two_seats(self) -> None:
        for foe, expected in [("rusher", -1), ("turtle", 0)]:
            with bout.gym_env("arena", foe=foe) as env:
                env.reset(seed=0)
                self.assertEqual(play_out(env, 0)[0], expected)
        with bout.gym_env(NIM, foe="random", set={"stones": 2}) as env:
            _, info = env.reset(seed=0)
            self.assertEqual(np.flatnonzero(info["action_mask"]).tolist(), [1, 2])
            self.assertEqual(play_out(env, 2)[0], 1)

    def test_sixteen_seats(self) -> None:
        with bout.parallel_env(FIXED, seats=16) as env:
            env.reset(seed=0)
            while env.agents:
                _, rewards, *_ = env.step({agent: min(seat, 14) for seat, agent in enumerate(env.agents)})
        self.assertEqual([rewards[f"seat_{seat}"] for seat in (0, 8, 14, 15)], [-1, 1 / 15, 14 / 15, 14 / 15])

    def test_scores(self) -> None:
        with bout.gym_env(FIXED) as env:
            self.assertEqual(env.reset()[1]["legal"], [1, 2])
            self.assertEqual(play_out(env, -7)[0], -35)
        with bout.gym_env(GUESS, foe="wild", seat=2) as env:
            env.reset(seed=0)
            reward, info = play_out(env, 0.5)
            self.assertEqual(reward, info["outcome"]["scores"][2])
            self.assertLess(reward, -1000)

    def test_places_count_if_forfeits_leave_no_scores(self) -> None:
        with bout.gym_env(GUESS, foe="crash", faults=1) as env:
            env.reset(seed=0)
            reward, info = play_out(env, 0.5)
        self.assertEqual((reward, info["outcome"]["scores"]), (1, None))

    def test_a_match_that_never_asks_the_seat_ends_in_the_first_step(self) -> None:
        with bout.gym_env(NIM, foe="random", seat=1, set={"stones": 1}) as env:
            seen, info = env.reset()
            self.assertEqual((seen["left"], info["action_mask"].any()), (0, False))
            self.assertEqual(env.step(0)[1:3], (-1, True))


class MistakeTest(FolderTest):
    def test_wrong_arguments(self) -> None:
        cases: list[tuple[dict[str, Any], str]] = [
            ({}, "arena has 2 seats, but `foe` has 0 bots"),
            ({"foe": "nobody"}, 'no house bot "nobody"'),
            ({"foe": ["rusher", "turtle"]}, "seats"),
            ({"foe": "rusher", "seat": 2}, "no seat 2"),
            ({"foe": "rusher", "seed": 2}, "league_seed"),
            ({"foe": "rusher", "set": {"hp": 0}}, "the rule hp is 0"),
        ]
        for arguments, message in cases:
            with self.subTest(arguments), self.assertRaisesRegex(bout.InputError, message):
                bout.gym_env("arena", **arguments)

    def test_a_wrong_action_changes_nothing(self) -> None:
        with bout.gym_env("arena", foe="rusher") as env:
            self.assertRaises(ResetNeeded, env.step, 0)
            self.assertRaisesRegex(bout.InputError, "the seed is -1", env.reset, seed=-1)
            env.reset()
            for action in (14, -1, 1.5, "guard", None):
                self.assertRaisesRegex(bout.InputError, "is not an action", env.step, action)
            self.assertRaisesRegex(bout.InputError, "'up' is not one of", env.to_action, ("move", "up"))
            self.assertEqual(env.step(env.to_action(("move", "east")))[0]["tick"], 1)
            play_out(env, 0)
            self.assertRaises(ResetNeeded, env.step, 0)

    def test_a_missing_action(self) -> None:
        with bout.parallel_env("arena") as env:
            env.reset()
            self.assertRaisesRegex(bout.InputError, "no action for .'seat_1'", env.step, {"seat_0": 0})

    def test_a_failure_of_the_referee_drops_only_the_match(self) -> None:
        with bout.gym_env(UNRULY, foe="random", set={"trick": "crash"}) as env:
            env.reset()
            self.assertRaisesRegex(bout.GameError, "out of luck", play_out, env, 1)
            self.assertRaises(ResetNeeded, env.step, 1)
            self.assertIn("setup", env.reset()[1])

    def test_an_unread_parameter_warns(self) -> None:
        with self.assertWarnsRegex(bout.BoutWarning, "never read the parameter"):
            with bout.gym_env("arena", foe="rusher", params={"rusher.x": 1}) as env:
                env.reset()

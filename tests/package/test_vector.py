"""vector_env plays as Gymnasium's own vector of gym_env does."""

from collections import UserDict
from typing import Any

import bout_engine as bout
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode, SyncVectorEnv
from gymnasium.wrappers.vector import RecordEpisodeStatistics
from support import CYCLES, FIXED, KUHN, NIM, UNRULY, WIDE, FolderTest

N = 3


class VectorTest(FolderTest):
    def assert_same_infos(self, ours: dict[str, Any], theirs: dict[str, Any]) -> None:
        self.assertEqual(ours.keys(), theirs.keys())
        for key in ours:
            if key == "final_info":
                self.assert_same_infos(ours[key], theirs[key])
            elif not key.startswith("_"):
                # vector_env has every mask in every info, and Gymnasium only those of the environments that it called.
                if key != "action_mask":
                    self.assertEqual(ours[f"_{key}"].tolist(), theirs[f"_{key}"].tolist(), key)
                for index in np.flatnonzero(theirs[f"_{key}"]):
                    expected = theirs[key][index]
                    expected = dict(expected) if isinstance(expected, UserDict) else expected
                    self.assertTrue(data_equivalence(ours[key][index], expected, exact=True), key)

    def assert_agrees(self, game: Any, mode: AutoresetMode, **options: Any) -> None:
        singles = SyncVectorEnv([lambda: bout.gym_env(game, **options)] * N, autoreset_mode=mode)
        self.addCleanup(singles.close)
        with bout.vector_env(game, n=N, autoreset_mode=mode, **options) as envs:
            self.assertEqual(envs.observation_space, singles.observation_space)
            envs.action_space.seed(1)
            ours: tuple[Any, ...] = envs.reset(seed=5)
            theirs: tuple[Any, ...] = singles.reset(seed=5)
            episodes = 0
            while episodes < 3 * N:
                self.assertIn(ours[0], envs.observation_space)
                self.assertTrue(data_equivalence(ours[:-1], theirs[:-1], exact=True))
                self.assert_same_infos(ours[-1], theirs[-1])
                if mode is AutoresetMode.DISABLED and len(ours) == 5 and (ended := ours[2]).any():
                    self.assertRaises(ResetNeeded, envs.step, envs.action_space.sample())
                    ours, theirs = (
                        envs.reset(options={"reset_mask": ended}),
                        singles.reset(options={"reset_mask": ended}),
                    )
                    continue
                actions = envs.action_space.sample()
                ours, theirs = envs.step(actions), singles.step(actions)
                episodes += ours[2].sum()

    def test_each_autoreset_mode(self) -> None:
        for mode in AutoresetMode:
            with self.subTest(mode):
                self.assert_agrees("arena", mode, foe="cadence", seat="any")
                # Some of these matches end before they ask the seat.
                self.assert_agrees(NIM, mode, foe="random", seat=1, set={"stones": 2})

    def test_custom_games(self) -> None:
        for game in (KUHN, CYCLES, WIDE, FIXED):
            with self.subTest(game):
                self.assert_agrees(game, AutoresetMode.NEXT_STEP, foe="random")

    def test_a_finished_match_is_saved_during_the_next(self) -> None:
        with bout.vector_env("arena", foe="rusher", n=N, autoreset_mode="SameStep") as envs:
            envs.reset(seed=0)
            hashes: list[str] = []
            while len(hashes) < 3:
                seen, _, terminated, _, info = envs.step([0] * N)
                self.assertEqual(envs.raw_observation(1)["foe"]["x"], seen["foe"]["x"][1])
                if terminated[1]:
                    hashes.append(info["final_info"]["hash"][1])
                if hashes:
                    envs.save_replay(self.folder / "replay.json", 1)
                    self.assertEqual(bout.show(self.folder / "replay.json")["hash"], hashes[-1])

    def test_a_wrapper_counts_episodes(self) -> None:
        with bout.vector_env(FIXED, n=N) as envs:
            counted = RecordEpisodeStatistics(envs)
            counted.reset(seed=0)
            for _ in range(5 + 1 + 5):
                *_, info = counted.step(np.arange(N))
        self.assertEqual((info["episode"]["r"].tolist(), info["episode"]["l"].tolist()), ([0, 5, 10], [5] * N))

    def test_mistakes(self) -> None:
        for n in (0, 100_000):
            self.assertRaisesRegex(bout.InputError, f"n is {n}", bout.vector_env, "arena", foe="rusher", n=n)
        with bout.vector_env("arena", foe="rusher", n=2) as envs:
            self.assertRaises(ResetNeeded, envs.step, [0, 0])
            envs.reset()
            for actions, message in [([0], "give 2 integers"), ([0.5, 1], "float64"), ([0, 14], "14 is not an action")]:
                self.assertRaisesRegex(bout.InputError, message, envs.step, actions)
            self.assertEqual(envs.step([0, 1])[0]["tick"].tolist(), [1, 1])

    def test_a_failure_of_the_referee_needs_a_reset(self) -> None:
        with bout.vector_env(UNRULY, foe="random", n=2, set={"trick": "crash"}) as envs:
            envs.reset()
            envs.step([1, 1])
            self.assertRaisesRegex(bout.GameError, "out of luck", envs.step, [1, 1])
            self.assertRaises(ResetNeeded, envs.step, [1, 1])
            self.assertTrue(envs.reset()[1]["_setup"].all())

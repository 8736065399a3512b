"""Every WIT type reaches its space and comes back unchanged."""

import json

import bout_engine as bout
import numpy as np
from gymnasium import spaces
from gymnasium.wrappers.vector import FlattenObservation
from support import FIXED, WIDE, FolderTest


class SpaceTest(FolderTest):
    def test_observations_of_every_type_come_back_as_commands(self) -> None:
        """Wide's command has the type of its observation, and `bout rerun` shows both without this package."""
        file = self.folder / "replay.json"
        with bout.gym_env(WIDE, foe="random") as env:
            seen, _ = env.reset(seed=0)
            self.assertEqual((seen["grid"][0].dtype, seen["grid"][0].tolist()), (np.uint8, [1, 2]))
            self.assertEqual((seen["integers"]["g"], seen["maybe_point"]["present"]), (2**64 - 1, 0))
            terminated = False
            while not terminated:
                self.assertIn(seen, env.observation_space)
                seen, _, terminated, _, _ = env.step(seen)
            env.save_replay(file)
        steps = bout.rerun(file, bot="random", seat=0, game=WIDE)["steps"]
        self.assertEqual(len(steps), 12)
        for step in steps:
            self.assertEqual(step["recorded"], step["observation"])

    def test_bout_takes_every_sample_of_a_command_space(self) -> None:
        file = self.folder / "replay.json"
        with bout.gym_env(WIDE, foe="random", set={"steps": 40}) as env:
            env.reset(seed=0)
            env.action_space.seed(0)
            actions = [env.action_space.sample() for _ in range(40)]
            actions[0]["letter"] = np.array(0xD800, np.uint32)
            for action in actions:
                env.step(action)
            env.save_replay(file)
            played = [step["commands"][0] for step in json.loads(file.read_text())["steps"]]
            self.assertEqual(played, [env.to_command(action) for action in actions])
            self.assertRaisesRegex(bout.InputError, "has no key 'integers'", env.to_command, {"yes": 1})

    def test_packed_observations(self) -> None:
        constants = {"yes": True, "big": str(2**64 - 1), "small": str(-(2**63)), "letter": "🎲"}
        constants |= {"pair": [-128, -1e300], "powers": ["fly", "swim"]}
        orders = [("pass", None), ("tag", -300), ("play", "hearts"), ("aim", 0.5), ("aim", None)]
        with bout.gym_env(FIXED) as env:
            self.assertTrue(env.game["packed"])
            seen, _ = env.reset()
            for step, (tag, val) in enumerate(orders):
                self.assertIn(seen, env.observation_space)
                self.assertEqual(seen["order"]["tag"], min(step, 3))
                self.assertEqual(env.raw_observation(), {"step": step, **constants, "order": {"tag": tag, "val": val}})
                seen, *_ = env.step(0)

    def test_the_arena_can_be_flattened(self) -> None:
        with bout.vector_env("arena", foe="cadence", n=3) as envs:
            self.assertEqual(envs.single_action_space, spaces.Discrete(14))
            flat = FlattenObservation(envs)
            seen, _ = flat.reset(seed=0)
            self.assertEqual(np.shape(seen), (3, spaces.flatdim(envs.single_observation_space)))

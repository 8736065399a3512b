"""Measures the Python package's environments, with random legal actions. It needs bout-engine[rl] installed.

    python scripts/bench-env.py [--seconds 5]

A step is one action in one match; the calls that only reset an environment are not counted. The time includes the
resets and the choice of actions. "Python" is this process's processor time inside step() and reset(), without bout's.
"""

import argparse
import os
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import bout_engine as bout
import numpy as np
from bout_engine.envs.single import GymEnv
from bout_engine.envs.vector import VectorEnv
from numpy.typing import NDArray

REPOSITORY = Path(__file__).parent.parent
GOAL = 100_000
RNG = np.random.default_rng(0)


def random_legal(masks: NDArray[np.int8]) -> Any:
    return (RNG.random(masks.shape, np.float32) + masks).argmax(-1)


def measure(env: GymEnv | VectorEnv, seconds: float) -> tuple[float, float]:
    """Steps a second, and Python's processor seconds for each step."""
    with env:
        _, info = env.reset(seed=0)
        size = env.num_envs if isinstance(env, VectorEnv) else 1
        steps, resetting, in_python = 0, 0, 0.0
        started = time.perf_counter()
        while (elapsed := time.perf_counter() - started) < seconds:
            actions = random_legal(info["action_mask"])
            before = time.process_time()
            _, _, terminated, _, info = env.step(actions)
            if isinstance(env, GymEnv) and terminated:
                _, info = env.reset()
            in_python += time.process_time() - before
            steps += size - resetting
            resetting = int(np.count_nonzero(terminated)) if isinstance(env, VectorEnv) else 0
    return steps / elapsed, in_python / steps


def main() -> None:
    parser = argparse.ArgumentParser(description="Measures the steps a second of the Python package's environments.")
    parser.add_argument("--seconds", type=float, default=5, help="for each row (default: 5)")
    seconds = parser.parse_args().seconds
    if not seconds > 0:
        parser.error(f"--seconds is {seconds}; give a positive number")

    nim, cycles = REPOSITORY / "host/cli/tests/games/nim", REPOSITORY / "examples/games/light-cycles"
    cases: dict[str, Callable[[], GymEnv | VectorEnv]] = {
        'vector_env("arena", foe="cadence", n=256)': lambda: bout.vector_env("arena", foe="cadence", n=256),
        'gym_env("arena", foe="cadence")': lambda: bout.gym_env("arena", foe="cadence"),
        'vector_env(nim, foe="random", n=256)': lambda: bout.vector_env(nim, foe="random", n=256),
        'vector_env(light_cycles, foe="random", n=256)': lambda: bout.vector_env(cycles, foe="random", n=256),
    }
    print(f"{os.cpu_count()} processors, load {os.getloadavg()[0]:.1f}\n")
    print("| Environment | Steps a second | Python, µs a step |\n|---|--:|--:|")
    rates = []
    for name, make in cases.items():
        rate, in_python = measure(make(), seconds)
        rates.append(rate)
        print(f"| `{name}` | {rate:,.0f} | {in_python * 1e6:.1f} |", flush=True)
    print(f"\nThe first row's goal of {GOAL:,} is {'met' if rates[0] >= GOAL else 'missed'}.")


if __name__ == "__main__":
    main()

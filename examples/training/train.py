"""Trains an arena policy against cadence by tabular Q-learning, exports it as a bot, and tests that in a league.

It needs bout's wheel with its `rl` extra (see docs/install.md). Then run: python train.py FOLDER
"""

import argparse
from pathlib import Path
from typing import Any

import bout_engine as bout
import numpy as np
from numpy.typing import NDArray

ENVS = 256
BATCHES = 6000
DISCOUNT = 0.95
SIGHT = 3
# The lowest value of each feature, and the number of its values under the standard rules.
LOWEST = np.array([-SIGHT, -SIGHT, 0, 0, -1])
SHAPE = (2 * SIGHT + 1, 2 * SIGHT + 1, 6, 6, 3)


def features(seen: dict[str, Any]) -> NDArray[np.int64]:
    """A row for each environment: where the foe is, both energies, and who leads. learner.py computes the same."""
    me, foe = seen["me"], seen["foe"]
    # The numbers are unsigned, as in the WIT.
    dx, dy, lead = foe["x"].astype(int) - me["x"], foe["y"].astype(int) - me["y"], me["hp"].astype(int) - foe["hp"]
    return np.stack([dx.clip(-SIGHT, SIGHT), dy.clip(-SIGHT, SIGHT), me["energy"], foe["energy"], lead.clip(-1, 1)], 1)


def states_of(seen: dict[str, Any]) -> NDArray[np.intp]:
    return np.asarray(np.ravel_multi_index(tuple((features(seen) - LOWEST).T), SHAPE))


def train() -> dict[tuple[int, ...], Any]:
    """Returns the best command for the features of each state that it has seen."""
    rng = np.random.default_rng(1)
    with bout.vector_env("arena", foe="cadence", n=ENVS, league_seed="training") as envs:
        seen, info = envs.reset(seed=0)
        states, legal = states_of(seen), info["action_mask"] == 1
        values = np.zeros((np.prod(SHAPE), legal.shape[1]))
        visits = np.zeros_like(values)
        is_resetting = np.zeros(ENVS, bool)
        for batch in range(BATCHES):
            explores = rng.random((ENVS, 1)) < max(0.05, 1 - 2 * batch / BATCHES)
            preferences = np.where(explores, rng.random(legal.shape), values[states])
            actions = np.where(legal, preferences, -np.inf).argmax(1)
            seen, rewards, terminated, _, info = envs.step(actions)
            next_states, legal = states_of(seen), info["action_mask"] == 1
            best_next = np.where(legal, values[next_states], -np.inf).max(1)
            targets = np.where(terminated, rewards, DISCOUNT * best_next)

            # The step after an episode's end only resets, so it teaches nothing.
            tried = states[~is_resetting], actions[~is_resetting]
            visits[tried] += 1
            values[tried] += (targets[~is_resetting] - values[tried]) / visits[tried] ** 0.6
            states, is_resetting = next_states, terminated

        policy = {}
        for state in np.flatnonzero(visits.any(1)):
            command = envs.to_command(np.where(visits[state] > 0, values[state], -np.inf).argmax())
            key = tuple((np.array(np.unravel_index(state, SHAPE)) + LOWEST).tolist())
            policy[key] = (command["tag"], command["val"]) if command["val"] else command["tag"]
        return policy


def main() -> None:
    parser = argparse.ArgumentParser(description="Trains an arena bot against cadence.")
    parser.add_argument("folder", type=Path, help="a new folder for the bot and its league")
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)

    policy = {features: command for features, command in train().items() if command != "wait"}
    bot = folder / "trained.py"
    bot.write_text(Path(__file__).with_name("learner.py").read_text().replace("= {}", f"= {policy}"))
    print(f"Trained for {ENVS * BATCHES:,} steps, and wrote {bot}.")

    league = bout.league([bot, "cadence"], per_pair=1000, seed="testing", out=folder / "league")
    row = next(row for row in league["standings"] if row["name"] == "trained")
    share = (row["won"] + row["drawn"] / 2) / league["matches"]
    print(f"On other seeds it takes {share:.1%} of the points: {row['won']}-{row['drawn']}-{row['lost']}.")
    verification = bout.verify(folder / "league")
    print(f"{verification['identical']} of {verification['checked']} matches verify.")


if __name__ == "__main__":
    main()

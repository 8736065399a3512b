"""Tunes duelist.py's two parameters with Optuna, and confirms the result on another seed.

It needs bout's wheel (see docs/install.md) and `pip install optuna`. Then run: python tune.py
"""

from collections.abc import Mapping
from pathlib import Path

import bout_engine as bout
import optuna

BOT = Path(__file__).with_name("duelist.py")
FOES = ["rusher", "trapper", "cadence"]
TRIALS = 20
MATCHES_PER_FOE = 60


def params_of(name: str, values: Mapping[str, float]) -> dict[str, float]:
    return {f"{name}.{key}": value for key, value in values.items()}


def share_of_points(trial: optuna.Trial) -> float:
    """Every trial plays on the same boards, so that luck does not choose among them."""
    values = {key: round(trial.suggest_float(key, 0, 1), 2) for key in ("ambush", "caution")}
    trial.set_user_attr("values", values)
    points = 0.0
    for foe in FOES:
        league = bout.league([BOT, foe], per_pair=MATCHES_PER_FOE, seed="tuning", params=params_of("duelist", values))
        row = next(row for row in league["standings"] if row["name"] == "duelist")
        points += row["won"] + row["drawn"] / 2
    return points / (MATCHES_PER_FOE * len(FOES))


def main() -> None:
    optuna.logging.set_verbosity(optuna.logging.WARNING)
    study = optuna.create_study(direction="maximize", sampler=optuna.samplers.TPESampler(seed=1))
    study.optimize(share_of_points, n_trials=TRIALS)
    best = study.best_trial.user_attrs["values"]
    print(f"The best of {TRIALS} trials is {best}, with {study.best_value:.1%} of the points.")

    # The best trial was also lucky on those boards, so only other boards show what it is worth.
    test = bout.compare(f"tuned={BOT}", f"default={BOT}", against=FOES, seed="confirm", params=params_of("tuned", best))
    low, high = test["interval"]
    print(f"On another seed it is {test['verdict']}: {test['elo']:+.0f} Elo ({low:+.0f} to {high:+.0f}),", end=" ")
    print(f"after {test['matches']:,} matches.")


if __name__ == "__main__":
    main()

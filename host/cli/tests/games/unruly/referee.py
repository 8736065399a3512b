import random
from typing import Any


def deeper(depth: int) -> int:
    return deeper(depth + 1) + 1


class Referee:
    def __init__(self, rules: Any, seats: int) -> None:
        if rules.trick == "refuse":
            raise ValueError("no such rules")
        self.trick = rules.trick
        self.step = 0
        self.scores = [0] * seats

    def does(self, trick: str) -> bool:
        return bool(self.trick == trick and self.step >= 2)

    def setup(self, seat: int, seed: int) -> Any:
        return {"seed": seed}

    def to_act(self) -> list[int]:
        if self.does("nobody"):
            return []
        if self.does("twice"):
            return [0, 0]
        return [2 if self.does("stranger") else self.step % 2]

    def observation(self, seat: int) -> Any:
        return {
            "total": "many" if self.does("wrong-type") else sum(self.scores) + random.randrange(100),
            "weight": float("nan") if self.does("nan") else 0.5,
            "text": "x" * 2_000_000 if self.does("huge-text") else "\ud800" if self.does("not-unicode") else "",
            "cells": [0] * 600_000 if self.does("huge-list") else [],
        }

    def advance(self, commands: list[int | None]) -> Any:
        if self.does("crash"):
            print("about to crash")
            raise RuntimeError("out of luck")
        while self.does("loop"):
            pass
        if self.does("recurse"):
            deeper(0)
        hoard = []
        while self.does("hoard"):
            hoard.append(bytearray(1 << 20))
        blamed = [{"seat": 9, "why": "absent"}] if self.does("blame-stranger") else []
        self.scores[self.step % 2] += commands[self.step % 2] or 0
        self.step += 1
        return blamed

    def outcome(self) -> Any:
        if self.step < 6 or self.does("endless") or self.does("nobody"):
            return None
        scores = [1] if self.does("few-scores") else [2**60, 0] if self.does("huge-score") else self.scores
        reason = "forfeit" if self.does("forfeit") else "y" * 500 if self.does("long-reason") else "done"
        return {"scores": scores, "reason": reason}

    def legal(self, seat: int) -> list[int]:
        if self.does("legal-changes"):
            self.scores[0] += 1
        return [] if self.does("legal-empty") else [1, 2, 3]

    def draw(self, seat: int | None) -> Any:
        if self.does("draw-changes"):
            self.scores[0] += 1
        if self.does("draw-takes-random"):
            random.random()
        if self.does("draw-crashes"):
            raise RuntimeError("no ink")
        while self.does("draw-loops"):
            pass
        return {"width": 1, "height": 1, "shapes": [], "caption": str(self.scores)}

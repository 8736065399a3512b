"""The referee of Kuhn poker: two seats, hidden cards, and many hands that add up to a score."""

import random
from itertools import permutations
from typing import Any

MAX_HANDS = 1000

# From low to high.
CARDS = ("jack", "queen", "king")
DEALS = list(permutations(CARDS, 2))

# A record to hand to bout: a dict whose keys are the fields in game.wit, in snake_case.
Record = dict[str, Any]


class Hand:
    """One deal, and the betting on it. Lists are in seat order."""

    def __init__(self, number: int, first: int) -> None:
        self.number = number
        self.first = first
        self.turn = first
        # The random module is seeded, so both legs of a pair get the same deals.
        self.cards = random.choice(DEALS)
        self.stakes = [1, 1]
        self.actions: list[str] = []
        self.winner: int | None = None
        self.is_shown = False

    def legal(self) -> list[str]:
        """The first action is the one that replaces a violation or a fault."""
        return ["fold", "call"] if "bet" in self.actions else ["check", "bet"]

    def play(self, action: str) -> None:
        self.actions.append(action)
        if action in ("bet", "call"):
            self.stakes[self.turn] += 1
        self.turn = 1 - self.turn
        if action == "fold":
            self.winner = self.turn
        elif action == "call" or self.actions == ["check", "check"]:
            self.is_shown = True
            self.winner = 0 if CARDS.index(self.cards[0]) > CARDS.index(self.cards[1]) else 1

    def won_by(self, seat: int) -> int:
        """The chips that a seat won in a hand that is over; negative for the loser."""
        return self.stakes[1 - seat] if seat == self.winner else -self.stakes[seat]

    def card_of(self, seat: int, viewer: int | None) -> str | None:
        """A seat's card, if the viewer may see it. Observations and pictures get every card from here."""
        return self.cards[seat] if viewer in (seat, None) or self.is_shown else None

    def summary(self, seat: int) -> Record:
        return {
            "was_first": seat == self.first,
            "card": self.card_of(seat, seat),
            "foe_card": self.card_of(1 - seat, seat),
            "actions": self.actions,
            "won": self.won_by(seat),
        }


class Referee:
    def __init__(self, rules: Any, seats: int) -> None:
        if not 1 <= rules.hands <= MAX_HANDS:
            raise ValueError(f"hands must be from 1 to {MAX_HANDS}")
        self.rules = rules
        self.chips = [0, 0]
        self.hand = Hand(0, first=0)
        self.previous: Hand | None = None

    def setup(self, seat: int, seed: int) -> Record:
        return {"seed": seed, "seat": seat, "rules": self.rules}

    def to_act(self) -> list[int]:
        return [self.hand.turn]

    def observation(self, seat: int) -> Record:
        return {
            "hand": self.hand.number,
            "card": self.hand.card_of(seat, seat),
            "actions": self.hand.actions,
            "chips": self.chips[seat],
            "previous": self.previous.summary(seat) if self.previous else None,
        }

    def advance(self, commands: list[str | None]) -> list[Record]:
        seat = self.hand.turn
        command = commands[seat]
        legal = self.hand.legal()
        action = command if command in legal else legal[0]
        self.hand.play(action)
        if self.hand.winner is not None:
            self.finish_hand()
        if command is None or command == action:
            return []
        return [{"seat": seat, "why": f"asked to {command}, but may only {' or '.join(legal)}"}]

    def finish_hand(self) -> None:
        """Pays the winner, and deals the next hand. The last hand stays on the table."""
        for seat in (0, 1):
            self.chips[seat] += self.hand.won_by(seat)
        number = self.hand.number + 1
        if number < self.rules.hands:
            self.previous = self.hand
            self.hand = Hand(number, first=number % 2 if self.rules.alternate else 0)

    def outcome(self) -> Record | None:
        if self.hand.winner is None:
            return None
        return {"scores": self.chips, "reason": "all hands played"}

    def legal(self, seat: int) -> list[str]:
        return self.hand.legal()

    def draw(self, seat: int | None) -> Record:
        shapes = [{**box(WIDTH / 2, 3, WIDTH, 6, r=2), "fill": "floor", "stroke": "wall", "stroke_width": 0.1}]
        for player in (0, 1):
            shapes += draw_player(self.hand, player, self.chips[player], seat)
        shapes += draw_pot(self.hand)
        if self.previous:
            shapes += draw_previous(self.previous, seat)
        if seat == self.hand.turn and self.hand.winner is None:
            shapes += draw_buttons(self.hand.legal())
        caption = f"Hand {self.hand.number + 1} of {self.rules.hands}"
        return {"width": WIDTH, "height": HEIGHT, "shapes": shapes, "caption": caption}


# The picture: a table with seat 0 on its left, and below it the previous hand.
WIDTH = 12
HEIGHT = 8


def beside_middle(seat: int, distance: float) -> float:
    return WIDTH / 2 + (distance if seat else -distance)


def box(x: float, y: float, width: float, height: float, r: float) -> Record:
    """A rectangle, given its centre."""
    return {"shape": "rect", "x": x - width / 2, "y": y - height / 2, "width": width, "height": height, "r": r}


def text(x: float, y: float, words: str, size: float, fill: str) -> Record:
    return {"shape": "text", "x": x, "y": y, "text": words, "size": size, "fill": fill}


def draw_card(hand: Hand, seat: int, viewer: int | None, x: float, y: float, width: float) -> list[Record]:
    colour = f"seat{seat}"
    outline = {**box(x, y, width, 1.4 * width, r=width / 10), "stroke": colour, "stroke_width": width / 25}
    card = hand.card_of(seat, viewer)
    if card is None:
        return [{**outline, "fill": colour}, text(x, y, "?", 0.6 * width, "paper")]
    return [{**outline, "fill": "paper"}, text(x, y, card[0].upper(), 0.6 * width, "ink")]


def draw_player(hand: Hand, seat: int, chips: int, viewer: int | None) -> list[Record]:
    x = beside_middle(seat, 3.4)
    actions = hand.actions[0 if seat == hand.first else 1 :: 2]
    if seat == hand.turn and hand.winner is None:
        actions.append("…")
    return [
        text(x, 0.95, f"{chips:+}" if chips else "0", 0.6, f"seat{seat}"),
        *draw_card(hand, seat, viewer, x, 3, width=1.9),
        text(x, 5.05, ", ".join(actions), 0.42, "text"),
    ]


def draw_pot(hand: Hand) -> list[Record]:
    shapes = [text(WIDTH / 2, 4, f"pot {sum(hand.stakes)}", 0.38, "muted")]
    for seat, stake in enumerate(hand.stakes):
        for index in range(stake):
            chip = {"shape": "circle", "x": beside_middle(seat, 0.45 + 0.85 * index), "y": 3}
            shapes.append({**chip, "r": 0.38, "fill": f"seat{seat}"})
            shapes.append({**chip, "r": 0.25, "fill": "none", "stroke": "paper", "stroke_width": 0.05})
    return shapes


def draw_previous(hand: Hand, viewer: int | None) -> list[Record]:
    """The step that ends a hand also deals the next one, so this is where a showdown is seen."""
    shapes = [
        text(WIDTH / 2, 6.8, "previous hand", 0.28, "muted"),
        text(WIDTH / 2, 7.3, ", ".join(hand.actions), 0.36, "text"),
    ]
    for seat in (0, 1):
        shapes += draw_card(hand, seat, viewer, beside_middle(seat, 2.4), 7.05, width=0.85)
        colour = "good" if seat == hand.winner else "muted"
        shapes.append(text(beside_middle(seat, 3.4), 7.05, f"{hand.won_by(seat):+}", 0.42, colour))
    return shapes


def draw_buttons(actions: list[str]) -> list[Record]:
    shapes = []
    for side, action in enumerate(actions):
        x = beside_middle(side, 0.9)
        shapes.append({**box(x, 5.05, 1.6, 0.8, r=0.2), "fill": "paper", "stroke": "accent", "command": action})
        shapes.append({**text(x, 5.05, action, 0.38, "ink"), "command": action})
    return shapes

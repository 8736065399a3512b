"""A baseball bot: it guesses any code that fits every answer so far."""

from bout import Rng, baseball

# Globals last for the whole match.
rng: Rng
left: baseball.CodeSet  # The codes that the foe's secret can still be.


def start(setup: baseball.Setup) -> None:
    """Called once, before the first round."""
    global rng, left
    rng = Rng(setup.seed)
    left = baseball.CodeSet(setup.rules.digits)


def observe(seen: baseball.Observation) -> baseball.Code:
    """Returns a secret or a guess, as `seen.ask` says."""
    global left
    if seen.ended:
        print(f"round {seen.round}: {seen.ended.verdict}")  # This goes to the bot's log.
    if seen.ask == "secret":
        # A new round begins, and any code can be the secret. Try larger ones: they win ties.
        left = baseball.CodeSet(left.digits)
    elif seen.mine:
        left = left.fitting(seen.mine)
    return rng.pick(left)

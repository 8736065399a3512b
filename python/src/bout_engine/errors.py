"""What this package raises, and the category of its warnings."""


class BoutError(Exception):
    """The base of this package's exceptions."""


class InputError(BoutError, ValueError):
    """An argument, a bot, a game or a file is wrong. This is bout's exit status 2."""


class HostError(BoutError):
    """The machine failed (exit status 3), or the bout process could not start, or it died."""


class MismatchError(BoutError):
    """The answer is no (exit status 1), and there is no result to return, as when `merge` finds a false match."""


class GameError(BoutError):
    """A custom game's referee failed in an environment's match. The environment works again after `reset`."""


class BoutWarning(UserWarning):
    """A warning from bout, such as about a parameter that a bot never read."""

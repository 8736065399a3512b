"""What the commands return: plain dictionaries, as `--json` prints them. docs/formats.md describes the keys.

A class whose name begins with `_Optional` holds the keys that only some results have.
"""

from typing import Any, Literal, TypedDict


class Limits(TypedDict):
    fuel: int
    bank: int
    start_fuel: int
    memory: int
    faults: int


class _OptionalOutcome(TypedDict, total=False):
    scores: list[int] | None
    places: list[int]


class Outcome(_OptionalOutcome):
    winner: int | None
    reason: str


class _OptionalReplayBot(TypedDict, total=False):
    runtime: str
    params: dict[str, str]
    outside: bool


class ReplayBot(_OptionalReplayBot):
    name: str
    sha256: str
    seed: str
    starts: list[int]
    limits: Limits


class _OptionalReplay(TypedDict, total=False):
    board: dict[str, Any]
    ticks: list[dict[str, Any]]
    rounds: list[dict[str, Any]]
    closing: dict[str, Any]
    game_sha256: str
    steps: list[dict[str, Any]]
    logs: list[list[dict[str, Any]]]


class Replay(_OptionalReplay):
    format: int
    game: str
    rules: Any
    seed: str
    bots: list[ReplayBot]
    meter: str
    outcome: Outcome
    hash: str
    meter_hash: str


class Counts(TypedDict):
    won: int
    drawn: int
    lost: int


class _OptionalStanding(TypedDict, total=False):
    rating: float
    interval: list[float]
    mean_place: float
    mean_score: float
    score_interval: list[float]
    finals: "Standing"


class Standing(Counts, _OptionalStanding):
    name: str
    violations: int
    faults: int
    forfeits: int


class Pair(Counts):
    bot: str
    foe: str


class _OptionalLeague(TypedDict, total=False):
    seats: int
    rank_by: Literal["wins", "score"]
    game_sha256: str
    referee_runtime: str
    pairings: int
    finals: int
    finalists: list[str]
    rated: bool
    shard: str
    replaced: list[dict[str, Any]]
    removed: list[dict[str, Any]]


class League(_OptionalLeague):
    game: str
    hash: str
    matches: int
    scheduled: int
    standings: list[Standing]
    pairs: list[Pair]
    cycles: list[list[str]]
    cycles_cut: bool
    endings: dict[str, list[int]]
    wins_by_seat: list[int]
    steps: int


class Loss(TypedDict):
    match: int
    seat: int
    foes: list[str]
    reason: str
    steps: int
    violations: int


class Contender(Counts):
    name: str
    sha256: str
    pairs: list[int]
    violations: int
    faults: int


class _OptionalComparison(TypedDict, total=False):
    score_lead: dict[str, Any]


class Comparison(_OptionalComparison):
    game: str
    verdict: Literal["stronger", "not-stronger", "undecided"]
    elo: float
    interval: list[float]
    matches: int
    new: Contender
    old: Contender
    against: list[str]
    llr: float
    bounds: list[float]
    test: dict[str, float]


class Difference(TypedDict):
    match: int | None
    at: str | None
    what: str


class _OptionalVerification(TypedDict, total=False):
    matches: int
    hash: str
    shard: str
    unchecked: list[str]
    removed: list[dict[str, Any]]
    house_bots: list[dict[str, Any]]


class Verification(_OptionalVerification):
    checked: int
    identical: int
    meter_checked: bool
    bots_run: bool
    differences: list[Difference]
    unlisted: int


class _OptionalCheck(TypedDict, total=False):
    refusal: str
    name: str
    game: str
    sha256: str
    limits: Limits
    matches: int
    won: int
    drawn: int
    lost: int
    violations: int
    faults: int
    first_fault: dict[str, Any] | None
    fuel: dict[str, int]
    peak_memory: int


class Check(_OptionalCheck):
    """A bot that is refused has only `admitted` and `refusal`."""

    admitted: bool


class _OptionalRerun(TypedDict, total=False):
    board: list[str]
    outcome: Outcome


class Rerun(_OptionalRerun):
    bot: str
    recorded_bot: str
    match: int | None
    seat: int
    limits: Limits
    params: dict[str, str]
    changed: list[int]
    steps: list[dict[str, Any]]
    forfeits: bool
    recorded_outcome: Outcome
    hash: str


class FunctionFuel(TypedDict):
    name: str
    own: int
    with_callees: int
    calls: int


class Profile(TypedDict):
    bot: str
    foe: str
    match: int | None
    seat: int
    hash: str
    meter_hash: str
    scope: str
    complete: bool
    fuel: int
    functions: list[FunctionFuel]
    starts: list[int]
    ticks: list[dict[str, Any]]


class Tuning(TypedDict):
    game: str
    matches: int
    limits: Limits
    recommended: dict[str, int]
    reasons: list[str]
    toml: str
    bots: list[dict[str, Any]]
    sweep: list[dict[str, Any]]
    fairness: Any
    this_machine: dict[str, Any] | None


class Sweep(TypedDict):
    game: str
    thresholds: list[dict[str, Any]]
    rule_sets: list[dict[str, Any]]


class Report(TypedDict):
    path: str


class Build(TypedDict):
    path: str
    language: str
    game: str
    form: str
    bytes: int
    sha256: str


class NewBot(TypedDict):
    folder: str
    language: str
    game: str
    start_at: str
    files: list[str]


class HouseBot(TypedDict):
    name: str
    game: str
    language: str
    default: bool
    sha256: str
    about: str

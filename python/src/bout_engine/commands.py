"""bout's commands as functions. Each returns what `--json` prints, and its keywords are the command's flags."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, cast, overload

from . import results
from ._flags import joined, several
from ._process import run
from .options import Amount, Bot, Bots, HostOptions, LeagueOptions, LimitOptions, MatchOptions, StrPath

if TYPE_CHECKING:
    from typing_extensions import Unpack


def _given(file: StrPath | None) -> list[StrPath]:
    return [] if file is None else [file]


def match(
    *bots: Bot,
    match_seed: str | None = None,
    out: StrPath | None = None,
    logs: bool = False,
    **options: Unpack[MatchOptions],
) -> results.Replay:
    """Plays one match, with a bot for each seat."""
    flags = dict(match_seed=match_seed, out=out, logs=logs, **options)
    return cast(results.Replay, run("match", bots, flags))


def league(
    bots: Bots = (),
    *,
    file: StrPath | None = None,
    out: StrPath | None = None,
    resume: bool = False,
    no_report: bool = False,
    from_: StrPath | None = None,
    shard: str | None = None,
    prepare: bool = False,
    **options: Unpack[LeagueOptions],
) -> results.League:
    """Plays a league of these bots, of a league `file`, or else of the house bots."""
    flags = dict(
        bots=bots, out=out, resume=resume, no_report=no_report, from_=from_, shard=shard, prepare=prepare, **options
    )
    return cast(results.League, run("league", _given(file), flags))


def compare(
    new: Bot,
    old: Bot,
    *,
    against: Bot | Bots = (),
    elo0: float | None = None,
    elo1: float | None = None,
    alpha: float | None = None,
    beta: float | None = None,
    max_matches: Amount | None = None,
    **options: Unpack[MatchOptions],
) -> results.Comparison:
    """Plays until it is clear whether `new` is stronger than `old`."""
    flags = dict(against=against, elo0=elo0, elo1=elo1, alpha=alpha, beta=beta, max_matches=max_matches, **options)
    return cast(results.Comparison, run("compare", [new, old], flags))


def verify(
    path: StrPath,
    *,
    sample: Amount | None = None,
    seed: str | int | None = None,
    shard: str | None = None,
    rules_only: bool = False,
    bots: Sequence[Bot] = (),
    game: StrPath | None = None,
    commitment: str | None = None,
    receipt: StrPath | None = None,
    **options: Unpack[HostOptions],
) -> results.Verification:
    """Plays a league, a season or a replay again. It is verified if `differences` is empty."""
    flags = dict(
        sample=sample,
        seed=seed,
        shard=shard,
        rules_only=rules_only,
        bots=bots,
        game=game,
        commitment=commitment,
        receipt=receipt,
        **options,
    )
    return cast(results.Verification, run("verify", [path], flags))


def check(bot: Bot, *, strict: bool = False, **options: Unpack[MatchOptions]) -> results.Check:
    """Checks that a league would accept a bot, and tries it in a few matches."""
    flags = dict(strict=strict, **options)
    return cast(results.Check, run("check", [bot], flags))


def rerun(
    path: StrPath,
    *,
    bot: Bot,
    match: int | None = None,
    seat: int | None = None,
    step: int | None = None,
    changed: bool = False,
    live: bool = False,
    foes: Sequence[Bot] = (),
    game: StrPath | None = None,
    out: StrPath | None = None,
    calls: StrPath | None = None,
    **options: Unpack[LimitOptions],
) -> results.Rerun:
    """Runs a bot on what one seat observed in a recorded match, and compares its answers."""
    flags = dict(
        bot=bot,
        match=match,
        seat=seat,
        step=step,
        changed=changed,
        live=live,
        foes=foes,
        game=game,
        out=out,
        calls=calls,
        **options,
    )
    return cast(results.Rerun, run("rerun", [path], flags))


@overload
def show(path: StrPath, *, losses: str, **options: Unpack[HostOptions]) -> list[results.Loss]: ...
@overload
def show(path: StrPath, *, match: int, logs: bool = False, **options: Unpack[HostOptions]) -> results.Replay: ...
@overload
def show(path: StrPath, *, game: StrPath | None = None, logs: bool = False, **options: Unpack[HostOptions]) -> Any: ...
def show(
    path: StrPath,
    *,
    match: int | None = None,
    losses: str | None = None,
    game: StrPath | None = None,
    logs: bool = False,
    **options: Unpack[HostOptions],
) -> Any:
    """Reads a `League` from its folder, a `Replay` from its file or by `match`, or a bot's `losses`."""
    flags = dict(match=match, losses=losses, game=game, logs=logs, **options)
    return run("show", [path], flags)


def profile(
    bot: Bot,
    *,
    against: Bot | Bots = (),
    league: StrPath | None = None,
    match: int | None = None,
    tick: int | Literal["max", "start"] | None = None,
    top: int | None = None,
    out: StrPath | None = None,
    folded: StrPath | None = None,
    **options: Unpack[MatchOptions],
) -> results.Profile:
    """Shows where a bot's fuel goes, by function."""
    flags = dict(against=against, league=league, match=match, tick=tick, top=top, out=out, folded=folded, **options)
    return cast(results.Profile, run("profile", [bot], flags))


def tune(
    bots: Bots = (),
    *,
    file: StrPath | None = None,
    budgets: Sequence[Amount] = (),
    like: str | None = None,
    fairness: bool = False,
    languages: Mapping[str, str] | None = None,
    out: StrPath | None = None,
    **options: Unpack[LeagueOptions],
) -> results.Tuning:
    """Measures how much fuel each bot needs. `file` is a league file or a stored league's folder."""
    flags = dict(
        bots=bots,
        budgets=joined(budgets) or None,
        like=like,
        fairness=fairness,
        languages=languages,
        out=out,
        **options,
    )
    return cast(results.Tuning, run("tune", _given(file), flags))


def sweep(
    bots: Bots = (),
    *,
    vary: Mapping[str, Sequence[object]],
    file: StrPath | None = None,
    min: Mapping[str, float | str] | None = None,
    max: Mapping[str, float | str] | None = None,
    out: StrPath | None = None,
    **options: Unpack[LeagueOptions],
) -> results.Sweep:
    """Plays one league under several rule sets: `vary={"hp": [2, 3]}`."""
    flags = dict(
        bots=bots, vary={key: joined(values) for key, values in vary.items()}, min=min, max=max, out=out, **options
    )
    return cast(results.Sweep, run("sweep", _given(file), flags))


def merge(
    shards: Sequence[StrPath],
    *,
    out: StrPath,
    spot_check: Amount | None = None,
    seed: str | int | None = None,
    no_report: bool = False,
    **options: Unpack[HostOptions],
) -> results.League:
    """Puts the shards of a league together. Raises `MismatchError` if one has a false match."""
    flags = dict(out=out, spot_check=spot_check, seed=seed, no_report=no_report, **options)
    return cast(results.League, run("merge", several(shards), flags))


def report(
    path: StrPath,
    *,
    out: StrPath | None = None,
    match: int | None = None,
    sample: Amount | None = None,
    verify: bool = False,
    game: StrPath | None = None,
    **options: Unpack[HostOptions],
) -> results.Report:
    """Writes a league's report, or a replay's viewer, as one HTML file."""
    flags = dict(out=out, match=match, sample=sample, verify=verify, game=game, **options)
    return cast(results.Report, run("report", [path], flags))


def build(
    folder: StrPath = ".", *, out: StrPath | None = None, update_sdk: bool = False, **options: Unpack[HostOptions]
) -> results.Build:
    """Builds a bot's folder into one file."""
    flags = dict(out=out, update_sdk=update_sdk, **options)
    return cast(results.Build, run("build", [folder], flags))


def new(folder: StrPath, *, lang: str, game: StrPath | None = None) -> results.NewBot:
    """Makes a working bot to start from."""
    flags = dict(lang=lang, game=game)
    return cast(results.NewBot, run("new", [folder], flags))


def bots(*, game: StrPath | None = None) -> list[results.HouseBot]:
    """Lists the house bots."""
    flags = dict(game=game)
    return cast(list[results.HouseBot], run("bots", [], flags))

"""`playtests`: what the games of people say, beside those of bots."""

import math
import warnings
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple, cast

import pandas as pd

from workbench.bots.specs import BotSpec, make_bot
from workbench.engine.ops.chance import MAX_SEED
from workbench.errors import WorkbenchError
from workbench.formats.decks.cells import as_typed
from workbench.formats.decks.sheets.delimited import guarded
from workbench.formats.files.paths import PathLike, user_path
from workbench.lab.origins import settings_text
from workbench.lab.playtesting import figures
from workbench.lab.playtesting.figures import PlaytestFigure
from workbench.lab.playtesting.files import list_folder, read_playtest_file
from workbench.lab.playtesting.games import PlaytestGame, one_for_each_game
from workbench.lab.playtesting.results import PlaytestFigures, Playtests, rounds_chart
from workbench.names import number_between
from workbench.render.wording import names_of
from workbench.sim.collecting import RunOptions
from workbench.sim.statistics.intervals import Estimate, bonferroni
from workbench.text import listing, plural

_LONGEST_TEXT = 4_000  # of one remark or message, so that a row's fit a spreadsheet's cell
_MOST_NAMED = 10
_GAME_COLUMNS = [
    *("file", "game", "version", "rules", "players", "people", "where", "date", "status", "winner"),
    *("minutes", "rounds", "bots_rounds", "bots_rounds_low", "bots_rounds_high"),
    *("rating", "ratings", "remarks", "misplays", "misplayed"),
]
_FIGURE_INDEX = ["version", "players", "figure"]
_FIGURE_COLUMNS = [
    *("section", "value", "low", "high", "games"),
    *("bots", "bots_low", "bots_high", "bots_games", "differs", "unit"),
]


class _Group(NamedTuple):
    """The games of one version and number of players. `note` says what the bots could not do."""

    games: list[PlaytestGame]
    figures: list[PlaytestFigure]
    note: str


def playtests(
    folder: PathLike,
    *,
    bots: BotSpec = "greedy",
    games: int = 2_000,
    seed: int = 0,
    threads: int | None = None,
) -> Playtests:
    """The playtest files in `folder` as one table, with a row for each game.

    Its `figures` sum up each version of the rules and deck, beside `games` games that `bots` play
    under the same rules. A file that cannot be read is left out, and named in `problems`.
    """
    run, bot_name = RunOptions.checked(games, threads, None), make_bot(bots).name
    seed = number_between("seed", seed, 0, MAX_SEED)
    files, others = list_folder(user_path(folder).resolve())
    saved, problems = _read_all(files)
    played = [game for game in saved if game.was_played]
    groups = [_measured(each, bots, seed, run) for each in _by_version(played)]
    draw = rounds_chart if played else None

    table = pd.DataFrame(_game_rows(groups), columns=_GAME_COLUMNS)
    caption = "\n".join(_reading_notes(saved, problems, others))
    result = cast(Playtests, Playtests.of(table, caption, draw=draw).show_every_row())
    result.problems = problems
    result._paths = {_cell(game.path.name): game.path for each in groups for game in each.games}

    table = pd.DataFrame(_figure_rows(groups), columns=_FIGURE_INDEX + _FIGURE_COLUMNS)
    caption = "\n".join([*map(_describe, groups), _method(bot_name, run.games, seed)])
    summed = PlaytestFigures.of(table.set_index(_FIGURE_INDEX), caption, draw=draw)
    result.figures = cast(PlaytestFigures, summed)
    if problems:
        warnings.warn(f"{_some(problems)} could not be read. See `problems`.", stacklevel=2)
    return result


def _read_all(files: Iterable[Path]) -> tuple[list[PlaytestGame], dict[str, str]]:
    """The games, and what is wrong with each file that gave none."""
    saves, problems = [], {}
    for path in files:
        try:
            saves.append(PlaytestGame.of(path, read_playtest_file(path)))
        except WorkbenchError as error:
            problems[_line(path.name)] = _line(str(error))
    return one_for_each_game(saves), problems


def _by_version(games: Iterable[PlaytestGame]) -> list[list[PlaytestGame]]:
    """The games of each version and number of players, the earliest first."""
    groups = defaultdict[Hashable, list[PlaytestGame]](list)
    for game in sorted(games, key=lambda game: (game.record.date, game.path.name)):
        groups[game.version, game.version_now, len(game.record.players)].append(game)
    return list(groups.values())


def _measured(games: list[PlaytestGame], bots: BotSpec, seed: int, run: RunOptions) -> _Group:
    lab = figures.lab_figures(games)
    theirs: Sequence[Any] = [None] * len(lab)
    note = "Your Python has changed since, so no bots have played these rules."
    if games[0].version == games[0].version_now:
        try:
            setup, metrics = figures.seated_alike(games[0]), [metric for metric, _ in lab]
            theirs = figures.bots_sums(setup, metrics, bots, seed, run)
            count = max(sums.games for sums in theirs)
            note = f"The bots were slow, and played {plural(count, 'game')}." * (count < run.games)
        except WorkbenchError as error:
            note = f"The bots have no figures. {error}"
    pairs = zip(lab, theirs, strict=True)
    compared = (PlaytestFigure(m.section, m.name, ours, sums) for (m, ours), sums in pairs)
    return _Group(games, [*figures.own_figures(games), *compared], note)


def _game_rows(groups: Iterable[_Group]) -> Iterator[list[Any]]:
    for group in groups:
        _, rounds = next(each for each in group.figures if each.name == "rounds").estimates()
        yield from (_game_row(game, rounds) for game in group.games)


def _game_row(game: PlaytestGame, bots_rounds: Estimate) -> list[Any]:
    """The cells of `_GAME_COLUMNS`."""
    setup, record, ratings = game.end.setup, game.record, game.ratings
    remarks = ((setup.names[seat], record.players[seat].remarks) for seat in game.people)
    cells = [
        game.path.name,
        setup.game.name,
        game.version,
        settings_text(setup.chosen),
        len(setup.names),
        len(game.people),
        record.where,
        record.date,
        game.status,
        names_of(setup, game.end.winners if game.status == "finished" else ()),
        record.minutes or math.nan,
        game.end.state.round,
        *bots_rounds,
        fmean(ratings.values()) if ratings else math.nan,
        ", ".join(f"{setup.names[seat]}: {rating}" for seat, rating in ratings.items()),
        "\n".join(f"{name}: {_line(text)}" for name, text in remarks if text),
        len(game.misplays),
        "\n".join(_line(f"{m.player} misplayed “{m.move}”. {m.reason}") for m in game.misplays),
    ]
    return [_cell(cell) if isinstance(cell, str) else cell for cell in cells]


def _line(text: str) -> str:
    """A stranger's text on one line, of a bounded length and without control characters."""
    line = " ".join(as_typed(text[: _LONGEST_TEXT + 1].encode(errors="replace").decode()).split())
    return line if len(text) <= _LONGEST_TEXT else f"{line[:_LONGEST_TEXT]}…"


def _cell(text: str) -> str:
    """The cell itself is guarded, so that it stays text however the table reaches a spreadsheet."""
    return str(guarded(as_typed(text.encode(errors="replace").decode())))


def _figure_rows(groups: Iterable[_Group]) -> Iterator[list[Any]]:
    """The cells of `_FIGURE_INDEX` and `_FIGURE_COLUMNS`."""
    every = [(group.games[0], figure) for group in groups for figure in group.figures]
    alpha = bonferroni(sum(bool(figure.bots and figure.people.games) for _, figure in every))
    for game, figure in every:
        people, bots = figure.estimates()
        ours, theirs = figure.estimates(alpha)
        differs = ours.low > theirs.high or ours.high < theirs.low
        sizes = figure.people.games, figure.bots.games if figure.bots else 0
        cells = *people, sizes[0], *bots, sizes[1], differs, figure.people.unit
        yield [game.version, len(game.record.players), figure.name, figure.section, *cells]


def _describe(group: _Group) -> str:
    """What a version is, and what its games are like."""
    games = group.games
    setup, size = games[0].end.setup, len(games[0].record.players)
    changes = [settings_text(setup.chosen), "another deck" * (setup.deck != setup.game.deck)]
    variant = f" with {listing(filter(None, changes))}" if any(changes) else ""
    counts = {
        "with bots at the table": sum(len(game.people) < size for game in games),
        "not finished": sum(game.end.ending is None for game in games),
        "not played from a deal under one version": sum(not game.is_whole for game in games),
    }
    kinds = listing(f"{count} {kind}" for kind, count in counts.items() if count)
    sentences = (
        f"{games[0].version} is {setup.game.title}{variant}.",
        f"It has {plural(len(games), 'game')} of {size} players{f': {kinds}' * bool(kinds)}.",
        setup.game.deck_notice(setup.deck),
        setup.manual_notice,
        group.note,
    )
    return _line(" ".join(sentences))


def _method(bot: str, games: int, seed: int) -> str:
    return (
        f"For each version, {bot} bots play {plural(games, 'game')} from seed {seed}. Minutes and"
        " the lab's figures count only games that went from the deal to the end, so they are too"
        " low if the long ones were given up. Each interval holds with 95% confidence, if the"
        " games are independent, and speaks only for people like these. A figure differs if the"
        " intervals stay apart when all are widened to hold at once."
    )


def _reading_notes(
    saved: Sequence[PlaytestGame], problems: dict[str, str], others: Sequence[Path]
) -> Iterator[str]:
    games = [game for game in saved if game.was_played]
    yield f"{plural(len(games), 'game')} that people played." if games else "There is no playtest."
    for game in (game for game in games if game.other_saves):
        copies = _some(path.name for path in game.other_saves)
        yield f"{_line(game.path.name)} is counted once, with the same game in {copies}."
    if unused := [game.path.name for game in saved if not game.was_played]:
        yield f"A shared table at which no move was made is left out: {_some(unused)}."
    yield from (f"{name} is left out. {problem}" for name, problem in problems.items())
    if others:
        yield f"Only .yaml files are read, and so not {_some(path.name for path in others)}."


def _some(names: Iterable[str]) -> str:
    every = [_line(name) for name in names]
    more = len(every) - _MOST_NAMED
    return listing([*every[:_MOST_NAMED], *[f"{more:,} more"] * (more > 0)])

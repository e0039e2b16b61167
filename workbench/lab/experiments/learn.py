"""`learn`: a bot that is trained by self-play, with its learning curve."""

import contextlib
from dataclasses import replace
from pathlib import Path
from typing import Any

from workbench.bots import LearnedBot
from workbench.bots.learning.bot import bot_path, start_digest
from workbench.bots.learning.on_demand import BotToLearn, checked_decisions
from workbench.bots.learning.training import in_whole_batches
from workbench.engine.model.setup import Setup
from workbench.engine.ops.chance import MAX_SEED
from workbench.errors import WorkbenchError
from workbench.formats.files.atomic import check_target
from workbench.formats.files.paths import PathLike
from workbench.formats.stamp import version_stamp
from workbench.lab.origins import Players, Rules, Subject, origin_of
from workbench.lab.results.learning_curve import BotWithCurve
from workbench.names import number_between
from workbench.tasks.executor import thread_count
from workbench.text import listing, quote


def learn(
    game: Subject,
    *,
    players: Players = None,
    rules: Rules = None,
    deck: Any = None,
    seed: int = 0,
    decisions: int | None = None,
    start: LearnedBot | None = None,
    file: PathLike | None = None,
    threads: int | None = None,
) -> BotWithCurve:
    """Train a bot by self-play. It goes wherever bots go, and has `curve`, `chart()` and `save()`.

    `decisions` is the amount of training, by default about a minute's worth. With `start`, that bot
    is trained further. The same arguments give the same bot, which is kept in the cache. With
    `file`, the bot is saved there, and from then on is read from there without any training.
    """
    setup = origin_of(game, players, rules, deck, "designer").setup
    if not (start is None or isinstance(start, LearnedBot)):
        raise WorkbenchError(f"start is a bot from learn or load_bot, not {quote(start)}.")
    seed = number_between("seed", seed, 0, MAX_SEED)
    wanted, threads = BotToLearn(checked_decisions(decisions), seed, start), thread_count(threads)
    path = None if file is None else bot_path(file)
    if path and path.exists():
        return _saved_bot(path, wanted, setup)
    if path:
        _make_room(path)
    trained = wanted.trained(setup, threads)
    header = replace(trained.header, stamp=version_stamp(setup), start=start_digest(start))
    bot = BotWithCurve(header, trained.rows)
    if path:
        bot.save(path)
    return bot


def _make_room(path: Path) -> None:
    """Find out before a long training whether its bot can be saved."""
    with contextlib.suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
    check_target(path)


def _saved_bot(path: Path, wanted: BotToLearn, setup: Setup) -> BotWithCurve:
    """The bot in a file, unless it is not the one that training would give."""
    bot = LearnedBot.load(path)
    header, decisions = bot.header, bot.header.checkpoints[-1].decisions
    others = bot.differences(setup) if header.game == setup.game.name else ["another game"]
    differs = {
        "another version of the game": not others and header.stamp != version_stamp(setup),
        f"seed {header.seed}": header.seed != wanted.seed,
        f"{decisions:,} decisions": decisions != in_whole_batches(wanted.decisions),
        "another bot to start from": header.start != start_digest(wanted.start),
    }
    if others := others + [what for what, is_other in differs.items() if is_other]:
        raise WorkbenchError(
            f"The bot in {path} was trained with {listing(others)}. To train a new one, delete"
            " that file or name another. To use it as it is, open it with load_bot."
        )
    return BotWithCurve(header, bot.rows)


def load_bot(path: PathLike) -> BotWithCurve:
    """The bot that `save` wrote to a `.bot` file."""
    return BotWithCurve.load(path)

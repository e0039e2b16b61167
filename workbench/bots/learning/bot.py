"""A bot that has been trained: how it plays, and how it is saved."""

import dataclasses
import hashlib
import json
import math
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Self
from weakref import WeakKeyDictionary

from workbench.bots.base import Bot, moves_record
from workbench.bots.learning import file_format, policy
from workbench.bots.learning.features import Measurer
from workbench.bots.learning.file_format import BotHeader
from workbench.bots.learning.plan import feature_plan
from workbench.bots.learning.policy import Network
from workbench.bots.learning.weights import Weights
from workbench.engine.backend.compiling import Addressed, compile_hook
from workbench.engine.model.cards import Card
from workbench.engine.model.moves import Moves
from workbench.engine.model.records import address_of, blank
from workbench.engine.model.setup import Setup
from workbench.engine.model.state import BaseState
from workbench.engine.ops.chance import bot_bits
from workbench.engine.play.position import Position
from workbench.errors import WorkbenchError
from workbench.formats.files.atomic import FileExists, write_atomically
from workbench.formats.files.paths import PathLike, user_path
from workbench.formats.stamp import version_stamp
from workbench.text import listing, quote

SUFFIX = ".bot"

_CLEAR_MARGIN = 1.96  # standard errors
_FEWEST_GAMES = 50  # with fewer, a standard error misleads


@dataclass(frozen=True, eq=False, repr=False)
class LearnedBot(Bot):
    """A bot that has learned a game. It never changes.

    It also plays that game with other rules, cards or numbers of players, and captions then say so.
    It knows cards by name, and judges one that it has never met by `greedy`'s score.
    """

    header: BotHeader
    rows: bytes
    name: str = "learned"

    @classmethod
    def from_bytes(cls, data: bytes, name: str = "learned") -> Self:
        return cls(*file_format.read(data), name)

    @classmethod
    def load(cls, path: PathLike) -> Self:
        """The bot in a file. Captions call it by the file's name."""
        file = user_path(path)
        try:
            if file.exists() and not file.is_file():
                raise WorkbenchError("It is not an ordinary file.")
            with file.open("rb") as stream:
                return cls.from_bytes(stream.read(file_format.MOST_BYTES + 1), file.name)
        except (OSError, ValueError) as error:
            cause = f"{error.strerror}." if isinstance(error, OSError) else error
            raise WorkbenchError(f"Cannot read the bot {file}: {cause}") from None

    def to_bytes(self) -> bytes:
        return file_format.write(self.header, self.rows)

    def save(self, path: PathLike, *, overwrite: bool = False) -> Path:
        """Write a `.bot` file, and return its path. Another bot's file needs `overwrite`."""
        file, data = bot_path(path), self.to_bytes()
        if file.is_file() and not overwrite and not _holds(file, data):
            raise FileExists(f"{file} exists already. To replace it, pass overwrite=True.")
        write_atomically(file, data)
        return file

    @property
    def margin(self) -> float:
        """By how many standard errors it beat `greedy` in its last test."""
        tests = self.header.checkpoints[-1], self.header.greedy
        pooled = sum(test.wins for test in tests) / sum(test.games for test in tests)
        error = math.sqrt(pooled * (1 - pooled) * sum(1 / test.games for test in tests))
        own, greedy = (test.wins / test.games for test in tests)
        is_telling = error and min(test.games for test in tests) >= _FEWEST_GAMES
        return (own - greedy) / error if is_telling else 0.0

    @property
    def is_weaker(self) -> bool:
        return self.margin < -_CLEAR_MARGIN

    @property
    def is_stronger(self) -> bool:
        return self.margin > _CLEAR_MARGIN

    @property
    def is_quick(self) -> bool:
        return True

    def trained(self, setup: Setup, threads: int | None = None) -> Self:
        return self

    def check_game(self, setup: Setup) -> None:
        if setup.game.name != self.header.game:
            raise WorkbenchError(
                f"The bot {quote(self.name)} has learned {quote(self.header.game)}, so it cannot"
                f" play {setup.game.title}."
            )

    def differences(self, setup: Setup) -> list[str]:
        """What it was trained with that `setup` does not have, such as "3 players"."""
        differs = {
            f"{self.header.players} players": self.header.players != len(setup.names),
            "other rules": self.header.rules != switches_digest(setup),
            "another deck": not self._knows_deck(setup),
        }
        return [what for what, is_other in differs.items() if is_other]

    def _knows_deck(self, setup: Setup) -> bool:
        """An earlier release took its digest from the cards' readings, but had the same stamp."""
        return self.header.deck == deck_digest(setup) or self.header.stamp == version_stamp(setup)

    def remarks(self, setup: Setup) -> list[str]:
        others = self.differences(setup)
        remarks = [f"trained with {listing(others)}"] if others else []
        return remarks + ["weaker than greedy in its own test"] * self.is_weaker

    def choose(self, position: Position) -> int:
        state, network = position.state, self.network(position.setup)
        moves, measure = scored_moves(position), plain_measurer(position.setup)
        return policy.choose_with(state, moves, bot_bits(state), network, measure)

    def install(self, setup: Setup, state: BaseState, seat: int) -> None:
        install_network(self.network(setup), state, seat)

    def network(self, setup: Setup) -> Network:
        """It lasts as long as both the bot and `setup` do."""
        if setup not in self._networks:
            # Another thread may have been quicker, and installed its own.
            self._networks.setdefault(setup, network_of(self._weights, setup))
        return self._networks[setup]

    @cached_property
    def _networks(self) -> WeakKeyDictionary[Setup, Network]:
        return WeakKeyDictionary()

    @cached_property
    def _weights(self) -> Weights:
        return file_format.unpack_rows(self.rows)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, LearnedBot) and self.__reduce__()[1] == other.__reduce__()[1]

    def __hash__(self) -> int:
        return hash(self.rows)

    def __reduce__(self) -> tuple[Any, tuple[Any, ...]]:
        return type(self), tuple(getattr(self, field.name) for field in dataclasses.fields(self))

    def __repr__(self) -> str:
        return f"<{self.name}: a bot for {self.header.game} with {self.header.players} players>"


def bot_path(path: PathLike) -> Path:
    """Where a user wants a bot saved."""
    file = user_path(path)
    if file.suffix.lower() != SUFFIX:
        raise WorkbenchError(f"A bot's file name ends in {SUFFIX}, unlike {quote(file.name)}.")
    return file


def scored_moves(position: Position) -> Moves:
    """A bot's moves, as the `greedy` hook leaves them."""
    moves, state = moves_record(position), position.state
    for index in range(moves.count):
        moves.scores[index] = position.setup.game.program.score_move(state, moves.items[index])
    return moves


def plain_measurer(setup: Setup) -> Measurer:
    """What `calls.measure` does, for a state that is not installed."""
    return lambda state, which, seat: int(setup.game.measures[which].function(state, seat))


def network_of(weights: Weights, setup: Setup) -> Network:
    """It must not outlive `weights`."""
    network = blank(Network)
    network.weights, network.plan = address_of(weights), feature_plan(setup)
    return network


def install_network(network: Network, state: BaseState, seat: int) -> None:
    state.code.bots[seat], state.code.parameters[seat] = policy_hook().address, address_of(network)


@cache
def policy_hook() -> Addressed:
    return compile_hook(policy.choose, BaseState, Moves)


def switches_digest(setup: Setup) -> str:
    return _digest(setup.chosen)


def deck_digest(setup: Setup) -> str:
    """Of what the cards do, and not of how they look."""
    cards = (card for card in setup.cards if card.count)
    return _digest([(c.name, c.kind, c.count, _rules_text(c), c.values) for c in cards])


def _rules_text(card: Card) -> str:
    """In the designer's words, since a later release may word its reading differently."""
    rules = [card.logic] if card.logic else [card.text, *card.abilities]
    return " | ".join([f"Cost: {card.cost}", *rules] if card.cost else rules)


def start_digest(start: LearnedBot | None) -> str:
    return _digest(start.rows.hex()) if start else ""


def _digest(data: object) -> str:
    text = json.dumps(data, sort_keys=True, default=lambda mapping: dict(mapping))
    return hashlib.sha256(text.encode()).hexdigest()[:20]


def _holds(file: Path, data: bytes) -> bool:
    """Whether writing `data` would change nothing, as when a cell is run again."""
    return file.stat().st_size == len(data) and file.read_bytes() == data

"""What every kind of bot offers."""

from abc import ABC, abstractmethod

from workbench.engine.model.moves import Move, Moves
from workbench.engine.model.records import blank, from_bytes
from workbench.engine.model.setup import Setup
from workbench.engine.model.state import BaseState
from workbench.engine.play.position import Position


class Bot(ABC):
    """A player that chooses both when a person steps, and behind a hook in playouts."""

    name: str

    @property
    def is_quick(self) -> bool:
        """Whether it plays about as fast as `greedy`."""
        return False

    def is_trained(self, setup: Setup) -> bool:
        """Whether `trained` would return at once."""
        return True

    def trained(self, setup: Setup, threads: int | None = None) -> "Bot":
        """The bot that plays `setup` in its place. Only one that has yet to learn is not itself."""
        return self

    def check_game(self, setup: Setup) -> None:  # noqa: B027 (most bots play any game)
        """Refuse a game that it cannot play."""

    def remarks(self, setup: Setup) -> list[str]:
        """What a caption must say of it."""
        return []

    @abstractmethod
    def choose(self, position: Position) -> int:
        """The index of its move, where there are several."""

    @abstractmethod
    def install(self, setup: Setup, state: BaseState, seat: int) -> None:
        """Take `seat` in a state that `installing.install` has readied."""

    def candidates(self, setup: Setup, state: BaseState, moves: Moves) -> list[int] | None:
        """The moves among which it picks evenly, or None if its choice cannot be counted."""
        return None


def moves_record(position: Position) -> Moves:
    """A bot's moves, as a hook is given them."""
    moves, codes = blank(Moves), position.bot_codes()
    moves.count = len(codes)
    moves.items[: moves.count] = [from_bytes(Move, code) for code in codes]
    return moves

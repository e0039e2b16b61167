"""An example turn, played by the engine and told in the words of its log."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from workbench.bots import Lineup
from workbench.engine.model.moves import Move
from workbench.engine.model.records import from_bytes
from workbench.engine.model.setup import Setup
from workbench.engine.ops.events import Event
from workbench.engine.play.position import Position

# Nobody would choose this seed, so the example gives away no card of a game that is being played.
_SEED = 7_310_586_924_071_163
_MOST_MOVES, _MOST_ROUNDS, _MOST_EVENTS = 120, 3, 18


@dataclass(frozen=True)
class Example:
    """A `stride` of play, "turn" or "round", by `players`, with a paragraph for each move."""

    dealt: Position
    before: Position
    stride: str
    players: tuple[int, ...]
    moves: tuple[str, ...]


class _PlayedMove(NamedTuple):
    before: Position
    verb: int
    events: tuple[Event, ...]
    after: Position


def play_example(setup: Setup) -> Example:
    """The turn that shows the most without being long, if possible from the second or third round.

    Where a turn is one move, as in a trick, or its players move at once, it is a whole round.
    """
    dealt = Position.dealt(setup, _SEED)
    played = list(itertools.islice(_play(dealt), _MOST_MOVES))
    stride, spans = "turn", _spans(played, "turns")
    if len(spans) == len(played) or dealt.phase.sealed:
        stride, spans = "round", _spans(played, "round")
    if len(played) == _MOST_MOVES:
        spans = spans[:-1] or spans  # the last may have been cut short
    best = max(spans, key=_merit, default=[])
    before = best[0].before if best else dealt
    seats = range(len(setup.names)) if stride == "round" else [before.state.turn]
    moves = (" ".join(event.text for event in move.events) for move in best)
    return Example(dealt, before, stride, tuple(seats), tuple(moves))


def _play(position: Position) -> Iterator[_PlayedMove]:
    lineup = Lineup(position.setup, "greedy")
    while not position.ending and position.state.round <= _MOST_ROUNDS:
        move = lineup.move(position)
        made = position.after(move)
        yield _PlayedMove(position, from_bytes(Move, move.code).verb, made.events, made.position)
        position = made.position


def _spans(played: list[_PlayedMove], counter: str) -> list[list[_PlayedMove]]:
    """The moves, in runs during which this field of the state stays the same."""
    runs = itertools.groupby(played, lambda move: getattr(move.before.state, counter))
    return [list(moves) for _, moves in runs]


def _merit(span: list[_PlayedMove]) -> tuple[int, ...]:
    events = [event for move in span for event in move.events]
    excess = max(0, len(events) - _MOST_EVENTS)
    is_opening, is_last = span[0].before.state.round == 1, bool(span[-1].after.ending)
    verbs, kinds = {move.verb for move in span}, {event.kind for event in events}
    return -excess, not is_last, not is_opening, len(verbs), len(kinds)

"""The moves that could be made, whatever the unknown cards are, and the pass among them."""

import contextlib
import itertools
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from workbench.engine.model.move_text import LegalMove, MovePart
from workbench.engine.model.moves import Move, Moves
from workbench.engine.model.records import blank, to_bytes
from workbench.engine.model.state import NONE
from workbench.engine.play.position import Position, spelled
from workbench.errors import WorkbenchError
from workbench.paper.guessing import Guesser, GuessSweep
from workbench.paper.legality import legal_candidate
from workbench.paper.trials import Action, PossibleMove, run_trial
from workbench.paper.views import view_of
from workbench.paper.world import Impossible, World
from workbench.text import fold

_PATIENCE, _MOST_LISTS = 2, 32
_UNNAMED = re.compile(r"\?|\ban? (?=\w)")  # as in "bid ?" and "play a Goal"


@lru_cache(maxsize=16)
def possible_moves(position: Position) -> tuple[LegalMove, ...]:
    """Each move that some unknown cards would allow, and after them the secret ones, unnamed.

    A move is missing if it needs two unknown cards that must match, or three that differ.
    """
    if position.question or position.reasons_against_all():
        return ()
    moves = list(_MoveLister(position).all_moves())
    secret = {move.redacted: move for move in moves if move.redacted != move}
    unnamed = (LegalMove.of((MovePart(text),), m.code, m.sealed) for text, m in secret.items())
    return (*moves, *unnamed)


def with_certain_moves(position: Position) -> Position:
    """`position`, allowed to list its legal moves. Raises an error if they are not certain."""
    position.require_answered()
    lister = _MoveLister(position)
    if not position.reasons_against_all():
        lister.listed(Guesser())
    if lister.world.guesses or lister.world.cards_read:
        raise WorkbenchError(
            f"The moves of {position.setup.names[position.state.to_move]} depend on unknown cards"
            " or counters, so they cannot be compared. Name them first, as with table.edit.name."
        )
    return replace(position, unknown=replace(lister.world.unknown_before, has_certain_moves=True))


def unnamed_candidates(position: Position, text: str) -> list[PossibleMove]:
    """The moves that `text` could stand for, if it leaves a part unsaid, as "play a Goal" does."""
    if not _UNNAMED.search(text := fold(text)):
        return []
    pattern = re.compile(".+".join(map(re.escape, re.split(r"\?|\ba card\b", text))))
    moves = _MoveLister(position).all_moves()
    meant = (
        m for m in moves if (m != m.redacted and fold(m.redacted) == text) or _fits(m, pattern)
    )
    return list(filter(None, (legal_candidate(position, move) for move in meant)))


def _fits(move: LegalMove, pattern: re.Pattern[str]) -> bool:
    return ".+" in pattern.pattern and bool(pattern.fullmatch(fold(move)))


@lru_cache(maxsize=16)
def sealed_candidates(position: Position) -> dict[int, list[PossibleMove]]:
    """For each seat whose sealed move is unknown, the moves that it could be."""
    found = {}
    for seat in position.unknown.sealed if position.unknown else ():
        state = position.copy_state()
        state.to_move, state.sealed_seats = seat, 0
        if not position.phase.sealed:
            state.phase = [phase.sealed for phase in position.setup.game.phases].index(True)
        asked = Position.of(position.setup, state, position.unknown)
        candidates = (legal_candidate(asked, move) for move in _MoveLister(asked).all_moves())
        found[seat] = list(filter(None, candidates))
    return found


@lru_cache(maxsize=16)
def pass_in(position: Position) -> Action | None:
    """The mover's one way to do nothing: a move without a choice, whose event changes nothing."""
    if position.question or position.phase.sealed or position.reasons_against_all():
        return None
    lister = _MoveLister(position)
    for guesser in itertools.islice(GuessSweep(_PATIENCE), _MOST_LISTS):
        plain = (move for move in lister.listed(guesser) if move.card == move.first == NONE)
        bare = list(filter(_has_no_choice, map(lister.spell, plain)))
        actions = [
            Action(position, [PossibleMove(m)], sealed=sealed_candidates(position)) for m in bare
        ]
        if passes := [action for action in actions if _changes_nothing(lister.world, action)]:
            return passes[0] if len(passes) == 1 else None
    return None


def _has_no_choice(move: LegalMove) -> bool:
    return move.parts == (MovePart(move),)


def _changes_nothing(world: World, action: Action) -> bool:
    world.reset(Guesser())
    before = view_of(world, mid_move=True)
    with contextlib.suppress(Impossible):
        trial = run_trial(world, action, Guesser(), to_first_event=True)
        names_no_card = not trial.shown and not any(event.cards for event in trial.events)
        return names_no_card and trial.view.holdings == before.holdings
    return False


class _MoveLister:
    def __init__(self, position: Position) -> None:
        self.world, self._moves = World(position), blank(Moves)

    def listed(self, guesser: Guesser, *pretend: int) -> Sequence[Move]:
        """The legal moves under one set of guesses. The next list overwrites them."""
        self.world.reset(guesser, pretend=pretend)
        self._moves.count = 0
        try:
            self.world.setup.game.move_lister(self.world.state, self._moves)
        except Impossible:
            return []
        return self._moves.items[: self._moves.count]

    def spell(self, move: Move) -> LegalMove:
        return spelled(self.world.setup, self.world.state, to_bytes(move))

    def all_moves(self) -> Iterator[LegalMove]:
        """Those without a card first, and all in an order that tells nothing of a stand-in."""
        found: dict[bytes, tuple[tuple[int, ...], LegalMove]] = {}

        def add(guesser: Guesser, *pretend: int) -> list[LegalMove]:
            moves = self.listed(guesser, *pretend)
            for move in moves:
                if (code := to_bytes(move)) not in found:
                    has_card = max(move.card, move.first) != NONE
                    order = has_card, move.verb, move.card, move.option, move.seat, move.amount
                    found[code] = order, self.spell(move)
            return [found[to_bytes(move)][1] for move in moves]

        world, reads_cards = self.world, False
        for guesser in itertools.islice(GuessSweep(_PATIENCE), _MOST_LISTS):
            add(guesser)
            reads_cards |= bool(world.cards_read)
            if reads_cards and all(kind == "card" for kind, _ in world.guesses):
                found.clear()  # whatever these cards allowed is found again below, by no chance
                break
        faces = sorted({world.cards[card].face for card in world.unknown}) if reads_cards else []
        for face in faces:
            if any(_faces(move)[face] > 1 and _takes(move, face) for move in add(Guesser(), face)):
                for other in faces:
                    add(Guesser(), face, other)
        cards = world.setup.cards
        for _, move in sorted(found.values()):
            if all(count <= cards[face].count for face, count in _faces(move).items()):
                yield move


def _faces(move: LegalMove) -> Counter[int]:
    return Counter(part.face for part in move.parts if part.face is not None)


def _takes(move: LegalMove, face: int) -> bool:
    return move.parts[0].face == face

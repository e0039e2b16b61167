"""Checks that no seat learns what it has not seen. Each raises `Broken`."""

import itertools
import random
from collections.abc import Sequence
from typing import Any

from workbench.bots import Lineup
from workbench.bots.learning.bot import plain_measurer, scored_moves
from workbench.bots.learning.features import Census, Features, Groups, add_view, take_census
from workbench.bots.learning.plan import feature_plan
from workbench.conformance.require import require
from workbench.engine.model.move_text import LegalMove
from workbench.engine.model.moves import Move
from workbench.engine.model.records import blank, clone, from_bytes, to_bytes
from workbench.engine.model.state import EVERYONE, NONE
from workbench.engine.ops.hidden_cards import HiddenCards, determinize, list_hidden
from workbench.engine.ops.sealing import blank_sealed, has_sealed, is_blanked
from workbench.engine.play.position import Position, Transition
from workbench.engine.play.secret_plays import secret_cards, without_cards
from workbench.engine.query.facts import Facts
from workbench.history.tree import Node
from workbench.render.table import table_svg
from workbench.render.text import position_text
from workbench.text import quote


def secret_plays_stay_secret(before: Position, after: Node) -> None:
    """A card that went face down is neither named in another seat's log, nor known to all."""
    position, mover = after.position, before.state.to_move
    names, cards = position.setup.names, position.state.cards
    secret = secret_cards(before, Transition(position, after.events), mover)
    named = [card for event in after.events for card in event.cards]
    for card, seat in itertools.product(secret, range(len(names))):
        name = position.setup.cards[cards[card].face].name
        require(
            cards[card].seen != EVERYONE or before.state.cards[card].seen == EVERYONE,
            f"{name} is shown to everyone on its way to a hidden zone, and no event says so. Name"
            " it in an event, or move it with take_secretly.",
        )
        copies = (cards[each] for each in (card, *named) if cards[each].face == cards[card].face)
        # A seat may have seen the card earlier in this move, before it went into a shuffle.
        if not any(c.seen >> seat & 1 or c.lost[seat] > before.state.shuffles for c in copies):
            told = [after.change.told_to(seat), *(event.told_to(seat) for event in after.events)]
            require(
                all(without_cards(text, position, [card]) == text for text in told),
                f"{names[seat]}'s log names {name}, which {names[seat]} has not seen.",
            )


def _seen_by(position: Position, seat: int) -> list[Any]:
    shown = [
        dict(Facts(position, seat)),
        position_text(position, seat),
        table_svg(position, seat=seat),
    ]
    if position.to_move == seat:
        shown += [
            position.moves(),
            *(Lineup(position.setup, b).move(position) for b in ("random", "greedy")),
            _learned_bots_input(position),
        ]
    return shown


def _learned_bots_input(position: Position) -> list[Any]:
    """All that any learned bot knows of a position. It also reads each move's `score_move`."""
    features, groups, census = blank(Features), blank(Groups), blank(Census)
    state, plan, moves = position.state, feature_plan(position.setup), scored_moves(position)
    add_view(features, groups, state, plan, plain_measurer(position.setup))
    take_census(census, state, plan)
    # Each owner's features are only added up, so the order of the cards in a hand tells nothing.
    runs = itertools.pairwise(groups.starts[: state.seats + 2])
    summed = [sorted(map(to_bytes, features.items[start:end])) for start, end in runs]
    return [summed, to_bytes(census), moves.scores[: moves.count]]


def _same_to(position: Position, seat: int, chance: random.Random) -> Position:
    """A position that `seat` cannot tell from this one."""
    game, state, unseen = position.setup.game, position.copy_state(), blank(HiddenCards)
    list_hidden(state, seat, unseen)
    determinize(state, unseen, chance.getrandbits(32))
    if game.program.resample:
        game.program.resample(state, seat)
    for other in range(state.seats):
        if is_blanked(state, other):
            asked = clone(state)
            asked.to_move, asked.sealed_seats = other, state.sealed_seats & ~(1 << other)
            codes = Position.of(position.setup, asked).codes()
            require(codes, "A player who has sealed a move had no legal move.")
            state.sealed_moves[other] = from_bytes(Move, chance.choice(codes))
    state.seed, state.decided = position.state.seed, position.state.decided
    return Position.of(position.setup, state)


def unseen_stays_unseen(position: Position, chance: random.Random) -> None:
    for seat in {position.state.to_move, chance.randrange(position.state.seats)}:
        other, name = _same_to(position, seat, chance), position.setup.names[seat]
        require(not other.problems(), f"What {name} has not seen was dealt where it cannot lie.")
        require(
            _seen_by(other, seat) == _seen_by(position, seat),
            f"What {name} is shown, or does, depends on cards, secret counters or sealed moves"
            f" that {name} has not seen.",
        )


def sealed_moves_stay_sealed(position: Position, moves: Sequence[LegalMove]) -> None:
    """Until the last seat has sealed, each of `moves` looks the same to the others."""
    state, names = position.state, position.setup.names
    mover = state.to_move
    others = [seat for seat in range(state.seats) if seat != mover]
    if all(has_sealed(state, seat) or state.seat_eliminated[seat] for seat in others):
        return
    states, logs = set[bytes](), set[tuple[str, ...]]()
    for move in moves:
        transition = position.after(move)
        after = transition.position.copy_state()
        require(has_sealed(after, mover), f"{quote(move)} is in a sealed phase, but is not sealed.")
        blank_sealed(after, NONE)
        states.add(to_bytes(after))
        logs.add(tuple(event.told_to(seat) for event in transition.events for seat in others))
    require(len(logs) == 1, f"The other players' logs tell which move {names[mover]} has sealed.")
    require(
        len(states) == 1,
        f"The position tells which move {names[mover]} has sealed. Change nothing that depends on"
        " a sealed move until all are revealed.",
    )

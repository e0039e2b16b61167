"""The promises that a game makes to the bench. Each check raises `Broken`."""

import itertools
import random
from collections import Counter
from collections.abc import Sequence
from typing import Any

from workbench.bots import Lineup
from workbench.engine.backend import calls, installing
from workbench.engine.backend.compiling import Kernel
from workbench.engine.backend.primitives import wipe
from workbench.engine.model.counters import read_counter
from workbench.engine.model.move_text import LegalMove
from workbench.engine.model.moves import Move, Moves
from workbench.engine.model.records import blank, clone, from_bytes, to_bytes
from workbench.engine.model.setup import Setup
from workbench.engine.model.state import EVERYONE, BaseState
from workbench.engine.ops.events import Event
from workbench.engine.ops.hidden_cards import HiddenCards, determinize, list_hidden
from workbench.engine.play.position import Position, Transition
from workbench.engine.play.secret_plays import secret_cards, without_cards
from workbench.engine.query.facts import Facts
from workbench.errors import AmbiguousMove, IllegalMove
from workbench.formats.files import yaml_reader
from workbench.formats.scenario.position_writer import describe
from workbench.history.tree import Node
from workbench.render.table import table_svg
from workbench.render.text import position_text
from workbench.table import Table, load
from workbench.text import quote

_MOVES_READ = 25
_FUTURE = 12


class Broken(Exception):
    """A promise that did not hold."""


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Broken(otherwise)


def token_totals(position: Position) -> Counter[str]:
    """The tokens of each colour that has a shared supply, wherever they lie."""
    counters = [pair for pair in position.setup.counters if pair[0].role == "tokens"]
    supplied = {counter.name for counter, seat in counters if seat is None}
    totals = Counter[str]()
    for counter, seat in counters:
        count = read_counter(position.state, counter, seat)
        require(count >= 0, f"There are {count} {counter.name} tokens in one place.")
        totals[counter.name] += count if counter.name in supplied else 0
    return totals


def all_is_conserved(position: Position, tokens: Counter[str]) -> None:
    state = position.state
    piles = [place.pile(state) for place in position.setup.places]
    cards = sorted(card for pile in piles for card in pile.cards[: pile.size])
    require(cards == list(range(state.card_count)), "A card was lost, or lies in two places.")
    require(token_totals(position) == tokens, "Tokens were made or lost.")
    for problem in position.problems():
        raise Broken(f"Play reached a position that cannot occur: {problem}")


def moves_read_back(position: Position, chance: random.Random) -> list[LegalMove]:
    moves = position.moves()
    require(moves, "The game goes on, but no move is legal.")
    require(len(set(moves)) == len(moves), "Two legal moves have the same text.")
    for move in chance.sample(moves, min(len(moves), _MOVES_READ)):
        require(position.read(move).code == move.code, f"{quote(move)} reads as another move.")
    return moves


def refusals_agree(position: Position, texts: Sequence[str]) -> None:
    """Moves from other positions are either listed as legal, or refused by a rule."""
    for text in texts:
        try:
            listed = position.read(text).code in position.codes()
            require(listed, f"{quote(text)} is not refused, and is not listed as legal.")
        except IllegalMove as refusal:
            cited = refusal.rules and all(rule in position.setup.rule_of for rule in refusal.rules)
            require(cited, f"The refusal of {quote(text)} cites no rule of the game.")
        except AmbiguousMove:
            continue


def events_cite_rules(setup: Setup, events: Sequence[Event]) -> None:
    require(events, "A move made no event.")
    for event in events:
        require(event.rule in setup.rule_of, f"The event {event.kind} cites no rule of the game.")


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
        if not any(copy.seen >> seat & 1 for copy in copies):
            told = [after.change.told_to(seat), *(event.told_to(seat) for event in after.events)]
            require(
                all(without_cards(text, position, [card]) == text for text in told),
                f"{names[seat]}'s log names {name}, which {names[seat]} has not seen.",
            )


def _future(position: Position) -> list[Any]:
    lineup, story = Lineup(position.setup, "random"), list[Any]()
    while position.codes() and len(story) < _FUTURE:
        outcome = position.after(lineup.move(position))
        position = outcome.position
        story.append([(event.text, event.redacted) for event in outcome.events])
    return [story, describe(position)]


def position_survives_saving(position: Position) -> None:
    history_survives_saving(Table(position))


def history_survives_saving(table: Table) -> None:
    again = load(yaml_reader.parse(table.as_yaml()).data)
    require(describe(again.position) == describe(table.position), "Loading gave another position.")
    require(_future(again.position) == _future(table.position), "Loading gave another future.")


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
        ]
    return shown


def unseen_cards_stay_unseen(position: Position, chance: random.Random) -> None:
    for seat in {position.state.to_move, chance.randrange(position.state.seats)}:
        state, unseen = position.copy_state(), blank(HiddenCards)
        list_hidden(state, seat, unseen)
        determinize(state, unseen, chance.getrandbits(32))
        state.seed, state.decided = position.state.seed, position.state.decided
        other, name = Position.of(position.setup, state), position.setup.names[seat]
        require(not other.problems(), f"What {name} has not seen was dealt where it cannot lie.")
        same = _seen_by(other, seat) == _seen_by(position, seat)
        require(same, f"What {name} is shown, or does, depends on cards that {name} has not seen.")


@Kernel
def _list_and_move(state: BaseState, moves: Moves, move: Move) -> None:
    calls.list_moves(state, moves)
    calls.make_move(state, move)


@Kernel
def _deal(state: BaseState, seed: int) -> None:
    calls.deal(state, seed)


class CompiledTwin:
    """The same game, played by the compiled rules."""

    def __init__(self, dealt: Position) -> None:
        self._state, self._moves = dealt.setup.undealt_state(), blank(Moves)
        # The cross-check would mend a difference by running the rule as plain Python.
        installing.install(dealt.setup, self._state, cross_check=False)
        _deal(self._state, dealt.state.seed)
        self._compare(dealt)

    def follow(self, before: Position, move: LegalMove, after: Position) -> None:
        _list_and_move(self._state, self._moves, from_bytes(Move, move.code))
        listed = tuple(to_bytes(item) for item in self._moves.items[: self._moves.count])
        require(listed == before.codes(), "The compiled rules list other moves.")
        self._compare(after)

    def _compare(self, position: Position) -> None:
        state = clone(self._state)
        wipe(state.code)
        require(
            to_bytes(state) == to_bytes(position.state), "The compiled rules reach another state."
        )

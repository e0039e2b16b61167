"""Checks of a game's moves, events and saved files. Each raises `Broken`."""

import ctypes
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from workbench.bots import Lineup
from workbench.conformance.require import Broken, require
from workbench.engine.backend import calls
from workbench.engine.model.counters import read_counter
from workbench.engine.model.move_text import LegalMove
from workbench.engine.model.moves import Move
from workbench.engine.model.records import from_bytes, hints_of, layout_of, to_bytes
from workbench.engine.model.setup import Setup
from workbench.engine.model.state import BaseState, Pile
from workbench.engine.ops.events import Event
from workbench.engine.play.position import Position
from workbench.errors import AmbiguousMove, IllegalMove
from workbench.formats.files import yaml_reader
from workbench.formats.scenario.position_writer import describe
from workbench.table import Table, load
from workbench.text import listing, quote

_MOVES_READ = 25
_FUTURE = 12


def token_totals(position: Position) -> Counter[str]:
    """The tokens of each colour that has a shared supply, wherever they lie."""
    counters = [pair for pair in position.setup.counters if pair[0].role == "tokens"]
    supplied = {counter.name for counter, seat in counters if seat is None}
    totals = Counter[str]()
    for counter, seat in counters:
        count = read_counter(position.state, counter, seat)
        require(count >= 0, f"There are {count} {counter.name} tokens in one place.")
        totals[counter.name] += count if counter.name in supplied else 0
    for kept in (c for c in position.setup.card_counters if c.role == "tokens"):
        counts = [kept.get(position.state, card) for card in range(position.state.card_count)]
        require(min(counts) >= 0, f"There are {min(counts)} {kept.name} tokens on a card.")
        totals[kept.name] += sum(counts) if kept.name in supplied else 0
    return totals


def all_is_conserved(position: Position, tokens: Counter[str]) -> None:
    state = position.state
    piles = [place.pile(state) for place in position.setup.places]
    cards = sorted(card for pile in piles for card in pile.cards[: pile.size])
    require(cards == list(range(state.card_count)), "A card was lost, or lies in two places.")
    require(token_totals(position) == tokens, "Tokens were made or lost.")
    for problem in position.problems():
        raise Broken(f"Play reached a position that cannot occur: {problem}")


def constants_are_constant(before: Position, after: Position) -> None:
    state = after.copy_state()
    calls.reset_state(state, before.state)
    require(to_bytes(state) == to_bytes(before.state), "A move changed a record of Constants.")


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
    for event in (event for event in events if event.text != event.reminder):
        require(event.rule in setup.rule_of, f"The event {event.kind} cites no rule of the game.")


def events_hold_cards(before: Position, move: LegalMove, events: Sequence[Event]) -> None:
    """When the cards are renumbered, a card's number changes, but a face of the move does not."""
    made, cards = from_bytes(Move, move.code), before.state.cards
    named = {card for event in events for card in event.cards}
    for number in named & {made.card, made.first, made.second}:
        if cards[number].face != number:
            again = _renumbered(before, number).after(move).events
            for event, twin in zip(events, again, strict=False):
                require(
                    (number, number) not in zip(event.cards, twin.cards, strict=False),
                    f"The event {event.kind} was given a face of the move in place of a card. Emit"
                    " the card that `take` returns, or use the blank {face} and emit(..., face=).",
                )


def _renumbered(position: Position, card: int) -> Position:
    """The same position, in which `card` and the next one have swapped numbers."""
    state = position.copy_state()
    other = (card + 1) % state.card_count
    state.cards[card], state.cards[other] = position.state.cards[other], position.state.cards[card]
    swapped = {card: other, other: card}
    for place in position.setup.places:
        pile = place.pile(state)
        pile.cards[: pile.size] = [swapped.get(each, each) for each in pile.cards[: pile.size]]
    return Position.of(position.setup, state)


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
    if _future(again.position) != _future(table.position):
        lost = dict.fromkeys(_differing(table.position.state, again.position.state))
        advice = f" It lost {listing(lost)}. Only a number declared as a Counter is saved."
        raise Broken(f"Loading gave another future.{advice if lost else ''}")


def _differing(one: Any, other: Any, field: str = "") -> Iterator[str]:
    """The game's own fields whose numbers differ between two states, or parts of them."""
    if isinstance(one, int | float):
        yield from [f"`{field}`"] * (one != other)
    elif isinstance(one, ctypes.Array):
        for mine, theirs in zip(one, other, strict=True):
            yield from _differing(mine, theirs, field)
    elif (layout := layout_of(one)) is not Pile:
        engines = hints_of(BaseState) if issubclass(layout, BaseState) else {}
        for name, _ in one._fields_:
            if name not in engines:
                yield from _differing(getattr(one, name), getattr(other, name), name)

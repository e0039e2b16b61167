"""Writing a move of Hoarders, in parts that the bench offers one choice at a time."""

from collections.abc import Iterator, Sequence

from workbench.games.hoarders.deck import script_of
from workbench.games.hoarders.model.enums import COLOUR_NAMES, COLOURS, Flow, Verb
from workbench.games.hoarders.model.moves import GIVING, TAKING
from workbench.games.hoarders.model.queries import ability_of, mover, trade_of
from workbench.games.hoarders.model.state import State
from workbench.games.hoarders.notation.answers import spell_answer
from workbench.kit import NONE, GameSetup, Move, MovePart, contains

_FEW_TOKENS = 3  # up to this many tokens, a whole clause has at most ten forms


def spell_move(setup: GameSetup, state: State, move: Move) -> Sequence[MovePart]:
    if move.verb == Verb.DRAW:
        return [MovePart("draw", zone="draw")]
    if move.verb == Verb.DONE:
        return [MovePart("done")]
    if move.verb == Verb.PASS:
        return [MovePart("pass")]
    if move.verb == Verb.CHOOSE:
        return spell_answer(setup, state, move)
    card = setup.cards[move.card]
    if move.verb == Verb.PICK:
        return [MovePart(f"pick {card.name}", face=move.card, zone="draft")]
    if move.verb == Verb.DISCARD:
        return [MovePart(f"discard {card.name}", face=move.card, seat=state.to_move, zone="hand")]
    return [
        *_opening(setup, state, move),
        *_target(setup, move),
        *_tokens(state, move),
        *_cards(setup, state, move),
    ]


def _opening(setup: GameSetup, state: State, move: Move) -> Iterator[MovePart]:
    card, seat = setup.cards[move.card], state.to_move
    if move.verb == Verb.PLAY:
        zone = "holding" if contains(state, mover(state).holding, move.card) else "hand"
        redacted = "play a Goal" if card.kind == "goal" else None
        yield MovePart(f"play {card.name}", "", move.card, seat, zone, redacted)
        return
    zone = "restriction" if card.kind == "restriction" else "hoarders"
    yield MovePart(f"use {card.name}", "", move.card, seat, zone)
    yield MovePart(
        str(move.option + 1), "Which ability?", meaning=script_of(card).abilities[move.option].text
    )


def _target(setup: GameSetup, move: Move) -> Iterator[MovePart]:
    if move.first != NONE:
        yield MovePart(f"on {setup.names[move.seat]}'s", "Whose Hoarder?", seat=move.seat)
        name = setup.cards[move.first].name
        yield MovePart(name, "Which Hoarder?", move.first, move.seat, "hoarders")
    elif move.seat != NONE:
        yield MovePart(f"on {setup.names[move.seat]}", "On which player?", seat=move.seat)


def _piles(move: Move, side: int) -> list[tuple[int, str]]:
    """Each amount with its colour, in the order of the alphabet."""
    tokens = move.numbers[side : side + COLOURS]
    return [(n, name) for name, n in sorted(zip(COLOUR_NAMES, tokens, strict=True)) if n]


def _tokens(state: State, move: Move) -> Iterator[MovePart]:
    taken = [f"{amount} {colour}" for amount, colour in _piles(move, TAKING)]
    if not taken:
        return
    trade = trade_of(state, ability_of(state, move.card, move.option))
    for amount, colour in _piles(move, GIVING):
        if trade.flow == Flow.CONVERSION and trade.amount > _FEW_TOKENS:
            yield MovePart(f"giving {amount}", "Give how many tokens?")
            yield MovePart(colour, "Give which colour?")
        else:
            yield MovePart(f"giving {amount} {colour}", "Give which tokens?")
    first, *rest = taken if trade.amount > _FEW_TOKENS else [" ".join(taken)]
    prompt = "Which tokens are lost?" if trade.flow == Flow.LOSS else "Take which tokens?"
    yield MovePart(f"taking {first}", prompt)
    yield from (MovePart(pile, "And which other tokens?") for pile in rest)


def _cards(setup: GameSetup, state: State, move: Move) -> Iterator[MovePart]:
    if move.second != NONE:
        name = setup.cards[move.second].name
        yield MovePart(f"taking {name}", "Take which card?", move.second, zone="discard")
    for slot, face in enumerate(entry - 1 for entry in move.cards if entry):
        word, prompt = ("and", "And which card?") if slot else ("discarding", "Discard which card?")
        zone = "hand" if contains(state, mover(state).hand, face) else "holding"
        yield MovePart(f"{word} {setup.cards[face].name}", prompt, face, state.to_move, zone)

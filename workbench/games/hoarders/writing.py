"""Writing a move of Hoarders, in parts that the bench offers one choice at a time."""

from collections.abc import Iterator, Sequence

from workbench.engine.moves import Move, Part
from workbench.engine.piles import contains
from workbench.engine.setup import Setup
from workbench.engine.state import NONE
from workbench.games.hoarders import book as b
from workbench.games.hoarders import state as s
from workbench.games.hoarders.state import State, mover

_FEW = 3  # up to this many tokens, a whole clause has at most ten forms


def spell_move(setup: Setup, state: State, move: Move) -> Sequence[Part]:
    if move.verb == s.DRAW:
        return [Part("draw", zone="draw")]
    if move.verb == s.DONE:
        return [Part("done")]
    card = setup.cards[move.card]
    if move.verb == s.PICK:
        return [Part(f"pick {card.name}", face=move.card, zone="draft")]
    if move.verb == s.DISCARD:
        return [Part(f"discard {card.name}", face=move.card, seat=state.to_move, zone="hand")]
    return [
        *_opening(setup, state, move),
        *_target(setup, move),
        *_tokens(state, move),
        *_cards(setup, state, move),
    ]


def _opening(setup: Setup, state: State, move: Move) -> Iterator[Part]:
    card, seat = setup.cards[move.card], state.to_move
    if move.verb == s.PLAY:
        zone = "holding" if contains(state, mover(state).holding, move.card) else "hand"
        veiled = "play a Goal" if card.kind == "goal" else None
        yield Part(f"play {card.name}", "", move.card, seat, zone, veiled)
        return
    yield Part(f"use {card.name}", "", move.card, seat, "hoarders")
    yield Part(str(move.option + 1), "Which ability?", meaning=card.lines[move.option].text)


def _target(setup: Setup, move: Move) -> Iterator[Part]:
    if move.first != NONE:
        yield Part(f"on {setup.names[move.seat]}'s", "Whose Hoarder?", seat=move.seat)
        name = setup.cards[move.first].name
        yield Part(name, "Which Hoarder?", move.first, move.seat, "hoarders")
    elif move.seat != NONE:
        yield Part(f"on {setup.names[move.seat]}", "On which player?", seat=move.seat)


def _piles(tokens: list[int]) -> list[tuple[int, str]]:
    """Each amount with its colour, in the order of the alphabet."""
    return [(n, name) for name, n in sorted(zip(b.COLOUR_NAMES, tokens, strict=False)) if n]


def _tokens(state: State, move: Move) -> Iterator[Part]:
    taken = [f"{amount} {colour}" for amount, colour in _piles(move.taking)]
    if not taken:
        return
    trade = s.trade_of(state, s.ability_of(state, move.card, move.option))
    for amount, colour in _piles(move.giving):
        if trade.op == b.CONVERT and trade.amount > _FEW:
            yield Part(f"giving {amount}", "Give how many tokens?")
            yield Part(colour, "Give which colour?")
        else:
            yield Part(f"giving {amount} {colour}", "Give which tokens?")
    first, *rest = taken if trade.amount > _FEW else [" ".join(taken)]
    prompt = "Which tokens are lost?" if trade.op == b.LOSE else "Take which tokens?"
    yield Part(f"taking {first}", prompt)
    yield from (Part(pile, "And which other tokens?") for pile in rest)


def _cards(setup: Setup, state: State, move: Move) -> Iterator[Part]:
    if move.second != NONE:
        name = setup.cards[move.second].name
        yield Part(f"taking {name}", "Take which card?", move.second, zone="discard")
    for slot, face in enumerate(entry - 1 for entry in move.cards if entry):
        word, prompt = ("and", "And which card?") if slot else ("discarding", "Discard which card?")
        zone = "hand" if contains(state, mover(state).hand, face) else "holding"
        yield Part(f"{word} {setup.cards[face].name}", prompt, face, state.to_move, zone)

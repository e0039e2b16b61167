"""Reading and writing the move text of Pairs."""

import re
from collections.abc import Sequence

from workbench.games.pairs.cards import Role
from workbench.games.pairs.enums import DiscardPick, Phase, Verb
from workbench.games.pairs.rules import checks
from workbench.games.pairs.state import State, is_ranked, mover, role_of, slot_of
from workbench.kit import (
    NONE,
    GameSetup,
    Move,
    MovePart,
    WorkbenchError,
    contains,
    face_at,
    new_move,
    top_face,
)
from workbench.kit.custom import in_use
from workbench.kit.text import fold, numbered

_VERBS = numbered("move", ("draw", "take", "match", "discard", "done", "play"))
_FAMILIES = {
    "joker": Role.JOKER,
    "hunter": Role.HUNTER,
    "traveller": Role.TRAVELLER,
    "traveler": Role.TRAVELLER,
}
# The words that introduce the cards that a special names, as `first` and `second`.
_CLAUSES: dict[int, tuple[str, ...]] = {
    Role.WHEEL: ("with",),
    Role.JOKER: ("with",),
    Role.HUNTER: ("taking", "with"),
    Role.TRAVELLER: ("giving", "taking"),
}


def _faces_with(setup: GameSetup, state: State, role: int) -> list[int]:
    return [face for face in range(len(setup.cards)) if role_of(state, face) == role]


def read_move(setup: GameSetup, state: State, text: str) -> Sequence[Move]:
    word, _, rest = text.partition(" ")
    verb = _VERBS[word]
    if verb in (Verb.DRAW, Verb.DONE):
        if rest:
            raise WorkbenchError(f'Nothing follows "{word}".')
        return [new_move(verb)]
    if not rest:
        raise WorkbenchError(f'A card must follow "{word}".')
    if verb == Verb.PLAY:
        return _read_custom(setup, state, rest) or _read_special(setup, state, rest)
    if verb == Verb.MATCH:
        return [_read_match(setup, state, rest)]
    if verb == Verb.TAKE and rest == "discard":
        return [new_move(verb, top_face(state, state.discard))]
    return [new_move(verb, setup.face_of[rest])]


def _read_match(setup: GameSetup, state: State, text: str) -> Move:
    names = re.split(" with | and ", text)
    if len(names) != 2:
        raise WorkbenchError('Write "match CARD with CARD".')
    faces = sorted(setup.face_of[name] for name in names)
    if state.phase == Phase.SEARCH:
        faces.sort(key=lambda face: contains(state, state.draw, face))
    return new_move(Verb.MATCH, NONE, *faces)


def _read_custom(setup: GameSetup, state: State, text: str) -> list[Move]:
    """A designer's special, `NAME` or `NAME on PLAYER`. Any other text gives nothing."""
    faces = _faces_with(setup, state, Role.CUSTOM)
    for face in sorted(faces, key=lambda face: -len(setup.cards[face].name)):
        name = setup.cards[face].name
        if found := re.fullmatch(f"{re.escape(fold(name))}(?: on (.+))?", text):
            has_target = in_use(state)[slot_of(state, face)].details.has_target
            if has_target != bool(found[1]):
                raise WorkbenchError(f'Write "play {name}{" on PLAYER" if has_target else ""}".')
            move = new_move(Verb.PLAY, face)
            move.seat = setup.seat_of[found[1]] if has_target else NONE
            return [move]
    return []


def _read_special(setup: GameSetup, state: State, text: str) -> list[Move]:
    name, *rest = re.split(" (with|taking|giving) ", text)
    family = _FAMILIES.get(name)
    specials = [setup.face_of[name]] if family is None else _faces_with(setup, state, family)
    if is_ranked(state, specials[0]):
        raise WorkbenchError("Only a special can be played; ranked cards are matched.")
    clauses = _CLAUSES.get(role_of(state, specials[0]), ())
    if sorted(rest[::2]) != sorted(clauses):
        form = " ".join(["play", name.title(), *(f"{word} CARD" for word in clauses)])
        raise WorkbenchError(f'Write "{form}".')
    named = dict(zip(rest[::2], rest[1::2], strict=True))
    faces = [setup.face_of[named[word]] for word in clauses]
    held = state.players[state.turn if state.to_move == NONE else state.to_move].specials
    likeliest = sorted(specials, key=lambda special: not contains(state, held, special))
    return [new_move(Verb.PLAY, special, *faces) for special in likeliest]


def spell_move(setup: GameSetup, state: State, move: Move) -> Sequence[MovePart]:
    def part(words: str, face: int, prompt: str = "") -> MovePart:
        return MovePart(f"{words} {setup.cards[face].name}", prompt, face)

    if move.verb == Verb.DRAW:
        return [MovePart("draw", zone="draw")]
    if move.verb == Verb.DONE:
        return [MovePart("done")]
    if move.verb == Verb.TAKE and state.rules.discard_pick == DiscardPick.TOP:
        return [MovePart("take discard", face=move.card, zone="discard")]
    if move.verb == Verb.MATCH:
        return [part("match", move.first), part("with", move.second, "With which card?")]
    if move.verb != Verb.PLAY:
        return [part("take" if move.verb == Verb.TAKE else "discard", move.card)]
    role = role_of(state, move.card)
    if role == Role.CUSTOM and move.seat != NONE:
        target = MovePart(f"on {setup.names[move.seat]}", "On which player?", seat=move.seat)
        return [part("play", move.card), target]
    prompts = {
        "with": "Pair it with which card?",
        "taking": "Take which card?",
        "giving": "Give which card?",
    }
    targets = zip(_CLAUSES.get(role, ()), (move.first, move.second), strict=False)
    opening = MovePart(f"play {_special_name(setup, state, move)}", face=move.card)
    return [opening, *(part(word, face, prompts[word]) for word, face in targets)]


def _special_name(setup: GameSetup, state: State, move: Move) -> str:
    """A Hunter or Traveller goes without its suits, unless another could make the move too."""
    name = setup.cards[move.card].name
    if role_of(state, move.card) == Role.TRAVELLER:
        held = mover(state).specials
        for other in {face_at(state, held, index) for index in range(held.size)} - {move.card}:
            is_traveller = role_of(state, other) == Role.TRAVELLER
            if is_traveller and not checks.swap_refusals(state, other, move.second):
                return name
    return name.partition(" (")[0]

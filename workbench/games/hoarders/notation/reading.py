"""Reading the move text of Hoarders.

A name may hold spaces, digits and words such as "on", so every way to split the text is tried.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from workbench.games.hoarders.model.enums import COLOUR_NAMES, COLOURS, Verb
from workbench.games.hoarders.model.moves import MAX_DISCARDS, set_given, set_taken
from workbench.games.hoarders.model.queries import ability_of, printed
from workbench.games.hoarders.model.state import State
from workbench.games.hoarders.notation.answers import PILE, read_answer
from workbench.games.hoarders.notation.writing import spell_move
from workbench.games.hoarders.rules import checks
from workbench.kit import NONE, GameSetup, Move, WorkbenchError, new_move, to_bytes
from workbench.kit.text import Names, fold, numbered, plural, quote, unknown

_VERBS = numbered("move", (verb.name.lower() for verb in Verb))
_CLAUSES = ("on", "giving", "taking", "discarding")
_NAME_ENDS = re.compile(r"(?: \d+)?(?: (?:on|giving|taking|discarding|and) .*)?$|'s .*")

Choices = dict[str, Any]  # the fields of a move that its clauses fill in


def read_move(setup: GameSetup, state: State, text: str) -> Sequence[Move]:
    word, _, rest = text.partition(" ")
    verb = _VERBS[word]
    if verb in (Verb.DRAW, Verb.DONE, Verb.PASS):
        if rest:
            raise WorkbenchError(f'Nothing follows "{word}".')
        return [new_move(verb)]
    if verb == Verb.CHOOSE:
        return read_answer(setup, state, rest)
    if not rest:
        raise WorkbenchError(f'A card must follow "{word}".')
    if verb in (Verb.DISCARD, Verb.PICK):
        return [new_move(verb, setup.face_of[rest])]
    reader = _MoveReader(setup, state)
    moves = list({to_bytes(move): move for move in reader.moves(verb, rest)}.values())
    if not moves:
        raise WorkbenchError(reader.error_text)
    if len(moves) == 1 or state.to_move == NONE:
        return moves
    moves.sort(key=lambda move: checks.refusals(state, move).bit_count())
    for move in moves:
        if not checks.refusals(state, move) and _written(setup, state, move) == text:
            return [move]
    return moves


def _written(setup: GameSetup, state: State, move: Move) -> str:
    return fold(" ".join(part.text for part in spell_move(setup, state, move)))


class _MoveReader:
    """Each method yields every reading of the start of a text, with the text that is left."""

    def __init__(self, setup: GameSetup, state: State) -> None:
        self._setup, self._state = setup, state
        self._cards, self._players = setup.face_of.spellings(), setup.seat_of.spellings()
        self._failures: list[tuple[int, str | tuple[Names[int], str]]] = []

    @property
    def error_text(self) -> str:
        """Why the reading that got furthest failed."""
        failure = min(self._failures, key=lambda failure: failure[0])[1]
        if isinstance(failure, str):
            return failure
        names, text = failure
        return unknown(names.what, _NAME_ENDS.sub("", text), names.names)

    def _fail(self, rest: str, message: str) -> None:
        self._failures.append((len(rest), message))

    def moves(self, verb: int, text: str) -> Iterator[Move]:
        for face, rest in self._card(text):
            number, _, after = rest.partition(" ")
            numbered = re.fullmatch(r"[0-9]{1,4}", number)
            for choices in self._clauses(after if numbered else rest, {}):
                chosen = int(number) - 1 if numbered else None
                for option in self._options(verb, face, chosen, bool(choices)):
                    yield _build(verb, face, option, choices)

    def _options(self, verb: int, face: int, chosen: int | None, has_clauses: bool) -> range:
        """The abilities that may be meant."""
        card = self._setup.cards[face]
        abilities = [
            ability_of(self._state, face, n) for n in range(printed(self._state, face).count)
        ]
        count = max(1, len(abilities)) if verb == Verb.USE else 1
        if chosen is not None and not 0 <= chosen < count:
            wanted = "is played without one" if verb == Verb.PLAY else f"has {count}"
            self._fail("", f"There is no ability {chosen + 1} here: {card.name} {wanted}.")
            return range(0)
        if chosen is not None:
            return range(chosen, chosen + 1)
        asks = any(a.targets or a.discards or a.trade != NONE for a in abilities)
        if count > 1 and asks and not has_clauses:
            # It may be the start of a longer move, so it must not be taken for a short one.
            self._fail("", f"{card.name} has {count} abilities, so a number must follow it.")
            return range(0)
        return range(count)

    def _card(self, text: str) -> Iterator[tuple[int, str]]:
        self._failures.append((len(text), (self._setup.face_of, text)))
        for name in self._cards:
            if text.startswith(name) and text[len(name) : len(name) + 1] in ("", " ", ","):
                yield self._setup.face_of[name], text[len(name) :].lstrip()

    def _clauses(self, text: str, chosen: Choices) -> Iterator[Choices]:
        if not text:
            yield chosen
            return
        word, _, rest = text.partition(" ")
        if word not in _CLAUSES or not rest:
            expected = '"on", "giving", "taking" or "discarding", and what it names'
            self._fail(text, f"In place of {quote(text)} there should be {expected}.")
            return
        for choices, left in self._clause(word, rest):
            if choices.keys() & chosen.keys():
                self._fail(left, f'"{word}" is there twice.')
            else:
                yield from self._clauses(left, chosen | choices)

    def _clause(self, word: str, text: str) -> Iterator[tuple[Choices, str]]:
        if word == "on":
            yield from self._target(text)
        elif word == "discarding":
            for faces, rest in self._discards(text, MAX_DISCARDS):
                yield {"cards": sorted(face + 1 for face in faces)}, rest
        else:
            yield from self._tokens(word, text)
            if word == "taking":
                yield from (({"second": face}, rest) for face, rest in self._card(text))

    def _target(self, text: str) -> Iterator[tuple[Choices, str]]:
        self._failures.append((len(text), (self._setup.seat_of, text)))
        for name in filter(text.startswith, self._players):
            seat, rest = self._setup.seat_of[name], text[len(name) :]
            if rest[:1] in ("", " "):
                yield {"seat": seat}, rest.lstrip()
            elif owned := re.match(r"'s? (.+)", rest):
                for face, left in self._card(owned[1]):
                    yield {"seat": seat, "first": face}, left

    def _tokens(self, word: str, text: str) -> Iterator[tuple[Choices, str]]:
        amounts, rest = [0] * COLOURS, text
        while (match := PILE.match(rest)) and not amounts[COLOUR_NAMES.index(match[2])]:
            amounts[COLOUR_NAMES.index(match[2])], rest = int(match[1]), rest[match.end() :]
        if rest != text:
            yield {word: amounts}, rest
        elif word == "giving" or text[0].isdigit() or text.split()[0] in COLOUR_NAMES:
            self._fail(text, f'Write the tokens as in "{word} 1 red 2 yellow".')

    def _discards(self, text: str, room: int) -> Iterator[tuple[list[int], str]]:
        for face, rest in self._card(text):
            more = re.match(r"(?:, and|and|,) (.+)", rest)
            if more is None:
                yield [face], rest
            elif room == 1:
                self._fail("", f"No cost asks for more than {plural(MAX_DISCARDS, 'card')}.")
            else:
                yield from (([face, *on], left) for on, left in self._discards(more[1], room - 1))


def _build(verb: int, face: int, option: int, choices: Choices) -> Move:
    move = new_move(verb, face)
    move.option, move.seat = option, NONE
    for field, value in choices.items():
        if field in ("giving", "taking"):
            for colour, amount in enumerate(value):
                (set_given if field == "giving" else set_taken)(move, colour, amount)
        elif isinstance(value, list):
            getattr(move, field)[: len(value)] = value
        else:
            setattr(move, field, value)
    return move

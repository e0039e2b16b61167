"""Move text from forms such as `play {card} naming {option}`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from workbench.engine.moves import Move, Part, new_move
from workbench.engine.setup import Setup
from workbench.errors import WorkbenchError
from workbench.spelling import fold, listing, numbered, quote

# Each blank: the field of a move that fills it, and how a player is asked for it.
_BLANKS = {
    "card": ("card", "Which card?"),
    "first": ("first", "Which card?"),
    "second": ("second", "Which card?"),
    "player": ("seat", "Which player?"),
    "option": ("option", "Which one?"),
}
_BLANK = re.compile(r"\{(\w*)\}")


@dataclass(frozen=True)
class Verb:
    number: int
    form: str
    options: tuple[str, ...]
    zone: str | None

    @property
    def shown(self) -> str:
        return _BLANK.sub(lambda blank: blank[1].upper(), self.form)

    def _pieces(self) -> tuple[list[str], list[str]]:
        """The words around the blanks, and the blanks."""
        pieces = _BLANK.split(self.form)
        return pieces[::2], pieces[1::2]

    def fitted(self, text: str) -> dict[str, str] | None:
        """What folded `text` has in each blank, if it has this form."""
        words, blanks = self._pieces()
        pattern = "(.+?)".join(re.escape(word.casefold()) for word in words)
        found = re.fullmatch(pattern, text)
        return dict(zip(blanks, found.groups(), strict=True)) if found else None

    def read(self, setup: Setup, filled: dict[str, str]) -> Move:
        names = {"player": setup.seat_of, "option": numbered("choice", self.options)}
        move = new_move(self.number)
        for blank, text in filled.items():
            setattr(move, _BLANKS[blank][0], names.get(blank, setup.face_of)[text])
        return move

    def spell(self, setup: Setup, move: Move) -> Iterator[Part]:
        words, blanks = self._pieces()
        if not blanks:
            yield Part(self.form, zone=self.zone)
        for index, blank in enumerate(blanks):
            field, prompt = _BLANKS[blank]
            value = getattr(move, field)
            seat = value if blank == "player" else None
            face = None if blank in ("player", "option") else value
            if face is None:
                name = (self.options if seat is None else setup.names)[value]
            else:
                name = setup.cards[face].name
            closing = words[-1] if index == len(blanks) - 1 else ""
            yield Part(f"{words[index]}{name}{closing}".strip(), prompt, face, seat)


class Verbs(list[Verb]):
    """A game's kinds of move."""

    def add(self, form: str, *, options: Sequence[str] = (), zone: str | None = None) -> int:
        """Declare a kind of move, and return the number that `offer` takes.

        `{card}`, `{first}` and `{second}` in `form` stand for the faces in those fields of a move,
        `{player}` for its `seat`, and `{option}` for an entry of `options`. A move with no blank
        can be made by clicking `zone`.
        """
        blanks = _BLANK.findall(form)
        if not set(blanks) <= set(_BLANKS) or len(set(blanks)) < len(blanks):
            known = listing(f"{{{blank}}}" for blank in _BLANKS)
            raise WorkbenchError(f"{quote(form)} may have each of {known} once, and no other.")
        if ("option" in blanks) != bool(options):
            raise WorkbenchError(f"{quote(form)} needs both {{option}} and options, or neither.")
        self.append(Verb(len(self), " ".join(form.split()), tuple(options), zone))
        return len(self) - 1

    def read(self, setup: Setup, text: str) -> list[Move]:
        moves, errors = [], []
        # The form with the most blanks comes first: its error names the very word that is wrong.
        for verb in sorted(self, key=lambda verb: -verb.form.count("{")):
            if (filled := verb.fitted(fold(text))) is not None:
                try:
                    moves.append(verb.read(setup, filled))
                except WorkbenchError as error:
                    errors.append(error)
        if moves:
            return moves
        forms = listing((quote(verb.shown) for verb in self), "or")
        raise errors[0] if errors else WorkbenchError(f"Write {forms}.")

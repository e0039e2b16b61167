"""A game's kinds of move, with their text from forms such as `play {card} naming {option}`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from workbench.engine.model.game import GameSetup
from workbench.engine.model.move_text import MovePart
from workbench.engine.model.moves import Move
from workbench.engine.ops.offers import new_move
from workbench.errors import WorkbenchError
from workbench.names import Names, number_between, numbered, whole_number
from workbench.text import fold, listing, quote

Targets = Literal["opponents", "others", "anyone"]

CARD_BLANKS = ("card", "first", "second")
THEIR = "their "  # before a zone of the player whom the move names

# Each blank: the field of a move that fills it, and how a player is asked for it.
_BLANKS = {
    **{blank: (blank, "Which card?") for blank in CARD_BLANKS},
    "player": ("seat", "Which player?"),
    "option": ("option", "Which one?"),
    "amount": ("amount", "How many?"),
}
_BLANK = re.compile(r"\{(\w*)\}")
_MOST_AMOUNTS = 1000
_SMALL = range(-(2**15), 2**15)


@dataclass(frozen=True, eq=False)
class Verb:
    """One kind of move. See `Verbs.add`."""

    number: int
    form: str
    options: tuple[str, ...]
    zone: str | None
    phase: int | None
    sources: Mapping[str, str]
    targets: Targets
    amounts: range
    secret: bool
    trigger: bool

    @property
    def blanks(self) -> list[str]:
        return _BLANK.findall(self.form)

    @property
    def shown(self) -> str:
        return _BLANK.sub(lambda blank: blank[1].upper(), self.form)

    def fitted(self, text: str) -> dict[str, str] | None:
        """What folded `text` has in each blank, if it has this form."""
        pattern = "(.+?)".join(re.escape(word.casefold()) for word in self._words)
        found = re.fullmatch(pattern, text)
        return dict(zip(self.blanks, found.groups(), strict=True)) if found else None

    def read(self, setup: GameSetup, filled: dict[str, str]) -> Move:
        move = new_move(self.number)
        for blank, text in filled.items():
            setattr(move, _BLANKS[blank][0], self._value(setup, blank, text))
        return move

    def fitted_by_names(self, setup: GameSetup, text: str) -> Iterator[dict[str, str]]:
        """Like `fitted`, for names that hold words of the form: `play Hold on Tight on Bo`."""
        opening, *closings = (word.casefold() for word in self._words)
        blanks = self.blanks

        def fill(index: int, rest: str) -> Iterator[dict[str, str]]:
            if index == len(blanks):
                yield from [] if rest else [{}]
                return
            blank, closing = blanks[index], closings[index]
            for end in range(1, len(rest) + 1):
                if rest.startswith(closing, end) and self._takes(setup, blank, rest[:end]):
                    for later in fill(index + 1, rest[end + len(closing) :]):
                        yield {blank: rest[:end], **later}

        return fill(0, text.removeprefix(opening))

    def spell(self, setup: GameSetup, move: Move) -> Iterator[MovePart]:
        words, blanks = self._words, self.blanks
        if not blanks:
            yield MovePart(self.form, zone=self.zone)
        for index, blank in enumerate(blanks):
            field, prompt = _BLANKS[blank]
            value = getattr(move, field)
            closing = words[-1] if index == len(blanks) - 1 else ""
            text = f"{words[index]}{self._name(setup, blank, value)}{closing}".strip()
            redacted = f"{words[index]}?{closing}".strip() if self.secret else None
            face, seat = value if blank in CARD_BLANKS else None, value if field == "seat" else None
            yield MovePart(text, prompt, face, seat, redacted=redacted)

    @property
    def _words(self) -> list[str]:
        """The text around the blanks."""
        return _BLANK.split(self.form)[::2]

    def _value(self, setup: GameSetup, blank: str, text: str) -> int:
        if blank == "amount":
            return number_between("The amount", text, self.amounts[0], self.amounts[-1])
        return self._names(setup, blank)[text]

    def _takes(self, setup: GameSetup, blank: str, text: str) -> bool:
        if blank == "amount":
            return whole_number(text) in self.amounts
        return text in self._names(setup, blank)

    def _names(self, setup: GameSetup, blank: str) -> Names[int]:
        if blank == "option":
            return numbered("choice", self.options)
        return setup.seat_of if blank == "player" else setup.face_of

    def _name(self, setup: GameSetup, blank: str, value: int) -> str:
        if blank in CARD_BLANKS:
            return setup.cards[value].name
        if blank == "amount":
            return str(value)
        return (setup.names if blank == "player" else self.options)[value]


class Verbs(list[Verb]):
    """A game's kinds of move."""

    def add(
        self,
        form: str,
        *,
        options: Sequence[str] = (),
        zone: str | None = None,
        phase: int | None = None,
        source: str | Mapping[str, str] | None = None,
        targets: Targets = "opponents",
        amounts: range | None = None,
        secret: bool = False,
        trigger: bool = False,
    ) -> int:
        """Declare a kind of move, and return its number, which a move holds as `verb`.

        In `form`, `{card}`, `{first}` and `{second}` stand for cards from the zone `source`, which
        may be given for each blank apart. `{player}` stands for one of the `targets`, `{option}`
        for one of `options`, and `{amount}` for one of `amounts`. The move is made in `phase`, or
        in any. A move with no blank can be made by clicking `zone`.

        Other players do not read what fills the blanks of a `secret` move. With `trigger`, the
        bench can fire the move for any card at any time.
        """
        blanks = _BLANK.findall(form)
        cards = [blank for blank in blanks if blank in CARD_BLANKS]
        sources = dict.fromkeys(cards, source) if isinstance(source, str) else dict(source or {})
        verb = Verb(
            len(self),
            " ".join(form.split()),
            tuple(options),
            zone,
            phase,
            sources,
            targets,
            range(1) if amounts is None else amounts,
            secret,
            trigger,
        )
        if fault := _fault(verb, has_source=bool(source), has_amounts=amounts is not None):
            raise WorkbenchError(f"{quote(form)} {fault}.")
        self.append(verb)
        return verb.number

    def read(self, setup: GameSetup, text: str) -> list[Move]:
        moves, errors = [], []
        # The form with the most blanks comes first: its error names the very word that is wrong.
        for verb in sorted(self, key=lambda verb: -len(verb.blanks)):
            if (filled := verb.fitted(fold(text))) is not None:
                try:
                    moves.append(verb.read(setup, filled))
                except WorkbenchError as error:
                    errors.append(error)
                    moves += (verb.read(setup, f) for f in verb.fitted_by_names(setup, fold(text)))
        if moves:
            return moves
        forms = listing((quote(verb.shown) for verb in self), "or")
        raise errors[0] if errors else WorkbenchError(f"Write {forms}.")


def _fault(verb: Verb, has_source: bool, has_amounts: bool) -> str:
    """What is wrong with a verb, whichever game it is for."""
    blanks, amounts = verb.blanks, verb.amounts
    if not set(blanks) <= set(_BLANKS) or len(set(blanks)) < len(blanks):
        return f"may have each of {listing(f'{{{blank}}}' for blank in _BLANKS)} once, and no other"
    if ("option" in blanks) != bool(verb.options):
        return "needs both {option} and options, or neither"
    if ("amount" in blanks) != has_amounts:
        return "needs both {amount} and amounts, or neither"
    if not isinstance(amounts, range) or amounts.step != 1 or not amounts:
        return "needs amounts such as range(1, 11)"
    if len(amounts) > _MOST_AMOUNTS or amounts[0] not in _SMALL or amounts[-1] not in _SMALL:
        return f"may have at most {_MOST_AMOUNTS:,} amounts, none beyond ±{_SMALL[-1]:,}"
    if has_source and not (verb.sources and set(verb.sources) <= set(blanks) & set(CARD_BLANKS)):
        return "has a source for a card that it does not name"
    if "player" not in blanks and any(zone.startswith(THEIR) for zone in verb.sources.values()):
        return 'takes a card from "their" zone, but names no {player}'
    if verb.targets not in ("opponents", "others", "anyone"):
        return 'needs "opponents", "others" or "anyone" as its targets'
    if verb.trigger and "card" not in verb.sources:
        return "can be a trigger only if it has a {card} with a source"
    return ""

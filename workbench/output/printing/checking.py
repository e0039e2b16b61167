"""Whether cards can be printed, and what the designer must be told of how they are."""

import dataclasses
import unicodedata
import warnings
from collections.abc import Iterator, Sequence

from workbench.engine.model.cards import Paragraph
from workbench.errors import InvalidInput, Problem, WorkbenchError
from workbench.output.printing.canvas import Canvas
from workbench.output.printing.faces import FaceLayout, lay_out
from workbench.render.cards import CardFace
from workbench.render.cards.art import warn_of_art
from workbench.text import listing, quote

_MOST_LISTED = 5


def checked_layouts(
    canvas: Canvas, faces: Sequence[CardFace], other_problems: Sequence[Problem]
) -> dict[CardFace, FaceLayout]:
    """The layout of each face. Raises `InvalidInput` with all that cannot be printed."""
    layouts, problems, spelt = {}, list[Problem](), list[str]()
    for face in faces:
        name, printed = face.card.name, _with_emoji_spelt(canvas, face)
        spelt += [name] if printed is not face else []
        problems += missing_characters(canvas, name, _words(printed))
        try:
            layouts[face] = lay_out(canvas, printed)
        except WorkbenchError as error:
            problems.append(Problem(f"{name}: {error}"))
    if problems or other_problems:
        raise InvalidInput([*problems, *other_problems])
    warn_of_art({face.card.name: face.art_fault for face in faces if face.art_fault})
    if spelt:
        _warn(f"The font has no emoji, so their names are printed on {_some(spelt)}.")
    for part in ("flavour", "art"):
        if names := [face.card.name for face in faces if part in layouts[face].left_out]:
            _warn(f"The {part} does not fit, and is left out, on {_some(names)}.")
    return layouts


def missing_characters(canvas: Canvas, place: str, text: str) -> Iterator[Problem]:
    if letters := canvas.lacks(text):
        named = [
            f"{quote(letter)} (U+{ord(letter):04X} {unicodedata.name(letter, 'unnamed')})"
            for letter in letters
        ]
        yield Problem(f"{place}: The font lacks {_some(named)}.")


def _words(face: CardFace) -> str:
    card = face.card
    plain = card.name, card.kind, card.rank, card.source
    body = (paragraph.text for paragraph in face.paragraphs)
    return " ".join((*plain, face.cost, *face.value_labels, *body, face.flavour))


def _with_emoji_spelt(canvas: Canvas, face: CardFace) -> CardFace:
    """`face` itself, or one that says `[game die]` and the like for each emoji that is no token."""
    names = canvas.emoji_names(_words(face))
    if not names:
        return face

    def spelt(text: str) -> str:
        return text.translate(names)

    card = dataclasses.replace(
        face.card,
        name=spelt(face.card.name),
        cost=spelt(face.card.cost),
        flavour=spelt(face.card.flavour),
        lines=tuple(Paragraph(spelt(p.text), p.italic) for p in face.paragraphs_as_typed),
    )
    return dataclasses.replace(face, card=card)


def _some(names: Sequence[str]) -> str:
    more = [f"{len(names) - _MOST_LISTED} more"] if len(names) > _MOST_LISTED else []
    return listing([*names[:_MOST_LISTED], *more])


def _warn(message: str) -> None:
    warnings.warn(message, stacklevel=4)

"""A game's rules in a player's words, as they stand for one set-up."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias

MARK = "†"  # ends a sentence that is not the author's rule

Omitted: TypeAlias = int | None  # what `condition and "..."` gives where the condition fails


@dataclass(frozen=True, init=False)
class Passage:
    """A paragraph of those `sentences` that are not False, None or empty. They are plain text.

    Its `title` is set in bold before it. `rules` holds the ids of the rules that it states, with
    spaces between them, for the one-page summary.
    """

    text: str
    title: str
    rules: tuple[str, ...]

    def __init__(self, *sentences: str | Omitted, title: str = "", rules: str = "") -> None:
        text = " ".join(str(sentence) for sentence in sentences if sentence)
        object.__setattr__(self, "text", " ".join(text.split()))
        object.__setattr__(self, "title", " ".join(title.split()))
        object.__setattr__(self, "rules", tuple(rules.split()))

    @property
    def lead(self) -> str:
        """The title as it stands before the text."""
        return self.title + "." * bool(self.title and self.title[-1] not in ".:!?")


Part: TypeAlias = Passage | str | Iterable[Passage | str | Omitted]


def passages_in(part: Part) -> tuple[Passage, ...]:
    """Each passage of `part` that says something. A string is a passage without a title."""
    items = [part] if isinstance(part, Passage | str) else part or ()
    passages = (item if isinstance(item, Passage) else Passage(item) for item in items)
    return tuple(passage for passage in passages if passage.text)


@dataclass(frozen=True, kw_only=True)
class Book:
    """What `Game.write_book` returns. Each part is a passage, a string, or a list of them.

    The passages of `setup` are numbered steps, and so are those of `turn` if all have titles.
    `topics` are further sections, by their headings. `components` replaces the count of cards and
    tokens, and `reference` the turn and the ending on the reference card. `credits` follows the
    game's own credit. Unless `lists_cards` is False, the book gives the text of every card.
    """

    aim: Part = ()
    components: Part = ()
    setup: Part = ()
    turn: Part = ()
    ending: Part = ()
    topics: Mapping[str, Part] = field(default_factory=dict, hash=False)
    reference: Part = ()
    credits: Part = ()
    lists_cards: bool = True

    def __post_init__(self) -> None:
        """Read generators now, so that a part can be read again and books can be compared."""
        parts: dict[str, Any] = {
            name: passages_in(getattr(self, name))
            for name in ("aim", "components", "setup", "turn", "ending", "reference", "credits")
        }
        parts["topics"] = {heading: passages_in(part) for heading, part in self.topics.items()}
        for name, part in parts.items():
            object.__setattr__(self, name, part)

    def passages(self) -> Iterator[Passage]:
        """All but the reference card and the credits, in teaching order."""
        parts = self.aim, self.components, self.setup, self.turn, self.ending
        for part in (*parts, *self.topics.values()):
            yield from passages_in(part)

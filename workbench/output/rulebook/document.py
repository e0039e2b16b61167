"""A rule book before it has a format. All its text is plain, with tokens as they were typed."""

from dataclasses import dataclass
from typing import Literal

from workbench.engine.model.book import Passage
from workbench.output.rulebook.picture import Picture

ProseStyle = Literal["paragraphs", "steps", "list"]


@dataclass(frozen=True)
class Prose:
    """Passages as paragraphs, as numbered steps or as a list, under a small `heading` if any."""

    passages: tuple[Passage, ...]
    style: ProseStyle = "paragraphs"
    heading: str = ""


@dataclass(frozen=True)
class Figure:
    """`name` tells its file from the book's other pictures."""

    name: str
    picture: Picture
    caption: str


@dataclass(frozen=True)
class Chapter:
    heading: str
    blocks: tuple[Prose | Figure, ...]


@dataclass(frozen=True)
class BookDocument:
    """`seats` is the most players that it is for, and `colours` are those of the game's tokens."""

    title: str
    subtitle: str
    version: str
    chapters: tuple[Chapter, ...]
    reference: tuple[Passage, ...]
    seats: int
    colours: tuple[str, ...]

    @property
    def figures(self) -> list[Figure]:
        return [b for chapter in self.chapters for b in chapter.blocks if isinstance(b, Figure)]

"""A rule book as Markdown that a designer can edit. Its pictures are files beside it."""

import re
from collections.abc import Iterator, Mapping
from urllib.parse import quote

from workbench.engine.model.book import Passage
from workbench.output.rulebook.document import BookDocument, Figure, Prose

_MARKUP = re.compile(r"[\\`*_\[\]<>&|~$#]|^[-+=]")
_NUMBERED = re.compile(r"^(\d+)([.)])(?= |$)")


def markdown_text(document: BookDocument, pictures: Mapping[str, str]) -> str:
    """`pictures` holds the file of each figure, by the figure's name."""
    parts = [f"# {_escaped(document.title)}", _escaped(document.subtitle)]
    for chapter in document.chapters:
        parts.append(f"## {_escaped(chapter.heading)}")
        parts += (part for block in chapter.blocks for part in _block(block, pictures))
    parts += ("## Reference card", *_block(Prose(document.reference, "list"), pictures))
    return "\n\n".join(parts) + "\n"


def _block(block: Prose | Figure, pictures: Mapping[str, str]) -> Iterator[str]:
    if isinstance(block, Figure):
        yield f"![{_escaped(block.picture.description)}]({quote(pictures[block.name])})"
        yield f"*{_escaped(block.caption)}*"
        return
    if block.heading:
        yield f"### {_escaped(block.heading)}"
    lines = map(_passage, block.passages)
    if block.style == "paragraphs":
        yield from lines
    elif block.style == "steps":
        yield "\n".join(f"{number}. {line}" for number, line in enumerate(lines, start=1))
    else:
        yield "\n".join(f"- {line}" for line in lines)


def _passage(passage: Passage) -> str:
    return (f"**{_escaped(passage.lead)}** " if passage.title else "") + _escaped(passage.text)


def _escaped(text: str) -> str:
    """`text` on one line, with nothing in it that Markdown would take for markup."""
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", " ".join(text.split())))

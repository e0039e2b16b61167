"""`rulebook`, which chooses the players and writes the files."""

import re
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from workbench.engine.model.setup import Setup
from workbench.errors import InvalidInput, WorkbenchError
from workbench.formats.decks import DeckSource
from workbench.formats.files.atomic import FileExists, check_target, write_atomically
from workbench.formats.files.paths import PathLike, user_path
from workbench.formats.scenario.setups import USUAL_PLAYERS, given_rules
from workbench.names import whole_number
from workbench.output.printing.canvas import PAPERS
from workbench.output.printing.contents import Printable, is_table, setup_for
from workbench.output.rulebook.composing import EXAMPLE_NAMES, compose
from workbench.output.rulebook.document import BookDocument
from workbench.output.rulebook.html import article, html_page, picture_svg
from workbench.output.rulebook.markdown import markdown_text
from workbench.output.rulebook.pdf import pdf_pages

_PDF, _HTML, _MARKDOWN = (".pdf",), (".html", ".htm"), (".md", ".markdown")
_SEALED = re.compile(rb"(.*)\n<!-- workbench rulebook ([0-9a-f]{8}) -->\s*", re.DOTALL)


@dataclass(frozen=True)
class Rulebook:
    """A rule book. Unless it was written to `path`, a notebook shows all of it."""

    _document: BookDocument
    path: Path | None = None

    @property
    def version(self) -> str:
        """The stamp of its rules and deck, by which `playtests` groups games."""
        return self._document.version

    def __repr__(self) -> str:
        about = f"rules of {self._document.title}, version {self.version}."
        return f"{self.path.name}: the {about}" if self.path else f"The {about}"

    def _repr_html_(self) -> str | None:
        return None if self.path else str(article(self._document))


def rulebook(
    source: Printable,
    path: PathLike | None = None,
    *,
    players: int | Sequence[str] | None = None,
    rules: Mapping[str, Any] | None = None,
    deck: DeckSource | None = None,
    paper: str = "A4",
    overwrite: bool = False,
) -> Rulebook:
    """The rule book of a game, a deck or a table, under the switches in `rules`.

    It is written to `path` as PDF, HTML or Markdown, by the ending .pdf, .html or .md. Without a
    path, a notebook shows it. It is for any number of players, unless `players` or a table gives
    one. `paper` is "A4" or "Letter". An earlier book is replaced, but HTML or Markdown that was
    edited since, or that is something else, only with `overwrite`.
    """
    target, size = None if path is None else user_path(path), PAPERS[paper]
    if target:
        if target.suffix.lower() not in (*_PDF, *_HTML, *_MARKDOWN):
            raise WorkbenchError(f"{target}: The file's name must end in .pdf, .html or .md.")
        check_target(target)
    setup = setup_for(source, deck, given_rules(rules))
    if players is None and not is_table(source):
        document = _for_any_number(setup)
    else:
        setup = _seated(setup, len(setup.names) if players is None else players)
        document = compose(setup, [len(setup.names)])
    if target and target.suffix.lower() in _PDF:
        write_atomically(target, pdf_pages(document, size))
    elif target:
        _write_unless_edited(_text_files(document, target), overwrite)
    return Rulebook(document, target)


def _seated(setup: Setup, players: Any) -> Setup:
    count = whole_number(players)
    return setup.replace(names=EXAMPLE_NAMES[:count] if count in setup.game.seats else players)


def _for_any_number(setup: Setup) -> BookDocument:
    """The book for about four, and for each other number that can be dealt and reads the same."""
    dealable, errors = {}, []
    for count in setup.game.seats:
        try:
            dealable[count] = _seated(setup, count)
        except InvalidInput as error:
            errors.append(error)
    if not dealable:
        raise errors[0]
    books = {count: setup.game.write_book(each) for count, each in dealable.items()}
    usual = min(dealable, key=lambda count: abs(count - USUAL_PLAYERS))
    return compose(dealable[usual], [count for count in books if books[count] == books[usual]])


def _text_files(document: BookDocument, path: Path) -> dict[Path, str]:
    if path.suffix.lower() in _HTML:
        return {path: html_page(document)}
    names = {figure.name: f"{path.stem}-{figure.name}.svg" for figure in document.figures}
    pictures = {path.with_name(names[f.name]): picture_svg(f.picture) for f in document.figures}
    return {path: markdown_text(document, names), **pictures}


def _write_unless_edited(files: Mapping[Path, str], overwrite: bool) -> None:
    """Each file ends with its own checksum, which tells the next time whether it was edited."""
    for path in files:
        check_target(path)
        if path.exists() and not overwrite and not _is_as_written(path.read_bytes()):
            raise FileExists(
                f"{path} already exists, and was edited or is no part of a rule book."
                " Choose another name, or replace it with overwrite=True or --overwrite."
            )
    for path, text in files.items():
        data = text.encode(errors="replace")
        write_atomically(path, b"%s\n<!-- workbench rulebook %08x -->\n" % (data, zlib.crc32(data)))


def _is_as_written(data: bytes) -> bool:
    sealed = _SEALED.fullmatch(data.replace(b"\r\n", b"\n"))
    return zlib.crc32(sealed[1]) == int(sealed[2], 16) if sealed else not data

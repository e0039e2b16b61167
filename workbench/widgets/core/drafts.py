"""Unsaved work, kept in the user's data folder so that it survives a kernel restart.

A draft is written once, under a random name, and never changes. A widget keeps later work by
writing a new draft and then removing its own last one. So kernels need no lock, no draft replaces
another widget's, and a kill or a full disk leaves the last one whole.

Beside `NAME.json` lie its picture, `NAME.svg`, and an empty `NAME.answered` once the user has
restored or discarded it.
"""

import contextlib
import hashlib
import json
import os
import re
import time
import uuid
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import platformdirs

from workbench.errors import WorkbenchError
from workbench.formats.files.atomic import write_atomically
from workbench.widgets.core.session import notebook_path

FORMAT = 2
KEPT_DAYS = 30  # after it is answered, or repeated by a later draft

_FILE = re.compile(r"draft-[0-9a-f]{32}\.json")
_FORMAT_1_FILE = re.compile(r"[0-9a-f]{20}\.json")
_LEFTOVER = re.compile(r"draft-[0-9a-f]{32}\.(svg|answered)|\.[0-9a-f]{32}\.tmp")
_LATEST_TIME = 2**33  # seconds; some systems cannot show a date far beyond this


@dataclass(frozen=True)
class Work:
    """What a widget holds. `kind` is "table" or "deck", and `text` its content as JSON.

    `size` counts the steps or the changed cards, and `path` is the file that it belongs to, if any.
    """

    kind: str
    text: str
    size: int
    path: str = ""
    game: str = ""
    title: str = ""

    @property
    def content(self) -> Any:
        return json.loads(self.text)


@dataclass(frozen=True)
class Draft:
    """Work on disk. It is offered to a widget that shares one of its `origins`."""

    name: str
    work: Work
    time: float
    notebook: str
    origins: frozenset[str]


class DraftListing(NamedTuple):
    """The drafts, latest first, and the files that could not be read as drafts."""

    drafts: list[Draft]
    damaged: list[Path]


def start_origin(start: object) -> str:
    """A key for beginning with this content in the working folder.

    It is also the name that format 1 gave to the file of such a widget, so it must not change.
    """
    key = f"{str(Path.cwd())!r},{json.dumps(start)!r},"
    return hashlib.sha256(key.encode()).hexdigest()[:20]


def file_origin(path: Path) -> str:
    """A key for working on this file, whatever it holds."""
    return str(path.resolve())


class DraftFolder:
    """The folder that `WORKBENCH_DRAFTS` names, or else the user's own."""

    def __init__(self) -> None:
        chosen = os.environ.get("WORKBENCH_DRAFTS")
        self.path = Path(chosen or platformdirs.user_data_path("card-workbench") / "drafts")
        self.path = self.path.absolute()

    def read(self) -> DraftListing:
        drafts: list[Draft] = []
        damaged = []
        for file in self._files(_FILE, _FORMAT_1_FILE):
            try:
                drafts += _read(file, file.stat().st_mtime)
            except FileNotFoundError:  # its widget has just written a later one
                continue
            except (OSError, ValueError, TypeError, KeyError, RecursionError):
                damaged.append(file)
        return DraftListing(sorted(drafts, key=lambda draft: -draft.time), damaged)

    def add(self, work: Work, origins: frozenset[str]) -> Draft:
        draft = Draft(f"draft-{uuid.uuid4().hex}", work, time.time(), notebook_path(), origins)
        record = {
            "format": FORMAT,
            "time": draft.time,
            "notebook": draft.notebook,
            "origins": sorted(origins),
            "work": vars(work),
        }
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise WorkbenchError(f"Cannot make {self.path}: {error.strerror}.") from None
        write_atomically(self._file(draft, "json"), json.dumps(record).encode())
        return draft

    def remove(self, draft: Draft) -> None:
        for ending in ("json", "svg", "answered"):
            _remove(self._file(draft, ending))

    def add_picture(self, draft: Draft, svg: str) -> None:
        with contextlib.suppress(WorkbenchError):  # the work itself is safe
            write_atomically(self._file(draft, "svg"), svg.encode())

    def picture(self, draft: Draft) -> str:
        """The draft's SVG, or "" if it has none."""
        try:
            return self._file(draft, "svg").read_text("utf-8")
        except (OSError, ValueError):
            return ""

    def mark_answered(self, draft: Draft) -> None:
        with contextlib.suppress(OSError):  # then it is only offered once more
            self._file(draft, "answered").touch()

    def awaits_answer(self, draft: Draft) -> bool:
        """Whether it is still there, and has been neither restored nor discarded."""
        file = self.path / f"{draft.name.partition('.')[0]}.json"
        return file.exists() and not self._file(draft, "answered").exists()

    def prune(self) -> None:
        """Remove old drafts that were answered or repeated, and what a kill left behind."""
        limit, later = time.time() - KEPT_DAYS * 24 * 3600, set[Work]()
        for draft in self.read().drafts:
            repeated = draft.work in later and draft.time < limit
            expired = repeated or _written_before(self._file(draft, "answered"), limit)
            if expired and _FILE.fullmatch(f"{draft.name}.json"):
                self.remove(draft)
            later.add(draft.work)
        for file in self._files(_LEFTOVER):
            if _written_before(file, limit) and not file.with_suffix(".json").exists():
                _remove(file)

    def _file(self, draft: Draft, ending: str) -> Path:
        return self.path / f"{draft.name}.{ending}"

    def _files(self, *patterns: re.Pattern[str]) -> list[Path]:
        try:
            return [f for f in self.path.iterdir() if any(p.fullmatch(f.name) for p in patterns)]
        except OSError:  # there is no draft yet, or writing one will say what is wrong
            return []


def _remove(file: Path) -> None:
    with contextlib.suppress(OSError):  # a file too many does no harm
        file.unlink()


def _written_before(file: Path, limit: float) -> bool:
    try:
        return file.stat().st_mtime < limit
    except OSError:
        return False


@lru_cache(maxsize=2000)
def _read(file: Path, modified: float) -> tuple[Draft, ...]:
    record = json.loads(file.read_bytes())
    if _FORMAT_1_FILE.fullmatch(file.name):
        drafts = _from_format_1(record, file.stem, modified)
    elif record["format"] == FORMAT:
        work, origins = Work(**record["work"]), frozenset(record["origins"])
        drafts = (Draft(file.stem, work, record["time"], record["notebook"], origins),)
    else:
        raise ValueError("a later format")
    if not all(map(_is_sound, drafts)):
        raise ValueError("a field of the wrong kind")
    return drafts


def _from_format_1(entries: Any, origin: str, modified: float) -> tuple[Draft, ...]:
    """That format has one file for all widgets that began alike, with the latest work first.

    An entry is named after its text, which stays the same if that release rewrites the file.
    """
    drafts = []
    for index, (text, size, path) in enumerate(entries):
        if isinstance(content := json.loads(text), dict):
            work = Work("table", text, size, path or "", content["game"], content.get("title", ""))
        else:
            work = Work("deck", text, size)
        name = f"{origin}.{hashlib.sha256(text.encode()).hexdigest()[:12]}"
        drafts.append(Draft(name, work, modified - index, "", frozenset([origin])))
    return tuple(drafts)


def _is_sound(draft: Draft) -> bool:
    work = draft.work
    texts = (work.text, work.path, work.game, work.title, draft.notebook)
    return (
        all(isinstance(text, str) for text in texts)
        and isinstance(work.size, int)
        and isinstance(work.content, {"table": dict, "deck": list}[work.kind])
        and 0 <= draft.time < _LATEST_TIME
    )

"""Writing the playtest page."""

import base64
import gzip
import hashlib
import itertools
import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path
from typing import Any

from workbench.bots import Bots, LearnedBot, make_bot
from workbench.engine.plugins.loading import load_plugin
from workbench.errors import WorkbenchError
from workbench.formats.files.paths import PathLike, user_path
from workbench.lab.origins import Players, Rules, Subject
from workbench.output.rulebook import html_fragment
from workbench.output.sharing import pages
from workbench.remote.document import table_document
from workbench.remote.page import contents
from workbench.remote.page.browser import SETTINGS
from workbench.remote.page.plugins import FOLDER, designers_files
from workbench.remote.page.runtime import VERSION, runtime_files, with_library_unzipped
from workbench.remote.plan import PlaytestPlan
from workbench.remote.planning import Humans, make_plan
from workbench.text import listing

MOST_BYTES = 12_000_000

_MOST_SHRINKINGS = 2
# Pyodide's two scripts are unpacked in the browser. Nothing may be fetched from anywhere.
_POLICY = {"script-src": "blob: 'wasm-unsafe-eval'"}


@dataclass(frozen=True)
class PlaytestPage:
    """A page that was written. `code` names the designer's files that it holds."""

    path: Path
    size: int
    code: tuple[str, ...]

    def __repr__(self) -> str:
        held = listing(["every card", *self.code])
        return (
            f"Wrote {self.path} ({self.size / 10**6:.1f} MB)."
            f" It holds {held}, so a determined player can look."
        )


def playtest(
    game: Subject,
    path: PathLike,
    *,
    players: Players = None,
    rules: Rules = None,
    deck: Any = None,
    bots: Bots = "greedy",
    humans: Humans = 1,
    seed: int | None = None,
    plugins: PathLike | Sequence[PathLike] = (),
    runtime: PathLike | None = None,
    overwrite: bool = False,
) -> PlaytestPage:
    """Write one HTML file in which someone with nothing installed plays `game`, offline.

    `game` is a game's name, or a table or a scenario to play on from. `humans` is the number or
    the names of the seats that the page first offers to people. Each game is a new deal, unless
    `seed` fixes one. Rules in Python go into the page; `plugins` names files to run first.
    `runtime` is a copy of Pyodide's package, for a machine that cannot download it.
    An earlier page is replaced, and any other file only with `overwrite=True`.
    """
    named = [plugins] if isinstance(plugins, str | os.PathLike) else plugins
    files = [user_path(file) for file in named]
    for file in files:
        load_plugin(file)
    target = user_path(path)
    pages.check_page_target(target, None, overwrite)
    plan = make_plan(
        game, players=players, rules=rules, deck=deck, bots=bots, humans=humans, seed=seed
    )
    return write_playtest_page(plan, target, files, None if runtime is None else user_path(runtime))


def write_playtest_page(
    plan: PlaytestPlan, path: Path, plugins: Sequence[Path], runtime: Path | None
) -> PlaytestPage:
    """`plugins` have already been run."""
    if not path.suffix:
        raise WorkbenchError(f"{path} should end in .html, or a tester's device will not open it.")
    _check_bots(plan)
    program = contents.program_files(plan.start.setup.game)
    files = designers_files(plan, program, plugins)
    pyodide, library = with_library_unzipped(runtime_files(runtime))
    packed = {name: _packed(data) for name, data in pyodide.items()}
    packed["library"] = _packed(*library.values())
    fields = _fields(plan)
    # A page of the same game takes up that game's save, whatever the file is called.
    key = hashlib.sha256(files[SETTINGS]).hexdigest()[:16]
    for shrinkings in itertools.count():
        everything = program | files
        data = {
            "key": key,
            "index": {"library": _index(library), "files": _index(everything)},
            "packed": packed | {"files": _packed(*everything.values())},
        }
        page = table_document("playtest", _POLICY, data, **fields)
        if (size := len(page.encode(errors="replace"))) <= MOST_BYTES:
            break
        if shrinkings == _MOST_SHRINKINGS:
            raise _too_large(size, files)
        files = contents.with_smaller_art(files)
    pages.write_page(path, page)
    code = (name.removeprefix(f"{FOLDER}/") for name in files if name.startswith(FOLDER))
    return PlaytestPage(path, size, tuple(code))


def _check_bots(plan: PlaytestPlan) -> None:
    for spec in plan.bots:
        name = make_bot(spec).name
        if not (
            isinstance(spec, LearnedBot) or (isinstance(spec, str) and name in ("random", "greedy"))
        ):
            cause = (
                "A bot that is a Python function cannot go into a page."
                if callable(spec)
                else f"A page cannot compile, so {name} would think for far too long."
            )
            raise WorkbenchError(f"{cause} Choose random, greedy or learned.")


def _fields(plan: PlaytestPlan) -> dict[str, object]:
    setup = plan.start.setup
    return {
        "title": setup.game.title,
        "stamp": plan.stamp,
        "seats": [
            {"name": name, "is_human": seat in plan.humans, "bot": make_bot(plan.bots[seat]).name}
            for seat, name in enumerate(setup.names)
        ],
        "notices": list(filter(None, [setup.game.deck_notice(setup.deck), setup.manual_notice])),
        "book": html_fragment(setup),
        "licences": "\n\n".join(_licences()),
    }


def _licences() -> Iterator[str]:
    yield pages.static("licences.txt", "workbench.remote").format(version=VERSION)
    for library in contents.LIBRARIES.values():
        files = (file for file in metadata.files(library) or () if file.name.startswith("LICENSE"))
        yield from (f"{library}\n\n{file.read_text('utf-8')}" for file in files)


def _index(files: Mapping[str, bytes]) -> list[tuple[str, int]]:
    return [(name, len(content)) for name, content in files.items()]


def _packed(*parts: bytes) -> str:
    return base64.b64encode(gzip.compress(b"".join(parts), 6, mtime=0)).decode()


def _too_large(size: int, files: Mapping[str, bytes]) -> WorkbenchError:
    art = sum(len(data) for name, data in files.items() if name.startswith("art/"))
    sizes = {name.removeprefix(f"{FOLDER}/"): len(data) for name, data in files.items()}
    largest = max(sizes := sizes | {"the cards' art": art}, key=sizes.__getitem__)
    return WorkbenchError(
        f"The page would be {size / 10**6:.1f} MB, and the limit is {MOST_BYTES // 10**6} MB."
        f" The largest part of yours is {largest}, with {sizes[largest] / 10**6:.1f} MB."
    )

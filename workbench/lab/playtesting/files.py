"""Reading playtest files, which may come from strangers and so are only data."""

import threading
import time
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from workbench.errors import InvalidInput, WorkbenchError
from workbench.formats.files import yaml_reader
from workbench.formats.files.text import decode, read_bytes
from workbench.formats.playtest import PLAYTEST
from workbench.history.loading import Scenario, read_received
from workbench.tasks.stopping import Stopped, Stopper, stoppable
from workbench.text import plain_key

T = TypeVar("T")

MOST_MOVES, MOST_SECONDS = 10_000, 30
_ENDINGS = (".yaml", ".yml", ".yaml.txt", ".yml.txt")  # some phones and mail programs add .txt
_POLL = 0.1  # seconds


def list_folder(folder: Path) -> tuple[list[Path], list[Path]]:
    """The entries that may be playtest files, and all others that are not hidden."""
    if not folder.is_dir():
        raise WorkbenchError(f"There is no folder {folder}. Give the one that holds the files.")
    entries = sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    files = [path for path in entries if path.name.lower().endswith(_ENDINGS)]
    return files, sorted(set(entries) - set(files))


def read_playtest_file(path: Path) -> Scenario:
    """The scenario in `path`, with all of its moves played. Any fault is a `WorkbenchError`."""
    if path.is_symlink() or not path.is_file():  # a link leads elsewhere, and a pipe never ends
        raise WorkbenchError("It is not an ordinary file.")
    try:
        with warnings.catch_warnings(action="ignore"):  # advice for the author of its deck
            return _within_time(lambda: _read(path))
    except InvalidInput as error:
        raise InvalidInput(error.problems[:1]) from None
    except WorkbenchError:
        raise
    except Exception as error:  # a designer's rule, in a position that it was not made for
        raise WorkbenchError(f"Playing it raised {type(error).__name__}: {error}") from error


def _read(path: Path) -> Scenario:
    document = yaml_reader.parse(decode(read_bytes(path)))
    keys = [[plain_key(str(key)) for key in place[-2:]] for place in document.lines]
    if [PLAYTEST] not in keys:
        raise WorkbenchError(f'It is no playtest: it lacks the key "{PLAYTEST}".')
    if sum(key[0] == "moves" for key in keys if len(key) == 2) > MOST_MOVES:
        raise WorkbenchError(f"A playtest has at most {MOST_MOVES:,} moves.")
    scenario = read_received(document)
    if scenario.illegal:
        raise InvalidInput(scenario.illegal)
    return scenario


def _within_time(function: Callable[[], T]) -> T:
    """The time is the processor's, so that a busy machine does not refuse a good file."""
    stopper, done, deadline = Stopper(), threading.Event(), time.process_time() + MOST_SECONDS

    def watch() -> None:
        while not done.wait(_POLL):
            if time.process_time() > deadline:
                stopper.stop()

    threading.Thread(target=watch, daemon=True).start()
    try:
        return stopper.run(lambda: stoppable(function))
    except Stopped:
        raise WorkbenchError(f"Reading it takes over {MOST_SECONDS} seconds.") from None
    finally:
        done.set()

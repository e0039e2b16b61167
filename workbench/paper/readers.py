"""Which rule is reading an unknown card, since some need fewer guesses than others."""

import inspect
from collections.abc import Callable, Iterator, Sequence
from types import FrameType
from typing import Any, NamedTuple

from workbench.engine.model.state import Pile
from workbench.engine.ops.piles import find


class FaceSearch(NamedTuple):
    """A call of `find`."""

    pile: Pile
    face: int


class CardReader(NamedTuple):
    """It `combines` cards, unless it is within one of the game's `single_card_tests`."""

    search: FaceSearch | None
    combines: bool


def present_reader(single_card_tests: Sequence[Callable[..., Any]]) -> CardReader:
    """A test answers only for our code and its own, and not for a designer's rule that it calls."""
    search, packages = None, set[str]()
    tests = {test.__code__ for test in single_card_tests}
    for frame in _callers():
        package = frame.f_globals.get("__name__", "").partition(".")[0]
        if frame.f_code is find.__code__:
            search = FaceSearch(frame.f_locals["pile"], frame.f_locals["face"])
        elif frame.f_code in tests and packages <= {"workbench", package}:
            return CardReader(search, combines=False)
        packages.add(package)
    return CardReader(search, combines=True)


def _callers() -> Iterator[FrameType]:
    """The innermost first, up to the trial that runs the rules."""
    frame = inspect.currentframe()
    while frame and frame.f_globals.get("__name__") != "workbench.paper.trials":
        yield frame
        frame = frame.f_back

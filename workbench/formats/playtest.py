"""The `playtest` key of a scenario: who played, for how long, and what they thought of it."""

import dataclasses
import datetime
import re
import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from workbench.errors import WorkbenchError
from workbench.formats.files.yaml_writer import Block
from workbench.formats.scenario.reader import Value
from workbench.names import Names
from workbench.text import quote

PLAYTEST = "playtest"
PLAYED_LINE = "playtest"  # the name of a finished game's last step, which later tries leave alone
WHERE = Names("place", {name: name for name in ("bench", "page", "host", "paper")})
RATINGS = range(1, 6)

_MINUTES = re.compile(r"[0-9]{1,5}(?:\.[0-9]{1,20})?")
_LAST_STEP = 10**6


@dataclass(frozen=True)
class Participant:
    """Who had one seat. It was a person unless `bot` names a bot."""

    name: str
    bot: str = ""
    rating: int | None = None
    remarks: str = ""


@dataclass(frozen=True)
class PlaytestRecord:
    """What a scenario says about the people who played it. Its names are only text.

    `id` is the same in every save of one game, and `stamp` is the version of the rules and deck.
    The steps up to `first_step` were the designer's. A `stopped` game was given up before its end.
    """

    where: str
    players: tuple[Participant, ...] = ()
    id: str = ""
    stamp: str = ""
    date: str = ""
    minutes: float | None = None
    first_step: int = 0
    stopped: bool = False

    @classmethod
    def new(cls, where: str, players: tuple[Participant, ...], **more: Any) -> "PlaytestRecord":
        """The record of a game that begins today."""
        today = datetime.date.today().isoformat()
        return cls(WHERE[where], players, secrets.token_hex(8), date=today, **more)


def write_playtest(record: PlaytestRecord | Participant) -> dict[str, Any]:
    """The mapping that a file holds, without the values that go without saying."""
    written = {}
    for field in dataclasses.fields(record):
        if (value := getattr(record, field.name)) == field.default:
            continue
        if field.name == "players":
            value = Block(map(write_playtest, value))
        written[field.name] = value
    return written


def read_playtest(value: Value) -> PlaytestRecord:
    """Read the value of the key. Its problems go to the document's reader."""
    readers: dict[str, Callable[[Value], Any]] = {
        "where": lambda where: where.among(WHERE),
        "players": lambda players: tuple(map(_participant, players.items())),
        "id": Value.text,
        "stamp": Value.text,
        "date": _date,
        "minutes": _minutes,
        "first_step": _step,
        "stopped": Value.flag,
    }
    return PlaytestRecord(**_read_fields(value, readers, "where"))


def _participant(value: Value) -> Participant:
    readers: dict[str, Callable[[Value], Any]] = {
        "name": Value.text,
        "bot": Value.text,
        "rating": lambda rating: rating.number(RATINGS[0], RATINGS[-1]),
        "remarks": Value.text,
    }
    return Participant(**_read_fields(value, readers, "name"))


def _read_fields(
    value: Value, readers: Mapping[str, Callable[[Value], Any]], *needed: str
) -> dict[str, Any]:
    """Each key that is given, as its reader reads it. A null is as good as no key."""
    fields = value.fields(readers)
    for key in needed:
        if key not in fields:
            value.report(f'{value.key} needs "{key}".')
    given = (key for key, each in fields.items() if key in needed or not each.is_null)
    return dict.fromkeys(needed) | {key: readers[key](fields[key]) for key in given}


def _step(value: Value) -> int:
    return value.number(0, _LAST_STEP)


def _minutes(value: Value) -> float | None:
    with value.checking():
        return checked_minutes(value.text())
    return None


def checked_minutes(minutes: object) -> float:
    if _MINUTES.fullmatch(text := str(minutes)):
        return float(text)
    raise WorkbenchError(
        f"minutes must be a number from 0 to 99,999, such as 12.5, not {quote(text)}."
    )


def _date(value: Value) -> str:
    try:
        return datetime.date.fromisoformat(value.text()).isoformat()
    except ValueError:
        value.report(f"date must be written as 2026-03-31, not {quote(value.raw)}.")
        return ""

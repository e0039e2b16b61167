"""A host's folder: a playtest file for each table, and a private file with their links."""

import contextlib
import hashlib
import json
import secrets
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import filelock

from workbench.bots import make_bot
from workbench.engine.play.position import Position
from workbench.errors import InvalidInput, WorkbenchError
from workbench.formats.files.atomic import write_atomically
from workbench.formats.scenario.position_writer import describe
from workbench.history.loading import read_file
from workbench.remote.plan import PlaytestPlan
from workbench.seat import Playtest

FORMAT = 1

_SECRET_BYTES = 24
_START_ANEW = "Add --new to start afresh with new links; the earlier games' files are kept."


@dataclass(frozen=True)
class SavedTable:
    """A game, its file, and the secret of each human seat."""

    game: Playtest
    path: Path
    secrets: dict[int, str]

    def save(self) -> None:
        write_atomically(self.path, self.game.as_yaml().encode())


class HostFolder:
    """One game's tables in `folder`. `port` is where their links lead, once there are any."""

    def __init__(self, folder: Path, plan: PlaytestPlan) -> None:
        self._folder, self._plan = folder, plan
        self._links = folder / f".{plan.start.setup.game.name}-links.json"
        self.port: int | None = None

    @contextlib.contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other hosts out. The system frees the lock of a host that is killed."""
        self._folder.mkdir(parents=True, exist_ok=True)
        try:
            lock = filelock.FileLock(self._links.with_suffix(".lock")).acquire(timeout=0)
        except filelock.Timeout:
            raise WorkbenchError(
                f"Another host is saving this game in {self._folder}. Stop it, or name another"
                " folder with --save. One host can keep several games, with --tables."
            ) from None
        with lock:
            yield

    def earlier_tables(self, count: int) -> list[SavedTable]:
        """The tables to go on with. There are none if they were other games, and are finished."""
        if not self._links.exists():
            return []
        settings, port, entries = self._read_links()
        is_same = settings == self._settings() and len(entries) == count
        if not any(path.exists() for path in entries):
            return []
        if not is_same:
            if all(_is_finished(path) for path in entries):
                return []
            raise WorkbenchError(
                f"{self._folder} has an unfinished game with other rules, cards, seats or tables."
                f" To go on with it, give the same options as before. {_START_ANEW}"
            )
        self.port = port
        return [self._resume(path, links) for path, links in entries.items()]

    def new_tables(self, count: int) -> list[SavedTable]:
        """Nothing is written until `keep` is called."""
        games = [self._plan.new_game("host") for _ in range(count)]
        return [
            SavedTable(
                game,
                self._folder / game.file_name,
                {seat: secrets.token_hex(_SECRET_BYTES) for seat in game.humans},
            )
            for game in games
        ]

    def keep(self, tables: list[SavedTable], port: int) -> None:
        """Make these the tables that a restart goes on with."""
        for table in tables:
            table.save()
        entries = {table.path.name: table.secrets for table in tables}
        links = {"format": FORMAT, "settings": self._settings(), "port": port, "tables": entries}
        write_atomically(self._links, json.dumps(links, indent=2).encode(), private=True)

    def _settings(self) -> str:
        plan = self._plan
        bots = [make_bot(spec).name for spec in plan.bots]
        start = None if plan.deals_anew else _without_deck(plan.start)
        text = json.dumps([plan.stamp, plan.start.setup.names, plan.humans, bots, start])
        return hashlib.sha256(text.encode()).hexdigest()[:16]

    def _read_links(self) -> tuple[str, int, dict[Path, dict[int, str]]]:
        try:
            links = json.loads(self._links.read_bytes())
            entries = {
                self._folder / Path(name).name: {int(seat): text for seat, text in seats.items()}
                for name, seats in links["tables"].items()
            }
            texts = (text for seats in entries.values() for text in seats.values())
            is_whole = all(len(bytes.fromhex(text)) == _SECRET_BYTES for text in texts)
            if links["format"] == FORMAT and is_whole:
                return links["settings"], int(links["port"]), entries
        except (ValueError, LookupError, TypeError, AttributeError):
            pass
        raise WorkbenchError(f"{self._links} is damaged, or from a later release. {_START_ANEW}")

    def _resume(self, path: Path, links: dict[int, str]) -> SavedTable:
        try:
            scenario = read_file(path)
            if problems := [*scenario.failures, *scenario.illegal]:
                raise InvalidInput(problems, str(path))
            game = Playtest.resume(scenario, self._plan.bots)
            if (game.humans, game.record.stamp) != (tuple(links), self._plan.stamp):
                raise WorkbenchError(f"{path} is not the game that {self._links} is for.")
            return SavedTable(game, path, links)
        except WorkbenchError as error:
            raise WorkbenchError(f"{error}\nSo that game cannot go on. {_START_ANEW}") from None


def _without_deck(position: Position) -> dict[str, object]:
    """The stamp stands for the deck, so that a corrected picture or flavour is no other game."""
    return describe(position) | {"deck": None}


def _is_finished(path: Path) -> bool:
    try:
        scenario = read_file(path)
    except WorkbenchError:  # it may need a plugin that is not loaded now
        return not path.exists()
    return bool(scenario.tip.position.ending or (scenario.playtest and scenario.playtest.stopped))

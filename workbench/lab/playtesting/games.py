"""One game that people played, as its files tell it."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from workbench.engine.play.position import Position
from workbench.errors import WorkbenchError
from workbench.formats.playtest import Participant, PlaytestRecord
from workbench.formats.stamp import STAMP, version_stamp
from workbench.history.loading import Scenario
from workbench.history.recording import misplays
from workbench.history.tree import Misplay, Node
from workbench.sim.statistics.sums import LARGEST_COUNT

HOST, PAPER = "host", "paper"


@dataclass(frozen=True)
class PlaytestGame:
    """A game up to its `end`, from the file `path` and the `other_saves` of it.

    `version` is what was played, and `version_now` what the same file stands for today. They
    differ once a designer's Python has changed. A game that `is_whole` ran from an ordinary deal
    under one version. `identity` is the same for all saves of one game.
    """

    path: Path
    record: PlaytestRecord
    end: Position
    steps: int
    events: Counter[str]
    misplays: tuple[Misplay, ...]
    version: str
    version_now: str
    is_whole: bool
    identity: Hashable
    saved: float
    other_saves: tuple[Path, ...] = ()

    @classmethod
    def of(cls, path: Path, scenario: Scenario) -> Self:
        record, line = scenario.playtest, scenario.played.line()
        first, last = line[0].position, line[-1].position
        assert record
        if record.players and len(record.players) != len(last.setup.names):
            raise WorkbenchError("Its playtest does not list as many players as its game has.")
        if max(map(abs, last.state.seat_scores)) > LARGEST_COUNT // len(last.setup.names):
            raise WorkbenchError("Its scores are too large to average.")
        people = record.players or tuple(map(Participant, last.setup.names))
        now = version_stamp(last.setup)
        # The file's word is taken only for what it cannot hold: the designer's code of that time.
        may_differ = last.setup.has_designers_code and STAMP.fullmatch(record.stamp)
        version = record.stamp if may_differ else now
        is_mixed = version_stamp(first.setup) != now or (scenario.outdated and version == now)
        return cls(
            path,
            replace(record, players=people),
            last,
            line[-1].step,
            Counter(event.kind for node in line for event in node.events),
            tuple(misplays(line[-1])),
            version,
            now,
            not (record.first_step or is_mixed) and _is_deal(first),
            (last.setup.game.name, record.id or _digest(line), first.state.seed),
            path.stat().st_mtime,
        )

    @property
    def status(self) -> str:
        if ending := self.end.ending:
            return "stalled" if ending.stalled else "finished"
        return "given up" if self.record.stopped else "unfinished"

    @property
    def was_played(self) -> bool:
        """A host also saves the tables to which nobody came."""
        record = self.record
        has_answers = any(player.rating or player.remarks for player in record.players)
        return record.where != HOST or self.steps > record.first_step or has_answers

    @property
    def people(self) -> list[int]:
        """The seats that people had."""
        return [seat for seat, player in enumerate(self.record.players) if not player.bot]

    @property
    def ratings(self) -> dict[int, int]:
        """By seat."""
        given = ((seat, self.record.players[seat].rating) for seat in self.people)
        return {seat: rating for seat, rating in given if rating is not None}


def _is_deal(position: Position) -> bool:
    """Whether a game began here with an ordinary deal, and not with cards that a designer chose."""
    state, setup = position.state, position.setup
    if state.decisions or state.round > 1:
        return False
    if position.unknown:
        return True
    dealt = Position.dealt(setup, state.seed)
    return all(
        sorted(held.face or 0 for held in position.cards(place))
        == sorted(held.face or 0 for held in dealt.cards(place))
        for place in setup.places
    )


def _digest(line: Sequence[Node]) -> str:
    """For a file without an id: only the very same moves make it the same game."""
    texts = (event.text for node in line for event in node.events)
    return hashlib.sha256("\n".join(texts).encode(errors="replace")).hexdigest()


def one_for_each_game(saves: Iterable[PlaytestGame]) -> list[PlaytestGame]:
    """Of several saves of a game the furthest counts, with what people said in any of them."""
    by_game = defaultdict[Hashable, list[PlaytestGame]](list)
    for save in saves:
        by_game[save.identity].append(save)
    return [_merged(sorted(each, key=_progress, reverse=True)) for each in by_game.values()]


def _progress(save: PlaytestGame) -> tuple[bool, bool, int, float]:
    return save.end.ending is not None, save.record.stopped, save.steps, save.saved


def _merged(saves: Sequence[PlaytestGame]) -> PlaytestGame:
    best, *others = saves
    records = [
        save.record for save in saves if len(save.record.players) == len(best.record.players)
    ]
    players = tuple(map(_merged_player, zip(*(record.players for record in records), strict=True)))
    as_far = (save.record.minutes for save in saves if save.steps == best.steps)
    record = replace(best.record, players=players, minutes=next(filter(None, as_far), None))
    return replace(best, record=record, other_saves=tuple(save.path for save in others))


def _merged_player(versions: Sequence[Participant]) -> Participant:
    texts = list(dict.fromkeys(filter(None, (each.remarks.strip() for each in versions))))
    remarks = (text for text in texts if not any(text in other != text for other in texts))
    rating = next(filter(None, (each.rating for each in versions)), None)
    return replace(versions[0], rating=rating, remarks=" / ".join(remarks))

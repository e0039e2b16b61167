"""The steps of a history that is recorded from paper."""

import contextlib
import dataclasses
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from workbench.engine.model.setup import Setup
from workbench.engine.play.position import Position, cited_by, explain
from workbench.errors import IllegalMove, WorkbenchError
from workbench.formats.playtest import RATINGS, Participant, PlaytestRecord, checked_minutes
from workbench.formats.stamp import version_stamp
from workbench.history.explaining import Explanation, some_of
from workbench.history.tree import Change, Misplay, Node, Step
from workbench.names import number_between
from workbench.paper.entries import RecordEntry, enter, enter_answer
from workbench.paper.hindsight import RecordedStep, revealed_misplays
from workbench.paper.listing import possible_moves
from workbench.paper.notation import card_names
from workbench.paper.questions import YES, is_check
from workbench.text import quote


def played(position: Position, line: str) -> Step:
    return _step(enter(position, line))


def answered(position: Position, answers: Iterable[object]) -> list[Step]:
    """A step for each answer. One text may list several cards."""
    steps = []
    for text in _one_by_one(position.setup, answers):
        steps.append(_step(enter_answer(position, text)))
        position = steps[-1][1].position
    return steps


def confirmation(position: Position, answer: str | None) -> Step | None:
    """The "yes" that a file leaves out, if it goes on from a check with a move or another `answer`.

    Files from before there were checks do that.
    """
    if not is_check(position.question):
        return None
    if answer is not None:
        with contextlib.suppress(WorkbenchError):
            answered(position, [answer])
            return None
    return _step(enter_answer(position, YES))


def _one_by_one(setup: Setup, answers: Iterable[object]) -> Iterator[str]:
    for answer in answers:
        if isinstance(answer, list | tuple):
            yield from _one_by_one(setup, answer)
        elif len(faces := card_names(setup, str(answer))) > 1 and None not in faces:
            yield from (setup.cards[face or 0].name for face in faces)
        else:
            yield str(answer)


def _step(entry: RecordEntry) -> Step:
    change = Change(entry.kind, entry.text, entry.redacted, entry.player, broke=entry.broke)
    return change, entry.outcome


def misplays(tip: Node) -> list[Misplay]:
    """Those of the line that ends at `tip`, with the ones that only its later cards reveal."""
    line = tip.line() if tip.position.unknown else []
    revealed = dict(revealed_misplays([_recorded(node) for node in line]))
    found = []
    for number, node in enumerate(line):
        if broke := node.change.broke or revealed.get(number):
            player = node.position.setup.names[node.change.player or 0]
            reason = explain(broke) + " A later card shows this." * (number in revealed)
            found.append(Misplay(node.step, player, node.change.text, cited_by(broke), reason))
    return found


def _recorded(node: Node) -> RecordedStep:
    change = node.change
    move = change.text if change.kind == "move" and not change.broke else ""
    return RecordedStep(node.position, change.kind == "edit", change.player, move)


def why_not(position: Position, text: str) -> Explanation:
    """What the rules have against a move or a card, whatever the unknown cards are."""
    position.require_answered()
    if text in position.setup.face_of:
        face = position.setup.face_of[text]
        name = position.setup.cards[face].name
        moves = [m for m in possible_moves(position) if any(p.face == face for p in m.parts)]
        if moves:
            return Explanation.of(f"{name} could be used: {some_of(moves)}.")
        return Explanation.of(f"No move could use {name} now.", [position.phase.rule])
    try:
        entry = enter(position, text)
    except IllegalMove as error:
        return Explanation.of(str(error), error.rules)
    verdict = f"would be a misplay. {explain(entry.broke)}" if entry.broke else "could be legal."
    return Explanation.of(f"{quote(entry.text)} {verdict}", cited_by(entry.broke))


def new_record(setup: Setup) -> PlaytestRecord:
    players = tuple(map(Participant, setup.names))
    return PlaytestRecord.new("paper", players, stamp=version_stamp(setup))


def with_feedback(
    record: PlaytestRecord,
    setup: Setup,
    minutes: object,
    ratings: Mapping[str, Any] | None,
    remarks: Mapping[str, Any] | None,
) -> PlaytestRecord:
    """`record` with what is given. A player's None takes back what they said."""
    earlier: Sequence[Participant] = [*record.players, *map(Participant, setup.names)]
    players = [dataclasses.replace(p, name=n) for n, p in zip(setup.names, earlier, strict=False)]
    for seat, rating in _by_seat(setup, "ratings", ratings):
        number = None if rating is None else number_between("A rating", rating, 1, RATINGS[-1])
        players[seat] = dataclasses.replace(players[seat], rating=number)
    for seat, text in _by_seat(setup, "remarks", remarks):
        players[seat] = dataclasses.replace(players[seat], remarks=str(text or ""))
    length = record.minutes if minutes is None else checked_minutes(minutes)
    return dataclasses.replace(record, players=tuple(players), minutes=length)


def _by_seat(setup: Setup, what: str, values: object) -> list[tuple[int, Any]]:
    if not isinstance(values, Mapping | None):
        raise WorkbenchError(f"Give {what} by player, as in {{{quote(setup.names[0])}: …}}.")
    return [(setup.seat_of[name], value) for name, value in (values or {}).items()]

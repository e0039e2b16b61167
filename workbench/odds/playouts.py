"""Answering a question by playing it out many times, compiled."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from workbench.bots.outcomes import OUTCOME_COUNT, outcome_of, stalled_mask
from workbench.engine import machine
from workbench.engine.chance import game_seed
from workbench.engine.compiling import Kernel, rule
from workbench.engine.facts import as_probes
from workbench.engine.knowledge import DESIGNER, Unseen, imagine, survey
from workbench.engine.moves import Move, Moves
from workbench.engine.position import Position
from workbench.engine.probes import Probes, evaluate
from workbench.engine.records import Record, blank, clone, from_bytes
from workbench.engine.state import MAX_SEATS, NONE, Common
from workbench.errors import RuleFault
from workbench.odds.batches import Batch, Desk
from workbench.odds.horizons import Limit, is_past, turn_up
from workbench.odds.questions import Question, Tally

Results = NDArray[np.int64]  # for each playout, its value times OUTCOME_COUNT plus its outcome


class Plan(Record):
    """A `Question` for compiled code, with the scratch space that it needs."""

    seed: int
    seat: int
    stalled: int
    watching: bool
    forced: bool
    first: Move
    decided: Annotated[list[int], MAX_SEATS]
    limit: Limit
    probes: Probes
    unseen: Unseen


@rule
def _begin(state: Common, plan: Plan, seed: int) -> None:
    imagine(state, plan.unseen, seed)
    state.fired = 0
    for seat in range(state.seats):
        state.decided[seat] = plan.decided[seat]


@rule
def _play_on(state: Common, moves: Moves, plan: Plan) -> int:
    """Play to the horizon, and return the value that the plan asks for."""
    while not is_past(state, plan.limit):
        if plan.watching and evaluate(state, moves, plan.probes):
            return 1
        if plan.limit.source == NONE:
            machine.step(state, moves)
        else:
            turn_up(state, plan.limit)
    value = evaluate(state, moves, plan.probes)
    return int(value != 0) if plan.watching else value


@Kernel
def _play(start: Common, state: Common, moves: Moves, plan: Plan, index: int, out: Any) -> None:
    survey(start, plan.seat, plan.unseen)
    for row in range(len(out)):
        machine.copy_state(state, start)
        _begin(state, plan, game_seed(plan.seed, index + row))
        if plan.forced:
            machine.make_move(state, plan.first)
        value = _play_on(state, moves, plan)
        out[row] = value * OUTCOME_COUNT + outcome_of(state, plan.stalled)


def _plan_for(question: Question, seed: int) -> Plan:
    plan = blank(Plan)
    plan.seed, plan.stalled = seed, stalled_mask(question.setup.game)
    plan.seat = DESIGNER if question.knowing is None else question.knowing
    plan.watching, plan.probes = question.watching, as_probes(question.steps)
    question.write_limit(plan.limit)
    for seat in range(len(question.setup.names) if question.in_step else 0):
        # How often another seat was asked to decide can betray its hand.
        if question.knowing in (None, seat):
            plan.decided[seat] = question.position.state.decided[seat]
    return plan


def play_out(
    batch: Batch,
    question: Question,
    seed: int,
    indices: range,
    firsts: Sequence[bytes] = (),
) -> Iterator[Results]:
    """The results of playouts `indices`, in chunks. With `firsts`, a row for each of those moves
    on the same worlds and the same luck; otherwise one row.
    """
    shared = _plan_for(question, seed)
    codes = [*firsts] or [question.first.code if question.first else b""]

    def work(desk: Desk, chunk: range) -> Results:
        plan, results = clone(shared), np.empty((len(codes), len(chunk)), np.int64)
        for code, row in zip(codes, results, strict=True):
            if code:
                plan.forced, plan.first = True, from_bytes(Move, code)
            _play(desk.start, desk.state, desk.moves, plan, chunk.start, row)
        return results

    def diagnose(failed_seed: int) -> RuleFault:
        plan, state = clone(shared), question.position.thaw()
        survey(state, plan.seat, plan.unseen)
        _begin(state, plan, failed_seed)
        world = Position.of(question.setup, state)
        return question.lineup.diagnose(world, [world.spell(code) for code in codes if code])

    start = question.position.thaw()
    return batch.run(question.lineup, start, work, indices, weight=len(codes), diagnose=diagnose)


def count_into(tally: Tally, results: Results) -> None:
    for result, count in zip(*np.unique(results, return_counts=True), strict=True):
        value, outcome = divmod(int(result), OUTCOME_COUNT)
        tally.add(outcome, value, int(count))


def sample(
    batch: Batch, question: Question, seed: int, indices: range, tally: Tally | None = None
) -> Tally:
    """Add playouts `indices` to `tally`, or to a new one."""
    tally = tally or Tally()
    for results in play_out(batch, question, seed, indices):
        count_into(tally, results)
    return tally

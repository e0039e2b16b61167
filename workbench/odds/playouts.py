"""Answering a question by playing it out many times, compiled."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from workbench.engine.backend import calls
from workbench.engine.backend.compiling import Kernel, rule
from workbench.engine.model.moves import Move, Moves
from workbench.engine.model.records import Record, blank, clone, from_bytes
from workbench.engine.model.state import MAX_SEATS, NONE, BaseState
from workbench.engine.ops.chance import game_seed
from workbench.engine.ops.events import clear_fired
from workbench.engine.ops.hidden_cards import DESIGNER, HiddenCards, determinize, list_hidden
from workbench.engine.ops.results import OUTCOME_COUNT, outcome_of
from workbench.engine.play.position import Position
from workbench.engine.query.facts import as_probes
from workbench.engine.query.probes import Probes, evaluate
from workbench.errors import RuleFault
from workbench.odds.horizons import Limit, is_past, turn_up
from workbench.odds.queries import OddsQuery, Tally
from workbench.sim.runner import Batch, WorkerBuffers

Results = NDArray[np.int64]  # for each playout, its value times OUTCOME_COUNT plus its outcome


class Plan(Record):
    """A `OddsQuery` for compiled code, with the scratch space that it needs."""

    seed: int
    seat: int
    watching: bool
    forced: bool
    first: Move
    decided: Annotated[list[int], MAX_SEATS]
    limit: Limit
    probes: Probes
    unseen: HiddenCards


@rule
def _begin(state: BaseState, plan: Plan, seed: int) -> None:
    determinize(state, plan.unseen, seed)
    clear_fired(state)
    for seat in range(state.seats):
        state.decided[seat] = plan.decided[seat]


@rule
def _play_on(state: BaseState, moves: Moves, plan: Plan) -> int:
    """Play to the horizon, and return the value that the plan asks for."""
    while not is_past(state, plan.limit):
        if plan.watching and evaluate(state, moves, plan.probes):
            return 1
        if plan.limit.source == NONE:
            calls.step(state, moves)
        else:
            turn_up(state, plan.limit)
    value = evaluate(state, moves, plan.probes)
    return int(value != 0) if plan.watching else value


@Kernel
def _play(
    start: BaseState, state: BaseState, moves: Moves, plan: Plan, index: int, out: Any
) -> None:
    list_hidden(start, plan.seat, plan.unseen)
    for row in range(len(out)):
        calls.copy_state(state, start)
        _begin(state, plan, game_seed(plan.seed, index + row))
        if plan.forced:
            calls.make_move(state, plan.first)
        value = _play_on(state, moves, plan)
        out[row] = value * OUTCOME_COUNT + outcome_of(state)


def _plan_for(question: OddsQuery, seed: int) -> Plan:
    plan = blank(Plan)
    plan.seed = seed
    plan.seat = DESIGNER if question.knowing is None else question.knowing
    plan.watching, plan.probes = question.watching, as_probes(question.steps)
    question.write_limit(plan.limit)
    for seat in range(len(question.setup.names) if question.paired else 0):
        # How often another seat was asked to decide can betray its hand.
        if question.knowing in (None, seat):
            plan.decided[seat] = question.position.state.decided[seat]
    return plan


def play_out(
    batch: Batch,
    question: OddsQuery,
    seed: int,
    indices: range,
    firsts: Sequence[bytes] = (),
) -> Iterator[Results]:
    """The results of playouts `indices`, in chunks. With `firsts`, a row for each of those moves
    on the same worlds and the same luck; otherwise one row.
    """
    shared = _plan_for(question, seed)
    codes = [*firsts] or [question.first.code if question.first else b""]

    def work(buffers: WorkerBuffers, chunk: range) -> Results:
        plan, results = clone(shared), np.empty((len(codes), len(chunk)), np.int64)
        for code, row in zip(codes, results, strict=True):
            if code:
                plan.forced, plan.first = True, from_bytes(Move, code)
            _play(buffers.start, buffers.state, buffers.moves, plan, chunk.start, row)
        return results

    def diagnose(failed_seed: int) -> RuleFault:
        plan, state = clone(shared), question.position.copy_state()
        list_hidden(state, plan.seat, plan.unseen)
        _begin(state, plan, failed_seed)
        world = Position.of(question.setup, state)
        return question.lineup.diagnose(world, [world.spell(code) for code in codes if code])

    start = question.position.copy_state()
    return batch.run(question.lineup, start, work, indices, weight=len(codes), diagnose=diagnose)


def won_by(results: Results, seat: int) -> NDArray[np.int64]:
    """For each playout, 1 if `seat` won it, alone or with others, else 0."""
    return results % OUTCOME_COUNT >> seat & 1


def count_into(tally: Tally, results: Results) -> None:
    for result, count in zip(*np.unique(results, return_counts=True), strict=True):
        value, outcome = divmod(int(result), OUTCOME_COUNT)
        tally.add(outcome, value, int(count))


def sample(
    batch: Batch, question: OddsQuery, seed: int, indices: range, tally: Tally | None = None
) -> Tally:
    """Add playouts `indices` to `tally`, or to a new one."""
    tally = tally or Tally()
    for results in play_out(batch, question, seed, indices):
        count_into(tally, results)
    return tally

"""The one compiled loop behind every experiment. It plays games, and notes a row for each."""

from typing import Annotated, Any

from workbench.engine.backend import calls
from workbench.engine.backend.compiling import Kernel, rule
from workbench.engine.model.moves import Move, Moves
from workbench.engine.model.records import Medium, Record, Small
from workbench.engine.model.state import MAX_EVENTS, NONE, BaseState
from workbench.engine.ops.hidden_cards import HiddenCards, determinize
from workbench.engine.ops.outcomes import outcome_of
from workbench.engine.query.probes import Probes, evaluate
from workbench.sim import interventions
from workbench.sim.interventions import InterventionRecord

AT_END, AT_START, EVER, TIMES, LOWEST, HIGHEST = range(6)  # how a gauge is read
_TRACE_BITS = 2**48 - 1
_REMEMBERED = 1024  # turns whose leaders are kept; a longer game keeps every second, and so on


class Gauge(Record):
    mode: int
    probes: Probes


class Race(Record):
    """Who has led the game so far."""

    turns: int
    leader: int  # the only seat in the lead, or NONE
    last_leader: int
    stride: int
    leaders: Annotated[list[Small], _REMEMBERED]  # sets of seats


class Plan(Record):
    """An arm for compiled code, with its scratch space."""

    dealing: bool
    watching: bool  # follow the lead, and count choices, events and cards
    stalled: int
    running: int  # how many of the gauges, from the first, are read after every move
    meddling: InterventionRecord
    unseen: HiddenCards
    race: Race


class Row(Record):
    """One game. The fields from `played` on are filled only while watching."""

    ending: int
    winner: int
    outcome: int
    turns: int
    decisions: int
    rounds: int
    moves: int  # the decisions made here, without those that led to the position
    trace: int  # a hash of those decisions
    subject: int
    handed_at: int  # the number of moves after which the card changed hands, or NONE
    played: int  # the turns played here
    choices: int
    lead_changes: int
    settled: int  # the turns played before the winner led alone for good
    settled_at: int  # the same in moves
    halfway: int  # the seats that led halfway through
    tally: Annotated[list[Medium], MAX_EVENTS]


@rule
def _leaders(state: BaseState) -> int:
    best, leaders = calls.score_position(state, 0), 1
    for seat in range(1, state.seats):
        score_position = calls.score_position(state, seat)
        if score_position > best:
            best, leaders = score_position, 0
        if score_position == best:
            leaders |= 1 << seat
    return leaders


@rule
def _note_lead(state: BaseState, race: Race, row: Row) -> None:
    leaders, leader = _leaders(state), NONE
    for seat in range(state.seats):
        if leaders == 1 << seat:
            leader = seat
    if leader != NONE and leader != race.leader:
        row.lead_changes += race.last_leader != NONE and race.last_leader != leader
        row.settled, row.settled_at, race.last_leader = race.turns, row.moves, leader
    race.leader = leader
    if race.turns == _REMEMBERED * race.stride:
        for index in range(_REMEMBERED // 2):
            race.leaders[index] = race.leaders[2 * index]
        race.stride *= 2
    if race.turns & (race.stride - 1) == 0:
        race.leaders[race.turns // race.stride] = leaders


@rule
def _sum_up_race(state: BaseState, race: Race, row: Row) -> None:
    row.played, row.halfway = race.turns, race.leaders[race.turns // 2 // race.stride]
    if race.leader == NONE or race.leader != state.winner:
        row.settled, row.settled_at = race.turns, row.moves
    for kind in range(MAX_EVENTS):
        row.tally[kind] = state.tally[kind]


@rule
def _read_running(state: BaseState, moves: Moves, plan: Plan, gauges: Any, values: Any) -> None:
    for index in range(plan.running):
        mode = gauges[index].mode
        if mode != EVER or not values[index]:
            value = evaluate(state, moves, gauges[index].probes)
            if mode == LOWEST:
                values[index] = min(values[index], value)
            elif mode == HIGHEST:
                values[index] = max(values[index], value)
            else:
                values[index] += value != 0


@rule
def _read_once(state: BaseState, moves: Moves, gauges: Any, values: Any, at_end: bool) -> None:
    for index in range(len(gauges)):
        mode = gauges[index].mode
        if (mode == AT_END) == at_end:
            value = evaluate(state, moves, gauges[index].probes)
            values[index] = int(value != 0) if mode in (EVER, TIMES) else value


@rule
def _count_use(move: Move, numbers: Any, uses: Any) -> None:
    """`numbers` holds the number of the `Use` for each verb, card and option, or NONE."""
    verbs, cards, options = numbers.shape
    if move.verb < verbs and 0 <= move.card < cards and 0 <= move.option < options:
        number = numbers[move.verb, move.card, move.option]
        if number != NONE:
            uses[number] += 1


@rule
def _meddled_choice(state: BaseState, moves: Moves, meddling: InterventionRecord, row: Row) -> int:
    if meddling.verb != NONE and row.handed_at != NONE:
        interventions.bar(meddling, moves)
    index = interventions.slip(state, meddling, moves)
    return calls.choose(state, moves) if index == NONE else index


@rule
def _begin(start: BaseState, state: BaseState, plan: Plan, seed: int, row: Row) -> None:
    calls.copy_state(state, start)
    if plan.dealing:
        calls.deal(state, seed)
    else:
        determinize(state, plan.unseen, seed)
    row.subject, row.handed_at = interventions.subject(plan.meddling, seed, state.seats), NONE
    race = plan.race
    race.turns, race.leader, race.last_leader, race.stride = 0, NONE, NONE, 1
    if plan.watching:
        _note_lead(state, race, row)


@rule
def _finish(state: BaseState, plan: Plan, row: Row) -> None:
    row.ending, row.winner, row.outcome = (
        state.ending,
        state.winner,
        outcome_of(state, plan.stalled),
    )
    row.turns, row.decisions, row.rounds = state.turns, state.decisions, state.round
    if plan.watching:
        _sum_up_race(state, plan.race, row)


@Kernel
def play(
    start: BaseState,
    state: BaseState,
    moves: Moves,
    plan: Plan,
    gauges: Any,
    numbers: Any,
    seeds: Any,
    rows: Any,
    values: Any,
    uses: Any,
    script: Any,
) -> None:
    """Fill `rows`, `values` and `uses`, which start as zeros. Moves go in `script` as they fit.

    `uses` counts everyone's moves while watching, and else those of a seat that was given a card.
    """
    meddling = plan.meddling
    meddles = meddling.slips != 0 or meddling.face != NONE
    for game in range(len(seeds)):
        row, readings, used = rows[game], values[game], uses[game]
        _begin(start, state, plan, seeds[game], row)
        _read_once(state, moves, gauges, readings, False)
        due = state.turns + interventions.delay(meddling, seeds[game])
        waiting = meddling.face != NONE
        while state.ending == NONE:
            if waiting and state.turns >= due:
                waiting = False
                if interventions.hand_over(state, meddling, row.subject):
                    row.handed_at = row.moves
            turns = state.turns
            row.choices += calls.list_moves(state, moves) > 1
            meddled = meddles and state.to_move == row.subject
            if meddled:
                index = _meddled_choice(state, moves, meddling, row)
            else:
                index = calls.choose(state, moves)
            move, row.trace = moves.items[index], (row.trace * 16_411 + index + 1) & _TRACE_BITS
            if row.moves < len(script):
                script[row.moves] = move
            calls.make_move(state, move)
            row.moves += 1
            if plan.watching or (meddled and row.handed_at != NONE):
                _count_use(move, numbers, used)
            if plan.watching and (state.turns != turns or state.ending != NONE):
                plan.race.turns += 1
                _note_lead(state, plan.race, row)
            if plan.running:
                _read_running(state, moves, plan, gauges, readings)
        _read_once(state, moves, gauges, readings, True)
        _finish(state, plan, row)

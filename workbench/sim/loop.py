"""The one play loop. Odds, `find`, tournaments and the lab all run it, through `Simulation`."""

from typing import Annotated, Any

from workbench.engine.backend import calls
from workbench.engine.backend.compiling import Kernel, rule
from workbench.engine.model.moves import Moves
from workbench.engine.model.records import Record
from workbench.engine.model.state import MAX_SEATS, NONE, BaseState
from workbench.engine.ops.events import clear_fired
from workbench.engine.ops.hidden_cards import HiddenCards, Weighting, list_hidden
from workbench.engine.ops.results import outcome_of, winners_of
from workbench.engine.query.probes import Probes, evaluate
from workbench.sim.card_uses import note_chances, use_of
from workbench.sim.interventions import (
    Deferral,
    InterventionRecord,
    choose_for_subject,
    delay_of,
    hand_over,
    must_wait,
    remove_forbidden,
    subject_of,
)
from workbench.sim.leads import LeadTracker, halfway_leaders, start_tracking, track_turn
from workbench.sim.limits import Limit, is_past, turn_up
from workbench.sim.terms import read_once, read_running

_TRACE_FACTOR, _TRACE_MASK = 16_411, 2**48 - 1


class LoopSettings(Record):
    """A `Simulation` for compiled code. The last two fields are scratch space."""

    deals: bool  # or else each game samples a world in the start position
    knowing: int  # the seat whose knowledge those worlds keep, or DESIGNER
    weighting: Weighting
    decided: Annotated[list[int], MAX_SEATS]  # where each bot's random numbers start in them
    detailed: bool
    running_terms: int  # how many terms, from the first, are read after every move
    until: Probes  # a condition that stops the game, unless it is empty
    limit: Limit
    intervention: InterventionRecord
    hidden: HiddenCards
    leads: LeadTracker


class GameSummary(Record):
    """One game. The fields from `turns_played` on are filled only in a detailed simulation."""

    ending: int
    outcome: int
    winners: int  # as a bit mask; in a stalled game they were only ahead
    reached: int  # 1 if it stopped because `until` held
    turns: int
    decisions: int
    rounds: int
    moves: int  # the bots' decisions, without those that led to the position
    trace: int  # a hash of those decisions
    choices: int  # how many of them had more than one legal move
    subject: int  # the seat of the intervention
    handed_at: int  # the number of moves after which the card changed hands, or NONE
    turns_played: int
    lead_changes: int
    settled_turn: int  # the turns played before the winners led alone for good
    settled_move: int  # the same in moves
    halfway_leaders: int  # a bit mask


@rule
def open_world(state: BaseState, settings: LoopSettings) -> None:
    """Make a world that has just been sampled ready for its first move."""
    clear_fired(state)
    for seat in range(state.seats):
        state.decided[seat] += settings.decided[seat]


@rule
def _play_game(
    state: BaseState,
    moves: Moves,
    settings: LoopSettings,
    summary: GameSummary,
    terms: Any,
    values: Any,
    use_numbers: Any,
    uses: Any,
    chances: Any,
    script: Any,
) -> None:
    # Locals are quicker than fields, which must be read again after each call of a rule.
    intervention, limit, detailed = settings.intervention, settings.limit, settings.detailed
    watches, running_terms = settings.until.count > 0, settings.running_terms
    card_is_due = intervention.face != NONE
    is_overruled = intervention.random_one_in > 0 or intervention.deferral != Deferral.NEVER
    subject = summary.subject if card_is_due or is_overruled else NONE
    notes_chances = len(chances) > 0
    due_turn = state.turns + delay_of(intervention, state.seed) if card_is_due else 0
    made = choices = trace = 0
    while True:
        if (
            card_is_due
            and state.turns >= due_turn
            and not must_wait(state, intervention.face, subject)
        ):
            card_is_due = False
            if state.ending == NONE and hand_over(state, intervention, subject):
                summary.handed_at = made
        if watches and evaluate(state, moves, settings.until):
            summary.reached = 1
            break
        if is_past(state, limit):
            break
        if limit.source != NONE:
            turn_up(state, limit)
        else:
            turns, counts_use = state.turns, detailed
            choices += calls.list_moves(state, moves) > 1
            if state.to_move != subject:
                index = calls.choose(state, moves)
            else:
                if summary.handed_at != NONE:
                    remove_forbidden(moves, intervention, use_numbers)
                    counts_use = True
                index = choose_for_subject(state, moves, intervention, use_numbers)
            if notes_chances:
                note_chances(moves, index, state.to_move, use_numbers, chances)
            move = moves.items[index]
            if made < len(script):
                script[made] = move
            use = use_of(move, use_numbers) if counts_use else NONE
            if use != NONE:
                uses[use] += 1
            calls.make_move(state, move)
            made, trace = made + 1, (trace * _TRACE_FACTOR + index + 1) & _TRACE_MASK
            if detailed and (state.turns != turns or state.ending != NONE):
                track_turn(state, settings.leads, made)
        if running_terms:
            read_running(state, moves, terms, values, running_terms)
    summary.moves, summary.choices, summary.trace = made, choices, trace


@rule
def _summarise(state: BaseState, settings: LoopSettings, summary: GameSummary) -> None:
    summary.ending, summary.outcome = state.ending, outcome_of(state)
    summary.winners = winners_of(state)
    summary.turns, summary.decisions, summary.rounds = state.turns, state.decisions, state.round
    if settings.detailed:
        leads = settings.leads
        summary.turns_played, summary.lead_changes = leads.turns, leads.changes
        summary.halfway_leaders = halfway_leaders(leads)
        if leads.leader and leads.leader == summary.winners:
            summary.settled_turn, summary.settled_move = leads.since_turn, leads.since_move
        else:
            summary.settled_turn, summary.settled_move = leads.turns, summary.moves


@Kernel
def play_games(
    start: BaseState,
    state: BaseState,
    moves: Moves,
    settings: LoopSettings,
    terms: Any,
    use_numbers: Any,
    seeds: Any,
    first_moves: Any,
    summaries: Any,
    values: Any,
    uses: Any,
    chances: Any,
    events: Any,
    script: Any,
) -> None:
    """Play a game from `start` for each of `seeds`, opening with its entry of `first_moves` if any.

    The arguments from `summaries` on start as zeros, and get the results that `PlayedGames` lists.
    """
    if not settings.deals:
        list_hidden(start, settings.knowing, settings.hidden)
        settings.hidden.weighting = settings.weighting
    calls.copy_state(state, start)
    for game in range(len(seeds)):
        summary, seed, readings = summaries[game], int(seeds[game]), values[game]
        summary.subject = subject_of(settings.intervention, seed, start.seats)
        summary.handed_at = NONE
        calls.reset_state(state, start)
        if settings.deals:
            calls.deal(state, seed)
        else:
            calls.sample_world(state, settings.hidden, moves, seed)
            open_world(state, settings)
        if len(first_moves):
            calls.make_move(state, first_moves[game])
        if settings.detailed:
            start_tracking(state, settings.leads)
        read_once(state, moves, terms, readings, False)
        _play_game(
            state,
            moves,
            settings,
            summary,
            terms,
            readings,
            use_numbers,
            uses[game],
            chances[game],
            script,
        )
        read_once(state, moves, terms, readings, True)
        _summarise(state, settings, summary)
        for kind in range(events.shape[1]):
            events[game, kind] = state.tally[kind] - start.tally[kind]

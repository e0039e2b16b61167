"""The games that a bot learns from, and those that test it against `greedy`."""

from typing import Annotated

from workbench.bots.learning.critic import leads_team, write_results
from workbench.bots.learning.experience import (
    Experience,
    has_room,
    learn_from,
    record_choice,
    record_world,
)
from workbench.bots.learning.hyperparameters import Hyperparameters
from workbench.bots.learning.policy import Network
from workbench.bots.learning.weights import Gradient
from workbench.engine.backend import calls
from workbench.engine.backend.compiling import Kernel, rule
from workbench.engine.backend.primitives import mix
from workbench.engine.model.moves import Moves
from workbench.engine.model.records import Record, Small
from workbench.engine.model.state import MAX_SEATS, NONE, BaseState
from workbench.engine.ops.chance import below, bot_bits
from workbench.engine.ops.results import is_over, outcome_of

_LONGEST_GAME = 20_000  # moves, after which a game counts as stalled
_STEPS = 1000  # in which shares are drawn


class GameSeries(Record):
    """One game after another. The game in progress carries on from one call to the next."""

    seed: int
    games: int  # begun so far
    wins: int
    decisions: int
    greedy_seats: int
    is_playing: bool
    length: int
    script: Annotated[list[Small], _LONGEST_GAME]  # the index of each move, to trace an error
    results: Annotated[list[float], MAX_SEATS]


@rule
def _deal(series: GameSeries, start: BaseState, state: BaseState) -> None:
    series.games, series.length, series.is_playing = series.games + 1, 0, True
    calls.reset_state(state, start)
    calls.deal(state, mix(series.seed, series.games))


@rule
def _make(series: GameSeries, state: BaseState, moves: Moves, index: int) -> None:
    series.script[series.length] = index
    series.length += 1
    calls.make_move(state, moves.items[index])


@rule
def _has_ended(series: GameSeries, state: BaseState) -> bool:
    return is_over(state) or series.length == _LONGEST_GAME


@rule
def _happens(share: float, random_bits: int) -> bool:
    return below(random_bits, _STEPS) < share * _STEPS


@rule
def _draw_greedy_seats(state: BaseState, settings: Hyperparameters) -> int:
    """Some teams, but never all. They keep the bot from learning only to beat itself."""
    luck, teams, seats = mix(state.seed, -MAX_SEATS - 1), state.engine_tables.teams, 0
    if _happens(settings.greedy_games, mix(luck, -1)):
        for seat in range(state.seats):
            if leads_team(state, seat) and _happens(settings.greedy_teams, mix(luck, seat)):
                seats |= teams[seat]
    return seats & ~teams[below(mix(luck, -2), state.seats)]


@Kernel
def practise(
    start: BaseState,
    state: BaseState,
    moves: Moves,
    series: GameSeries,
    experience: Experience,
    network: Network,
    settings: Hyperparameters,
    gradient: Gradient,
) -> None:
    """Play on for a batch of decisions with a choice, and add what they teach to `gradient`."""
    decisions = settings.batch
    while decisions:
        if not series.is_playing:
            _deal(series, start, state)
            series.greedy_seats = _draw_greedy_seats(state, settings)
        if _has_ended(series, state):
            write_results(state, series.results)
            learn_from(experience, series.results, network, settings, gradient)
            # A game counts even if it offered no choice, or such games would never stop.
            series.is_playing, decisions = False, decisions - 1
        elif calls.list_moves(state, moves) == 1:
            _make(series, state, moves, 0)
        elif decisions == 1 or not has_room(experience, moves):
            last = record_world(experience, state, network, series.greedy_seats)
            experience.decision_count -= 1
            learn_from(experience, last.chances, network, settings, gradient)
            decisions -= 1
        else:
            _make(series, state, moves, _choose(state, moves, series, experience, network))
            decisions -= 1


@rule
def _choose(
    state: BaseState, moves: Moves, series: GameSeries, experience: Experience, network: Network
) -> int:
    greedy_seats, count = series.greedy_seats, experience.decision_count
    if not greedy_seats >> state.to_move & 1:
        decision = record_world(experience, state, network, greedy_seats)
        return record_choice(experience, decision, state, moves, network)
    if count and experience.decisions[count - 1].chosen != NONE:
        record_world(experience, state, network, greedy_seats)  # to judge the move before it
    return calls.choose_greedily(state, moves, bot_bits(state))


@Kernel
def compete(
    start: BaseState, state: BaseState, moves: Moves, series: GameSeries, decisions: int
) -> None:
    """Play until the series has so many decisions, and count the wins of the bots in `start`.

    Each seat in turn keeps its bot, as its partners do, and `greedy` takes the other seats.
    """
    while series.decisions < decisions or series.games % start.seats:
        seat = series.games % start.seats
        _deal(series, start, state)
        while not _has_ended(series, state):
            index = 0
            if calls.list_moves(state, moves) > 1:
                series.decisions += 1
                if state.engine_tables.teams[seat] >> state.to_move & 1:
                    index = calls.choose(state, moves)
                else:
                    index = calls.choose_greedily(state, moves, bot_bits(state))
            _make(series, state, moves, index)
        series.wins += outcome_of(state) >> seat & 1
        series.decisions += 1

"""The critic: each team's chance of winning, from everything on the table, hidden or not.

It judges moves in training, and sampled worlds in a search. A bot never asks it about the real one.
Each seat's features and the table's make a hidden layer, and that a strength. The chances are the
softmax of the teams' strengths, beside a strength of 0 for a game that nobody wins.
"""

from typing import Any

from workbench.bots.learning.features import (
    Features,
    Groups,
    Tag,
    add,
    add_amount,
    add_owned,
    add_place,
    combined,
)
from workbench.bots.learning.plan import FeaturePlan
from workbench.bots.learning.weights import (
    Gradient,
    Layer,
    Weights,
    activation,
    activation_slope,
    add_to_row,
    add_to_rows,
    exponential,
    row,
    summed,
)
from workbench.engine.backend import calls
from workbench.engine.backend.compiling import rule
from workbench.engine.backend.primitives import local_record
from workbench.engine.backend.vectors import Vector, filled, total
from workbench.engine.model.state import NONE, BaseState
from workbench.engine.ops.results import are_partners, is_over, outcome_of

OUTPUT_KEY = combined(Tag.OUTPUT, 0)  # of the row that turns a hidden layer into a strength


@rule
def add_world(
    features: Any, groups: Groups, state: BaseState, plan: FeaturePlan, greedy_seats: int
) -> None:
    """Add all that there is to know, and which seats `greedy` plays."""
    count, seats = features.count, state.seats
    groups.seats = seats
    for owner in range(seats + 1):
        groups.starts[owner] = count
        count = add_owned(features, count, state, plan, owner, NONE, calls.measure)
        if owner < seats:
            standing = calls.score_position(state, owner)
            count = add_amount(features, count, combined(Tag.STANDING, 0), standing)
            count = add_place(features, count, state, owner, state.turn)
            count = add(features, count, combined(Tag.GREEDY, greedy_seats >> owner & 1))
    features.count = groups.starts[seats + 1] = count


@rule
def _group(weights: Weights, features: Any, groups: Groups, owner: int) -> Vector:
    return summed(weights, Layer.CRITIC, features, groups.starts[owner], groups.starts[owner + 1])


@rule
def write_chances(
    chances: list[float], state: BaseState, weights: Weights, features: Any, groups: Groups
) -> None:
    """Write the chance of each seat's team."""
    seats, output = groups.seats, row(weights, Layer.CRITIC, OUTPUT_KEY)
    table = _group(weights, features, groups, seats)
    for seat in range(seats):
        chances[seat] = 0.0
    for seat in range(seats):
        strength = total(activation(table + _group(weights, features, groups, seat)) * output)
        for other in range(seats):
            chances[other] += strength if are_partners(state, seat, other) else 0.0
    greatest = 0.0
    for seat in range(seats):
        greatest = max(greatest, chances[seat])
    whole = exponential(-greatest)
    for seat in range(seats):
        chances[seat] = exponential(chances[seat] - greatest)
        whole += chances[seat] if leads_team(state, seat) else 0.0
    for seat in range(seats):
        chances[seat] /= whole


@rule
def leads_team(state: BaseState, seat: int) -> bool:
    """Whether no partner sits before `seat`."""
    return state.engine_tables.teams[seat] & (1 << seat) - 1 == 0


@rule
def write_results(state: BaseState, results: list[float]) -> None:
    """The teams that won share 1. A game that stalled is a loss for all."""
    outcome, winners = outcome_of(state), 0
    for seat in range(state.seats):
        winners += outcome >> seat & 1 if leads_team(state, seat) else 0
    for seat in range(state.seats):
        results[seat] = (outcome >> seat & 1) / max(1, winners)


@rule
def judge(chances: list[float], state: BaseState, weights: Weights, plan: FeaturePlan) -> None:
    """Write each seat's chance among learned bots, or its result if the game is over."""
    if is_over(state):
        write_results(state, chances)
    else:
        features, groups = local_record(Features), local_record(Groups)
        features.count = 0
        add_world(features, groups, state, plan, 0)
        write_chances(chances, state, weights, features, groups)


@rule
def backpropagate(
    gradient: Gradient,
    weights: Weights,
    features: Any,
    groups: Groups,
    chances: list[float],
    targets: list[float],
) -> None:
    """Add the gradient that moves `chances` toward `targets`, by cross entropy."""
    seats = groups.seats
    output, table = row(weights, Layer.CRITIC, OUTPUT_KEY), _group(weights, features, groups, seats)
    output_change = table_change = filled(0.0)
    for seat in range(seats):
        inputs, error = (
            table + _group(weights, features, groups, seat),
            targets[seat] - chances[seat],
        )
        output_change += activation(inputs) * error
        change = output * activation_slope(inputs) * error
        table_change += change
        start, end = groups.starts[seat], groups.starts[seat + 1]
        add_to_rows(gradient, weights, Layer.CRITIC, features, start, end, change)
    add_to_row(gradient, weights, Layer.CRITIC, OUTPUT_KEY, output_change)
    start, end = groups.starts[seats], groups.starts[seats + 1]
    add_to_rows(gradient, weights, Layer.CRITIC, features, start, end, table_change)

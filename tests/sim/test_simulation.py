"""The play loop, against the same games stepped on a table."""

from collections import Counter

import pytest

import workbench as wb
from benchmarks.bare import bare_playouts
from tests.kit.games import run_duel, run_example
from workbench.bots import Lineup
from workbench.engine.query.conditions import Condition
from workbench.sim.limits import decision_limit
from workbench.sim.simulation import Origin, Simulation, WorkerBuffers
from workbench.sim.terms import score_terms
from workbench.table import Table

GAMES = ["pairs", "hoarders", "partner_hearts", "auction"]

pytestmark = pytest.mark.usefixtures("partner_hearts", "auction")


def after_moves(game, moves):
    table = wb.deal(game, 4, seed=1)
    for _ in range(moves):
        table.step()
    return table


def simulation_from(table, knowing=None, bots="random", **options):
    setup = table.position.setup
    return Simulation(Origin(setup, table.position, knowing), Lineup(setup, bots), **options)


def play(simulation, games):
    return simulation.play(WorkerBuffers.of(simulation.setup), simulation.seeds(range(games)))


def stepped(simulation, seed, first=None):
    table = Table(simulation.opening(int(seed)))
    if first:
        table.cursor.make(first)
    table.run(bots=simulation.lineup.specs)
    return table


@pytest.mark.slow
@pytest.mark.parametrize("knowing", [None, 2])
@pytest.mark.parametrize("game", GAMES)
def test_each_game_from_a_position_is_the_one_that_a_table_plays(game, knowing):
    """In Auction, the position has two sealed bids that the third seat has not seen."""
    start = after_moves(game, 6)
    setup = start.position.setup
    scores = score_terms(setup)
    simulation = simulation_from(start, knowing, "greedy", terms=scores, detailed=True, paired=True)
    played = play(simulation, 3)
    assert played.events.shape == (3, len(setup.game.events))
    for index, seed in enumerate(played.seeds):
        table = stepped(simulation, seed)
        end = table.position
        assert (played["moves"][index], played["turns"][index]) == (
            table.node.step,
            end.state.turns,
        )
        assert played["winners"][index] == sum(1 << seat for seat in end.winners)
        on_table = [table.facts[f"{name}.score"] for name in setup.names if setup.game.scored]
        assert [played.values[term][index] for term in scores] == on_table
        kinds = Counter(event.kind for node in table.node.line() for event in node.events)
        assert list(played.events[index]) == [kinds[kind.name] for kind in setup.game.events]


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_a_game_leaves_nothing_behind_for_the_next(game):
    setup = wb.deal(game, 4).position.setup
    simulation = Simulation(Origin(setup), Lineup(setup, "random"), detailed=True)
    together = play(simulation, 20)
    for index in range(20):
        alone = simulation.play(WorkerBuffers.of(setup), together.seeds[index : index + 1])
        assert alone.summaries[0] == together.summaries[index]
        assert (alone.events[0] == together.events[index]).all()


@pytest.mark.slow
def test_first_moves_are_each_made_on_the_same_worlds():
    start = after_moves("partner_hearts", 4)
    moves = start.position.moves()[:3]
    codes = tuple(move.code for move in moves)
    score = score_terms(start.position.setup)[0]
    simulation = simulation_from(start, start.position.to_move, first_moves=codes, terms=(score,))
    seeds = simulation.seeds(range(4))
    expected = [stepped(simulation, s, move).facts["Ann.score"] for move in moves for s in seeds]
    assert list(play(simulation, 4).values[score]) == expected


@pytest.mark.slow
def test_a_game_stops_at_its_limit_or_as_soon_as_its_condition_holds():
    start = after_moves("partner_hearts", 2)
    third_round = Condition.parse(start.position.setup, "round == 3").steps
    reached = play(simulation_from(start, until=third_round), 2)
    assert (list(reached["decisions"]), list(reached["reached"])) == ([8, 8], [1, 1])
    short = play(simulation_from(start, limit=decision_limit(7), until=third_round), 2)
    assert (list(short["moves"]), list(short["reached"])) == ([5, 5], [0, 0])


@pytest.mark.slow
def test_events_past_the_first_word_are_counted():
    run_duel()
    simulation = simulation_from(wb.deal("duel", 4), detailed=True)
    events = play(simulation, 50).events
    noted = [kind.name for kind in simulation.setup.game.events].index("noted")
    assert events[:, -1].any()
    assert (events[:, -1] == events[:, noted]).all()  # every note also emits the last kind


def test_an_eliminated_player_does_not_lead():
    """Duel has no standings, so all who are left lead."""
    run_duel()
    start = wb.deal("duel", 4)
    start.edit.set("Di.eliminated", "yes")
    assert set(play(simulation_from(start, detailed=True), 20)["halfway_leaders"]) == {0b0111}


def test_bare_playouts_count_their_decisions():
    assert bare_playouts(wb.deal("partner_hearts").position.setup, "random", 30, 2) == 30 * 52


@pytest.mark.slow
def test_an_error_in_a_games_sampler_is_named():
    sampler = "@rule\ndef resample(state, seat):\n    raise ValueError('no world')\n\n\n"
    run_example(
        "auction",
        ("class Auction(", f"{sampler}class Auction("),
        ("apply, score_move)", "apply, score_move, resample=resample)"),
    )
    with pytest.raises(wb.RuleFault, match="ValueError: no world"):
        wb.simulate(wb.deal("auction"), knowing="Ann", games=1)

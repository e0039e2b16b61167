"""Naming bots, a designer's own, and their errors."""

import copy
import dataclasses
import gc
import pickle

import pytest

import workbench as wb
from tests.odds.positions import before_a_draw
from workbench.bots import Lineup
from workbench.engine.backend import calls
from workbench.engine.backend.compiling import rule
from workbench.engine.backend.primitives import wipe
from workbench.engine.model.moves import Moves
from workbench.engine.model.records import blank, clone, to_bytes
from workbench.engine.model.registry import find_game
from workbench.engine.ops.hidden_cards import HiddenCards, list_hidden
from workbench.engine.play.position import Position
from workbench.formats.scenario.setups import setup_for


def whimsical(view, moves):
    return view.rng.choice(moves)


@pytest.mark.slow
@pytest.mark.parametrize("game", ["pairs", "hoarders"])
@pytest.mark.parametrize("bots", ["random", "greedy", [whimsical, "greedy"], "search:10,greedy"])
def test_stepping_makes_the_moves_of_compiled_play(game, bots):
    setup = setup_for(game, 2, {"round_limit": 6})
    lineup, position = Lineup(setup, bots), Position.dealt(setup, 7)
    state, moves = position.copy_state(), blank(Moves)
    lineup.install(state)
    while not position.ending:
        move = lineup.move(position)
        assert position.codes()[calls.step(state, moves)] == move.code
        position = position.after(move).position
    assert state.ending == position.state.ending


def test_ways_to_name_bots():
    setup = setup_for("pairs", 2)
    assert Lineup(setup, " Search: 20 , RANDOM").names == ("search:20", "random")
    lineup = Lineup(setup, {"bo": whimsical})
    assert pickle.loads(pickle.dumps(lineup)).names == ("greedy", "whimsical")


@pytest.mark.parametrize(
    ("bots", "message"),
    [
        ("gready", 'Did you mean "greedy"'),
        ("greedy:5", "Only search"),
        ("search:0", "budget of search"),
        ("random,random,random", "one for each of the 2"),
        ([], "not 0 bots"),
        (None, "or a function"),
        ({"Zed": "random"}, "Unknown player"),
    ],
)
def test_a_bad_name_is_refused(bots, message):
    with pytest.raises(wb.WorkbenchError, match=message):
        Lineup(setup_for("pairs", 2), bots)


def views_of(table):
    views = []
    table.step(bots=lambda view, moves: views.append(view) or moves[0])
    return views[0]


def reachable_positions(root):
    found, waiting, seen = [], [root], set()
    while waiting:
        item = waiting.pop()
        if id(item) not in seen and not callable(item):
            seen.add(id(item))
            found += [item] if isinstance(item, Position) else []
            waiting += gc.get_referents(item)
    return found


def test_a_view_holds_nothing_that_the_seat_has_not_seen():
    keys = {"discard": ["8C"], "rules": {"specials": 0}}
    one, other = (views_of(before_a_draw(card, **keys)) for card in ("KH", "0C"))
    assert (one.name, one.mine("hand"), one.facts["Bo.hand"]) == ("Ann", ["4 of Knives"], ["?"])
    assert one.facts["moves"] == 2
    assert dict(one.facts) == dict(other.facts)
    (first,), (second,) = reachable_positions(one), reachable_positions(other)
    assert first.packed == second.packed
    assert first.state.seed == 0


def test_a_bot_may_answer_in_any_move_text():
    table = before_a_draw(discard=["8C"])
    table.step(bots=lambda view, moves: "TAKE  DISCARD")
    assert "8 of Clouds" in table.facts["Ann.hand"]


@pytest.mark.parametrize(
    ("bot", "message"),
    [
        (lambda view, moves: 1 / 0, "raised ZeroDivisionError"),
        (lambda view, moves: None, 'answered "None"'),
        (lambda view, moves: "play Crone", "not legal here"),
    ],
)
def test_a_bots_error_comes_with_the_position(bot, message):
    table = before_a_draw(discard=["8C"])
    for ask in (table.step, table.odds, lambda bots: wb.tournament("pairs", [bots, "random"])):
        with pytest.raises(wb.RuleFault, match=message) as caught:
            ask(bots=bot)
        assert "Ann.hand: [" in str(caught.value)
    assert table.node.step == 0


def _jams_in_round_two(state, move):
    if state.round == 2:
        raise IndexError("the rule jammed")
    return 0


@pytest.mark.slow
def test_a_rule_that_fails_when_compiled_gives_its_python_error():
    game = copy.copy(find_game("pairs"))
    game.program = dataclasses.replace(game.program, score_move=rule(_jams_in_round_two))
    table = wb.deal(game, 2)
    for ask in (table.odds, table.move_odds, lambda: wb.tournament(game)):
        with pytest.raises(wb.RuleFault, match="IndexError: the rule jammed") as caught:
            ask()
        assert "round: 2" in str(caught.value)


def test_a_view_holds_no_secret_counter_and_no_sealed_move_of_another(auction):
    views = []
    for bid, taste in [(3, "portrait"), (9, "still life")]:
        table = wb.deal("auction", 3)
        table.edit.set("Ann.taste", taste)
        table.play(f"bid {bid}")
        views.append(views_of(table))
    assert (views[0].facts["Ann.taste"], views[0].mine("taste")) == ("?", table.facts["Bo.taste"])
    (first,), (second,) = map(reachable_positions, views)
    assert first.packed == second.packed


def bids_all(view, moves):
    return f"BID {view.mine('coins')}"


def bids_nothing(view, moves):
    return moves[0]


@pytest.mark.slow
def test_a_function_chooses_the_sealed_moves_that_the_asker_cannot_see(auction):
    table = wb.deal("auction", 3)
    table.play("bid 0")
    table.play("bid 0")
    bots = [bids_all, bids_nothing, bids_nothing]
    for knowing, chance in [("Cy", 1), (None, 0)]:
        options = {"knowing": knowing, "bots": bots, "playouts": 5, "exact": False}
        assert table.chance("Ann.coins == 0 and round == 2", "game", **options).chance[0] == chance


@pytest.mark.slow
def test_a_world_sampled_in_python_is_that_of_the_playouts(auction):
    table = wb.deal("auction", 3)
    table.play("bid 0")
    table.play("bid 0")
    lineup = Lineup(table.position.setup, ["random", whimsical, "greedy"])
    plain, hidden = table.position.copy_state(), blank(HiddenCards)
    list_hidden(plain, 2, hidden)
    compiled = clone(plain)
    lineup.install(compiled)
    lineup.sample_world(plain, hidden, 5)
    calls.sample_world(compiled, hidden, blank(Moves), 5)
    wipe(compiled.code)
    assert to_bytes(plain) == to_bytes(compiled)
    assert plain.sealed_moves[0].amount > 0

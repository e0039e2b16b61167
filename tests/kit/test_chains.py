"""Chains of responses and counters on cards, in a game that is written on the kit."""

from fractions import Fraction

import pytest

import workbench as wb
from tests.kit.ambush import ambush_scenario, run_ambush
from workbench import kit
from workbench.bots.observation import feature_names, observation_plan, observe_with
from workbench.conformance.checks import token_totals
from workbench.errors import IllegalMove, InvalidInput, WorkbenchError
from workbench.formats.files import yaml_reader
from workbench.output.sharing.seat_scenario import seat_scenario


@pytest.fixture(autouse=True)
def ambush():
    run_ambush()


@pytest.fixture
def chain():
    """Ann's Raid is blocked, and she may answer."""
    return wb.load(ambush_scenario(moves=["play Raid", "answer with Block"]))


def reloaded(table):
    """The present position alone, through YAML."""
    return wb.load(yaml_reader.parse(wb.Table(table.position).as_yaml()).data)


def on_jar(table, seat=0):
    [jar] = table.position.cards(table.position.setup.place("jar", seat))
    return {counter.name: value for counter, value in jar.counters}


def lucky_chain():
    moves = ["play Raid", "answer with Block", "answer with Block", {"move": "pass", "chance": [5]}]
    return wb.load(ambush_scenario(moves=moves))


def test_the_log_nests_each_event_under_its_cause_across_moves():
    table = lucky_chain()
    assert list(zip(table.log().depth, table.log().text, strict=True)) == [
        (0, "Ann plays Raid."),
        (1, "Bo blocks Raid."),
        (2, "Ann blocks Block."),
        (3, "Bo passes."),
        (1, "Ann rolls a 6."),
        (2, "Ann puts a gem on Jar."),
    ]
    assert repr(table.play("wait")) == "Bo waits. (A1)"
    table.goto(1)
    assert repr(table.play("answer with Block")) == "  Bo blocks Raid. (A2)"


def test_a_position_within_a_chain_loads_whole(chain):
    document = wb.Table(chain.position).document()
    assert document["format"] == 2
    assert document["waiting"] == [{"card": "Raid", "label": 1}, "Block"]
    assert document["pending"] == {"raid": {"label": 1}, "raider": "Ann", "blocks": 1}
    again = reloaded(chain)
    assert again.position.notes() == ("Ann may answer Ann's Raid.",)
    for move in ("answer with Block", "pass"):
        assert again.play(move)[-1].text == chain.play(move)[-1].text


def test_a_position_without_a_chain_or_counters_stays_format_1():
    document = wb.deal("ambush", 2).document()
    assert document["format"] == 1
    assert not {"waiting", "pending"} & document.keys()


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"pending": 3}, "pending needs a raid"),
        ({"pending": {"raid": {"label": 2}}}, 'the label "2"'),
        ({"pending": {"raid": {"label": 1}, "raider": "Zed"}}, "Zed"),
        ({"out": [{"card": "Raid", "label": 1}]}, "Two cards have the label 1"),
        ({"rules": {"responses": False}}, "no zone waiting"),
        ({"out": [{"card": "Raid", "counters": {"gem": -1}}]}, "gem must be"),
        ({"out": [{"card": "Raid", "counters": {"gum": 1}}]}, "gum"),
        ({"draw": [{"card": "Raid", "counters": {"gem": 1}}]}, "is hidden, so its gem must be 0"),
    ],
)
def test_bad_chains_and_counters_are_refused(keys, message):
    with pytest.raises(InvalidInput, match=message):
        wb.load(ambush_scenario(waiting=[{"card": "Raid", "label": 1}], **keys))


def test_a_game_without_chains_refuses_pending():
    with pytest.raises(InvalidInput, match="Pairs has no effects that wait"):
        wb.load({"game": "pairs", "players": 3, "pending": [1]})


def test_a_chain_outlasts_edits_and_new_names(chain):
    chain.edit.move("Raid", "out", source="draw")
    chain.edit.move("Block", "waiting", source="waiting", index=0)
    chain.edit.players(["Bo", "Al"])
    assert chain.position.notes() == ("Bo may answer Bo's Raid.",)
    assert wb.load(chain.document()).position.notes() == chain.position.notes()


@pytest.mark.parametrize(
    "edit",
    [
        lambda edit: edit.set("phase", "act"),
        lambda edit: edit.set("turn", "Bo"),
        lambda edit: edit.players(3),
        lambda edit: edit.rules(responses=False),
        lambda edit: edit.move("Raid", "out", source="waiting"),
    ],
)
def test_an_edit_that_would_break_a_chain_is_refused(chain, edit):
    before = chain.node
    with pytest.raises(WorkbenchError, match="cancel the waiting effects"):
        edit(chain.edit)
    assert chain.node is before


def test_a_chain_can_be_dropped(chain):
    chain.edit.set("pending", None)
    assert (chain.facts["phase"], chain.facts["waiting"], chain.problems) == ("act", [], ())
    assert wb.load(chain.document()).position.notes() == ()


def test_an_optional_zone_exists_only_while_its_rule_is_used():
    table = wb.deal("ambush", 2)
    assert "waiting" in table.facts
    table.edit.rules(responses=False)
    assert "waiting" not in table.facts


def test_a_trigger_waits_for_its_chain_and_then_gives_the_turn_back():
    table = wb.load(ambush_scenario(turn="Bo"))
    table.trigger("Raid", "Ann")
    assert (table.facts["phase"], table.facts["to_move"]) == ("respond", "Bo")
    with pytest.raises(IllegalMove, match="waits for a decision"):
        table.trigger("Raid")
    for each in (reloaded(table), table):
        each.play("answer with Block")
        each.play("pass")
        assert [each.facts[fact] for fact in ("phase", "turn", "to_move")] == ["act", "Bo", "Bo"]


def test_a_trigger_gives_the_decision_back_to_a_player_whose_turn_it_is_not():
    run_ambush(('"acts")', '"acts", shared=True)'))
    table = wb.load(ambush_scenario(phase="act", turn="Ann", to_move="Bo"))
    table.trigger("Raid", "Ann")
    table = reloaded(table)
    table.play("answer with Block")
    table.play("pass")
    assert (table.facts["turn"], table.facts["to_move"]) == ("Ann", "Bo")


def test_nothing_is_triggered_within_a_chain(chain):
    with pytest.raises(IllegalMove, match="A card still waits"):
        chain.trigger("Raid")


def test_stepping_by_event_shows_the_counter_arrive():
    table = lucky_chain()
    table.undo("event")
    assert table.event.text == "Ann rolls a 6."
    assert table.facts["pool.gem"] == 9
    table.redo("event")
    assert table.facts["pool.gem"] == 8


def test_counters_are_edited_saved_and_cleared_when_the_card_is_moved():
    table = lucky_chain()
    assert on_jar(table) == {"gem": 1, "filled_by": 1}
    assert token_totals(table.position) == {"gem": 9}
    assert "Jar [1 gem; filled by Ann]" in repr(table)
    table.edit.counter("Jar", "filled_by", "Bo", source="Ann.jar")
    table.edit.set("Ann.jar", ["Jar"])
    assert (
        on_jar(reloaded(table)) == on_jar(wb.load(table.document())) == {"gem": 1, "filled_by": 2}
    )
    table.edit.move("Jar", "shelf", source="Ann.jar")
    assert table.facts["pool.gem"] == 9


def test_a_counter_forgets_a_player_who_has_gone():
    table = wb.deal("ambush", 3)
    table.edit.counter("Jar", "filled_by", "Cy", source="Ann.jar")
    table.edit.players(2)
    assert on_jar(table) == {}


def test_a_hidden_card_takes_no_counter(chain):
    with pytest.raises(WorkbenchError, match="is hidden in Bo's hand"):
        chain.edit.counter("Raid", "gem", 1, source="Bo.hand")


def test_a_seats_scenario_keeps_the_chain_and_the_counters():
    table = wb.load(ambush_scenario(gems=1, moves=["play Raid"]))
    again = wb.load(yaml_reader.parse(seat_scenario(table.position, 0, {})).data)
    assert (on_jar(again), again.position.notes()) == ({"gem": 1}, table.position.notes())


def test_an_observation_holds_the_counters():
    position = wb.load(ambush_scenario(gems=1)).position
    names = feature_names(position.setup)
    numbers = [0] * len(names)
    observe_with(position.state, 1, observation_plan(position.setup), numbers, None)
    seen = dict(zip(names, numbers, strict=True))
    assert (seen["Ann.jar: Jar (gem)"], seen["Bo.jar: Jar (gem)"]) == (1, 0)


def test_exact_odds_count_responses_and_the_die():
    table = wb.load(ambush_scenario(gems=1, moves=["play Raid"]))
    # The Raid stands if Bo passes, or if both block.
    stands = Fraction(1, 2) + Fraction(1, 4)
    odds = table.chance("winner == Ann", within="1 turn", bots="random", exact=True)
    assert odds["fraction"].iloc[0] == stands * Fraction(2, 6)


def test_exact_odds_know_only_what_the_seat_has_seen():
    table = wb.load(ambush_scenario(ann=["Raid"], bo=["Raid"], gems=1, moves=["play Raid"]))
    # Greedy Bo blocks if he can. Of the 11 cards that Ann has not seen, 4 are Blocks.
    odds = table.chance("winner == Ann", within="1 turn", knowing="Ann", exact=True)
    assert odds["fraction"].iloc[0] == Fraction(7, 11) * Fraction(2, 6)


def test_exact_odds_tell_states_apart_by_their_counters():
    # Without the pool, only the Jar says whether the first Raid gave a gem.
    run_ambush(
        ("state.gems -= 1", "pass"),
        ("emit(state, FILLED, seat, jar)", "pass"),
        ("state.event_depth = 2", "pass"),
    )
    table = wb.load(ambush_scenario(ann=["Raid", "Raid"], bo=["Raid"], rest="out", draw=[]))
    odds = table.chance("winner == Ann", within="3 turns", exact=True)
    assert odds["fraction"].iloc[0] == Fraction(1, 9)


def test_counters_need_their_fields():
    with pytest.raises(WorkbenchError, match="The card counter gem needs a Small field"):
        run_ambush(("    gem: kit.Small", "    gem: int"))


@pytest.mark.slow
def test_the_game_conforms():
    kit.check_game("ambush", games=3)

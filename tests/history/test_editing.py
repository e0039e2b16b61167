import contextlib

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import workbench as wb
from workbench.conformance.checks import token_totals
from workbench.formats.files.yaml_reader import parse
from workbench.formats.scenario.position_writer import describe


def test_a_card_goes_to_any_place_of_a_pile_and_is_pinned(pairs):
    (event,) = pairs.edit.move("9K", "draw", index=2)
    assert event.text == "Edit: 9 of Knives moves from Ann's table to the draw pile."
    held = pairs.position.cards(pairs.position.setup.place("draw"))
    assert [(card.card.short, card.seen_by) for card in held if card.pinned] == [("9K", ())]
    assert held[2].pinned
    assert pairs.cursor.moved == {held[2].id}


def test_what_if_bart_had_the_assassin_and_six_red(hoarders):
    hoarders.edit.set(
        {"Bart.hoarders": ["Assassin"], "Bart.red": 6, "turn": "Bart", "phase": "hoard"}
    )
    assert "use Assassin 2 on Albert's Artificer" in hoarders.moves()
    assert hoarders.facts["pool.red"] == 30 - 2 - 6


def test_an_impossible_position_lists_its_problems_and_stays_editable(hoarders):
    hoarders.edit.set("Bart.red", 29)
    hoarders.edit.move("Goal C", "Bart.hoarders")
    assert (len(hoarders.problems), hoarders.moves()) == (2, [])
    with pytest.raises(wb.IllegalMove, match="Goal C cannot lie"):
        hoarders.play("draw")
    assert len(wb.load(hoarders.document()).problems) == 2
    hoarders.edit.set({"Bart.red": 28, "Bart.hoarders": []})
    assert hoarders.moves() == ["draw"]


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda edit: edit.set({"round": 9, "Ann.pure_pairs": 3}), "cannot be set"),
        (lambda edit: edit.set("Ann.hand", ["2H", "2H"]), "no spare 2 of Hearts"),
        (lambda edit: edit.move("9K", "Ann.hnd"), '"Ann.hand"'),
        (lambda edit: edit.move("9K", "draw", source="Bo.table"), "Bo's table"),
        (lambda edit: edit.move("9K", "draw", index="top"), "whole number"),
        (lambda edit: edit.set("Ann.table", 50), "not enough cards"),
        (lambda edit: edit.pin("discard"), "face-down"),
        (lambda edit: edit.players(["Al", "al"]), "Two players"),
        (lambda edit: edit.rules(ranks=4), "P3"),
    ],
)
def test_a_bad_edit_changes_nothing(pairs, edit, message):
    before = pairs.document()
    with pytest.raises(wb.WorkbenchError, match=message):
        edit(pairs.edit)
    assert pairs.document() == before


def test_from_an_empty_table_the_rest_is_dealt_around_what_was_set(pairs):
    pairs.edit.clear()
    pairs.edit.players(3)
    pairs.edit.set({"Bo.table": ["2H"], "draw": ["KK", "QK"]})
    pairs.edit.deal_rest()
    assert [len(pairs.facts[f"{name}.table"]) for name in pairs.players] == [5, 1, 5]
    assert pairs.facts["draw"][:2] == ["King of Knives", "Queen of Knives"]


def test_cards_keep_their_places_when_switches_and_names_change(pairs):
    pairs.edit.players(["Zoe", "Bo", "Cy", "Di"])
    pairs.edit.rules(colours="black_green", ranks=15)
    assert pairs.facts["Zoe.hand"] == ["7 of Acorns"]
    assert pairs.facts["Zoe.specials"][0] == "Hunter (Acorns/Clubs)"


def test_defaults_follow_a_switch_that_they_depend_on(hoarders):
    hoarders.edit.rules(holding=True)
    assert hoarders.rules["hand_limit"] == 5


def change_something(table, data):
    setup = table.position.setup

    def one(options):
        return data.draw(st.sampled_from(list(options)))

    kind = one(["move", "move", "trigger", "trigger", "card", "number", "moment", "table", "undo"])
    if kind == "move" and table.moves():
        table.play(one(table.moves()))
    elif kind == "trigger":
        player, pay = one(table.players), one([True, False])
        table.trigger(
            one(table.trigger_options(one(table.triggers()), player, pay=pay)), player, pay=pay
        )
    elif kind == "card":
        card = one(setup.cards)
        table.edit.move(card.name, one(p.name for p in setup.places if card.kind in p.zone.holds))
    elif kind == "number":
        counter = one(c.name for c in setup.game.counters if c.per_player and c.role != "internal")
        table.edit.set(f"{one(table.players)}.{counter}", one(range(8)))
    elif kind == "moment":
        table.edit.set({"turn": one(table.players), "phase": one(setup.phase_of.names)})
    elif kind == "table":
        one([table.edit.deal_rest, table.edit.redeal, lambda: table.edit.players(one([2, 5]))])()
    elif kind == "undo":
        table.undo()


@pytest.mark.slow
@pytest.mark.parametrize("game", ["pairs", "hoarders"])
@settings(max_examples=40)
@given(data=st.data())
def test_any_run_of_changes_conserves_undoes_and_saves(game, data):
    table = wb.deal(game, 3, seed=data.draw(st.integers(0, 9)))
    start = table.position
    for _ in range(12):
        with contextlib.suppress(wb.IllegalMove):
            change_something(table, data)
        places = table.position.setup.places
        faces = sorted(held.face for place in places for held in table.position.cards(place))
        assert faces == [n for n, card in enumerate(start.setup.cards) for _ in range(card.count)]
        assert table.problems or token_totals(table.position) == token_totals(start)
    again = wb.load(parse(table.as_yaml()).data)
    assert again.document() == table.document()
    assert again.log().equals(table.log())
    assert describe(again.position) == describe(table.position)
    while table.undo():
        again.undo()
        assert again.facts == table.facts
    assert table.position is start


def test_a_card_for_the_top_of_a_pile_comes_from_within_it(hoarders):
    hoarders.edit.move("Goal A", "draw")
    assert (hoarders.facts["draw"][0], hoarders.facts["Albert.goal"]) == ("Goal A", "Goal A")


def test_a_negative_index_counts_from_the_bottom(pairs):
    pairs.edit.move("9K", "draw", index=-1)
    pairs.edit.move("2H", "draw", index=-2)
    assert pairs.facts["draw"][-2:] == ["2 of Hearts", "9 of Knives"]


def test_a_zone_takes_random_cards_and_pins_stay(pairs):
    bo = pairs.facts["Bo.table"]
    pairs.edit.set({"draw": ["?", "2H"], "Ann.pairs": 3, "Di.table": ["?", "4C"]})
    facts = pairs.facts
    assert (facts["Ann.pure_pairs"], facts["Bo.table"], pairs.problems) == (3, bo, ())
    assert (facts["draw"][1], facts["Di.table"][1:]) == ("2 of Hearts", ["4 of Clouds"])


def test_an_impossible_position_can_be_copied_as_code(hoarders):
    hoarders.edit.move("Goal C", "Bart.hoarders")
    made = {}
    exec(hoarders.as_code(), made)
    assert made["table"].facts == hoarders.facts


def test_switches_are_changed_by_keyword_or_by_mapping(pairs):
    pairs.edit.rules({"award": "lowest"}, must_match=False)
    assert (pairs.rules["award"], pairs.rules["must_match"]) == ("lowest", False)


def test_a_number_from_a_data_frame_counts_cards(pairs):
    pairs.edit.set("Ann.table", np.int64(3))
    assert len(pairs.facts["Ann.table"]) == 3
    assert pairs.facts["Ann.table"] == np.int64(3)

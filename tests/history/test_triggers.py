import pytest

import workbench as wb
from workbench.conformance.checks import all_is_conserved, token_totals

RICH = {
    "pairs": [
        {"name": "Ann", "table": ["9H", "9D", "2C"], "pairs": 1},
        {"name": "Bo", "table": ["9C", "3H", "4K"]},
    ],
    "hoarders": [
        {
            "name": name,
            "hoarders": ["Prospector"],
            "restriction": card,
            "tokens": {"red": 7, "blue": 7, "yellow": 7},
        }
        for name, card in (("Ann", None), ("Bo", None), ("Cy", "Restriction A"))
    ],
}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "name"), [(game, name) for game in RICH for name in wb.deal(game).triggers()]
)
def test_everything_can_be_triggered_out_of_turn(game, name):
    table = wb.load({"game": game, "players": RICH[game]})
    tokens = token_totals(table.position)
    edit, *resolved = table.trigger(table.trigger_options(name, "Bo")[0], "Bo")
    assert (edit.kind, resolved[0].player) == ("edit", 1)
    if table.position.phase.shared:
        table.step()
    assert [table.facts[fact] for fact in ("turn", "to_move", "phase")] == ["Ann", "Ann", "draw"]
    all_is_conserved(table.position, tokens)
    assert wb.load(table.document()).facts == table.facts


def test_a_hoarder_is_only_lent(hoarders):
    draw = hoarders.facts["draw"]
    hoarders.trigger("Artificer 1 on Albert giving 3 blue taking 1 red 2 yellow", player="Bart")
    assert [hoarders.facts[f"Bart.{name}"] for name in ("blue", "red", "yellow")] == [0, 1, 2]
    assert (hoarders.facts["Bart.hoarders"], hoarders.facts["draw"]) == ([], draw)


def test_costs_are_paid_or_waived(hoarders):
    with pytest.raises(wb.IllegalMove, match=r"Assassin 2 cannot work for Bart.*H7"):
        hoarders.trigger("Assassin 2", player="Bart")
    hoarders.trigger("assassin 2", player="Bart", pay=False)
    assert (hoarders.facts["discard"], hoarders.facts["pool.red"]) == (["Artificer"], 28)


def test_a_preview_changes_nothing_and_comes_true(pairs):
    before = pairs.document()
    preview = pairs.preview("Omnihedron", "Bo")
    assert pairs.document() == before
    assert tuple(pairs.trigger("Omnihedron", "Bo")) == preview.events


@pytest.mark.parametrize(
    ("what", "error", "message"),
    [
        ("Traveller", wb.AmbiguousMove, "Name one, such as"),
        ("Omnihedon", wb.UnreadableMove, '"Omnihedron"'),
        ("2H", wb.IllegalMove, "no effect to trigger"),
        ("Wheel with 9H", wb.IllegalMove, "No Wheel is free"),
        ("Hunter (Diamonds/Knives) taking 4D with 9H", wb.IllegalMove, "P22"),
        ("Red Joker with 2H", wb.IllegalMove, "P20"),
    ],
)
def test_a_trigger_that_cannot_work_says_why(pairs, what, error, message):
    with pytest.raises(error, match=message):
        pairs.trigger(what, "Bo")
    assert not pairs.root.children


def test_a_search_out_of_turn_can_be_saved_halfway(pairs):
    pairs.trigger("Darkness", "Bo")
    again = wb.load(wb.Table(pairs.position).document())
    assert again.facts["to_move"] == "Bo"
    again.play("done")
    assert (again.facts["to_move"], again.facts["phase"]) == ("Ann", "act")


def test_an_option_names_the_card_that_was_asked_for(pairs):
    option = pairs.trigger_options("Traveller (Diamonds/Knives)")[0]
    assert "plays Traveller (Diamonds/Knives)" in pairs.trigger(option)[1].text


@pytest.mark.parametrize(
    ("name", "missing"),
    [
        ("Pickpocket", "no token of that colour"),
        ("False Security", "Bo has too few tokens to give"),
        ("Artificer 1", "That player has too few"),
        ("Pardon", "whichever player is chosen. That player has no Restriction"),
    ],
)
def test_at_a_fresh_deal_a_trigger_names_what_is_missing_and_not_how_to_type_it(name, missing):
    with pytest.raises(wb.IllegalMove, match=missing) as caught:
        wb.deal("hoarders", 3).trigger(name, "Bo")
    assert "name" not in str(caught.value)

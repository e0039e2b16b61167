"""What `over` means, and the cards that it makes."""

import pytest

import workbench as wb
from workbench.lab.origins import origin_of
from workbench.lab.tuning.settings import read_settings

ASSASSIN = "Gain 1 red | Pay {} red: Remove a hoarder"


def settings_of(over, game="hoarders", **cells):
    """With `cells`, the deck also has an action called Errand."""
    deck = wb.load_deck(game).add("Errand", "action", **cells) if cells else None
    return read_settings(origin_of(game, 2, None, deck), over)


def card_with(settings, *values, name="Errand"):
    point = tuple(each.values.index(v) for each, v in zip(settings.each, values, strict=True))
    return settings.changes(point)["deck"][name]


@pytest.mark.parametrize(
    "over",
    [
        {"Assassin": "Pay {1..5} red"},
        {"assassin": ASSASSIN.format("{ 1 .. 5 }")},
        {"Assassin.text": "pay {1…5} RED"},
        {("Assassin", "text"): ["Pay {1..5}"]},
        {"Assassin": {"text": "{1..5} red: Remove"}},
        {"Assassin cost": range(1, 6)},
    ],
)
def test_a_marked_number_varies_and_the_rest_of_the_card_stays(over):
    settings = settings_of(over)
    assert [(each.values, each.present) for each in settings.each] == [((1, 2, 3, 4, 5), 6)]
    assert card_with(settings, 3, name="Assassin").text == ASSASSIN.format(3)
    assert settings.notices == []


@pytest.mark.parametrize("name", ["Pardon", "Pardon count", "Pardon.count", "count of Pardon"])
def test_numbers_alone_are_a_cards_count(name):
    assert card_with(settings_of({name: range(3)}), 2, name="Pardon").count == 2


def test_a_card_with_its_present_numbers_is_the_card_that_it_was():
    settings = settings_of({"Assassin": {"count": [3, 4], "text": ["Gain {1..2}", "Pay {5..6}"]}})
    assert settings.changes((0, 0, 1))["deck"] == wb.load_deck("hoarders")
    changed = card_with(settings, 4, 2, 5, name="Assassin")
    assert (changed.count, changed.text) == (4, "Gain 2 red | Pay 5 red: Remove a hoarder")
    assert changed.source == ""


@pytest.mark.parametrize(
    ("text", "wording", "value", "printed", "reading"),
    [
        ("Gain {R}{R}.", "Gain {1..4} {R}", 3, "Gain 3 {R}.", "Gain 3 red"),
        ("Gain {R}{R}.", "Gain {1..4}", 2, "Gain {R}{R}.", "Gain 2 red"),
        ("Pay {B}{B}: Gain 2 {R}", "Gain {1..4}", 4, "Pay {B}{B}: Gain 4 {R}", "Gain 4 red"),
        ("Draw two cards.", "Draw {1..3} cards", 1, "Draw 1 card.", "Draw 1"),
        ("Gain 1 red token", "Gain {1..3} red", 2, "Gain 2 red tokens", "Gain 2 red"),
        ("Gain <b>2</b> red", "{1..3}", 3, "Gain <b>3</b> red", "Gain 3 red"),
    ],
)
def test_numbers_are_found_however_they_are_written(text, wording, value, printed, reading):
    card = card_with(settings_of({"Errand": wording}, text=text), value)
    assert (card.text, card.reads_as.endswith(reading)) == (printed, True)


def test_other_punctuation_between_abilities_is_other_words():
    settings = settings_of({"Oracle": "Gain {1..2} blue. Pay 2 blue: Look at a player's goal"})
    assert settings.marked["Oracle"].replaced == ["text"]


def test_words_that_the_card_does_not_say_replace_its_text_and_that_is_said():
    settings = settings_of({"Errand": "Gain {1..3} blue"}, text="Draw 1")
    assert card_with(settings, 2).text == "Gain 2 blue"
    assert settings.notices == ["The text of Errand is replaced by the words given."]


@pytest.mark.parametrize(
    "over",
    [
        {"Errand logic": "Gain {1..5} red"},
        {"Errand text": "pocket {1..5}"},
        {"Errand": {"text": "pocket {1..5}", "logic": "Gain {1..5} red"}},
    ],
)
def test_the_printed_number_and_the_played_one_move_together(over):
    text = "Read 2 pages, and pocket two red rubies."
    settings = settings_of(over, text=text, logic="Draw 2. Gain 2 red")
    card = card_with(settings, 4)
    assert (card.text, card.logic) == (text.replace("two", "4"), "Draw 2. Gain 4 red")


def test_a_cost_is_tied_to_the_logic_only_if_that_states_it():
    apart = settings_of({"Errand cost": [1, 4]}, text="Two!", cost="2 red", logic="Gain 2 red")
    assert card_with(apart, 4).reads_as == "Cost: 4 red. Gain 2 red"
    logic = "Cost: 2 red. Draw 3"
    tied = settings_of({"Errand cost": [1, 4]}, text="Draw 3", cost="{R}{R}", logic=logic)
    card = card_with(tied, 4)
    assert (card.cost, card.reads_as) == ("4 {R}", "Cost: 4 red. Draw 3")


def test_a_cost_is_found_in_logic_that_has_the_same_number_elsewhere():
    cells = {"text": "Gain 1 red", "cost": "1 any", "logic": "Cost: 1 token. Gain 1 red"}
    settings = settings_of({"Errand cost": [1, 4]}, **cells)
    card = card_with(settings, 4)
    assert (card.cost, card.text, card.logic) == (
        "4 any",
        "Gain 1 red",
        "Cost: 4 tokens. Gain 1 red",
    )
    assert [each.name for each in settings.each] == ["Errand cost"]


def test_a_games_own_column_varies(auction):
    settings = settings_of({"Three Pears points": range(2, 5)}, "auction")
    assert card_with(settings, 4, name="Three Pears").values["points"] == 4
    with pytest.raises(wb.WorkbenchError, match="does not read its cards' text"):
        settings_of({"Three Pears": "Worth {1..3}"}, "auction")


def test_a_number_that_cannot_be_read_never_makes_the_card_manual():
    rows = [*wb.load_deck("hoarders").rows(), {"name": "Jig", "kind": "action", "text": "Dance"}]
    origin = origin_of("hoarders", 2, None, wb.load_deck(rows, manual=True))
    settings = read_settings(origin, {"Jig": "Draw {0..1}"})
    assert card_with(settings, 1, name="Jig").simulated
    with pytest.raises(wb.InvalidInput, match="Cannot read"):
        card_with(settings, 0, name="Jig")


@pytest.mark.parametrize(
    ("over", "cells", "message"),
    [
        ({"Asassin": [1]}, {}, 'Did you mean "Assassin"'),
        ({"hand_limt": [1]}, {}, 'Did you mean "hand_limit"'),
        ({"hoarding": ["each", "eech"]}, {}, "With hoarding = eech"),
        ({"Assassin": {"cots": [1]}}, {}, 'Did you mean "cost"'),
        ({"Assassin": "Pay {1-5} red"}, {}, "No number is marked"),
        ({"Assassin": "Pay {5..1} red"}, {}, "smaller number first"),
        ({"Assassin": "{1..5} red"}, {}, "more than once"),
        ({"Assassin": ["Pay {1..5}", "Pay {2..3}"]}, {}, "marked twice"),
        ({"Assassin": [1], "Assassin count": [2]}, {}, "given twice"),
        ({"Assassin": [1], "deck": ["hoarders"]}, {}, "not both"),
        ({"Pardon cost": None}, {}, "no cost to pay"),
        ({"Errand": "Draw {1..2}"}, {"text": "Read a bit", "logic": "Draw 1"}, "same mark in both"),
        ({"Errand": "Read {1..2}"}, {"text": "Read 2", "logic": "Draw 1"}, "same mark in both"),
        ({"Errand": ["Draw 2"]}, {"text": "Read", "logic": "Draw 1"}, "what its logic says"),
        ({"Errand": "Sing {1..2}"}, {"text": "Sing 2", "logic": "manual"}, "is manual"),
    ],
)
def test_mistakes_are_named(over, cells, message):
    with pytest.raises(wb.WorkbenchError, match=message):
        settings_of(over, **cells)


def test_a_fixed_deck_has_no_card_to_vary():
    with pytest.raises(wb.WorkbenchError, match="Pairs has a fixed deck"):
        settings_of({"Crone": range(3)}, "pairs")


@pytest.mark.parametrize("costs", ["{2..3} red", ["2 red", "3 red"]])
def test_words_for_a_cost_are_not_added_to_the_one_that_a_card_states(costs):
    with pytest.raises(wb.WorkbenchError, match="has no cost cell"):
        settings_of({"Assassin cost": costs})
    free = settings_of({"Pardon cost": costs})
    assert free.changes((1,))["deck"]["Pardon"].cost == "3 red"

"""A game's own book, and the one that a game gets if it writes none."""

import pytest

from tests.books import book_of, check_phrases, text_of
from tests.conftest import example_game
from tests.custom.cells import EIGHTS, Cells
from workbench import kit
from workbench.engine.model.registry import find_game


def test_a_book_leaves_out_what_is_false_or_empty():
    passage = kit.Passage("One\n two.", False, None, "", 0, "Three.", title="Step", rules="A1 A2")
    book = kit.Book(aim="Win.", turn=(each for each in (False, passage, kit.Passage(None))))
    assert [(p.lead, p.text, p.rules) for p in book.passages()] == [
        ("", "Win.", ()),
        ("Step.", "One two. Three.", ("A1", "A2")),
    ]


@pytest.mark.parametrize(
    ("game", "switch", "phrases"),
    [
        ("crazy_eights", "hand_size", ["deal 5 cards", "deal 7 cards"]),
        ("crazy_eights", "must_play", ["even if you could play", "If you cannot, draw"]),
        ("partner_hearts", "break_hearts", ["Until a heart", "plays a card. Follow"]),
        ("auction", "coins", ["gets 12 coins", "gets 6 coins", "gets 20 coins"]),
        ("auction", "bonus", ["scores 2 more", "scores 0 more", "scores 5 more"]),
    ],
)
def test_the_examples_follow_their_switches(game, switch, phrases):
    check_phrases(example_game(game), switch, phrases)


def test_the_rules_are_sorted_into_the_parts_of_a_book(auction):
    book = book_of("auction")
    parts = book.aim, book.setup, book.turn, book.ending
    assert [" ".join(p.rules[0] for p in part) for part in parts] == [
        "A6",
        "A1",
        "A2 A3 A4 A5",
        "A6",
    ]
    assert "Gallery. Each player has their own. The cards lie face up." in text_of("auction")


def reworded(text, switches, **rules):
    """The passage of the first rule of a game that writes no book."""
    Cells(EIGHTS)
    game = find_game("crazy_eights")
    game.rules, game.switches = (kit.Rule("E1", text), *game.rules[1:]), switches
    return book_of(game, rules).setup[0].text


def number(name, default):
    return kit.Number(name, "E1", default, 0, 9999, help=name.title())


@pytest.mark.parametrize(
    ("text", "default", "value", "expected"),
    [
        ("Deal 5 cards of 52, or 0.5.", 5, 7, "Deal 7 cards of 52, or 0.5.†"),
        ("Deal five cards.", 5, 1, "Deal 1 card.†"),
        ("Deal 1 card.", 1, 3, "Deal 3 cards.†"),
        ("Play to 1,000.", 1000, 50, "Play to 50.†"),
        ("Deal some cards.", 5, 5, "Deal some cards. Size: 5."),
        ("Deal some cards.", 5, 6, "Deal some cards. Size: 6.†"),
    ],
)
def test_a_number_is_worked_into_its_rule(text, default, value, expected):
    assert reworded(text, [number("size", default)], size=value) == expected


def test_two_numbers_can_change_places():
    switches = [number("hand", 5), number("pile", 3)]
    assert reworded("Deal 5, and 3 more.", switches, hand=3, pile=5) == "Deal 3, and 5 more.†"


def test_a_choice_is_worked_into_its_rule():
    switches = [kit.Choice("way", "E1", "left", ("right",), help="Direction")]
    assert reworded("Pass to the left.", switches, way="right").startswith("Pass to the right.")


def test_what_cannot_be_reworded_is_an_exception_and_the_designer_is_told():
    with pytest.warns(UserWarning, match="E1 could not be reworded for size.*write_book"):
        text = reworded("Deal 5 cards, 5 times.", [number("size", 5)], size=2)
    assert text == "Deal 5 cards, 5 times. But in this game, size: 2.†"
    Cells(EIGHTS)
    with pytest.warns(UserWarning, match="must_play"):
        text = text_of("crazy_eights", {"must_play": True})
    assert "But in this game, drawing needs a hand with nothing to play." in text


def test_a_ban_that_is_switched_off_is_not_stated(partner_hearts, monkeypatch):
    monkeypatch.delattr(type(partner_hearts), "write_book")
    assert "No heart is led" in text_of(partner_hearts)
    with pytest.warns(UserWarning, match="break_hearts"):
        assert "No heart is led" not in text_of(partner_hearts, {"break_hearts": False})


def test_a_rule_that_cites_another_does_so_in_words():
    assert reworded("Deal (E2), then go on as in E5.", []) == (
        'Deal, then go on as in the rule "The first player with an…".'
    )

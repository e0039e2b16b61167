"""Card text is read as people write it, or refused with the place and the cause."""

import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.games.hoarders.decks import random_deck
from workbench.engine.model.cards import Card
from workbench.errors import WorkbenchError
from workbench.games.hoarders.deck import complete_logic, read_card, script_of
from workbench.games.hoarders.model.enums import KIND_NAMES
from workbench.games.hoarders.text.suggestions import examples

PAGE = (Path(__file__).parents[4] / "docs/reference/card-language.md").read_text(encoding="utf-8")


def meaning(text, kind="hoarder", **cells):
    return script_of(Card("Old Tom", kind, text=text, **cells))


def refusal(text, kind):
    try:
        meaning(text, kind)
    except WorkbenchError as error:
        return str(error)
    return ""


def section(title):
    return PAGE.partition(f"\n## {title}\n")[2].partition("\n## ")[0]


def table_rows(text):
    """The cells of each row that has code in it."""
    lines = (line for line in text.splitlines() if line.startswith("|") and "`" in line)
    cells = (re.split(r"(?<!\\)\|", line)[1:-1] for line in lines)
    return [[cell.strip().strip("`").replace("\\|", "|") for cell in row] for row in cells]


@pytest.mark.parametrize(("kind", "text"), table_rows(section("Examples")))
def test_the_manuals_examples_are_cards(kind, text):
    assert len(read_card(Card("X", kind, text=text)).lines) == text.count("|") + 1


@pytest.mark.parametrize(("kind", "loose", "plain"), table_rows(section("Other ways to write it")))
def test_the_manuals_loose_spellings_mean_the_same(kind, loose, plain):
    assert meaning(loose, kind) == meaning(plain, kind)


@pytest.mark.parametrize(("text", "message"), table_rows(section("Text that is refused")))
def test_the_manuals_refusals_are_word_for_word(text, message):
    with pytest.raises(WorkbenchError) as caught:
        meaning(text)
    assert message in str(caught.value)


@pytest.mark.parametrize("kind", range(len(KIND_NAMES)))
def test_the_words_of_every_suggestion_can_be_read(kind):
    before = {"If you do,": "You may pay 1 red.", "Otherwise,": "You may pay 1 red."}
    before["On 4 to 6,"] = "Roll a die."
    for phrase in examples(kind):
        after = (
            "" if KIND_NAMES[kind] == "goal" or not re.search("([,:.]| to)$", phrase) else "draw 1"
        )
        text = f"{before.get(phrase, '')} {phrase} {after}"
        assert "Nearest" not in refusal(text, KIND_NAMES[kind])  # it may need more said before it


def test_the_manual_lists_every_effect():
    effects = examples(KIND_NAMES.index("action"))
    missing = [text for text in effects[effects.index("Lose 2 red") :] if f"`{text}`" not in PAGE]
    assert missing == []


@pytest.mark.parametrize(
    ("kind", "typed", "offered"),
    [
        ("goal", "", "Have 20 red"),
        ("action", "Gain 3 blue for e", "Gain 3 blue for each hoarder you have"),
        ("action", "Pay 1 red: sw", "Pay 1 red: swap goals with a player"),
        ("action", "Gain 3 b", "Gain 3 blue"),
        ("restriction", "Cannot gain ", "Cannot gain yellow"),
        ("hoarder", "Draw 1 | When", "Draw 1 | When this card enters play,"),
    ],
)
def test_logic_is_completed_from_where_the_typing_stopped(kind, typed, offered):
    assert offered in complete_logic(Card("X", kind), typed)


def test_the_rules_among_flavour_are_offered_as_logic_if_they_can_be_read():
    def first(text):
        return complete_logic(Card("X", "action", text=text), "")[0]

    assert first("Whoosh! Take 3 red. Where did it go? Draw 1.") == "Take 3 red. Draw 1."
    assert first("Whoosh! Juggle 3 red.") == "Gain 2 red"
    assert '"Whoosh" (at character 1)' in refusal("Whoosh! Take 3 red.", "action")
    assert "flavour" not in refusal("Take 3 red. Oth", "action")


def test_completions_begin_with_the_colour_that_the_card_names():
    assert (
        complete_logic(Card("X", "action", text="Splash in 3 blue puddles"), "G")[0]
        == "Gain 2 blue"
    )


@pytest.mark.parametrize(
    ("kind", "text", "message"),
    [
        ("hoarder", "", "needs a text"),
        ("hoarder", "Gain 1 red |", r"the end \(at character 13\)"),
        ("hoarder", "Gain 1 red | Gain 1 green", r'"green" \(at character 21\)'),
        ("hoarder", "Gain 1 red twice", '"twice"'),
        ("hoarder", "Gain 1.5 red", "Nearest"),
        ("hoarder", "Gain -1 red", "Nearest"),
        ("hoarder", "Gain 0 red", "from 1 to 99"),
        ("hoarder", "Gain 100 red", "from 1 to 99"),
        ("hoarder", "Gain 1 red and 2 red", "red twice"),
        ("hoarder", "Draw 2 tokens", '"tokens"'),
        ("hoarder", "Pay 2 red", "A cost comes first"),
        ("hoarder", "Pay 2 red:", "the end"),
        ("hoarder", "Pay 1 red and pay 2 red: Draw 1", "already has a cost"),
        ("hoarder", "Discard 7 cards: Draw 1", "from 1 to 6"),
        ("hoarder", "Exchange 2 of one colour for 3 of another player's", "same number"),
        ("hoarder", "Remove a restriction for each other player", "for each other player"),
        ("hoarder", "Each other player loses 1 red and gain 1 red", "unclear who"),
        ("hoarder", "A player loses 1 red. Another player gains 1 red", "share one target"),
        ("hoarder", "Steal 1 red and look at another player's goal", "share one target"),
        ("hoarder", "Look at a player's hand. Take a card from that player", "at random"),
        ("hoarder", "If you have 3 red, draw 1", 'Write "at least 3"'),
        ("hoarder", "|".join(["Draw 1"] * 5), "4 abilities"),
        ("hoarder", "Draw" + " " * 2000 + "1", "2,000 characters"),
        ("action", "Draw 1 | Draw 2", "Only a Hoarder"),
        ("hoarder", "Gain 1 red. Pay 3 red: Steal 2 blue", "A cost comes first"),
        ("action", "Anytime, draw 1", "not for an action"),
        ("reaction", "Remove this card: Draw 1", "Only a Hoarder"),
        ("goal", "Have 5 red and 2 of each colour", "already asks"),
        ("goal", "Have 1000 red", "to 999"),
        ("goal", "Gain 20 red", "Have 20 red"),
        ("restriction", "Cannot gain green", "Cannot gain red"),
        ("restriction", "Cannot draw cards. Gain red", '"Gain red"'),
        ("action", "Gain 2 of that colour", "which colour"),
        ("action", "Gain that many red", "which number"),
        ("action", "They lose 1 red", "which player"),
        ("action", "Lose half your red", "rounded down"),
        ("action", "Gain 1 red and draw 1 or gain 2 blue", 'what "or" joins'),
        ("action", "Destroy target player's Hoarders", "one card"),
        ("action", "Roll a die. On 4+, draw 1. On 6, draw 2", "already covers"),
        ("action", "Roll a die. On 3 or 1, draw 1", "smaller number"),
        ("action", "Each opponent with 5+ red loses 1 red and draws 1", "For each player"),
        ("action", "Cannot gain red", "how long"),
        ("action", "You may remove a hoarder. Otherwise, its owner draws 1", "other case"),
        ("action", "Draw 1, " * 100 + "draw 1", "too long"),
        ("action", "(" * 500, "too long"),
        ("hoarder", "<i>Gain 1 red</i>", "Nearest"),
        ("hoarder", "Whenever you gain red, draw 1 OR gain 1 blue", 'what "or" joins'),
        ("hoarder", "Once per turn: Draw 1 | Gain 1 red", "as well as"),
        ("reaction", "Play when an opponent gains red. Cancel the theft", "not what the card"),
        ("restriction", "At the start of their turn, lose 1 red", "unclear who"),
        ("goal", "Have 5 red and 5 blue or 9 yellow", "at character"),
        ("hoardr", "Gain 1 red", 'Did you mean "hoarder"'),
    ],
)
def test_text_that_cannot_be_read_is_refused_whole(kind, text, message):
    with pytest.raises(WorkbenchError, match=message):
        read_card(Card("X", kind, text=text))


def test_a_card_learns_how_it_is_drawn():
    card = read_card(Card("X", " Hoarder", text="Gain 1 red | Anytime, Pay 1 red: Draw 1"))
    assert (card.kind, card.permanent, card.colour) == ("hoarder", True, "red")
    assert [line.italic for line in card.lines] == [False, True]
    action = read_card(Card("X", "action", text="Gain 1 red"))
    assert (action.permanent, action.colour) == (False, "")


ROWS = [row for seed in range(2) for row in random_deck(seed)]


@given(st.sampled_from(ROWS), st.randoms(use_true_random=False))
def test_case_spacing_and_spelling_change_nothing(row, chance):
    loose = {"1": "one", "2": "TWO", "colour": "color", "player's": "player’s", "red": "Red"}
    words = (
        chance.choice((w, w if w == "or" else w.upper(), loose.get(w, w)))
        for w in row["text"].split()
    )
    text = "".join(word + chance.choice((" ", "  ", "\xa0")) for word in words)
    assert meaning(text, row["kind"]) == meaning(row["text"], row["kind"])


@given(st.sampled_from(ROWS), st.sampled_from(["never", "maybe", "green", "?"]), st.data())
def test_a_stray_word_is_never_passed_over(row, stray, data):
    words = row["text"].split()
    words.insert(data.draw(st.integers(0, len(words))), stray)
    with pytest.raises(WorkbenchError):
        meaning(" ".join(words), row["kind"])


@pytest.mark.parametrize("what", ["2 red", "2 of one colour"])
@pytest.mark.parametrize("whom", ["a player", "each other player"])
def test_to_take_tokens_from_someone_is_to_steal(what, whom):
    take, steal = (meaning(f"{verb} {what} from {whom}") for verb in ("Take", "Steal"))
    assert take == steal


def test_a_line_is_an_ability_unless_it_is_merely_wrapped():
    assert meaning("Gain 1 red\nPay 2 red: Draw 2") == meaning("Gain 1 red | Pay 2 red: Draw 2")
    assert meaning("Pay 2 red:\nDraw 2") == meaning("Pay 2 red: Draw 2")
    assert meaning("Gain 1 red\nDraw 2", "action") == meaning("Gain 1 red. Draw 2", "action")
    assert meaning("Draw 1\nIf you do, draw 2") == meaning("Draw 1. If you do, draw 2")
    assert meaning("Gain 1 red\n2 blue -> 3 red") == meaning("Gain 1 red | Pay 2 blue: Gain 3 red")
    assert meaning("Draw 1", abilities=("Draw 2",)) == meaning("Draw 1 | Draw 2")


def test_a_cost_is_never_dropped():
    costly = meaning("Cost: 2 red. Draw 1")
    assert meaning("Draw 1", cost="{R}{R}") == costly != meaning("Draw 1")
    assert meaning("Read a book", logic="Draw 1", cost="2 Red") == costly
    assert meaning("Read a book", logic="Cost: 2 red. Draw 1", cost="two rubies") == costly
    with pytest.raises(WorkbenchError, match="cost cell another"):
        meaning("Cost: 2 red. Draw 1", cost="1 blue")
    with pytest.raises(WorkbenchError, match='the cost "2 rubies"'):
        meaning("Draw 1", cost="2 rubies")


def test_a_card_may_use_its_own_name():
    assert meaning("Sacrifice Old Tom: Draw 1") == meaning("Remove this card: Draw 1")


def test_a_sentence_belongs_to_the_branch_that_it_refers_to():
    loose = meaning("Draw 1. You may steal 1 red from an opponent. They draw 1", "action")
    assert loose == meaning("Draw 1. You may (steal 1 red. That player draws 1)", "action")


def test_a_manual_card_is_printed_and_not_read():
    card = read_card(Card("X", "hoarder", text="Dance", abilities=("Sing",), logic="manual"))
    assert (card.simulated, card.reads_as) == (False, "")
    assert [line.text for line in card.lines] == ["Dance", "Sing"]

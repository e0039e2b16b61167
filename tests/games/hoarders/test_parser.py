"""Card text is read as people write it, or refused with the place and the cause."""

import random
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.games.hoarders.decks import filled, random_deck
from workbench.engine.model.cards import Card
from workbench.errors import WorkbenchError
from workbench.games.hoarders.deck import read_card, script_of
from workbench.games.hoarders.model.enums import KIND_NAMES
from workbench.games.hoarders.text import phrases

PAGE = (Path(__file__).parents[3] / "docs" / "card-text.md").read_text(encoding="utf-8")


def meaning(text, kind="hoarder"):
    return script_of(Card("X", kind, text=text))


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
    assert str(caught.value) == message


def test_the_manual_lists_every_phrase():
    commands = [phrase for phrase in phrases.EFFECTS if phrase not in phrases.PREDICATES]
    tables = (commands, phrases.SUBJECTS[1:], phrases.MULTIPLIERS)
    tables += (phrases.TIMINGS, phrases.BANS, phrases.COSTS)
    shown = [phrase.shown.rstrip(":") for table in tables for phrase in table]
    shown += [*phrases.PREDICATES_SHOWN, *phrases.GOALS_SHOWN]
    assert [text for text in shown if f"`{text}`" not in PAGE] == []


@pytest.mark.parametrize("phrase", phrases.EFFECTS_SHOWN)
def test_a_phrase_that_is_suggested_can_be_read(phrase):
    assert meaning(filled(random.Random(0), phrase), "action").abilities[0].effects


@pytest.mark.parametrize(
    ("kind", "text", "message"),
    [
        ("hoarder", "", "needs a text"),
        ("hoarder", "Gain 1 red |", r"the end \(at character 13\)"),
        ("hoarder", "Gain 1 red | Gain 1 green", r'"Gain 1 green" \(at character 14\)'),
        ("hoarder", "Gain 1 red twice", '"twice"'),
        ("hoarder", "Gain 1 red or 1 blue", '"or 1 blue"'),
        ("hoarder", "Gain 1.5 red", "Nearest"),
        ("hoarder", "Gain -1 red", "Nearest"),
        ("hoarder", "Gain 0 red", "from 1 to 99"),
        ("hoarder", "Gain 100 red", "from 1 to 99"),
        ("hoarder", "Gain 1 red and 2 red", "red twice"),
        ("hoarder", "Draw 2 tokens", '"tokens"'),
        ("hoarder", "Pay 2 red", "Nearest"),
        ("hoarder", "Pay 2 red:", "the end"),
        ("hoarder", "Pay 1 red and gain 2 blue", "colon"),
        ("hoarder", "Pay 1 red and pay 2 red: Draw 1", "already has a cost"),
        ("hoarder", "Discard 7 cards: Draw 1", "from 1 to 6"),
        ("hoarder", "Draw 2. Discard 1 card", "Discard N at random"),
        ("hoarder", "Remove a hoarder. Take over a hoarder", "one effect"),
        ("hoarder", "Gain 1 of one colour. Steal 1 of one colour", "giving or taking"),
        ("hoarder", "Exchange 2 of one colour for 3 of another player's", "same number"),
        ("hoarder", "Exchange 40 of one colour for 40 of another player's", "12,915 ways"),
        ("hoarder", "Remove a restriction for each other player", "to multiply"),
        ("hoarder", "Each other player loses 1 red and gain 1 red", "unclear who"),
        ("hoarder", "A player loses 1 red. Another player gains 1 red", "share one target"),
        ("hoarder", "Steal 1 red and look at another player's goal", "share one target"),
        ("hoarder", "Look at a player's hand. Take a card from that player", "cannot be chosen"),
        ("hoarder", "Gain 2 tokens of any colors", "Gain N of one colour"),
        ("hoarder", "Steal 2 of any colour(s)", "Steal N of one colour"),
        ("hoarder", "Whenever you gain red, pay 1 red: draw 1", "cannot have a cost"),
        ("hoarder", "Whenever you gain red, steal 1 red", "cannot ask for a choice"),
        ("hoarder", "If you have 3 red, draw 1", "If you have at least N"),
        ("hoarder", "Draw 1. " * 7, "6 effects"),
        ("hoarder", "|".join(["Draw 1"] * 5), "4 abilities"),
        ("hoarder", "Draw" + " " * 1000 + "1", "1,000 characters"),
        ("action", "Draw 1 | Draw 2", "Only a Hoarder"),
        ("hoarder", "Gain 1 red or draw 1", "A choice needs two abilities"),
        ("hoarder", "Gain 1 red. Pay 3 red: Steal 2 blue", "A cost comes first"),
        ("action", "Anytime, draw 1", "Only a Hoarder"),
        ("reaction", "Remove this card: Draw 1", "Only a Hoarder"),
        ("goal", "Have 20 red or 20 blue", '"or 20 blue"'),
        ("goal", "Have 5 red and 2 of each colour", "already asks"),
        ("goal", "Have 1000 red", "from 1 to 999"),
        ("goal", "Gain 20 red", "Have N COLOUR"),
        ("restriction", "Cannot gain green", "Cannot gain COLOUR"),
        ("restriction", "Cannot draw cards. Gain red", '"Gain red"'),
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


ROWS = [row for seed in range(8) for row in random_deck(seed)]
WORDS = sorted({word for row in ROWS for word in row["text"].split()})


@given(st.sampled_from(ROWS), st.randoms(use_true_random=False))
def test_case_spacing_and_spelling_change_nothing(row, chance):
    loose = {"1": "one", "2": "TWO", "colour": "color", "player's": "player’s", "red": "Red tokens"}
    words = (chance.choice((w, w.upper(), loose.get(w, w))) for w in row["text"].split())
    text = "".join(word + chance.choice((" ", "  ", "\xa0")) for word in words)
    assert meaning(text, row["kind"]) == meaning(row["text"], row["kind"])


@given(st.sampled_from(ROWS), st.sampled_from(["not", "maybe", "green", "unless", "?"]), st.data())
def test_a_stray_word_is_never_passed_over(row, stray, data):
    words = row["text"].split()
    words.insert(data.draw(st.integers(0, len(words))), stray)
    with pytest.raises(WorkbenchError, match="at character"):
        meaning(" ".join(words), row["kind"])


def gives_a_card_or_a_clear_error(kind, text):
    try:
        return bool(read_card(Card("X", kind, text=text)).lines)
    except WorkbenchError as error:
        return bool(re.search(r"at character \d+|needs a text", str(error)))


@given(st.sampled_from(KIND_NAMES), st.text(max_size=60))
def test_any_text_gives_a_card_or_a_clear_error(kind, text):
    assert gives_a_card_or_a_clear_error(kind, text)


def test_mangled_cards_give_a_card_or_a_clear_error():
    chance, odd = random.Random(0), ["٣", "²", "½", "ﬁ", "9" * 30, "(s)", "|", "'", "\0", "\u200b"]
    for _ in range(800):
        row = chance.choice(ROWS)
        words = row["text"].split()
        for _ in range(chance.randint(1, 3)):
            place = chance.randrange(len(words) + 1)
            replacement = chance.sample(chance.choice((WORDS, odd)), chance.randrange(3))
            words[place : place + chance.randrange(2)] = replacement
        assert gives_a_card_or_a_clear_error(row["kind"], " ".join(words)), words


@pytest.mark.parametrize("what", ["2 red", "2 of one colour"])
@pytest.mark.parametrize("whom", ["a player", "each other player"])
def test_to_take_tokens_from_someone_is_to_steal(what, whom):
    take, steal = (meaning(f"{verb} {what} from {whom}") for verb in ("Take", "Steal"))
    assert take.abilities[0].effects == steal.abilities[0].effects


def test_a_line_is_an_ability_unless_it_is_merely_wrapped():
    assert meaning("Gain 1 red\nPay 2 red: Draw 2") == meaning("Gain 1 red | Pay 2 red: Draw 2")
    assert meaning("Pay 2 red:\nDraw 2") == meaning("Pay 2 red: Draw 2")
    assert meaning("Gain 1 red\nDraw 2", "action") == meaning("Gain 1 red. Draw 2", "action")

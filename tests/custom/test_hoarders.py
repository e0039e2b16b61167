"""Effects in Python, as a person steps through them. Nothing is compiled."""

import pytest

import workbench as wb
from tests.games.hoarders.tables import hoarding_with, holding_card, play, rows, seated, tokens
from workbench.games.hoarders import effect
from workbench.kit import check_game

RICH = {"tokens": {"red": 9}}


@pytest.fixture
def tax():
    @effect("Tax PLAYER N COLOUR")
    def tax(player, target, amount, colour):
        player.steal(min(amount, target.tokens(colour) // 2), colour, target)

    return tax


@pytest.mark.parametrize(
    ("text", "taken"),
    [
        ("Tax a player 3 red", 3),
        ("TAX an opponent six Red tokens.", 4),
        ("Draw 1 and tax another player 1 red for each other player", 2),
    ],
)
def test_a_phrase_is_read_like_any_other(tax, text, taken):
    table = holding_card(text, {}, {}, RICH)
    assert [move for move in table.moves() if "X" in move] == ["play X on Bo", "play X on Cy"]
    stole = next(event for event in table.play("play X on Cy") if event.kind == "stole")
    assert (tokens(table, "Ann")[2], tokens(table, "Cy")[2]) == (taken, 9 - taken)
    assert (stole.rule, stole.source.function) == ("H11", "tax")


def test_restrictions_and_the_pool_hold(tax):
    @effect("Flood COLOUR")
    def flood(player, colour):
        for each in [player, *player.opponents]:
            each.gain(100, colour)

    table = holding_card("Flood red. Tax a player 2 red", {"restriction": "No Red"}, RICH)
    table.play("play X on Bo")
    assert (tokens(table, "Ann")[2], tokens(table, "Bo")[2], table.facts["pool.red"]) == (0, 30, 0)


def test_what_an_effect_sees_and_does_with_cards():
    seen = []

    @effect("Each rival pays up")
    def pay_up(player):
        (bo,) = player.opponents
        seen.extend([bo.seat, bo.round, bo.hand_size, bo.hoarders, bo.all_tokens])
        seen.extend([bo.pool("red"), bo.may_gain("red"), bo.may_gain("blue")])
        bo.lose(4, "red")
        bo.discard()
        player.steal_cards(5, bo)
        bo.draw(2)

    bo = {**RICH, "hand": ["Gift"] * 3, "hoarders": ["Miner"], "restriction": "No Red"}
    table = play(holding_card("Each rival pays up", {}, bo), "play X")
    assert seen == [1, 1, 3, 1, 9, 21, False, True]
    assert (table.facts["Ann.hand"], table.facts["Bo.hand"]) == (["Gift"] * 2, 2)
    assert tokens(table, "Bo") == (0, 0, 5)


def test_its_gains_set_off_other_abilities():
    @effect("Reap N COLOUR")
    def reap(player, amount, colour):
        player.gain(amount, colour)

    table = hoarding_with("Reap 2 red | Whenever you gain red, reap 1 blue")
    assert tokens(play(table, "use X 1"), "Ann") == (0, 1, 2)


@pytest.mark.parametrize(("colour", "move"), [("yellow", "play X"), ("red", "done")])
def test_greedy_goes_by_worth(colour, move):
    @effect("Wish for COLOUR", worth=lambda player, colour: 2 * player.needs(colour))
    def wish(player, colour):
        player.gain(2, colour)

    table = holding_card(f"Wish for {colour}")
    table.step()
    assert table.node.change.text == move


def test_without_a_worth_greedy_aims_at_the_leader(tax):
    table = holding_card("Tax a player 3 red", {}, {}, RICH)
    table.step()
    assert table.node.change.text == "play X on Cy"


def seven_blue(player):
    player.gain(7, "blue")


@pytest.mark.parametrize(
    ("phrase", "text"),
    [
        ("Take the top discard", "Take the top discard"),  # an effect
        ("Each player draws 1", "Each player draws 1"),  # a subject
        ("Discard a card", "Discard a card. Gain 1 red"),  # a cost
        ("Anytime frolic", "Anytime frolic"),  # a timing
        ("If in doubt frolic", "If in doubt frolic"),  # a condition
        ("Then draw 1", "Gain 1 red. Then draw 1"),
        ("Draw 1", "Pay 1 yellow: Gain 1 red, then you draw 1 and lose 1 red"),
        ("Draw 1 and draw 1", "Draw 1 and draw 1"),  # two effects
    ],
)
def test_a_designers_phrase_wins_over_a_built_in_one(phrase, text):
    effect(phrase)(seven_blue)
    table = play(hoarding_with(text, {"tokens": {"yellow": 1}}), "use X")
    assert (tokens(table, "Ann")[1], table.facts["Ann.hand"]) == (7, [])


@pytest.mark.parametrize(
    ("text", "gained"),
    [
        ("Gain 1 red", (0, 0, 10)),
        ("Gain 1 red for each other player", (0, 0, 20)),
        ("Gain 1 red and gain 2 blue", (0, 20, 10)),
        ("Gain 1 red and 2 blue", (0, 2, 1)),
        ("Gain 1 red and 2 blue. Gain 1 yellow", (10, 2, 1)),
        ("Each player gains 1 red", (0, 0, 1)),
    ],
)
def test_a_phrase_wins_only_where_it_is_a_whole_effect(text, gained):
    effect("Gain N COLOUR")(lambda player, amount, colour: player.gain(10 * amount, colour))
    assert tokens(play(holding_card(text, {}, {}, {}), "play X"), "Ann") == gained


def test_the_start_of_longer_words_is_not_taken_for_a_phrase():
    effect("Gain N COLOUR and draw")(lambda player, amount, colour: player.gain(10, colour))
    effect("Pay N COLOUR")(lambda player, amount, colour: player.gain(10, colour))
    assert tokens(play(holding_card("Gain 1 red and draw 2"), "play X"), "Ann")[2] == 1
    assert tokens(play(holding_card("Gain 1 red and draw"), "play X"), "Ann")[2] == 10
    assert tokens(play(holding_card("Pay 2 red: Draw 1", RICH), "play X"), "Ann")[2] == 7


def test_text_after_a_phrase_is_not_passed_over(tax):
    with pytest.raises(wb.InvalidInput, match='Cannot read "twice"'):
        holding_card("Tax a player 2 red twice")


def test_a_phrase_reaches_the_stand_in_deck_but_not_a_table_that_is_set_up():
    players = [{"name": "Ann", "hand": ["Research"]}, {"name": "Bo"}]
    scenario = {"game": "hoarders", "phase": "play", "players": players}
    earlier = wb.load(scenario)
    effect("Draw N")(lambda player, amount: player.gain(amount, "blue"))
    tables = [play(table, "play Research") for table in (earlier, wb.load(scenario))]
    assert [(len(t.facts["Ann.hand"]), t.facts["Ann.blue"]) for t in tables] == [(2, 0), (0, 2)]


def test_a_deck_without_its_effect_says_what_is_missing():
    with pytest.raises(wb.InvalidInput, match="Tax a player 3 red") as caught:
        holding_card("Tax a player 3 red")
    assert str(caught.value).count("run the cell that defines it") == 1


@pytest.mark.slow
def test_a_deck_with_effects_conforms(tax):
    cards = {"X": ("reaction", "Tax a player 2 blue"), "Y": ("hoarder", "Tax a player 1 red")}
    assert check_game("hoarders", games=2, deck=rows(cards), compiled=False).moves > 50


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (lambda player: player.gain(1, "green"), "a colour is"),
        (lambda player: player.gain(-1, "red"), "0 or more"),
        (lambda player: player.needs("red"), "secret"),
    ],
)
def test_an_error_gives_the_designers_line(body, message):
    effect("Blunder")(body)
    with pytest.raises(wb.RuleFault, match=rf"{message}.*\n.*test_hoarders.py: \(lambda player"):
        holding_card("Blunder").play("play X")


@pytest.mark.parametrize(
    ("phrase", "message"),
    [
        ("Mix N and N", "only once"),
        ("Stop. Go", "without punctuation"),
        ("N", "in words"),
        (len, "in words"),
        ("Reap N COLOUR", r"must take \(player, amount, colour\)"),
    ],
)
def test_a_bad_definition_is_refused(phrase, message):
    with pytest.raises(wb.WorkbenchError, match=message):
        effect(phrase)(lambda player: None)


@pytest.mark.parametrize(("answer", "taken"), [("play Watch", 0), ("pass", 3)])
def test_its_theft_can_be_answered(tax, answer, taken):
    cards = {
        "X": ("action", "Tax a player 3 red"),
        "Watch": ("reaction", "Play when an opponent steals from you. Cancel it"),
    }
    table = seated({"hand": ["X"]}, {"hand": ["Watch"], **RICH}, cards=cards)
    assert tokens(play(table, "play X on Bo", answer), "Ann") == (0, 0, taken)


def test_it_can_be_turned_back_on_its_own_player():
    @effect("Fine PLAYER N COLOUR")
    def fine(player, target, amount, colour):
        target.lose(amount, colour)

    mirror = "When an opponent plays an action on you, redirect it to that player"
    cards = {"X": ("action", "Fine a player 2 red"), "Mirror": ("reaction", mirror)}
    table = seated({"hand": ["X"], **RICH}, {"hand": ["Mirror"], **RICH}, cards=cards)
    play(table, "play X on Bo", "play Mirror")
    assert (tokens(table, "Ann")[2], tokens(table, "Bo")[2]) == (7, 9)


def test_it_can_ask_for_a_colour():
    @effect("Reap N ONE_COLOUR")
    def reap(player, amount, colour):
        player.gain(amount, colour)

    assert tokens(play(holding_card("Reap 2 of one colour"), "play X taking 2 blue"), "Ann")[1] == 2

"""Award rules and specials in Python, as a person steps through them. Nothing is compiled."""

import random

import pytest

import workbench as wb
from tests.games.pairs.tables import acting, play, refusal, short
from workbench.formats.files import yaml_reader
from workbench.games.pairs import award_rule, special
from workbench.kit import check_game

ANN = {"table": ["9C", "BH"], "hand": ["4K"]}
BO = {"table": ["2H", "3H", "9H"], "hand": ["6H"]}
CY = {"table": ["5C"], "hand": ["7C"]}


def after_a_round(award, **rules):
    table = acting(ANN, BO, rules={"award": award, **rules}, turn="Bo")
    return play(table, "done")


def specials_held(table):
    return [len(table.facts[f"{name}.specials"]) for name in ("Ann", "Bo")]


def holding(name, *others, **keys):
    ann = {**ANN, "specials": [name]}
    return acting(ann, *(others or [BO]), rules={"specials": {name: 1}}, **keys)


def test_the_highest_score_gets_the_special_and_the_log_leads_to_the_rule():
    @award_rule
    def reddest(player):
        return sum(card.colour == "red" for card in player.table)

    table = after_a_round("Reddest")
    assert specials_held(table) == [0, 1]
    scores = [event for event in table.node.events if event.kind == "scored"]
    assert [str(event) for event in scores] == ["Ann scores 1. (P15)", "Bo scores 3. (P15)"]
    assert {(e.source.function, e.source.file) for e in scores} == {("reddest", __file__)}


@pytest.mark.parametrize(("tie", "held"), [("nobody", [0, 0]), ("all", [1, 1])])
def test_a_tie_follows_its_switch(tie, held):
    @award_rule
    def level(player):
        return 1

    assert specials_held(after_a_round("level", award_tie=tie)) == held


@pytest.mark.parametrize(("scores", "held"), [((-5, None), [1, 0]), ((0.25, 0.26), [0, 1])])
def test_a_score_may_be_negative_a_fraction_or_none(scores, held):
    @award_rule
    def given(player):
        return scores[player.seat]

    assert specials_held(after_a_round("given")) == held


@pytest.mark.filterwarnings("ignore:looking returns no score")
def test_what_a_rule_sees():
    seen = []

    @award_rule
    def looking(player):
        cards = [(card.rank, card.suit, card.colour) for card in player.table + player.hand]
        others = [other.seat for other in player.opponents]
        counts = player.round, player.pairs, player.pure_pairs, player.specials
        seen.append((cards, others, counts, [card.rank for card in player.discard_pile]))

    ann = {"table": ["KA"], "hand": ["AS"], "pairs": [["3C", "Wheel"]], "specials": ["Crone"]}
    rules = {"award": "looking", "colours": "black_green"}
    others = {"table": ["2C"], "hand": ["4C"]}, {"table": ["5C"], "hand": ["6C"]}
    acting(ann, *others, rules=rules, turn="Cy", round=3, discard=["7P", "8P"]).play("done")
    cards = [(15, "Acorns", "green"), (1, "Spades", "black")]
    assert seen[0] == (cards, [1, 2], (3, 1, 0, 1), [7, 8])


def test_a_card_of_the_whole_deck_has_its_own_suit_and_colour():
    seen = []

    @award_rule
    def looking(player):
        seen.extend(f"{card.colour} {card.rank} of {card.suit}" for card in player.table)
        return 0

    expected = [
        *("red 2 of Hearts", "red 3 of Diamonds", "blue 4 of Clouds", "blue 5 of Knives"),
        *("black 6 of Clubs", "black 7 of Spades", "green 8 of Acorns", "green 9 of Planets"),
    ]
    ann = {"table": [text.partition(" ")[2] for text in expected], "hand": []}
    bo = {"table": ["KH"], "hand": ["QH"]}
    acting(ann, bo, rules={"award": "looking", "colours": "all"}, turn="Bo").play("done")
    assert seen[:8] == expected


def test_a_special_is_played_logged_and_returned_to_the_stock():
    @special
    def trap_door(player, target):
        """Pair one of your table cards
        with one of theirs."""
        player.pair(player.table[0], target.table[2])

    table = holding("Trap Door")
    assert table.position.setup.cards[-1].text == "Pair one of your table cards with one of theirs."
    assert [move for move in table.moves() if "Trap" in move] == ["play Trap Door on Bo"]
    events = table.play("play trap door on bo")
    assert [e.kind for e in events] == ["played_special", "laid_pair", "returned", "stock_shuffled"]
    assert events[1].source.line == trap_door.__code__.co_firstlineno + 4
    assert table.facts["Ann.pairs"] == [("9 of Clouds", "9 of Hearts")]
    assert "Trap Door" in table.facts["stock"]
    assert wb.load(yaml_reader.parse(table.as_yaml()).data).facts["Ann.pairs"] == 1


def test_cards_are_drawn_taken_discarded_and_stolen():
    @special(name="Storm", text="Much happens.")
    def anything(player, target):
        player.take(target.hand[0])
        player.discard(target.table[0])
        target.draw(2)
        player.steal_pair(target)
        player.steal_pair(target)

    table = holding("Storm", {**BO, "pairs": [["5H", "5K"]]}, draw=["KH", "QH"])
    table.play("play Storm on Bo")
    assert short(table, "Ann.table") == ["9C", "BH", "6H"]
    assert short(table, "Bo.table") == ["3H", "9H", "KH", "QH"]
    assert short(table, "discard") == ["2H"]
    assert (table.facts["Ann.pairs"], table.facts["Bo.pairs"], table.facts["Bo.hand"]) == (1, 0, 0)


def test_when_decides_what_is_legal_and_greedy_goes_by_worth():
    def toll(player, target):
        """The target draws."""
        target.draw()

    def greedy_move(**options):
        special(**options)(toll)
        table.goto(0)
        table.step()
        return table.node.change.text

    special(when=lambda player, target: len(target.table) > 1)(toll)
    table = holding("Toll", BO, {**CY, "pairs": 1})
    assert refusal(table, "play Toll on Cy") == refusal(table, "play Toll on Ann") == ("P10",)
    with pytest.raises(wb.UnreadableMove, match="play Toll on PLAYER"):
        table.play("play Toll")
    assert greedy_move() == "play Toll on Cy"  # who leads
    assert greedy_move(worth=lambda player, target: len(target.table)) == "play Toll on Bo"
    assert greedy_move(worth=lambda player, target: 0) == "done"


def test_a_special_can_be_triggered_from_the_stock():
    @special
    def boon(player):
        """Draw two."""
        player.draw(2)

    table = acting(ANN, BO, rules={"specials": {"Boon": 1}})
    table.trigger("Boon", player="Bo")
    assert table.facts["Bo.table"] == 5


@pytest.mark.slow
def test_games_with_any_of_the_actions_conform():
    @award_rule
    def lucky(player):
        return player.roll(3)

    @special
    def chaos(player, target):
        """Anything may happen."""
        for card in target.hand + target.table[1:2] + player.discard_pile[:1]:
            twins = [own for own in player.table if own.rank == card.rank]
            if twins:
                player.pair(card, twins[0])
            else:
                (player.take, target.discard)[player.roll(2) - 1](card)
        target.draw(player.roll(2))
        player.steal_pair(target)

    rules = {"award": "lucky", "specials": {"Chaos": 4}}
    assert check_game("pairs", games=4, rules=rules, compiled=False).moves > 50


def test_defining_a_rule_leaves_other_games_and_their_files_alone():
    def played():
        table = wb.deal("pairs", 3, seed=5, rules={"specials": 2})
        table.run(limit=60)
        return table.as_yaml(), table.position.packed

    before = played()
    award_rule(_named("unused"))
    special(text="Unused.")(_named("unused"))
    assert played() == before


def _named(name):
    def function(player):
        return 0

    function.__name__ = name
    return function


@pytest.mark.parametrize("rules", [{"award": "mine"}, {"specials": {"Mine": 1}}])
def test_a_scenario_without_its_rule_says_what_is_missing(rules):
    with pytest.raises(wb.InvalidInput, match=r'(?i)"mine".*run the cell that defines it'):
        wb.load({"game": "pairs", "players": 2, "rules": rules})


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (lambda player: 1 // player.pairs, r"ZeroDivisionError.*\n.*1 // player.pairs"),
        (lambda player: "many", "TypeError"),
        (lambda player: float("nan"), "must return a number"),
        (lambda player: player.draw(), "only look"),
        (lambda player: player.tabel, "no attribute 'tabel'"),
    ],
)
def test_an_error_names_the_rule_and_changes_nothing(body, message):
    body.__name__ = "faulty"
    award_rule(body)
    table = acting(ANN, BO, rules={"award": "faulty"}, turn="Bo")
    with pytest.raises(wb.RuleFault, match=f'The award rule "faulty" raised .*{message}'):
        table.play("done")
    assert table.facts["turn"] == "Bo"


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (lambda player: player.pair(*player.table), "equal rank"),
        (lambda player: player.draw(-1), "0 or more"),
        (lambda player: player.draw(1.5), "whole number"),
        (lambda player: player.roll(0), "sides"),
        (
            lambda p: [p.pair(c := p.table[0], p.opponents[0].table[2]), p.discard(c)],
            "already in a pair",
        ),
    ],
)
def test_an_action_that_would_break_the_game_is_refused(body, message):
    special(name="Bad", text="Bad.")(body)
    with pytest.raises(wb.RuleFault, match=message):
        holding("Bad").play("play Bad")


def test_legality_cannot_depend_on_an_unseen_hand():
    special(name="Spy", text="Spy.", when=lambda player: player.opponents[0].hand)(_named("spy"))
    with pytest.raises(wb.RuleFault, match="another player's hand"):
        holding("Spy").moves()


@pytest.mark.parametrize(
    ("define", "message"),
    [
        (lambda: award_rule(_named("highest")), "cannot be called"),
        (lambda: award_rule(lambda player: 0), "cannot be called"),
        (lambda: award_rule(lambda: 0), r"must take \(player\)"),
        (lambda: award_rule("mine"), "must be a function"),
        (lambda: award_rule(lambda player: random.random()), "player.roll"),
        (lambda: special(_named("quiet")), "docstring"),
        (lambda: special(text="x")(_named("hunter")), "already has a card"),
        (lambda: special(text="x", name="a: b")(_named("a")), "letters and digits"),
        (lambda: special(text="x", when=lambda a, b: 1)(_named("a")), "must take"),
    ],
)
def test_a_bad_definition_is_refused(define, message):
    with pytest.raises(wb.WorkbenchError, match=message):
        define()


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("return sum(c.suit == 'hearts' for c in player.table)", 'suit is written "Hearts"'),
        ("return sum(c.suit in ('Heart', 'Clouds') for c in player.table)", 'written "Hearts"'),
        ("return sum(c.colour == 'Red' for c in player.table)", 'colour is written "red"'),
        ("return sum(c.rank == 'King' for c in player.hand)", "write 15"),
        ("len(player.table)", "returns no score"),
        ("return sum(c.suit.lower() == 'hearts' for c in player.table)", None),
        ("return player.pairs if player.pairs else None", None),
        ("return 1", None),
    ],
)
def test_a_rule_that_could_never_match_gets_a_warning(body, words, recwarn):
    exec(f"@award_rule\ndef mine(player):\n    {body}", {"award_rule": award_rule})
    assert [words in str(warning.message) for warning in recwarn] == [True] * bool(words)

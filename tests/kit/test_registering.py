"""`register` says what is wrong with a declaration."""

import pytest

import workbench as wb
from tests.custom.cells import EIGHTS, Cells, edited
from tests.kit.games import run_example
from workbench import kit
from workbench.games import GAMES

AUCTION_FAULTS = [
    ('    title = "Auction"\n', "", "needs `title`"),
    ('(kit.Ending("sold_out", "A6"),)', 'kit.Ending("sold_out", "A6")', "needs a comma"),
    ("rules, verbs, events,", "rules, verb, events,", "needs `verbs`"),
    ("State(kit.BaseState)", "State(kit.Record)", "extends BaseState"),
    (
        "    unsold: kit.Pile",
        "    unsold: kit.Pile\n    cards: kit.Pile",
        "already has a field `cards`",
    ),
    ("    taste: int", "    taste: str", "`taste` of Player must be an int"),
    ("    gallery: kit.Pile", "    gallery: int", "zone gallery needs a field .* Pile"),
    ("    taste: int", "    taste: bool", "counter taste needs a field .* int"),
    ("    reserve: int\n", "", "column reserve needs an int field"),
    (
        "(deal, refusals, apply,",
        "(refusals, deal, apply,",
        r"For deal, give a function of \(state\)",
    ),
    ('"sale", ("lot",)', '"sale", "lot"', "zone sale must hold a tuple"),
    ('seen_by="nobody"', 'seen_by="none"', "zone draw must be seen_by"),
    ('seen_by="nobody"', 'seen_by="owner"', "seen by its owner, but has none"),
    ('words=SCHOOLS, seen_by="owner"', 'seen_by="owner"', "taste is secret, so give it"),
    ("high=MOST_COINS)", "high=MOST_COINS, shuffled=True)", "coins can be shuffled only"),
    ('"bid {amount}",', '"bid {amount} on {card}", source="sael",', 'Did you mean "sale"'),
    ('"bid {amount}",', '"bid {amount}", phase=1,', "index into `phases`"),
    ('"A1", 12, 1,', '"A1", 0, 1,', "default of a switch"),
    ('"sealed", "A2"', '"sealed", "A9"', 'event sealed cites the rule "A9"'),
    ('REFUSALS.add("A2"', 'REFUSALS.add("A2 B1"', 'cites the rule "B1"'),
    ("{player} seals a bid.", "{seat} seals a bid.", r"blank \{seat\}. It may have \{player\}"),
    ('{amount}.", words=SCHOOLS)', '{amount}.")', "Give it `words`"),
    ("{player} does not", "{player does not", "brace that is not closed"),
    ('kit.Counter("coins"', 'kit.Counter("score"', 'Two facts of a player are called "score"'),
    ('kit.Rule("A4"', 'kit.Rule("A3"', "Two rules are called"),
    ('"*.coins"', '"*.coin"', "In `charted`"),
    ('with_name("lots.csv")', 'with_name("lot.csv")', "lot.csv"),
    ("MOST_COINS, MOST_LOTS = 5, 30, 100", "MOST_COINS, MOST_LOTS = 5, 30, 3", "room for 3"),
]
HEARTS_FAULTS = [
    ('"draw", ("card",)', '"draw", ("cart",)', 'none holds the kind "card"'),
    ('of {suit}", "card"', 'of {suit}", "ranked"', 'No zone holds the kind "ranked"'),
    ('"points": points}', '"point": points}', "value for point, which is not among"),
    ('"points", default=0', '"points", low=0', "Queen of Spades: The points"),
    ('f"{rank} of {suit}"', "rank", "Two cards are called"),
]


@pytest.mark.parametrize(
    ("game", "old", "new", "message"),
    [("auction", *fault) for fault in AUCTION_FAULTS]
    + [("partner_hearts", *fault) for fault in HEARTS_FAULTS],
)
def test_a_faulty_declaration_is_named(game, old, new, message):
    with pytest.raises(wb.WorkbenchError, match=message):
        run_example(game, (old, new))
    with pytest.raises(wb.WorkbenchError, match="Unknown game"):
        wb.deal(game)


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_the_shipped_games_pass_the_same_checks(game):
    kit.register(type(game)())
    assert wb.deal(game.name).position.setup.game is not game


def test_a_game_with_the_earlier_names_is_only_warned_of_its_wording():
    with pytest.warns(UserWarning, match='cites the rule "E9"'):
        Cells(edited(EIGHTS, ('"drew", "E4"', '"drew", "E9"')))
    assert "draw" in wb.deal("crazy_eights").moves()


@pytest.mark.parametrize(
    ("old", "message"),
    [("    scored = True\n", "must declare scored = True"), (", sealed=True", "sealed=True")],
)
def test_a_helper_that_needs_a_declaration_says_so(old, message):
    run_example("auction", (old, ""), ('"*.score", ', ""))
    with pytest.raises(ValueError, match=message):
        wb.deal("auction").run()

"""The deal, the draft, and positions that cannot occur."""

import math
from collections import Counter

import pytest

import workbench as wb
from tests.games.hoarders.tables import play, refusal, rows, seated, seen_by, story, switch
from workbench.engine.model.registry import find_game
from workbench.engine.play.position import Position
from workbench.errors import InvalidInput

HOARDERS = find_game("hoarders")


def dealt(players=3, seed=0, **rules):
    return wb.deal("hoarders", players, seed=seed, rules=rules, deck=rows())


@pytest.mark.rule("H1")
def test_two_to_six_play_in_order_from_the_first():
    table, turns = seated({}, {}, {}, phase="draw", draw=["Goal B"] * 4), []
    for _ in range(4):
        turns.append((table.facts["turn"], table.facts["round"]))
        play(table, "draw", "done", "done")
    assert turns == [("Ann", 1), ("Bo", 1), ("Cy", 1), ("Ann", 2)]
    for count in (1, 7):
        with pytest.raises(InvalidInput, match="2 to 6"):
            wb.deal("hoarders", count)


@pytest.mark.rule("H2")
def test_the_stand_in_deck_has_72_cards_and_12_goals():
    goals = {card.text: card.count for card in HOARDERS.deck if card.kind == "goal"}
    assert len(HOARDERS.deck) == 72
    assert goals == {"Have 20 yellow": 4, "Have 20 blue": 4, "Have 20 red": 4}


def test_the_stand_in_says_what_it_is_and_a_designers_deck_does_not():
    assert "stand-in" in repr(wb.deal("hoarders"))
    assert "stand-in" in HOARDERS.deck_notice(wb.load_deck("hoarders").change("Pardon", count=1))
    own = [{"name": "Win", "kind": "goal", "count": 30, "text": "Have 3 red"}]
    assert "stand-in" not in repr(wb.deal("hoarders", 2, deck=own))


@pytest.mark.parametrize(
    ("rules", "needed"), [switch(20, goal_tokens="as on the cards"), switch(10, goal_tokens=10)]
)
def test_goal_tokens_changes_the_goal_and_its_printed_text(rules, needed):
    for held, winner in ((needed - 1, None), (needed, "Ann")):
        table = play(seated({"tokens": {"yellow": held}}, rules=rules), "done")
        assert table.facts["winner"] == winner
    assert table.position.setup.cards[0].paragraphs[0].text == f"Have {needed} yellow"


@pytest.mark.parametrize(
    ("text", "changed"),
    [
        ("Have 8 red and 20 tokens", "Have 10 red and 10 tokens"),
        ("Cost: 1 red. Have 8 red and 20 tokens", "Cost: 1 red. Have 10 red"),
        ("Have 3 blue and 2 hoarders and 20 of one colour", "Have 10 blue and 2 hoarders"),
        ("Have 40 tokens and 3 blue. OR Have 30 red", "Have 10 blue. OR Have 10 red"),
        ("Have 3 blue and at most 30 tokens", "Have 10 blue and at most 30 tokens"),
    ],
)
def test_goal_tokens_can_make_the_same_tokens_meet_two_demands(text, changed):
    def goal(text, **rules):
        deck = [{"name": "Win", "kind": "goal", "count": 30, "text": text}]
        return wb.deal("hoarders", 2, deck=deck, rules=rules).position.setup.cards[0]

    assert goal(text, goal_tokens=10).reads_as == goal(changed).reads_as


@pytest.mark.rule("H3")
@pytest.mark.parametrize(
    ("rules", "left", "gained"),
    [
        switch(0, 1, pool=20),
        switch(7, 4, pool=30),
        switch(17, 4, pool=40),
        switch(math.inf, 4, pool="unlimited"),
    ],
)
def test_a_gain_takes_what_the_pool_has_left(rules, left, gained):
    table = seated({"hoarders": ["Miner"]}, {"tokens": {"yellow": 19}}, phase="hoard", rules=rules)
    table.play("use Miner 2")
    assert (table.facts["Ann.yellow"], table.facts["pool.yellow"]) == (gained, left)
    assert ("pool is out of yellow" in story(table)) == (gained < 4)


@pytest.mark.rule("H4")
@pytest.mark.parametrize(("rules", "size"), [switch(7, hand_size=7), switch(3, hand_size=3)])
def test_each_gets_a_secret_goal_and_a_hand(rules, size):
    table = dealt(**rules)
    assert table.facts["draw"] == 6 * len(rows()) - 3 * (1 + size)
    for name in ("Ann", "Bo", "Cy"):
        assert table.facts[f"{name}.hand"] == size
        assert seen_by(table, name, f"{name}.goal").startswith("Goal")
    assert seen_by(table, "Ann", "Bo.goal") == "?"
    assert seen_by(table, "Ann", "Bo.hand") == ["?"] * size


@pytest.mark.slow
def test_goals_are_dealt_evenly_and_the_rest_are_shuffled_well():
    deck = [
        {"name": "Rare", "kind": "goal", "count": 1, "text": "Have 1 red"},
        {"name": "Common", "kind": "goal", "count": 3, "text": "Have 2 red"},
        {"name": "Blank", "kind": "action", "count": 2, "text": "Draw 1"},
    ]
    setup = wb.deal("hoarders", 2, deck=deck, rules={"hand_size": 1}).position.setup
    seen = Counter()
    for seed in range(800):
        facts = wb.Table(Position.dealt(setup, seed)).facts
        seen.update(rare=facts["Bo.goal"] == "Rare", blank=facts["Ann.hand"] == ["Blank"])
    assert seen["rare"] == pytest.approx(800 / 4, abs=40)
    assert seen["blank"] == pytest.approx(800 / 2, abs=45)


@pytest.mark.rule("H4")
@pytest.mark.parametrize(
    ("goals", "rules", "message"),
    [
        (2, {}, "3 Goals"),
        (3, {"holding": True}, "9 Hoarders"),
        (3, {"hand_size": 10}, "33 cards"),
    ],
)
def test_too_few_cards_are_refused(goals, rules, message):
    deck = [
        {"name": "G", "kind": "goal", "count": goals, "text": "Have 5 red"},
        {"name": "H", "kind": "hoarder", "count": 8, "text": "Gain 1 red"},
        {"name": "A", "kind": "action", "count": 20, "text": "Draw 1"},
    ]
    with pytest.raises(InvalidInput, match=f"need {message}.*H4"):
        wb.deal("hoarders", 3, rules=rules, deck=deck)


@pytest.mark.slow
def test_a_deck_of_500_different_cards_plays():
    goals = [{"name": f"G{n}", "kind": "goal", "text": f"Have {n + 1} red"} for n in range(5)]
    texts = (f"Gain {n % 99 + 1} red | Pay {n // 99 + 1} red: Draw 1" for n in range(495))
    hoarders = [{"name": f"H{n}", "kind": "hoarder", "text": t} for n, t in enumerate(texts)]
    players = [{"name": "Ann", "hoarders": ["H494"], "tokens": {"red": 5}}, {"name": "Bo"}]
    table = wb.load({"game": "hoarders", "deck": goals + hoarders, "players": players})
    play(table, "draw", "use H494 2")
    assert (table.facts["Ann.red"], len(table.facts["Ann.hand"])) == (0, 9)


@pytest.mark.slow
def test_a_deck_with_too_many_abilities_is_refused():
    texts = (f"Gain {n % 99 + 1} red | Draw {n // 99 + 1} | Draw 1" for n in range(340))
    deck = [{"name": f"H{n}", "kind": "hoarder", "text": t} for n, t in enumerate(texts)]
    with pytest.raises(InvalidInput, match="1,000 different abilities, not 1,020"):
        wb.deal("hoarders", 2, deck=[rows()[0], *deck])


@pytest.mark.rule("H20")
@pytest.mark.parametrize(
    ("rules", "order"),
    [
        switch("", holding=False),
        switch("ABCCBAABC", holding=True, holding_size=3),
        switch("ABC", holding=True, holding_size=1),
    ],
)
def test_the_draft_snakes_and_then_hands_are_dealt(rules, order):
    table, pickers = dealt(**rules), ""
    while table.facts["phase"] == "draft":
        assert table.facts["Ann.hand"] == 0
        assert table.facts["draft"] == 5 * 6 - len(pickers)
        assert refusal(table, "draw") >= {"H20"}
        pickers += table.facts["to_move"][0]
        table.play(table.moves()[0])
    assert pickers == order
    assert (table.facts["to_move"], table.facts["phase"]) == ("Ann", "draw")
    assert (table.facts["draft"], table.facts["Cy.holding"]) == (0, len(order) // 3)
    assert table.facts["Cy.hand"] == (5 if order else 7)


def test_a_typed_draft_works_out_whose_pick_it_is():
    picked = {"holding": ["Miner"]}
    table = seated(picked, picked, picked, phase="draft", rules={"holding": True})
    assert table.facts["to_move"] == "Cy"
    assert refusal(table, "pick Gift") == {"H20"}


@pytest.mark.rule("H21")
def test_a_held_hoarder_is_played_first_and_counts_toward_the_limit():
    ann = {"holding": ["Miner", "Sentry"], "hand": ["Miner"]}
    table = seated(ann, rules={"holding": True})
    assert table.moves() == ["play Miner", "play Sentry", "done"]
    table.play("play Miner")
    assert (table.facts["Ann.holding"], table.facts["Ann.hand"]) == (["Sentry"], ["Miner"])
    assert refusal(table, "play Sentry") == {"H8", "H21"}
    assert seen_by(table, "Bo", "Ann.holding") == ["Sentry"]


@pytest.mark.rule("H22")
def test_held_cards_pay_only_for_the_leprechaun():
    ann = {"holding": ["Miner", "Sentry"], "hand": ["Raid", "Miner"]}
    table = seated(ann | {"hoarders": ["Leprechaun"] * 2}, phase="hoard", rules={"holding": True})
    table.play("use Leprechaun discarding Miner")
    assert (table.facts["Ann.holding"], table.facts["Ann.hand"]) == (2, ["Raid"])
    play(table, "use Leprechaun discarding Sentry", "done")
    assert (table.facts["Ann.holding"], table.facts["Ann.yellow"]) == (["Miner"], 4)
    assert "H22" in refusal(table, "play Raid on Ann's Leprechaun discarding Miner")


@pytest.mark.rule("H22")
def test_the_variant_limits_the_hand_to_five_unless_told_otherwise():
    ann = {"holding": ["Miner"], "hand": ["Goal B"] * 6}
    table = play(seated(ann, rules={"holding": True}), "done")
    assert refusal(table, "discard Miner") == {"H15", "H22"}
    assert play(table, "discard Goal B").facts["turn"] == "Bo"
    assert play(seated(ann, rules={"holding": True, "hand_limit": 6}), "done").facts["turn"] == "Bo"


@pytest.mark.parametrize(
    ("ann", "keys", "message"),
    [
        ({"tokens": {"red": 31}}, {}, "hold 31 red, and there are only 30"),
        ({"goal": []}, {}, "Ann needs a Goal"),
        ({"holding": ["Miner"]}, {}, "only with the switch holding"),
        ({"holding": ["Miner"] * 4}, {"rules": {"holding": True}}, "takes 3 cards, not 4"),
        ({}, {"phase": "draft"}, "draft only with the switch"),
        ({}, {"draft": ["Miner"]}, "only during the draft phase"),
        ({"hoarders": ["Gift"]}, {}, "Gift cannot lie"),
    ],
)
def test_a_position_that_cannot_occur_is_refused(ann, keys, message):
    with pytest.raises(InvalidInput, match=message):
        seated(ann, **keys)


def test_a_typed_react_phase_opens_the_first_useful_window():
    table = seated({"tokens": {"red": 1}}, {}, {"hand": ["Filch"]}, phase="react")
    assert table.facts["to_move"] == "Cy"
    assert seated({}, {}, {}, phase="react").facts["to_move"] == "Bo"


def test_a_typed_end_phase_resolves():
    assert seated({"tokens": {"yellow": 20}}, phase="end").facts["winner"] == "Ann"
    assert seated(phase="end").facts["turn"] == "Bo"

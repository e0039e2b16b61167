"""Moves, passes and questions on a table whose hidden cards are unknown."""

import pytest

import workbench as wb


def play(table, *lines):
    return [event.text for line in lines for event in table.play(line)]


def on_paper(game="hoarders", **keys):
    return wb.load({"game": game, "from_paper": True, **keys})


def names_in(text, table):
    return {card.name for card in table.position.setup.cards if card.name in text}


def test_nothing_names_a_card_until_it_is_shown(hoarders):
    def named():
        start = {key: value for key, value in hoarders.document().items() if key != "deck"}
        shown = hoarders.facts, hoarders, hoarders.log().to_csv(), hoarders.diff(0).to_csv(), start
        return names_in(str(shown), hoarders)

    assert hoarders.facts["Ann.hand"] == ["?"] * 8
    assert hoarders.facts["Ann.goal"] == "?"
    assert named() == set()
    hoarders.play("play Assassin")
    assert hoarders.facts["Ann.hoarders"] == ["Assassin"]
    assert hoarders.facts["Ann.hand"] == ["?"] * 7
    assert named() == {"Assassin"}


@pytest.mark.slow
def test_any_hoarder_can_be_played_but_no_more_copies_than_there_are(hoarders):
    for card in hoarders.position.setup.cards:
        if card.kind == "hoarder":
            hoarders.goto(1)
            hoarders.play(f"play {card.name}")
            assert hoarders.misplays == []
    hoarders.goto(1)
    play(hoarders, "play Leprechaun", "Bo: draw")
    with pytest.raises(wb.IllegalMove, match="not recorded as a misplay"):
        hoarders.play("play Leprechaun")


def test_a_drawn_card_may_be_named_and_is_then_the_one_that_is_played():
    table = wb.record("hoarders", 2)
    assert play(table, "draw assassin") == ["Ann draws Assassin."]
    assert table.facts["Ann.hand"] == ["?"] * 7 + ["Assassin"]
    assert "Ann draws a card." in list(table.log("Bo").text)
    assert not names_in(table.log("Bo").to_csv(), table)
    play(table, "play Assassin", "play Research (?, Oracle)")
    assert table.facts["Ann.hand"] == ["?"] * 7 + ["Oracle"]
    with pytest.raises(wb.IllegalMove, match="does not fit"):
        table.play("play Windfall taking 2 red (Oracle)")


def test_a_goal_is_played_face_down_with_or_without_its_name(hoarders):
    hoarders.edit.name("Pardon", "Ann.hand")
    hoarders.play("play Goal B")
    assert hoarders.question.text == "Ann discards the old Goal, a card. Which card is it?"
    assert hoarders.question.options == ("Goal A", "Goal B", "Goal C")
    hoarders.answer("Goal A")
    assert (hoarders.facts["Ann.goal"], hoarders.facts["discard"]) == ("Goal B", ["Goal A"])
    assert "Pardon" in hoarders.facts["Ann.hand"]
    hoarders.play("play a Goal")
    assert (hoarders.facts["Ann.goal"], hoarders.facts["discard_top"]) == ("?", "Goal B")


@pytest.mark.slow
def test_passes_are_left_out_but_who_reacted_is_not_guessed(hoarders):
    hoarders.edit.set({"Ann.red": 3, "Ann.hand": 5})
    with pytest.raises(wb.AmbiguousMove, match=r"Bo: play.* or .*Cy: play"):
        play(hoarders, "done", "done", "play Pickpocket on Ann taking 2 red")
    told = play(hoarders, "Cy: play Pickpocket on Ann taking 2 red")
    assert told[:2] == ["Bo is done reacting.", "Cy plays the reaction Pickpocket."]
    assert play(hoarders, "draw")[-1] == "Bo draws a card."
    hoarders.undo()
    assert (hoarders.facts["Cy.red"], hoarders.facts["to_move"]) == (2, "Cy")


@pytest.mark.slow
def test_a_face_down_goal_wins_only_if_the_table_says_so(hoarders):
    hoarders.edit.set({"Ann.red": 20, "Ann.hand": 5})
    play(hoarders, "done", "done", "done", "done")
    assert hoarders.facts["winner"] is None
    assert len(hoarders.question.options) == 2
    hoarders.play("Bo: draw")
    assert (hoarders.facts["turn"], hoarders.facts["Ann.goal"]) == ("Bo", "?")
    hoarders.goto(2)
    with pytest.raises(wb.WorkbenchError, match="does not fit what has been recorded"):
        hoarders.answer("Goal A")
    hoarders.answer("Goal C")
    assert (hoarders.facts["winner"], hoarders.facts["Ann.goal"]) == ("Ann", "Goal C")


@pytest.mark.slow
def test_a_die_is_asked_for():
    players = [{"name": "Ann", "hoarders": ["Gambler"]}, {"name": "Bo", "hand": []}]
    table = on_paper(deck="hoarders:plain", players=players, phase="hoard")
    assert "table.answer" in repr(table.play("use Gambler"))
    assert table.question.options == tuple(f"Ann rolls a {n}." for n in range(1, 7))
    for blocked in (lambda: table.play("done"), table.odds, lambda: table.edit.set("Bo.red", 1)):
        with pytest.raises(wb.AnswerNeeded, match=r"table\.answer"):
            blocked()
    with pytest.raises(wb.WorkbenchError, match="does not fit"):
        table.answer(7)
    table.answer(5)
    table.play("done")
    assert table.facts["Ann.red"] == 4


@pytest.mark.slow
@pytest.mark.parametrize(("verdict", "left"), [("right", 1), ("wrong", 6)])
def test_what_a_hidden_card_decides_is_asked(verdict, left):
    players = [{"name": "Ann", "hand": 1}, {"name": "Bo", "hand": [], "tokens": {"red": 6}}]
    table = on_paper(deck="hoarders:plain", players=players, phase="play")
    play(table, "play Accusation on Bo", "choose red")
    assert table.facts["Bo.red"] == 6
    table.answer(verdict, "Goal C" if verdict == "right" else "Goal A")
    assert table.facts["Bo.red"] == left


@pytest.mark.slow
def test_a_card_that_is_stolen_unseen_leaves_both_hands_unknown():
    deck = wb.load_deck("hoarders").add("Thief", "action", "Take 1 at random from a player's hand")
    players = [{"name": "Ann", "hand": 1}, {"name": "Bo", "hand": ["Oracle", "Merchant"]}]
    table = on_paper(deck=deck.rows(), players=players, phase="play")
    table.play("play Thief on Bo")
    assert (table.facts["Ann.hand"], table.facts["Bo.hand"], table.question) == (["?"], ["?"], None)
    table.undo()
    table.play("play Thief on Bo (Oracle)")
    assert table.facts["Ann.hand"] == ["Oracle"]


def test_the_deal_asks_for_face_up_cards_and_a_bad_answer_changes_nothing():
    table = wb.record("pairs", 2, rules={"table_size": 2})
    assert table.facts["Ann.table"] == ["?", "?"]
    for wrong in (["2H", "2H"], ["Crone"], ["2H", "nonsense"]):
        with pytest.raises(wb.WorkbenchError):
            table.answer(wrong)
        assert table.node is table.root
    table.answer("2H, 3H", "4H 5H")
    assert table.question is None
    assert [name[0] for name in table.facts["Bo.table"]] == ["4", "5"]
    with pytest.raises(wb.WorkbenchError, match="No question is open"):
        table.answer("6H")


@pytest.mark.slow
def test_sealed_moves_are_named_in_any_order_or_asked_for_when_they_are_revealed(examples):
    table = wb.record("auction", 3)
    table.answer("The Old Queen")
    play(table, "Cy: bid 5", "Ann: seal a move")
    assert table.position.sealed() == {0: None, 2: "bid 5"}
    table.edit.set("Bo.coins", 9)
    table.play("Bo: bid 2")
    assert len(table.question.options) == 13
    table.answer(7)
    assert (table.facts["Ann.coins"], table.facts["Ann.taste"]) == (5, "?")
    assert table.misplays == []


def test_every_card_that_could_be_played_is_listed(eights):
    listed = {move.parts[0].text for move in eights.moves()}
    assert len(listed) == 12 + 3 + 3 + 1  # other hearts, other fives, other eights, and a draw
    assert "play 5 of Hearts" not in listed


def test_a_move_that_needs_two_unknown_cards_is_listed(hoarders):
    hoarders.edit.move("Oracle", "Bo.hoarders")
    hoarders.play("done")
    assert "play Ambush on Bo's Oracle discarding Leprechaun" in hoarders.moves()
    assert "play a Goal" in hoarders.moves()


def test_what_would_invent_the_hidden_cards_is_refused(hoarders, tmp_path):
    calls = [
        hoarders.step,
        hoarders.run,
        hoarders.edit.redeal,
        lambda: hoarders.replay({}),
        lambda: hoarders.trigger("Research"),
        lambda: hoarders.debug("done"),
        lambda: hoarders.export(tmp_path / "game.html"),
    ]
    for call in calls:
        with pytest.raises(wb.WorkbenchError, match="recorded from paper"):
            call()
    assert hoarders.node.step == 1


@pytest.mark.slow
@pytest.mark.parametrize(("own", "found"), [("Clouds", "Diamonds"), ("Diamonds", "Clouds")])
def test_the_order_of_two_unknown_cards_says_which_lay_where(own, found):
    table = wb.record("pairs", 2, rules={"table_size": 1})
    table.answer("9C, 4K")
    table.edit.set("Ann.specials", ["Darkness"])
    table.play("draw")
    table.play("play Darkness")
    told = table.play(f"match Queen of {own} with Queen of {found}")[0].text
    assert told == f"Ann pairs Queen of {found} from the draw pile with Queen of {own}."


def test_an_unknown_card_takes_no_mark_until_it_is_named():
    table = wb.record("hoarders", 3)
    (goal,) = table.position.cards(table.position.setup.place_of["Ann.goal"])
    with pytest.raises(wb.WorkbenchError, match="Ann's goal is unknown"):
        table.edit.mark(goal.id, "used")
    assert table.node.step == 0

"""A move that breaks a rule is recorded with that rule, and the game goes on."""

import pytest

import workbench as wb


def test_a_misplay_takes_effect_and_can_be_undone(hoarders):
    hoarders.play("play Assassin")
    assert hoarders.why_not("play Oracle").rules == ("H8",)
    events = hoarders.play("play Oracle")
    assert (events[0].kind, events[0].rule) == ("misplay", "H8")
    assert hoarders.facts["Ann.hoarders"] == ["Assassin", "Oracle"]
    hoarders.play("Bo: draw")
    ((step, player, move, rules),) = [
        (m.step, m.player, m.move, m.rules) for m in hoarders.misplays
    ]
    assert (step, player, move, rules) == (3, "Ann", "play Oracle", ("H8",))
    hoarders.goto(2)
    assert hoarders.misplays == []


def test_a_second_draw_is_no_new_turn(hoarders):
    hoarders.play("play Assassin")
    hoarders.play("Ann: draw")
    assert "draws only at the start" in hoarders.misplays[0].reason
    assert "turn_began" not in list(hoarders.log().event)


def test_a_forgotten_discard_is_cited_and_the_next_turn_begins(hoarders):
    hoarders.play("Bo: draw")
    assert [misplay.rules for misplay in hoarders.misplays] == [("H15",)]
    assert [hoarders.facts[name] for name in ("turn", "phase", "Ann.hand")] == ["Bo", "hoard", 8]


def test_a_card_that_does_not_follow_and_a_turn_that_is_skipped(eights):
    eights.play("play 9C")
    eights.play("Cy: play 9D")
    assert [(m.player, m.rules) for m in eights.misplays] == [("Ann", ("E2",)), ("Cy", ("E2",))]
    assert "It is for Bo to move" in eights.misplays[1].reason
    assert (eights.facts["discard_top"], eights.facts["turn"]) == ("9 of Diamonds", "Ann")


@pytest.mark.parametrize(
    ("line", "error"),
    [
        ("play 5H", wb.IllegalMove),  # it lies on the discard pile
        ("play 8H", wb.IllegalMove),  # it is unfinished
        ("dance", wb.UnreadableMove),
        ("Zed: draw", wb.UnreadableMove),
        ("draw " * 999, wb.UnreadableMove),
    ],
)
def test_a_slip_of_the_pen_is_no_misplay(eights, line, error):
    with pytest.raises(error):
        eights.play(line)
    assert eights.node.step == 1


def test_a_name_without_its_colon_gets_a_hint(eights):
    with pytest.raises(wb.UnreadableMove, match='write "Ann: MOVE"'):
        eights.play("Ann plays 9H")


def test_a_target_for_a_manual_card_is_no_misplay():
    deck = wb.load_deck("hoarders").add("Duel", "action", "Arm-wrestle a rival.", logic="manual")
    table = wb.record("hoarders", 2, deck=deck)
    table.play("draw")
    with pytest.raises(wb.IllegalMove, match='Write "play Duel", and make its effect by editing'):
        table.play("play Duel on Bo")
    assert "not simulated" in table.play("play Duel")[-1].text


@pytest.fixture
def mugged():
    deck = wb.load_deck("hoarders").add("Mugging", "action", "Steal 3 tokens from target player")
    players = [{"name": "Ann"}, {"name": "Bo", "tokens": {"yellow": 4, "red": 2}}]
    scenario = {"game": "hoarders", "from_paper": True, "players": players, "phase": "play"}
    return wb.load(scenario | {"deck": deck.rows()})


def test_a_later_choice_that_is_written_with_its_card_is_no_misplay(mugged):
    with pytest.raises(wb.IllegalMove, match=r'Write "play Mugging on Bo"\. Any choice'):
        mugged.play("play Mugging on Bo taking 3 yellow")
    assert mugged.node.step == 0


@pytest.mark.parametrize("line", ["Bo: draw", "discard Spyglass"])
def test_a_choice_that_is_left_out_is_asked_for(mugged, line):
    mugged.play("play Mugging on Bo")
    with pytest.raises(wb.IllegalMove, match=r'First Ann makes a choice.*as in "choose'):
        mugged.play(line)
    mugged.play("choose 3 yellow")
    assert (mugged.misplays, mugged.facts["Ann.yellow"]) == ([], 3)


def test_only_named_cards_make_a_move_illegal(examples):
    table = wb.record("partner_hearts")
    table.answer("Ann")
    table.play("play 2C")
    table.play("play 2D")
    assert table.misplays == []
    table.edit.name("KC", "Cy.hand")
    table.play("play 3D")
    assert [(m.player, m.rules) for m in table.misplays] == [("Cy", ("T2",))]


def test_a_misplay_that_leaves_no_possible_table_changes_nothing():
    players = [{"name": "Ann", "table": ["2H", "3C", "7H"]}, {"name": "Bo", "table": ["4H"]}]
    table = wb.load({"game": "pairs", "from_paper": True, "players": players, "phase": "act"})
    (event,) = table.play("match 2H with 3C")
    assert "make its effect by editing" in event.text
    assert (table.facts["Ann.pairs"], table.misplays[0].rules) == (0, ("P7",))


def test_a_card_that_is_not_in_play_cannot_be_used(hoarders):
    with pytest.raises(wb.IllegalMove, match="not recorded"):
        hoarders.play("use Assassin 1")


@pytest.mark.slow
@pytest.mark.parametrize("by_edit", [False, True])
def test_a_later_card_reveals_that_a_player_could_have_followed_suit(examples, by_edit):
    table = wb.record("partner_hearts")
    table.answer("Ann")
    for move in ("play 2C", "play 2D", "play 3C", "play 4C"):
        table.play(move)
    assert table.misplays == []
    if by_edit:
        table.edit.name("KC", "Bo.hand")
    else:
        for move in ("play 5C", "play 6C", "Bo: play KC"):
            table.play(move)
    for each in (table, wb.load(table.document())):
        assert [(m.step, m.player, m.rules) for m in each.misplays] == [(3, "Bo", ("T2",))]
    table.undo()
    assert table.misplays == []


@pytest.mark.slow
def test_a_card_that_may_have_been_drawn_since_reveals_nothing(examples):
    table = wb.record("crazy_eights", 2, rules={"must_play": True})
    table.answer("5H")
    for move in ("Ann: draw", "Bo: draw", "Ann: play 9H"):
        table.play(move)
    assert table.misplays == []

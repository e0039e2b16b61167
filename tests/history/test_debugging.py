import subprocess
import sys

import pytest

import workbench as wb


@pytest.mark.parametrize(
    ("question", "rule"),
    [("done", "P11"), ("Darkness", "P10"), ("0K", "P9"), ("4C", "P7"), ("match 9K with 9H", "P7")],
)
def test_why_not_names_the_rule(pairs, question, rule):
    assert rule in pairs.why_not(question).rules


def test_why_not_says_when_nothing_is_in_the_way(pairs):
    assert (pairs.why_not("play Crone").rules, pairs.why_not("Crone").rules) == ((), ())
    assert "play Crone" in pairs.why_not("Crone")


def test_why_not_for_a_hoarder_in_play_and_one_in_hand(hoarders):
    assert hoarders.why_not("Artificer").rules[0] == "H5"
    hoarders.edit.set({"phase": "play", "Albert.hand": ["Assassin", "Leprechaun"]})
    hoarders.play("play Assassin")
    assert hoarders.why_not("Leprechaun").rules == ("H8",)


def test_run_stops_at_the_first_position_where_the_condition_holds():
    table = wb.deal("pairs", 2, seed=2)
    stop = table.run(until="Ann.pairs + Bo.pairs >= 3")
    assert (stop.hit, stop.moves) == ("Ann.pairs + Bo.pairs >= 3", table.node.step)
    assert table.facts["Ann.pairs"] >= 3 - len(table.facts["Bo.pairs"])
    table.undo()
    assert table.facts["Ann.pairs"] < 3 - len(table.facts["Bo.pairs"])


@pytest.mark.slow
def test_a_breakpoint_on_a_fact_hits_once_and_one_on_an_event_each_time():
    table = wb.deal("pairs", 3, seed=4)
    table.breakpoints.add("round >= 2", "event matched")
    hits = []
    while not table.facts["ending"]:
        hits.append(table.run().hit)
    assert hits.count("round >= 2") == 1
    assert hits.count("event matched") == list(table.log()["event"]).count("matched") > 3


def test_a_misspelt_breakpoint_or_watch_is_refused_at_once(pairs):
    with pytest.raises(wb.WorkbenchError, match=r'"Ann\.pairs"'):
        pairs.breakpoints.add("P24", "Ann.pears > 1")
    with pytest.raises(wb.WorkbenchError, match='"round"'):
        pairs.watch.add("rond")
    pairs.watch.add("*.pure_pairs")
    assert (len(pairs.breakpoints), list(pairs.watched().values())) == (0, [1, 2, 2, 1])


def test_an_event_leads_to_its_rule_function(pairs):
    robbery = next(event for event in pairs.play("play Crone") if event.rule == "P24")
    source = pairs.source(robbery)
    assert source.code.startswith(f"def {source.function}(")
    assert "P24" in source.code
    assert repr(source).startswith("# pairs/rules/")
    assert "emit(" in source.code.splitlines()[source.line - source.first_line]


@pytest.mark.slow
def test_debug_stops_in_the_rule_function(pairs):
    code = f"import workbench as wb; wb.load({str(pairs.path)!r}).debug('play Crone', rule='P24')"
    typed = "next\np f'victim is {victim}'\ncontinue\n"
    output = subprocess.check_output([sys.executable, "-c", code], input=typed, text=True)
    assert "victim is 3" in output


def test_replay_finds_the_first_step_that_differs(pairs):
    pairs.play("play Hunter taking 9H with 9K")
    pairs.play("play Crone")
    pairs.play("discard 7C")
    assert pairs.replay({"award": "none"}).step is None
    richest = pairs.replay({"crone_target": "most"})
    assert (richest.step, len(richest.table.facts["Bo.pairs"])) == (2, 2)
    assert pairs.rules["crone_target"] == "fewest_with_pairs"


def test_replay_stops_at_a_move_that_is_no_longer_legal():
    scenario = {"game": "pairs", "players": [{"table": ["2H", "2C", "5H"]}, {}], "phase": "act"}
    replay = wb.load({**scenario, "moves": ["match 2H with 2C"]}).replay({"table_pairs": False})
    assert (replay.step, "P7" in replay.difference) == (1, True)


@pytest.mark.slow
def test_find_returns_the_histories_that_led_there():
    found = wb.find("pairs", where="Ann.pairs >= 4 and draw < 25", players=3, count=2)
    assert len(found) == 2
    for table in found:
        again = wb.deal("pairs", 3, seed=table.position.state.seed)
        again.run(until="Ann.pairs >= 4 and draw < 25")
        assert (again.facts, again.node.step) == (table.facts, table.node.step)
        assert table.facts["Ann.pairs"] >= 4


def test_find_says_when_it_finds_none():
    with pytest.warns(UserWarning, match="None of 200 games"):
        assert wb.find("pairs", where="Ann.pairs > 40", games=200) == []


def test_why_not_takes_a_special_by_its_short_name(pairs):
    assert pairs.why_not("hunter").startswith("Hunter (Clouds/Hearts) can be used")
    assert pairs.why_not("Traveller").rules == ("P10",)
    with pytest.raises(wb.UnreadableMove, match='Did you mean "Crone"'):
        pairs.why_not("Cron")


def test_why_not_does_not_blame_targets_that_were_never_asked_for(hoarders):
    hoarders.edit.set({"phase": "play", "Bart.hand": ["Windfall"]})
    assert hoarders.why_not("Windfall").rules == ("H8",)


def test_after_the_end_every_card_is_barred_by_the_ending():
    table = wb.load({"game": "pairs", "players": [{"table": ["2H", "2C"]}, {}], "phase": "act"})
    table.play("match 2H with 2C")
    assert {table.why_not(card.name).rules for card in table.position.setup.cards} == {("P12",)}


def test_nothing_is_answered_for_the_end_of_a_move_while_its_middle_shows(pairs, tmp_path):
    pairs.play("play Crone")
    pairs.undo("event")
    for ask in (pairs.why_not, pairs.trigger_options, pairs.debug):
        with pytest.raises(wb.WorkbenchError, match="middle of a move"):
            ask("play Omnihedron")
    with pytest.raises(wb.WorkbenchError, match="middle of a move"):
        pairs.save_as_test(tmp_path / "test.yaml", ["stock"])


def test_replay_looks_past_what_the_switch_itself_changes(hoarders):
    hoarders.edit.set({"Albert.hand": ["Windfall"], "phase": "play"})
    table = wb.Table(hoarders.position)
    table.play("play Windfall taking 2 yellow")
    assert table.replay({"pool": 5}).step == 1  # Albert holds 4, so only one is left to gain
    assert table.replay({"pool": 6}).step == 0


def test_replay_explains_rules_that_are_no_mapping(pairs):
    with pytest.raises(wb.WorkbenchError, match="rules must be a mapping"):
        pairs.replay("award")


def test_why_not_gives_the_rule_against_a_card_that_needs_targets_or_could_pay_a_cost():
    hand = ["Pickpocket", "Ambush", "Merchant", "Oracle"]
    ann = {"hand": hand, "restriction": "Restriction A"}
    bo = {"hand": [], "tokens": {"yellow": 3}}
    table = wb.load({"game": "hoarders", "phase": "play", "players": [ann, bo]})
    table.play("play Oracle")
    assert "H10" in table.why_not("Pickpocket").rules
    assert table.why_not("Merchant").rules == ("H8",)
    assert "discarding Merchant" in table.why_not("Merchant")


@pytest.mark.slow
@pytest.mark.parametrize(("game", "cards"), [("pairs", 75), ("hoarders", 72)])
def test_in_the_middle_of_a_move_no_card_is_missing_and_no_move_is_counted(game, cards):
    table = wb.deal(game, 3, seed=2)
    table.run(limit=80)
    while table.undo("event"):
        shown = table.cursor.shown
        assert sum(len(shown.cards(place)) for place in shown.setup.places) == cards
        assert table.facts["moves"] == len(table.moves())


@pytest.mark.slow
def test_a_notebook_shows_a_mistake_without_our_frames():
    cell = "import workbench as wb\nwb.deal('Pair')"
    command = [sys.executable, "-m", "IPython", "--HistoryManager.enabled=False", "-c", cell]
    line, message = subprocess.run(command, capture_output=True, text=True).stdout.splitlines()
    assert line.endswith("line 2: wb.deal('Pair')")
    assert message.startswith('WorkbenchError: Unknown game "Pair".')

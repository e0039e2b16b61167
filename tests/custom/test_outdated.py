"""A saved history opens whole after the designer's Python has changed."""

import json
import pickle
import re
import runpy
import shutil
from pathlib import Path

import pytest

import workbench as wb
from workbench import kit
from workbench.cli import main
from workbench.engine.plugins import custom
from workbench.formats.scenario.position_writer import describe
from workbench.games.hoarders import effect
from workbench.games.pairs import award_rule

ROOT = Path(__file__).parents[2]
SAVED_BY_FORMAT_1 = ROOT / "tests/samples/format-1/outdated/pairs-redefined-award.yaml"

pytestmark = pytest.mark.filterwarnings("error")


def define_award(sign):
    @award_rule
    def favourite(player):
        return sign * sum(card.colour == "red" for card in player.table)


def define_broken_award():
    @award_rule
    def favourite(player):
        return 1 // (len(player.table) * 0)


def played(seed=4):
    """A game under the award, with notes on the main line and on a branch."""
    define_award(+1)
    table = wb.deal("pairs", 3, seed=seed, rules={"award": "favourite"})
    table.run(limit=45)
    table.note("The last step.")
    end = table.node
    table.goto(end.step - 9)
    table.edit.set("Bo.age", 40)
    table.step("round")
    table.note("On a branch.")
    table.name_line("branch")
    table.goto(end)
    return table


def contents(table):
    steps = [(n.step, n.name, n.note, repr(describe(n.position))) for n in table.root.walk()]
    return sorted(steps), table.node.step, table.node.note, dict(table.facts)


def first_step_that_differs(table):
    """Found by making the same moves on a fresh table."""
    again = wb.Table(table.root.position)
    for node in table.node.line()[1:]:
        again.play(node.change.text)
        if describe(again.position) != describe(node.position):
            return node.step
    return None


def load_outdated(source):
    with pytest.warns(UserWarning, match="no longer goes|Unknown"):
        return wb.load(source)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("redefined", ["before saving", "after saving"])
def test_every_step_and_note_outlives_a_redefined_award(seed, redefined, tmp_path):
    table, path = played(seed), tmp_path / "mine.yaml"
    define_award(-1 if redefined == "before saving" else +1)
    table.save(path)
    define_award(-1)
    again = load_outdated(path)
    assert contents(again) == contents(table)
    assert f"From step {first_step_that_differs(table)} the game" in again.failures[0].message
    assert main(["check", str(path)]) == main(["guard", str(path)]) == 1
    define_award(+1)
    assert wb.load(path).log().equals(table.log())
    assert main(["check", str(path)]) == 0


@pytest.mark.slow
def test_an_outdated_file_is_replaced_only_when_asked_and_then_holds(tmp_path):
    table, path = played(), tmp_path / "mine.yaml"
    table.save(path)
    define_award(-1)
    again = load_outdated(path)
    with pytest.raises(FileExistsError):
        again.save()
    again.save(overwrite=True)
    assert contents(wb.load(path)) == contents(table)


@pytest.mark.slow
def test_a_draft_and_a_pickle_outlive_a_rule_that_now_raises():
    table = played()
    draft, pickled = json.loads(json.dumps(table.document())), pickle.dumps(table)
    define_broken_award()
    resumed = wb.deal("pairs")
    with pytest.warns(UserWarning, match="ZeroDivisionError"):
        resumed.resume(draft, None)
    with pytest.warns(UserWarning, match="ZeroDivisionError"):
        unpickled = pickle.loads(pickled)
    assert contents(resumed) == contents(unpickled) == contents(table)


def test_a_rule_that_is_not_defined_yet_is_still_an_error():
    define_award(+1)
    table = wb.deal("pairs")
    table.edit.rules(award="favourite")
    table.step()
    document = table.document()
    custom._defined.clear()
    with pytest.raises(wb.InvalidInput, match="first run the cell"):
        wb.load(document)


def test_a_typed_move_that_is_illegal_is_still_an_error():
    document = played().document()
    typed = {"game": "pairs", "players": 3, "rules": {"award": "favourite"}, "moves": ["done"]}
    for scenario in (typed, document | {"moves": ["done"], "branches": []}):
        with pytest.raises(wb.InvalidInput, match=r'"done" is not legal here.*P5'):
            wb.load(scenario)


@pytest.mark.slow
def test_a_file_of_format_1_keeps_its_notes_and_opens_whole_under_its_own_rule(tmp_path):
    path = Path(shutil.copy(SAVED_BY_FORMAT_1, tmp_path))
    define_award(+1)
    whole = wb.load(path)
    assert whole.facts["Cy.pairs"][-1] == ("8 of Hearts", "8 of Clouds")  # the file's last move
    define_award(-1)
    table = load_outdated(path)
    notes = [sorted((n.step, n.name, n.note) for n in t.root.walk()) for t in (table, whole)]
    assert (notes[0], table.node.note) == (notes[1], "The last step.")
    # The file's 16th move plays a Crone that the redefined award gives to another player.
    assert re.match(r'From step 16 or earlier .*"play Crone" is not', table.failures[0].message)
    assert table.diff(15).empty
    assert main(["check", str(path)]) == 1
    with pytest.raises(FileExistsError):
        table.save()


def test_a_saved_test_holds_the_rules_to_its_facts_alone(tmp_path):
    table, path = played(), tmp_path / "test.yaml"
    table.goto(12)
    table.save_as_test(path, ["round"])
    table.save_as_test(strict := tmp_path / "strict.yaml", ["*.specials"])
    define_award(-1)
    assert (main(["check", str(path)]), main(["check", str(strict)])) == (0, 1)


def test_a_redefined_effect_keeps_the_tokens_that_it_gave():
    def define(amount):
        @effect("Mint COLOUR")
        def mint(player, colour):
            player.gain(amount, colour)

    define(2)
    deck = wb.load_deck("hoarders").add("Mint", "action", "Mint red.")
    table = wb.deal("hoarders", 2, deck=deck)
    table.trigger("Mint", "Bo")
    define(5)
    again = load_outdated(table.document())
    assert (again.facts["Bo.red"], "Bo.tokens" in again.failures[0].message) == (2, True)


@pytest.fixture
def eights():
    """The example's globals, as a notebook would hold them, and a game that was played."""
    names = runpy.run_path(str(ROOT / "tests/samples/programs/crazy_eights.py"))["fits"].__globals__
    table = wb.deal("crazy_eights", 3, seed=1)
    table.run(limit=30)
    table.note("The last step.")
    return names, table


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "value"),
    [("ROUND_LIMIT", 3), ("fits", lambda state, face: False), ("draw", lambda *_: [][0])],
)
def test_a_kit_game_outlives_a_changed_constant_or_function(eights, name, value):
    names, table = eights
    names[name] = value
    assert contents(load_outdated(table.document()))[0] == contents(table)[0]


def test_a_kit_game_outlives_the_removal_of_a_switch_and_of_a_rule(eights):
    names, table = eights
    table.breakpoints.add("rule E6")
    document, game = table.document(), names["CrazyEights"]()
    game.switches, game.rules = game.switches[:1], game.rules[:5]
    with pytest.warns(UserWarning, match='cites the rule "E6"'):
        kit.register(game)
    again = load_outdated(document)
    assert (again.facts, again.log().equals(table.log())) == (table.facts, True)
    assert ["must_play" in str(again.failures), "E6" in str(again.failures)] == [True, True]


@pytest.mark.slow
def test_a_live_table_can_be_stepped_copied_as_code_and_replayed_after_a_change():
    table = played()
    last = dict(table.facts)
    define_award(-1)
    made = {}
    exec(table.as_code(), made)
    assert made["table"].facts == last
    assert "A rule in Python has changed" in table.replay({"watcher": "when_useful"}).difference
    define_broken_award()
    rounds = [table.facts["round"]]
    while table.undo("event"):
        rounds.append(table.facts["round"])
    assert rounds == sorted(rounds, reverse=True)
    assert table.node is table.root

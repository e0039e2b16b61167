import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import workbench as wb
from tests.kit.games import run_duel
from workbench.engine.backend import installing
from workbench.engine.backend.compiling import Kernel
from workbench.engine.model.moves import Moves
from workbench.engine.model.records import blank
from workbench.engine.query import probes
from workbench.engine.query.conditions import Condition
from workbench.engine.query.facts import as_probes
from workbench.text import quote


@pytest.fixture(scope="module")
def position():
    players = [
        {
            "name": "Mary Ann",
            "table": ["9C", "BH"],
            "hand": ["4K"],
            "specials": ["Crone"],
            "pairs": 1,
        },
        {"name": "not", "table": ["2H"], "hand": ["6H"], "pairs": [["7D", "Wheel"], ["5H", "5K"]]},
    ]
    scenario = {"game": "pairs", "phase": "act", "players": players, "discard": ["KH"]}
    return wb.load({**scenario, "moves": ["play Crone"]}).position


@Kernel
def compiled(state, moves, program):
    return probes.evaluate(state, moves, program)


@pytest.mark.parametrize(
    ("text", "holds"),
    [
        ("Mary Ann.pairs >= 2 and stock == 10", True),
        ("mary ann.PAIRS>2", False),
        ("not.pairs = 1", True),
        ("not not.pure_pairs", True),
        ("Mary Ann.pairs - 1 > not.pairs", False),
        ("0 < not.table + 1 <= 2", True),
        ("1 < not.table < 9", False),
        ("round > 1 or moves == 1 and phase is act", True),
        ("(round == 1 or moves == 1) and phase != act", False),
        ("turn == “Mary Ann” and turn == to_move", True),
        ("winner == null and not ending", True),
        ("discard_top == KH", True),
        ("stock has Crone and 9 of Clouds in Mary Ann.table", True),
        ("P24 and rule P21 and event robbed and card Crone and 5H", True),
        ("P28 or Wheel or drew", False),
    ],
)
def test_a_condition_means_the_same_interpreted_and_compiled(position, text, holds):
    condition, state = Condition.parse(position.setup, text), position.copy_state()
    installing.install(position.setup, state)
    assert condition.holds(position) is holds
    assert bool(compiled(state, blank(Moves), as_probes(condition.steps))) is holds


@pytest.mark.parametrize(
    ("text", "holders"),
    [
        ("*.age", "Cy"),
        ("(*.age)", "Cy"),
        ("not *.age", "Ann Bo"),
        ("*.age or round > 1", "Cy"),
        ("*.age and round", "Cy"),
        ("round and *.age", "Cy"),
        ("*.age < 18", "Bo"),
        ("18 > *.age", "Bo"),
        ("-5 < *.age <= 30", "Bo Cy"),
        ("*.age < Cy.age", "Bo"),
        ("round + *.age + 1 > 0", "Bo Cy"),
        ("*.age == -1", ""),
        ("*.age != 30", "Ann Bo"),
        ("*.age + 1 != 0", "Ann Bo Cy"),
        ("*.age == null", "Ann"),
        ("*.age is not none", "Bo Cy"),
    ],
)
def test_a_number_without_a_value_is_not_taken_for_minus_one(text, holders):
    players = [{"name": "Ann"}, {"name": "Bo", "age": 0}, {"name": "Cy", "age": 30}]
    position = wb.load({"game": "pairs", "players": players}).position
    setup = position.setup
    found = [n for n in setup.names if Condition.parse(setup, text.replace("*", n)).holds(position)]
    assert found == holders.split()


def test_a_fact_of_yes_or_no_holds_only_when_it_is_yes():
    run_duel()
    table = wb.deal("duel", 4)
    table.edit.set("Cy.eliminated", "yes")
    setup = table.position.setup
    for parse in (Condition.parse, Condition.parse_or_sum):
        out = [n for n in setup.names if parse(setup, f"{n}.eliminated").holds(table.position)]
        assert out == ["Cy"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Mary Ann.pars > 2", 'Did you mean "Mary Ann.pairs"'),
        ("phase == akt", 'Did you mean "act"'),
        ("turn > 2", "not a number"),
        ("round has Crone", "not a zone"),
        ("(round > 1", "closing bracket"),
        ("3", "neither true nor false"),
        ("not draw - 1", "neither true nor false"),
        ("round > 1 and (draw + stock)", "neither true nor false"),
        ("draw + stock or round > 1", "neither true nor false"),
        ("not.age + 1", "neither true nor false"),
        ("P8", "never happens in a move"),
        ("__import__('os')", "Unknown fact"),
        ("(" * 500, "levels of brackets"),
        ("1+" * 400 + "1", "more than 256"),
        ("x" * 2000, "at most 1,000"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_condition_names_its_cause(position, text, message):
    with pytest.raises(wb.WorkbenchError, match=message):
        Condition.parse(position.setup, text)


WORDS = """not.pairs draw turn phase act Crone P24 rule card event
    has in is and or not ( ) + - >= == 3 -1 ' null"""


@pytest.mark.slow
@settings(max_examples=300)
@given(
    st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=4), max_size=8),
    st.sampled_from([" ", ""]),
)
def test_any_text_gives_a_condition_or_a_clear_error(position, words, gap):
    text, state = gap.join(words), position.copy_state()
    installing.install(position.setup, state)
    try:
        condition = Condition.parse(position.setup, text)
    except wb.WorkbenchError as error:
        refusal = str(error)
    else:
        holds = bool(compiled(state, blank(Moves), as_probes(condition.steps)))
        assert condition.holds(position) is holds
        assert Condition.parse(position.setup, f"not ({text})").holds(position) is not holds
        return
    assert refusal.startswith(f"Cannot read the condition {quote(text)}. ")


@pytest.mark.parametrize(
    "use",
    [
        lambda table, text: table.chance(text),
        lambda table, text: table.run(until=text),
        lambda table, text: table.breakpoints.add(text),
        lambda table, text: wb.find("hoarders", text),
        lambda table, text: wb.report(table, measures=f"ever {text}"),
        lambda table, text: wb.report(table, measures=f"times {text}"),
        lambda table, text: wb.report(table, measures=f"Ann.red given {text}"),
        lambda table, text: wb.simulate("pairs", games=1).open(0, at="Ann.pairs + Bo.pairs"),
    ],
)
def test_a_sum_is_refused_wherever_a_condition_is_needed(use):
    with pytest.raises(wb.WorkbenchError, match="neither true nor false"):
        use(wb.deal("hoarders"), "Ann.yellow + Ann.red")


@pytest.mark.parametrize(
    "text",
    [
        "Ann.hand has Pardon or Assassin",
        "Ann.hand has 'Pardon' and not 'Assassin'",
        "Pardon or Assassin in Ann.hand",
        "Pardon in Ann.hand or Bo.hand",
        "Ann.hand or Bo.hand has Pardon",
        "Ann.goal == Goal A or Goal B",
        "phase == play or draw",
        "Ann.red or Bo.red > 3",
        "Ann.red and Ann.blue > 3",
    ],
)
def test_a_name_that_seems_to_share_its_neighbours_test_is_refused(text):
    with pytest.raises(wb.WorkbenchError, match="write both tests in full"):
        Condition.parse(wb.deal("hoarders").position.setup, text)
    saved = {"game": "hoarders", "players": 2, "breakpoints": [text]}
    assert wb.load(saved).breakpoints.texts == [text]


@pytest.mark.parametrize(
    ("text", "holds"),
    [
        ("Ann.hand has Pardon or Ann.hand has Assassin", True),
        ("Ann.hand has Pardon or card Assassin", False),
        ("Ann.restriction or Ann.hand has Assassin", True),
        ("Ann.red != 0 or Bo.red > 3", True),
        ("Ann.red and Bo.red", False),
        ("Pardon or Assassin", False),
    ],
)
def test_tests_that_are_clearly_separate_are_read(text, holds):
    table = wb.deal("hoarders")
    table.edit.set({"Ann.hand": ["Assassin"], "Ann.red": 1})
    assert Condition.parse(table.position.setup, text).holds(table.position) == holds

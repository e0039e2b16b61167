"""What a typed file means."""

from pathlib import Path

import pytest

import workbench as wb
from workbench.cli import main
from workbench.formats.scenario.position_writer import describe

SCENARIOS = Path(__file__).parents[3] / "scenarios"
CRONE = (SCENARIOS / "pairs-crone.yaml").read_text("utf-8")


@pytest.fixture
def load(tmp_path):
    def load(text):
        path = tmp_path / "typed.yaml"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return wb.load(path)

    return load


@pytest.mark.slow
@pytest.mark.parametrize("path", sorted(SCENARIOS.glob("*.yaml")), ids=lambda path: path.stem)
def test_each_bundled_scenario_holds_before_and_after_saving(path, tmp_path):
    wb.load(path).save(tmp_path / "saved.yaml")
    assert main(["check", str(path), str(tmp_path / "saved.yaml")]) == 0


@pytest.mark.parametrize(
    ("game", "rules"), [("pairs", {}), ("hoarders", {}), ("hoarders", {"holding": True})]
)
def test_game_and_players_alone_are_a_fresh_deal(game, rules):
    loaded = wb.load({"game": game, "players": 3, "seed": 5, "rules": rules})
    assert describe(loaded.position) == describe(wb.deal(game, 3, seed=5, rules=rules).position)


def test_writing_out_the_default_rest_changes_nothing():
    scenario = {"game": "hoarders", "players": 3, "rules": {"holding": True}}
    table = wb.load({**scenario, "rest": "draw"})
    assert (table.facts["phase"], table.facts) == ("draft", wb.load(scenario).facts)


def test_none_is_null_unless_it_is_a_name(load):
    text = "{game: hoarders, players: [{name: %s, restriction: none}, Bo], expect: {%s}}"
    assert load(text % ("Ann", "winner: none, Ann.restriction: None")).failures == ()
    assert load(text % ("None", "turn: none")).failures == ()


@pytest.mark.parametrize(("name", "encoding"), [("Анна", "cp1251"), ("Paweł", "cp1250")])
def test_a_windows_code_page_is_not_misread(load, name, encoding):
    assert load(f"game: pairs\nplayers: [{name}, Bo]".encode(encoding)).players == (name, "Bo")


def test_a_watched_fact_may_belong_to_an_earlier_step(load):
    players = "[{name: Al, table: 5, hand: 1}, {name: Bo}]"
    edit = f"{{edit: rename, set: {{players: {players}, turn: Al, draw: 0}}}}"
    table = load(f"{{game: pairs, players: 2, moves: [{edit}], watch: [Ann.pairs, Al.pairs]}}")
    assert table.watched() == {"Al.pairs": 0}


def test_zones_may_leave_cards_to_chance(load):
    facts = load("""
        game: pairs
        players: [{name: Ann, table: [2H, "?", 2], pairs: 3}, {name: Bo, hand: 0}]
        draw: [3H, "?", KD]
        rest: discard
    """).facts
    assert [len(facts[name]) for name in ("Ann.table", "Ann.hand", "Bo.table", "Bo.hand")] == [
        4,
        1,
        5,
        0,
    ]
    assert (facts["Ann.pure_pairs"], facts["draw"][::2]) == (3, ["3 of Hearts", "King of Diamonds"])
    assert (len(facts["discard"]), len(facts["stock"])) == (64 - 4 - 1 - 6 - 5 - 3, 11)


def test_the_choosiest_zones_pick_first():
    players = [{"name": "Ann", "hand": 60}, {"name": "Bo", "hand": 0, "hoarders": 3}]
    for seed in range(5):
        table = wb.load({"game": "hoarders", "players": players, "seed": seed})
        assert table.facts["Bo.goal"].startswith("Goal")


def test_only_named_cards_are_pinned(load):
    position = load("{game: pairs, players: 2, draw: [3H, '?', KD]}").position
    pins = [held.pinned for held in position.cards(position.setup.place("draw"))]
    assert (pins[:3], any(pins[3:])) == ([True, False, True], False)


def test_odd_names_are_kept_through_a_save(load, tmp_path):
    names = ("No", "null", "7", "~", "1.50", "Zoë: #1", "“Al”")
    table = load(
        """{game: pairs, turn: null, players: [No, null, 7, ~, 1.50, "Zoë: #1", '“Al”']}"""
    )
    assert (table.players, table.facts["turn"]) == (names, "null")
    table.edit.set("turn", "No")
    table.edit.set("turn", "null")
    table.save()
    again = wb.load(table.path)
    assert (again.players, again.facts["turn"]) == (names, "null")


@pytest.mark.parametrize(
    "saved",
    [
        CRONE.encode("utf-8-sig"),
        CRONE.encode("utf-16"),
        CRONE.encode("utf-16-be"),
        CRONE.replace("\n", "\r\n"),
        CRONE.replace("\n", "\r"),
        CRONE.replace("name: Ann", "name: “Ann”").encode("cp1252"),
        CRONE.replace("\n  ", "\n\xa0\xa0"),
        CRONE.replace("phase: act", "Phase:\tACT").replace("age: 30", "AGE: 30.0"),
        CRONE.replace("9C", "9 of clouds").replace("hand: [4K]", "hand: 4k"),
        f"---\n{CRONE}...\n",
    ],
    ids=range(10),
)
def test_files_as_people_save_them(load, saved):
    assert describe(load(saved).position) == describe(load(CRONE).position)


def test_all_problems_come_at_once_with_lines_and_nearest_names(load):
    with pytest.raises(wb.InvalidInput) as caught:
        load(
            "game: pairs\n"
            "rules: {awrd: none}\n"
            "titel: x\n"
            "players:\n"
            "  - {name: Ann, table: [9C, Crone], hand: [2H, 3H]}\n"
            "  - {name: Bo, table: [9C, 9 of Cluods]}\n"
            "round: 1\n"
            "round: 2\n"
            "moves: [play Crane]\n"
            "expect: {Ann.piars: 1}\n"
        )
    expected = [
        (2, '"award"'),
        (3, '"title"'),
        (5, "Crone cannot lie in Ann's table"),
        (5, "(P11)"),
        (6, '"9 of Clouds"'),
        (6, "more often than it exists"),
        (8, "twice"),
        (9, '"Crone"'),
        (10, '"Ann.pairs"'),
    ]
    found = caught.value.problems
    assert len(found) == len(expected)
    for line, words in expected:
        assert any(problem.line == line and words in str(problem) for problem in found), words


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "not a scenario"),
        ("format: 3\ngame: chess", "format 3"),
        ("game: pears\nplayers: 2", '"pairs"'),
        ("game: pairs", '"players" is missing'),
        ("game: pairs\nplayers:\n\t- Ann", "line 3.*tab"),
        ("game: pairs\nplayers: [Ann, ann]", "Two players"),
        ("game: pairs\nplayers: 2\nseed: -1", "line 3: seed"),
        ("game: pairs\nplayers: 2\n---\nseed: 1", "second YAML document"),
        ("game: pairs\nplayers: [{pairs: [[2H, 3H]]}, {}]", "no pair"),
        ("game: pairs\nplayers: [{table: 70}, {}]", "not enough cards"),
        (
            "game: pairs\nplayers: 2\nmoves: [{move: draw, because: P5}]",
            'only together with "refuse"',
        ),
        ("game: pairs\nplayers: 2\nmoves: [{refuse: drw}]", "Cannot read"),
        ("game: pairs\nplayers: 2\nmoves:\n- draw\n- draw", "line 5.*P9"),
        ("game: pairs\nplayers: 2\nmoves: [{move: draw, chance: [1]}]", "does not fit"),
        ("game: hoarders\nplayers: [{tokens: {red: 20}}, {tokens: {red: 20}}]", "H3"),
        ("game: hoarders\nplayers: 2\nphase: draft", "H20"),
        ("game: hoarders\nplayers: 2\ndeck: none.csv", "line 3.*none.csv"),
        ("game: !!python/object/apply:os.getcwd []", "not allowed"),
        ("game: pairs\nplayers: 2\ndraw: [3H, ?, KD]", "line 3.*question mark"),
        ("game: pairs\nplayers: 2\ndraw: [3H, ?]", "line 3.*question mark"),
        ("game: pairs\nplayers: 2\ndraw: ?", "line 3.*question mark"),
        ("game: pairs\nnotes: *Very* odd", "line 2.*Markdown"),
        ("game: pairs\nnotes: `draw` first", "line 2.*Markdown"),
        ("game: pairs\nplayers: 2\nmoves: [{note: Well, how odd}]", "holds a comma"),
        ("gmae: pairs", 'Did you mean "game"'),
        ("game: pairs\nplayers:\n- Ann: {hand: 1}\n- Bo", 'line 3.*"- name: Ann"'),
        ("game: pairs\nplayers: 2\nstock: [Hunter]", r"Clouds/Hearts\)\" or .*Diamonds/Knives"),
        ("game: pairs\nplayers: 2\ndraw: [12H]", 'Did you mean "2H"'),
        ("game: pairs\nplayers: 2\nwatch: [Ann.piars]", 'line 3.*"Ann.pairs"'),
        ("game: pairs\nplayers: 2\nbreakpoints: [rond > 2]", 'line 3.*"round"'),
        ("game: hoarders\nplayers: 2\nphase: react\nto_move: Ann", "line 4: Ann cannot"),
        (b"PK\x03\x04\0\0" + bytes(range(256)), "encoding|not a text file"),
    ],
    ids=lambda value: value[:24] if isinstance(value, str) else "binary",
)
def test_a_bad_file_names_its_cause(load, text, message):
    with pytest.raises(wb.InvalidInput, match=message):
        load(text)


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ({"expect": {"discard": ["3H", "2H"]}}, "discard should be"),
        ({"expect": {"Ann.table": 3}}, "should be 3, but is 2"),
        ({"expect": {"winner": "Ann"}}, "but is null"),
        ({"refuse": "draw"}, "but is legal"),
        ({"refuse": "done", "because": "P8"}, "not by P8"),
    ],
)
def test_a_failed_expectation_warns_and_still_opens(entry, message):
    scenario = {"game": "pairs", "players": [{"table": ["4H", "5H"]}, {}], "discard": ["2H", "3H"]}
    holding = {"expect": {"Ann.table": ["5H", "4H"], "discard": ["2H", "3H"], "ending": None}}
    with pytest.warns(UserWarning, match=message):
        assert len(wb.load({**scenario, "moves": [holding, entry]}).failures) == 1


@pytest.mark.parametrize("seed", range(5))
def test_a_random_card_in_a_pair_fits_the_named_one(seed):
    players = [{"pairs": [["Red Joker", "?"], ["?", "9C"], ["?", "Wheel"]]}, {"pairs": 3}]
    facts = wb.load({"game": "pairs", "seed": seed, "players": players}).facts
    joker, nines, wheel = facts["Ann.pairs"]
    assert joker[1].endswith((" of Hearts", " of Diamonds"))
    assert nines[0].startswith("9 of ")
    assert " of " in wheel[0]
    assert (facts["Ann.pure_pairs"], facts["Bo.pure_pairs"]) == (1, 3)


@pytest.mark.parametrize(
    ("game", "rules", "rule"),
    [("pairs", {"ranks": 4}, "P3"), ("hoarders", {"hand_size": 20}, "H4")],
)
def test_too_few_cards_for_a_fresh_deal_is_listed_with_the_other_problems(game, rules, rule):
    with pytest.raises(wb.InvalidInput) as caught:
        wb.load({"game": game, "players": 6, "rules": rules, "titel": "Mine"})
    assert {problem.rule for problem in caught.value.problems} == {None, rule}
    assert len(caught.value.problems) == 2


def test_a_file_one_folder_up_is_pointed_out(monkeypatch):
    monkeypatch.chdir(SCENARIOS.parent / "notebooks")
    with pytest.raises(wb.InvalidInput, match=r'Did you mean "\.\./scenarios/pairs-crone\.yaml"'):
        wb.load("scenarios/pairs-crone.yaml")

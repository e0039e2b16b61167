"""Copies of a table, and of what it hands out, share nothing that can change."""

import copy
import pickle

import pytest

import workbench as wb

COPIES = [copy.copy, copy.deepcopy, lambda table: pickle.loads(pickle.dumps(table))]


@pytest.mark.parametrize("make_copy", COPIES, ids=["copy", "deepcopy", "pickle"])
def test_a_copy_of_a_table_on_a_bench_is_whole_and_separate(pairs, make_copy):
    pairs.play("play Omnihedron")
    pairs.name_line("other")
    pairs.undo()
    pairs.play("play Crone")
    pairs.undo("event")
    pairs.watch.add("draw")
    bench, told = wb.Bench(pairs), []
    pairs.subscribe(lambda: told.append("changed"))
    before, twin = pairs.document(), make_copy(pairs)
    assert (twin.document(), twin.path, twin.event.text) == (before, pairs.path, pairs.event.text)
    assert twin.lock is not pairs.lock
    twin.goto("other")
    twin.note("Only here.")
    twin.edit.set("Ann.age", 3)
    twin.watch.clear()
    twin.run(limit=3)
    bench.close()
    assert (pairs.document(), told) == (before, [])


@pytest.mark.slow
@pytest.mark.parametrize("make_copy", COPIES, ids=["copy", "deepcopy", "pickle"])
def test_a_history_deeper_than_the_stack_is_copied(make_copy):
    table = wb.deal("pairs", 2, rules={"must_match": False, "award": "none", "round_limit": 400})
    for _ in range(600):
        table.play("draw")
        table.play(next(move for move in table.moves() if move.startswith("discard")))
    assert make_copy(table).facts == table.facts


def spoil(value):
    for inner in list(value.values() if isinstance(value, dict) else value):
        if isinstance(inner, dict | list):
            spoil(inner)
    value.clear()


def test_changing_what_a_table_hands_out_leaves_it_alone():
    rules = {"specials": {"Crone": 2}}
    table = wb.load({"game": "pairs", "players": 2, "rules": rules, "expect": {"Ann.pairs": []}})
    table.edit.set("Ann.age", 3)
    table.edit.rules(specials={"Crone": 3})
    table.watch.add("draw")
    before = table.as_yaml()
    handed = [rules, table.rules, table.document(), dict(table.facts), table.watched()]
    spoil([*handed, table.moves(), table.breakpoints.texts, table.watch.texts])
    spoil(list(table.diff(0)["other"]))
    assert (table.as_yaml(), table.rules["specials"]) == (before, {"Crone": 3})

"""A notebook's cells and clicks may use one table at the same time."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import workbench as wb

CHANGES = {
    "undo": lambda table: table.undo(),
    "goto": lambda table: table.goto(0),
    "edit": lambda table: table.edit.redeal(9),
    "note": lambda table: table.note("From another thread."),
    "name": lambda table: table.name_line("mine"),
    "watch": lambda table: table.watch.add("draw"),
    "open": lambda table: table.open({"game": "pairs", "players": 2}),
}


@pytest.mark.slow
@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_a_change_from_another_thread_waits_for_a_run(change):
    table, in_turn = wb.deal("pairs", 3, seed=1), wb.deal("pairs", 3, seed=1)
    in_turn.run(bots=lambda view, moves: moves[0], limit=6)
    change(in_turn)
    thinking, changed = threading.Event(), threading.Event()

    def bot(view, moves):
        if table.node.step and not thinking.is_set():
            thinking.set()
            changed.wait(0.2)  # the other thread's chance to break in
        return moves[0]

    with ThreadPoolExecutor() as pool:
        run = pool.submit(table.run, bots=bot, limit=6)
        assert thinking.wait(30)
        change(table)
        changed.set()
        assert run.result().moves == 6
    assert table.document() == in_turn.document()

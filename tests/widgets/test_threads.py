"""Some kernels take a click on one thread while a cell runs on another."""

import threading

import pytest

import workbench as wb


@pytest.mark.slow
@pytest.mark.parametrize(("button", "undone"), [("Undo", 1), ("Start", 10)])
def test_a_click_waits_for_the_run_in_a_cell(bench, button, undone):
    user = bench(wb.deal("pairs", 2, seed=1))
    table = user.table
    table.step()
    click = threading.Thread(target=user.press, args=[button], daemon=True)

    def bot(view, moves):
        if table.node.step > 2 and click.ident is None:
            click.start()
            click.join(0.3)  # long enough to do harm, were it let in
        return moves[0]

    run = threading.Thread(target=lambda: table.run(bots=bot, limit=9), daemon=True)
    run.start()
    run.join(30)
    click.join(30)
    assert not run.is_alive(), "the run and the click are waiting for each other"
    assert table.node.step == 10 - undone
    assert [node.step for node in table.root.walk()] == list(range(11))
    assert not user.html("message")

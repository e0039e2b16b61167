"""Long runs: interrupts, Parquet, memory and a cluster."""

import dataclasses
import os
import tracemalloc
from functools import partial

import pandas as pd
import psutil
import pytest
from distributed import Client, LocalCluster

import workbench as wb
from workbench.games.pairs import Pairs
from workbench.lab import game_rows, studies

FACTS = ["*.pairs", "discard_top", "to_move", "Ann.age"]


def after_games(monkeypatch, collector, games, action):
    """Have `action` happen once, as soon as `collector` holds `games`."""
    add, waiting = collector.add, [action]

    def adding(self, part):
        add(self, part)
        if waiting and self.games >= games:
            waiting.pop()()

    monkeypatch.setattr(collector, "add", adding)
    return waiting


def interrupt():
    raise KeyboardInterrupt


@pytest.mark.slow
def test_an_interrupted_simulation_keeps_its_rows_and_resumes(monkeypatch, tmp_path):
    whole = wb.simulate("pairs", games=9000, facts=FACTS)
    after_games(monkeypatch, game_rows.RowsCollector, 200, interrupt)
    with pytest.warns(UserWarning, match="Interrupted after"):
        part = wb.simulate("pairs", games=10**8, facts=FACTS, parquet=tmp_path)
    assert f"Interrupted after {len(part):,} of 100,000,000 games" in part.caption
    assert part.head(200).equals(whole.head(200))
    assert len(pd.read_parquet(tmp_path)) == len(part)

    played, work = [], game_rows.RowsJob.work
    monkeypatch.setattr(
        game_rows.RowsJob, "work", lambda *args: played.extend(args[2]) or work(*args)
    )
    assert wb.simulate("pairs", games=9000, facts=FACTS, parquet=tmp_path).equals(whole)
    assert sorted(played) == list(range(len(part), 9000))
    assert wb.simulate("pairs", games=50, facts=FACTS, parquet=tmp_path).equals(whole.head(50))


@pytest.mark.slow
def test_rows_are_written_before_the_run_ends(monkeypatch, tmp_path):
    monkeypatch.setattr("workbench.sim.store._SECONDS_BETWEEN_WRITES", 0)
    seen = []
    after_games(
        monkeypatch, game_rows.RowsCollector, 1, lambda: seen.append(pd.read_parquet(tmp_path))
    )
    wb.simulate("pairs", games=2000, parquet=tmp_path)
    assert 0 < len(seen[0]) < 2000


@pytest.mark.slow
def test_an_interrupted_summary_is_that_of_its_games_and_resumes(monkeypatch, tmp_path):
    def compared(games, **keywords):
        return wb.compare("pairs", "award_tie", games=games, **keywords)

    after_games(monkeypatch, studies._TotalsCollector, 200, interrupt)
    with pytest.warns(UserWarning, match="Interrupted after"):
        part = compared(10**8, parquet=tmp_path)
    done = part.attrs["games"]
    assert part.equals(compared(done))
    assert compared(done + 300, parquet=tmp_path).equals(compared(done + 300))
    with pytest.raises(wb.WorkbenchError, match="cannot give fewer"):
        compared(10, parquet=tmp_path)


class OtherCode(Pairs):
    program = dataclasses.replace(Pairs.program, score_move=lambda state, move: 0)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("first", "change", "named"),
    [
        ("pairs", {"rules": {"award": "none"}}, "rules"),
        ("pairs", {"bots": "random"}, "bots"),
        ("pairs", {"seed": 1}, "seed"),
        ("pairs", {"players": 3}, "players"),
        ("pairs", {"facts": "draw"}, "measures"),
        ("pairs", {"game": OtherCode()}, "code"),
        ("hoarders", {"deck": wb.load_deck("hoarders").change("Research", text="Draw 9")}, "deck"),
    ],
)
def test_resuming_refuses_the_results_of_another_run(first, change, named, tmp_path):
    wb.simulate(first, games=10, parquet=tmp_path)
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    with pytest.raises(wb.WorkbenchError, match=f"in their {named}"):
        wb.simulate(**{"game": first, **change}, games=20, parquet=tmp_path)
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


def test_resuming_refuses_a_damaged_or_missing_part(tmp_path):
    for games in (10, 20):
        wb.simulate("pairs", games=games, parquet=tmp_path)
    first = min(tmp_path.iterdir())
    first.write_bytes(first.read_bytes()[:100])
    with pytest.raises(wb.WorkbenchError, match=f"{first.name} is damaged"):
        wb.simulate("pairs", games=30, parquet=tmp_path)
    first.unlink()
    with pytest.raises(wb.WorkbenchError, match=f"{first.name} is missing"):
        wb.simulate("pairs", games=30, parquet=tmp_path)


@pytest.mark.slow
def test_a_summary_needs_no_more_memory_for_more_games(monkeypatch):
    # Or on a busy machine the shorter run would never reach a chunk of full size.
    monkeypatch.setattr("workbench.sim.runner._CHUNK_SECONDS", 100)

    def peak(games):
        tracemalloc.start()
        wb.report("pairs", games=games, threads=1, rules={"table_size": 2})
        highest = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return highest

    peak(10)
    assert peak(100_000) < 1.2 * peak(10_000)


@pytest.mark.slow
def test_a_cluster_gives_identical_results_even_if_a_worker_is_killed(monkeypatch):
    rows = wb.simulate("pairs", games=40_000, facts=FACTS)
    report = wb.report("pairs", games=1000)
    tuned = partial(wb.tune, "pairs", "table_size", {"rounds": (None, 5)}, games=100)
    local = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": 50}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster,
        Client(cluster) as client,
    ):
        assert wb.report("pairs", games=1000, client=client).equals(report)
        assert repr(tuned(client=client)) == repr(tuned())
        worker = psutil.Process(min(client.run(os.getpid).values()))
        waiting = after_games(monkeypatch, game_rows.RowsCollector, 100, worker.kill)
        assert wb.simulate("pairs", games=40_000, facts=FACTS, client=client).equals(rows)
        assert not waiting

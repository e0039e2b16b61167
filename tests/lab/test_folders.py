"""Folders of results that two runs share, or that another release wrote."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pandas as pd
import pytest

import workbench as wb
from workbench.lab import game_rows

SAMPLES = Path(__file__).parents[1] / "samples/format-1/parquet"
FACTS = ["*.pairs", "Ann.pure_pairs", "discard_top"]
CALLS = {
    "rows": lambda **options: wb.simulate("pairs", facts=FACTS, **options),
    "comparison": lambda **options: wb.compare("pairs", "award_tie", **options),
    "report": lambda **options: wb.report("pairs", **options),
}


@pytest.mark.slow
def test_two_runs_into_one_folder_take_turns(tmp_path, monkeypatch):
    monkeypatch.setattr("workbench.sim.store._SECONDS_BETWEEN_WRITES", 0)
    whole = wb.simulate("pairs", games=30_000)
    with ThreadPoolExecutor(2) as pool:
        runs = [pool.submit(wb.simulate, "pairs", games=30_000, parquet=tmp_path) for _ in "ab"]
    assert all(run.result().equals(whole) for run in runs)
    assert list(pd.read_parquet(tmp_path).seed) == list(whole.seed)


@pytest.mark.slow
@pytest.mark.parametrize("name", CALLS)
def test_the_results_of_format_1_are_resumed(name, tmp_path):
    folder = shutil.copytree(SAMPLES / name, tmp_path / name)
    with pytest.raises(wb.WorkbenchError, match="other results for the games that it holds"):
        CALLS[name](games=300, seed=1, parquet=folder)
    assert CALLS[name](games=300, parquet=folder).equals(CALLS[name](games=300))


@pytest.mark.slow
def test_the_results_of_another_release_are_checked_only_once(tmp_path, monkeypatch):
    folder = shutil.copytree(SAMPLES / "rows", tmp_path / "rows")
    played, work = [], game_rows.RowsJob.work
    monkeypatch.setattr(
        game_rows.RowsJob, "work", lambda *args: played.extend(args[2]) or work(*args)
    )
    for _ in range(2):
        CALLS["rows"](games=50, parquet=folder)
    assert played == list(range(50))
    assert pd.read_parquet(folder).equals(pd.read_parquet(SAMPLES / "rows"))


@pytest.mark.parametrize(("held", "asked"), [("rows", "report"), ("report", "rows")])
def test_another_experiment_of_another_release_is_refused(held, asked, tmp_path):
    folder = shutil.copytree(SAMPLES / held, tmp_path / held)
    with pytest.raises(wb.WorkbenchError, match="Cannot resume"):
        CALLS[asked](games=300, parquet=folder)

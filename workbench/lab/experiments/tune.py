"""`tune`: the smallest change that brings some figures within their targets."""

import contextlib
import warnings
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from workbench.bots import Bots
from workbench.errors import WorkbenchError
from workbench.inference.weights import Infer
from workbench.lab.metrics.choosing import Measures, chosen_metrics
from workbench.lab.metrics.standard import MEDIAN_ROUNDS
from workbench.lab.origins import Players, Rules, Subject, origin_of
from workbench.lab.results.rows import scarcity_warning
from workbench.lab.results.wording import EACH_INTERVAL, describe_method
from workbench.lab.tuning import result, wording
from workbench.lab.tuning.kept_totals import kept_totals
from workbench.lab.tuning.result import TunedDesign, Tuning
from workbench.lab.tuning.search import Tuner
from workbench.lab.tuning.settings import MOST_VALUES, Over, Point, Settings, read_settings
from workbench.lab.tuning.space import SearchSpace
from workbench.lab.tuning.targets import Targets, read_targets
from workbench.lab.tuning.trials import MOST_CONFIRMATIONS, PLAYING, Trial, TrialRunner
from workbench.lab.variants import position_warnings
from workbench.names import number_between
from workbench.sim.collecting import Folder, RunOptions
from workbench.sim.simulation import Simulation
from workbench.tasks.cancelling import Cancelled
from workbench.tasks.progress import Progress, send_progress_to
from workbench.text import plural

_MOST_TRIALS, _MOST_SETTINGS = 500, 30
_FEWEST_TO_CONFIRM = 2_000  # games
_NOT_TUNABLE = ("bots", "seed", "rules")


def tune(
    game: Subject,
    over: Over,
    targets: Targets,
    *,
    measures: Measures = None,
    trials: int = 100,
    players: Players = None,
    games: int = 20_000,
    bots: Bots = "greedy",
    seed: int = 0,
    rules: Rules = None,
    deck: Any = None,
    knowing: str = "designer",
    infer: Infer = False,
    threads: int | None = None,
    client: Any = None,
    parquet: Folder = None,
) -> Tuning:
    """Search for the smallest change that meets `targets`, and confirm it on fresh games.

    `over` maps switches to their values, and cards to their counts or to words with a marked
    number, such as `Pay {1..5} red`. `targets` maps figures, or "NAME worth", to (low, high). At
    most `trials` combinations are tried, each in at most `games` games. `measures` adds figures to
    the result. After an interrupt, the same call goes on where it stopped.
    """
    run = RunOptions.checked(games, threads, client, parquet)
    most_trials = number_between("trials", trials, 1, _MOST_TRIALS)
    origin = origin_of(game, players, rules, deck, knowing, infer, bots)
    start = Simulation.replayable(origin, bots, seed)
    settings = _tunable(read_settings(start.origin, over))
    shown = _labelled(start, measures)
    wanted = read_targets(start.setup, targets, shown)
    in_steps = replace(run, parquet=None, all_or_nothing=True)
    with kept_totals(parquet, start) as kept, _one_bar() as report:
        runner = TrialRunner(settings, wanted, shown, bots, start.seed, in_steps, kept, report)
        tuner = Tuner(SearchSpace(settings.each), runner, run.games, most_trials, start.seed)
        try:
            point, trial = _search_and_confirm(tuner, runner)
        except (KeyboardInterrupt, Cancelled) as stop:
            kept.keep_for_next_run()
            if not tuner.evidence:
                raise
            point = tuner.best() or tuner.nearest()
            headline = wording.interrupted_verdict(has_folder=parquet is not None)
            if isinstance(stop, KeyboardInterrupt):
                warnings.warn(headline, stacklevel=2)
            return _result(tuner, runner, point, runner.trials[point], headline)
    return _result(tuner, runner, point, trial)


def _tunable(settings: Settings) -> Settings:
    if not 1 <= len(settings.each) <= _MOST_SETTINGS:
        raise WorkbenchError(f"Give from 1 to {_MOST_SETTINGS} settings to tune.")
    for setting in settings.each:
        if setting.name in _NOT_TUNABLE:
            raise WorkbenchError(f"{setting.name} cannot be tuned. Give it as an argument.")
        if not 1 <= len(setting.values) <= MOST_VALUES:
            raise WorkbenchError(f"Give from 1 to {MOST_VALUES:,} values of {setting.name}.")
    return replace(settings, each=[setting.in_order() for setting in settings.each])


def _labelled(start: Simulation, measures: Measures) -> dict[str, str]:
    """The measures by the labels of their rows."""
    metrics = chosen_metrics(start.setup, () if measures is None else measures)
    return {metric.name: metric.standard_name for metric in metrics}


@contextlib.contextmanager
def _one_bar() -> Iterator[Callable[[str], None]]:
    """One progress bar for all steps. Yields a function that sets its label."""
    with Progress("Tuning") as progress:
        stage = ["Tuning"]

        def show_step(bar: str) -> None:
            step = bar.partition(":")[0]
            progress.describe(stage[0] if step in ("", PLAYING) else step)
            with contextlib.suppress(Cancelled):  # the step notices that by itself
                progress.advance()

        def report(text: str) -> None:
            stage[0] = text
            progress.describe(text)
            progress.advance()

        with send_progress_to(show_step):
            yield report


def _search_and_confirm(tuner: Tuner, runner: TrialRunner) -> tuple[Point, Trial]:
    """If fresh games do not bear out what the search found, it goes on without that."""
    while True:
        tuner.run()
        if not tuner.evidence:
            raise runner.skipped.first_error()
        if (point := tuner.best()) is None:
            point = tuner.nearest()
            return point, runner.confirm(point, runner.run.games)
        enough = max(_FEWEST_TO_CONFIRM, 2 * tuner.evidence[point].games)
        trial = runner.confirm(point, min(enough, runner.run.games))
        if trial.meets(runner.targets) or len(runner.confirmations) == MOST_CONFIRMATIONS:
            return point, trial
        tuner.reject(point, trial.evidence(runner.targets))


def _result(
    tuner: Tuner, runner: TrialRunner, point: Point, trial: Trial, interrupted: str = ""
) -> Tuning:
    settings, targets, setup = runner.settings, runner.targets, trial.simulation.setup
    rows = [result.target_row(trial.rows[target.name], target) for target in targets]
    if interrupted:
        rows = [row | {"verdict": "not confirmed"} for row in rows]
    others = (name for name in runner.shown if all(name != target.name for target in targets))
    rows += [result.target_row(trial.rows[name], None) for name in others if name in trial.rows]
    changes = list(wording.change_lines(settings, point, setup))
    tried = len(tuner.evidence) + len(runner.skipped.reasons)
    is_met = not interrupted and trial.meets(targets)
    if interrupted:
        headline = interrupted
    elif not is_met and point == tuner.best():
        headline = wording.unconfirmed_verdict(rows)
    else:
        headline = wording.verdict(rows, changes, tried, tuner.space.size)
    tuning = Tuning.of_rows(
        rows,
        ["figure"],
        "\n".join(_caption(tuner, runner, trial, is_confirmed=not interrupted)),
        draw=result.importance_chart,
        cells=result.target_cells,
        simulation=trial.simulation,
        games=trial.games,
        games_played=runner.games_played,
        met=is_met,
        verdict=headline,
        changes=changes,
        skipped=runner.skipped.reasons,
    )
    tuning._design = TunedDesign(
        setup,
        {each.name: each.values[place] for each, place in zip(settings.each, point, strict=True)},
        result.trials_table(tuner, settings, targets),
        result.importance_table(tuner, settings, point, rows[: len(targets)]),
    )
    return tuning


def _caption(tuner: Tuner, runner: TrialRunner, trial: Trial, is_confirmed: bool) -> Iterator[str]:
    source = (
        "games that the search never saw"
        if is_confirmed
        else "the search's own games, so they may look better than they are"
    )
    failed = sum(each is not trial for each in runner.confirmations.values())
    cautions = ""
    if failed:
        cautions = (
            f" {plural(failed, 'other setting')} looked right in the search but missed a target in"
            " fresh games, and the intervals allow for that."
        )
    if trial.simulation.lineup.is_adapting and any(t.name == MEDIAN_ROUNDS for t in runner.targets):
        cautions += " The median's interval allows only for the luck of the games."
    results = trial.figures.results if trial.figures else []
    yield (
        f"The figures come from {source}: {describe_method(trial.simulation, trial.games)}"
        f" {EACH_INTERVAL}{scarcity_warning(results)}{cautions}"
    )
    yield (
        f"The search tried {len(tuner.evidence):,} of"
        f" {plural(tuner.space.size, 'possible setting')}, and took"
        f" {plural(runner.games_played, 'game')} in all. The chart is estimated by fitting a smooth"
        " curve to those games, so take it as a rough guide."
    )
    if runner.bots_as_they_start is not runner.bots:
        yield "The search's games were played by the bot that learned the game before any change."
    yield from runner.settings.notices
    yield from position_warnings(runner.settings.origin, {"these settings": trial.simulation})
    yield from runner.skipped.notices()

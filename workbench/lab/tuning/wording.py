"""Saying what a tuning found."""

from collections.abc import Iterator, Sequence

from workbench.engine.model.setup import Setup
from workbench.lab.tuning.marked_cards import worded_cells
from workbench.lab.tuning.settings import Point, Settings
from workbench.lab.tuning.trials import MOST_CONFIRMATIONS, Row
from workbench.lab.variants import value_label
from workbench.text import listing, plural, quote


def verdict(rows: Sequence[Row], changes: Sequence[str], tried: int, size: int) -> str:
    """The headline of a tuning that ran to its end. `tried` of all `size` settings were tried."""
    if missed := _missed(rows):
        which = plural(size, "setting") if tried == size else f"{tried:,} settings tried"
        nearest = "The nearest" if changes else "The nearest is the game as it is, which"
        is_clear = any(row["verdict"] == "missed" for row in rows)
        doubt = "" if is_clear else " The miss could be down to luck, so try more games."
        return (
            f"No setting meets the targets, among the {which}."
            f" {nearest} misses the target for {listing(missed)}.{doubt}"
        )
    subject = "The targets are met" + (" with these changes." if changes else " without a change.")
    if narrow := [quote(row["figure"]) for row in rows if row["verdict"] == "narrowly met"]:
        return (
            f"{subject} For {listing(narrow)} the interval reaches outside the target."
            " To be sure, measure the tuned game again with more games."
        )
    return subject


def unconfirmed_verdict(rows: Sequence[Row]) -> str:
    """The headline of a search that gave up, though other settings may meet the targets."""
    return (
        f"No setting was confirmed. The search gave up after {MOST_CONFIRMATIONS} settings that"
        " looked right had missed a target in fresh games. The last of them misses the target for"
        f" {listing(_missed(rows))}. Try more games, or wider targets."
    )


def _missed(rows: Sequence[Row]) -> list[str]:
    return [quote(row["figure"]) for row in rows if row["verdict"].endswith("missed")]


def interrupted_verdict(has_folder: bool) -> str:
    kept = "" if has_folder else ", before you restart Python"
    return (
        "The search was interrupted. This is the best setting so far, and it is not confirmed."
        f" To go on from here, run the same call again{kept}."
    )


def change_lines(settings: Settings, point: Point, tuned: Setup) -> Iterator[str]:
    """A line for each setting that changes, and for each cell whose words do."""
    for setting, place in zip(settings.each, point, strict=True):
        is_in_words = setting.card and not setting.column
        if setting.values[place] != setting.present and not is_in_words:
            before = "" if setting.name == "deck" else value_label(setting.name, setting.present)
            yield f"{setting.name}: {setting.labels[place]}{before and f' (was {before})'}"
    for old, new in zip(settings.origin.setup.deck or (), tuned.deck or (), strict=False):
        cells = worded_cells(old)
        for column, text in worded_cells(new).items() if old.name in settings.marked else ():
            if text != (before := cells.get(column, "")):
                yield f'{old.name} {column}: "{text}"' + (before and f' (was "{before}")')

"""Keeping the totals of a tuning's games, so that running it again need not play them again.

The search itself is not kept. It depends only on its seed and on these totals, so it takes the
same path again. Each total is filed under a fingerprint of all that its games depend on.
"""

import contextlib
from collections.abc import Iterator

import numpy as np
import pandas as pd

from workbench.lab.studies import Study, Totals, Variant
from workbench.sim.collecting import Folder
from workbench.sim.simulation import Simulation
from workbench.sim.store import Store, open_store

_FILE = "tuning-1"  # ends in the number of its format
_COLUMNS = ["key", "lengths", "numbers"]

Rows = dict[str, tuple[int, list[list[str]]]]

_of_last_interrupt: Rows = {}


class KeptTotals:
    """Totals by key. Most of a total's `lengths` are trailing zeros, which are only counted."""

    def __init__(self, store: Store | None) -> None:
        self._store, self._rows = store, _stored(store) if store else {}
        self._is_written = True

    def get(self, key: str) -> Totals | None:
        if key not in self._rows and key in _of_last_interrupt:
            self._rows[key], self._is_written = _of_last_interrupt[key], False
        if key not in self._rows:
            return None
        size, text = self._rows[key]
        totals = Totals.from_text(text)
        return totals._replace(lengths=np.pad(totals.lengths, (0, size - len(totals.lengths))))

    def put(self, key: str, totals: Totals) -> None:
        short = totals._replace(lengths=np.trim_zeros(totals.lengths, "b"))
        self._rows[key], self._is_written = (len(totals.lengths), short.as_text()), False
        if self._store and self._store.is_due:
            self.flush()

    def keep_for_next_run(self) -> None:
        """After an interrupt. Only the last one's totals stay in memory."""
        if self._rows:
            _of_last_interrupt.clear()
            _of_last_interrupt.update(self._rows)

    def flush(self) -> None:
        if self._store and not self._is_written:
            rows = [(key, *row) for key, row in self._rows.items()]
            self._store.write(_FILE, pd.DataFrame(rows, columns=_COLUMNS))
            self._is_written = True


@contextlib.contextmanager
def kept_totals(folder: Folder, start: Simulation) -> Iterator[KeptTotals]:
    """A folder belongs to the design, bots and seed of `start`, whatever is varied or aimed at."""
    study = Study(tuple(Variant.measuring(start, "rounds", ()).measurements()))
    with contextlib.nullcontext() if folder is None else open_store(folder, study) as store:
        kept = KeptTotals(store)
        try:
            yield kept
        finally:
            kept.flush()


def _stored(store: Store) -> Rows:
    """Another release's totals have other keys, so its games are played again."""
    files = store.read()
    if files.keys() - {_FILE} or any(list(file.columns) != _COLUMNS for file in files.values()):
        raise store.refusal("it holds the results of another experiment")
    if store.unproven or not files:
        return {}
    rows = files[_FILE].itertuples(index=False, name=None)
    return {key: (size, [list(field) for field in text]) for key, size, text in rows}

"""A folder of Parquet files that a run writes as it goes, and can resume from."""

import contextlib
import json
import os
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from filelock import FileLock, Timeout

from workbench.engine.backend.code_cache import cache_folder
from workbench.engine.plugins.fingerprint import fingerprint, is_known
from workbench.errors import WorkbenchError
from workbench.formats.files.atomic import write_atomically
from workbench.formats.files.paths import user_path
from workbench.sim.jobs import RELEASE, Job
from workbench.tasks.executor import POLL_SECONDS
from workbench.tasks.progress import Progress
from workbench.text import listing

_KEY = b"card-workbench"
_SECONDS_BETWEEN_WRITES = 5.0


class Store:
    """Every file is written whole or not at all, and says which job it came from.

    `unproven` holds what `read` found from another release, whose fingerprints tell nothing here.
    """

    def __init__(self, folder: Path, job: Job[Any]) -> None:
        self.folder, self._identity = folder, job.identity()
        self.unproven: dict[str, pd.DataFrame] = {}
        self._written = time.monotonic()

    @property
    def is_due(self) -> bool:
        return time.monotonic() - self._written >= _SECONDS_BETWEEN_WRITES

    def read(self) -> dict[str, pd.DataFrame]:
        """What earlier runs left, by name. Results of any other job are refused."""
        return {path.stem: self._read(path) for path in sorted(self.folder.glob("*.parquet"))}

    def write(self, name: str, frame: pd.DataFrame) -> None:
        table, sink = pa.Table.from_pandas(frame, preserve_index=False), pa.BufferOutputStream()
        metadata = {**table.schema.metadata, _KEY: json.dumps(self._identity)}
        pq.write_table(table.replace_schema_metadata(metadata), sink)
        write_atomically(self.folder / f"{name}.parquet", sink.getvalue().to_pybytes())
        self._written = time.monotonic()

    def adopt(self) -> None:
        """Mark the unproven results as this job's, so that they need not be checked again."""
        with contextlib.suppress(OSError, WorkbenchError):  # a folder may be read-only
            for name, frame in self.unproven.items():
                self.write(name, frame)

    def refusal(self, cause: str) -> WorkbenchError:
        return WorkbenchError(f"Cannot resume from {self.folder}: {cause}. Use another folder.")

    def _read(self, path: Path) -> pd.DataFrame:
        try:
            with path.open("rb") as file:
                table = pq.ParquetFile(file).read()
            theirs = dict(json.loads(table.schema.metadata[_KEY]))
        except (OSError, ValueError, KeyError, TypeError):
            raise self.refusal(f"{path.name} is damaged, or is not from the lab") from None
        frame: pd.DataFrame = table.to_pandas()
        if theirs.get(RELEASE) != self._identity[RELEASE]:
            self.unproven[path.stem] = frame
        elif unknown := [name for name, ours in self._identity.items() if not is_known(ours)]:
            raise self.refusal(
                f"this run's {listing(unknown)} read something, such as a file, that may have"
                " changed unnoticed"
            )
        elif other := [name for name, ours in self._identity.items() if theirs.get(name) != ours]:
            # The digest of the code covers how it read the rest, so it changes with them.
            named = [name for name in other if name != "code"] or other
            raise self.refusal(f"its results differ from this run in their {listing(named)}")
        return frame


@contextlib.contextmanager
def open_store(folder: str | os.PathLike[str], job: Job[Any]) -> Iterator[Store]:
    """The store in `folder`, once no other run on this machine is using it."""
    path = user_path(folder).resolve()
    # The lock lies elsewhere, since the folder may be read-only and holds only results.
    lock = FileLock(cache_folder() / f"results-{fingerprint(str(path))}.lock")
    try:
        path.mkdir(parents=True, exist_ok=True)
        _wait_for(lock)
    except OSError as error:
        raise WorkbenchError(
            f"Cannot keep results in the folder {path}: {error.strerror}."
        ) from None
    try:
        yield Store(path, job)
    finally:
        lock.release()


def _wait_for(lock: FileLock) -> None:
    with Progress("Waiting for another run into this folder") as progress:
        while not lock.is_locked:
            progress.advance()
            with contextlib.suppress(Timeout):
                lock.acquire(timeout=POLL_SECONDS)

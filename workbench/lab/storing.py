"""A folder of Parquet files that a run writes as it goes, and can resume from."""

import json
import os
import time
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from workbench.errors import WorkbenchError
from workbench.files.atomic import write_atomically
from workbench.files.paths import user_path
from workbench.lab.jobs import Job
from workbench.spelling import listing

_KEY = b"card-workbench"
_SECONDS_BETWEEN_WRITES = 5.0


class Store:
    """Every file is written whole or not at all, and says which job it came from."""

    def __init__(self, folder: str | os.PathLike[str], job: Job[Any]) -> None:
        self.folder, self._identity = user_path(folder), job.identity()
        self._written = time.monotonic()
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise WorkbenchError(
                f"Cannot keep results in the folder {self.folder}: {error.strerror}."
            ) from None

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

    def refusal(self, cause: str) -> WorkbenchError:
        return WorkbenchError(f"Cannot resume from {self.folder}: {cause}. Use another folder.")

    def _read(self, path: Path) -> pd.DataFrame:
        try:
            with path.open("rb") as file:
                table = pq.ParquetFile(file).read()
            theirs = dict(json.loads(table.schema.metadata[_KEY]))
        except (OSError, ValueError, KeyError, TypeError):
            raise self.refusal(f"{path.name} is damaged, or is not from the lab") from None
        if other := [name for name, ours in self._identity.items() if theirs.get(name) != ours]:
            # The digest of the code covers how it read the rest, so it changes with them.
            named = [name for name in other if name != "code"] or other
            raise self.refusal(f"its results differ from this run in their {listing(named)}")
        frame: pd.DataFrame = table.to_pandas()
        return frame

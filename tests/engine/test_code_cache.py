"""The cache of machine code is pruned."""

import os
import time

from filelock import FileLock

from workbench.engine.backend import code_cache


def entry(folder, name, days):
    path = folder / name
    path.mkdir()
    (path / "source.py").write_bytes(b"#" * 100)
    os.utime(path, (time.time() - days * 24 * 3600,) * 2)
    return path


def left(folder):
    return sorted(path.name[0] for path in folder.iterdir() if path.is_dir())


def test_entries_that_are_long_unused_go_unless_locked_or_not_ours(tmp_path):
    for name, days in (("a" * 20, 29), ("b" * 20, 31), ("c" * 20, 31), ("notes", 400)):
        entry(tmp_path, name, days)
    with FileLock(tmp_path / f"{'c' * 20}.lock"):
        code_cache.prune(tmp_path)
    assert left(tmp_path) == ["a", "c", "n"]


def test_the_oldest_go_when_it_is_too_large_but_not_those_of_today(tmp_path, monkeypatch):
    for letter, days in zip("abcd", (0, 0.5, 2, 3), strict=True):
        entry(tmp_path, letter * 20, days)
    for limit, kept in ((350, ["a", "b", "c"]), (50, ["a", "b"])):
        monkeypatch.setattr(code_cache, "MOST_BYTES", limit)
        code_cache.prune(tmp_path)
        assert left(tmp_path) == kept


def test_using_an_entry_keeps_it(tmp_path, monkeypatch):
    monkeypatch.setattr(code_cache, "cache_folder", lambda: tmp_path)
    with code_cache.cache_entry("a" * 20) as source:
        pass
    os.utime(source.parent, (0, 0))
    with code_cache.cache_entry("a" * 20):
        pass
    code_cache.prune(tmp_path)
    assert left(tmp_path) == ["a"]

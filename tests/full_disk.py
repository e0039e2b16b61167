"""A disk with no room, as near as a test can come without mounting one."""

import contextlib

import pytest


@contextlib.contextmanager
def full_disk():
    """The system refuses to write past the first bytes of any file, temporary ones included."""
    resource = pytest.importorskip("resource")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)

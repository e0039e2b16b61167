"""Inference multiplies on one thread, and leaves NumPy as it found it."""

import numpy as np
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

from workbench.inference.blas import one_blas_thread


def counts():
    return {each["num_threads"] for each in threadpool_info() if each["user_api"] == "blas"}


def test_overlapping_blocks_use_one_thread_until_the_last_has_ended():
    np.eye(2) @ np.eye(2)
    if not counts():
        pytest.skip("NumPy's library here has no setting for threads")
    first, second = one_blas_thread(), one_blas_thread()
    with threadpool_limits(2, "blas"):
        first.__enter__()
        with second:
            first.__exit__(None, None, None)
            assert 1 in counts()
        assert counts() == {2}

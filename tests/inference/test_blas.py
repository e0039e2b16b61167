"""Inference multiplies on one thread, and leaves NumPy as it found it."""

import pytest

from workbench.inference.blas import blas_threads, one_blas_thread


@pytest.mark.skipif(blas_threads() is None, reason="NumPy has no OpenBLAS that can be reached")
def test_overlapping_blocks_use_one_thread_until_the_last_has_ended():
    threads, first, second = blas_threads(), one_blas_thread(), one_blas_thread()
    before = threads.get()
    threads.set(2)
    try:
        first.__enter__()
        with second:
            first.__exit__(None, None, None)
            assert threads.get() == 1
        assert threads.get() == 2
    finally:
        threads.set(before)

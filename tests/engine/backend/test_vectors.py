"""Vectors give what NumPy's single precision gives, compiled and in plain Python."""

from typing import Annotated

import numpy as np
import pytest

from workbench.engine.backend.compiling import Kernel, rule
from workbench.engine.backend.primitives import local_record
from workbench.engine.backend.vectors import (
    WIDTH,
    StoredVector,
    at_least,
    filled,
    load,
    maximum,
    square_root,
    store,
    total,
)
from workbench.engine.model.records import Record, blank


class Operands(Record):
    left: StoredVector
    right: StoredVector
    results: Annotated[list[StoredVector], 4]


@rule
def through_local_record(vector):
    scratch = local_record(StoredVector)
    store(scratch, vector)
    return load(scratch) * scratch.lanes[1]


@Kernel
def calculate(operands):
    left, right = load(operands.left), load(operands.right)
    running = filled(0.1)
    for step in range(3):
        running += left * right - step
    store(operands.results[0], running)
    store(operands.results[1], left / (square_root(maximum(right, 0.0)) + 0.3))
    store(operands.results[2], at_least(left, right))
    store(operands.results[3], through_local_record(maximum(left, right)))
    return total(left)


@pytest.mark.slow
@pytest.mark.parametrize("run", [calculate, calculate.interpreted], ids=["compiled", "plain"])
def test_every_operation_rounds_as_single_precision_does(run):
    left, right = np.random.default_rng(0).normal(size=(2, WIDTH)).astype(np.float32)
    right[0] = left[0]
    operands = blank(Operands)
    operands.left.lanes[:], operands.right.lanes[:] = left.tolist(), right.tolist()
    summed, product, larger = run(operands), left * right, np.maximum(left, right)
    expected = [
        np.float32(0.1) + product + (product - 1) + (product - 2),
        left / (np.sqrt(right.clip(0)) + np.float32(0.3)),
        left >= right,
        larger * larger[1],
    ]
    assert [each.lanes[:] for each in operands.results] == [each.tolist() for each in expected]
    while len(left) > 1:
        left = np.add(*np.split(left, 2))
    assert summed == left[0]

"""Mutated, spliced and generated card texts: each is refused, or read with every word that matters.

python -m benchmarks.card_text [TEXTS]
"""

import random
import sys
import time

from benchmarks.measure import show
from tests.games.hoarders.text import fuzzing


def main(texts: int) -> None:
    cards = fuzzing.real_cards()
    for make in fuzzing.MAKERS:
        chance, faults, read, slowest = random.Random(1), [], 0, 0.0
        for _ in range(texts):
            kind, text = make(chance, cards)
            began = time.thread_time()
            read += fuzzing.reading(kind, text) is not None
            slowest = max(slowest, time.thread_time() - began)
            faults += fuzzing.faults(kind, text)
        for fault in faults:
            print(fault)
        show(f"{make.__name__}: read, of {texts:,} texts", read)
        show(f"{make.__name__}: faults", len(faults), at_most=0)
        show(f"{make.__name__}: the slowest text", 1000 * slowest, "ms")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 2000)

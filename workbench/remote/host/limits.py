"""How much a visitor may ask of the host."""

import time
from collections.abc import Callable

MOST_MESSAGE_BYTES = 32_000
MESSAGES_A_SECOND, MESSAGES_AT_ONCE = 20, 60  # for each seat, over all its tabs
MOST_TABS = 4  # for each seat
MOST_UNSENT = 100  # updates that a tab has not yet taken
MOST_STRANGERS, SECONDS_TO_SHOW_LINK = 100, 10  # sockets that have shown no link
MOST_TABLES = 50


class RateLimit:
    """A token bucket."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock, self._last = clock, clock()
        self._tokens = float(MESSAGES_AT_ONCE)

    def allows_one_more(self) -> bool:
        earlier, self._last = self._last, self._clock()
        gained = (self._last - earlier) * MESSAGES_A_SECOND
        self._tokens = min(self._tokens + gained, MESSAGES_AT_ONCE)
        if self._tokens < 1:
            return False
        self._tokens -= 1
        return True

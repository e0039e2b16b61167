"""Python functions that compiled code can call."""

import ctypes

from workbench.engine.backend.plain import Body
from workbench.engine.backend.primitives import HOOK_TYPE
from workbench.engine.model.records import at_address
from workbench.engine.model.state import BaseState


class CallbackHook:
    """A Python function behind a C `address`, which is valid while this object lives."""

    def __init__(self, body: Body, layout: type, record: type) -> None:
        def callback(state_address: int, record_address: int, number: int) -> int:
            state: BaseState = at_address(layout, state_address)
            try:
                return int(body(state, at_address(record, record_address), number))
            except BaseException:  # nothing may cross into compiled code
                state.fault = True
                return 0

        self._callback = HOOK_TYPE(callback)
        self.address = ctypes.cast(self._callback, ctypes.c_void_p).value or 0

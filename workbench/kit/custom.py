"""For a game that lets its users add rules in Python, as `@award_rule` and `@effect` do."""

from workbench.engine.backend.compiling import allocating_rule
from workbench.engine.model.state import MAX_CUSTOM_RULES
from workbench.engine.plugins.custom import (
    NOT_DEFINED,
    CustomRule,
    Keys,
    Request,
    ask,
    define,
    defined,
    in_use,
)
from workbench.engine.plugins.handles import Handle, Seated, counted, need_to_act, scaled
from workbench.engine.plugins.inspection import checked_function
from workbench.engine.plugins.references import codes_in

__all__ = [
    "MAX_CUSTOM_RULES",
    "NOT_DEFINED",
    "CustomRule",
    "Handle",
    "Keys",
    "Request",
    "Seated",
    "allocating_rule",
    "ask",
    "checked_function",
    "codes_in",
    "counted",
    "define",
    "defined",
    "in_use",
    "need_to_act",
    "scaled",
]

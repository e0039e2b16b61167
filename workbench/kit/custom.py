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
from workbench.engine.plugins.handles import (
    Handle,
    PlayerBasics,
    checked_amount,
    require_act,
    to_fixed_point,
)
from workbench.engine.plugins.inspection import checked_function
from workbench.engine.plugins.references import codes_in

__all__ = [
    "MAX_CUSTOM_RULES",
    "NOT_DEFINED",
    "CustomRule",
    "Handle",
    "Keys",
    "PlayerBasics",
    "Request",
    "allocating_rule",
    "ask",
    "checked_amount",
    "checked_function",
    "codes_in",
    "define",
    "defined",
    "in_use",
    "require_act",
    "to_fixed_point",
]

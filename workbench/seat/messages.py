"""Reading what a browser sends, which may be anything."""

import inspect
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple, get_origin

_WIDTHS, _HEIGHTS = (300, 1800), (340, 1200)


class ActionCall(NamedTuple):
    """A call of an action. With `needs_version` it holds only for the screen that it came from."""

    call: partial[None]
    needs_version: bool


def read_request(parts: Mapping[str, object], message: Mapping[str, Any]) -> ActionCall | None:
    """The call that `message` asks for, if that is an action with fitting arguments."""
    match message.get("action"), message.get("fields", {}):
        case [str(name), *arguments], dict(fields):
            owner, _, verb = name.partition(".")
            method: Any = getattr(parts.get(owner), verb, None)
            if hasattr(method, "exposed_as") and _fits(method, arguments, fields):
                call = partial(method, *arguments, **fields)
                return ActionCall(call, method.exposed_as == "action")
    return None


def _fits(method: Callable[..., None], arguments: list[Any], fields: dict[str, Any]) -> bool:
    signature = inspect.signature(method)
    try:
        given = signature.bind(*arguments, **fields).arguments
    except TypeError:
        return False
    return all(_is_a(value, signature.parameters[name].annotation) for name, value in given.items())


def _is_a(value: object, annotation: Any) -> bool:
    """Actions take text, numbers, None and lists."""
    return isinstance(value, list if get_origin(annotation) is list else annotation)


def read_size(size: object) -> tuple[int, int | None] | None:
    """The room for the table, within limits. A height of 0 is as much as it needs."""
    match size:
        case [int(width), int(height)]:
            return _within(width, *_WIDTHS), _within(height, *_HEIGHTS) if height else None
    return None


def _within(value: int, low: int, high: int) -> int:
    return max(low, min(value, high))

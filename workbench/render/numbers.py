"""Shares, numbers and facts' values as they read in tables and on charts."""

import math

NO_VALUE = "(none)"


def percent(share: float) -> str:
    """`12.5%`. Only what is impossible reads as 0.0%, and only what is certain as 100.0%."""
    if 0 < share < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= share < 1 else f"{share:z.1%}"


def value_label(value: str | float | None) -> str:
    """A fact's value in a table or on an axis."""
    if isinstance(value, str):
        return value
    return NO_VALUE if value is None or math.isnan(value) else f"{value:.12g}"


def number_text(value: float) -> str:
    """Four significant digits, or a whole number from 1,000 on."""
    return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}"

"""The public table, and the ways to get one."""

from workbench.api.finding import find
from workbench.api.opening import deal, load
from workbench.api.table import Table

__all__ = ["Table", "deal", "find", "load"]

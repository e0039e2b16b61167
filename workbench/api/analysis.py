"""The questions that a table answers about its future and its past."""

from workbench.table import BaseTable


class Analysis(BaseTable):
    pass

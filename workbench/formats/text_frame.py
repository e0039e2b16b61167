"""A DataFrame of sentences, such as a log or a deck."""

from typing import Any

import pandas as pd

from workbench.markup import NO_MATH

_WHOLE_TEXT = ("display.max_colwidth", None, "display.html.use_mathjax", False)


class TextFrame(pd.DataFrame):
    """A notebook shows its cells whole and as typed. By default pandas cuts them at 50 letters."""

    @property
    def _constructor(self) -> type["TextFrame"]:
        return TextFrame

    def _repr_html_(self) -> Any:
        with pd.option_context(*_WHOLE_TEXT):
            table = super()._repr_html_()  # type: ignore[misc]
        # pandas 2.2 gives only the class of an older MathJax than JupyterLab's.
        return table and table.replace('tex2jax_ignore">', f'{NO_MATH}">', 1)

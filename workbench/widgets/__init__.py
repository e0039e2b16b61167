"""What a designer clicks on. No rule lives here."""

from workbench.widgets.bench import Bench, Panel

__all__ = ["Bench", "Panel"]

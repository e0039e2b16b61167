"""What a designer clicks on. No rule lives here."""

from workbench.widgets.bench.bench import Bench, Panel
from workbench.widgets.card_editor.editor import CardEditor
from workbench.widgets.lab.lab import Lab

__all__ = ["Bench", "CardEditor", "Lab", "Panel"]

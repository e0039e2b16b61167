"""What a designer clicks on. No rule lives here."""

from workbench.widgets.bench import Bench, Panel
from workbench.widgets.card_editor import CardEditor
from workbench.widgets.lab import Lab

__all__ = ["Bench", "CardEditor", "Lab", "Panel"]

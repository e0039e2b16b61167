"""Print and play: cards, backs, tokens and a summary of the rules as a vector PDF."""

from workbench.output.printing.printout import Printout, print_cards

__all__ = ["Printout", "print_cards"]

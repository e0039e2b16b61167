"""A rule book for one variant of a game: one document, written as PDF, HTML or Markdown."""

from workbench.output.rulebook.html import html_fragment
from workbench.output.rulebook.writing import Rulebook, rulebook

__all__ = ["Rulebook", "html_fragment", "rulebook"]

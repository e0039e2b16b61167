"""The card-text language: what is printed on a card is what it does."""

from workbench.games.hoarders.text.parser import parse
from workbench.games.hoarders.text.script import AbilityText, EffectText, Script

__all__ = ["AbilityText", "EffectText", "Script", "parse"]

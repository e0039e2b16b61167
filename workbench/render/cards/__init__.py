"""What a card shows, and how it is drawn on screen."""

from workbench.render.cards.drawing import card_svg
from workbench.render.cards.face import CardFace, art_folder, card_face

__all__ = ["CardFace", "art_folder", "card_face", "card_svg"]

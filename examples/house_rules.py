"""Rules in Python: two for Pairs and one for Hoarders. They are ours, and not the authors'."""

from workbench.games.hoarders import effect
from workbench.games.pairs import award_rule, special


@award_rule
def reddest(player):
    return sum(card.colour == "red" for card in player.table)


@special(when=lambda player, target: target.pairs > player.pairs)
def magpie(player, target):
    """Take a pair from an opponent who has more than you, then draw a card to your table."""
    player.steal_pair(target)
    player.draw()


@effect("Tax PLAYER N COLOUR")
def tax(player, target, amount, colour):
    player.steal(min(amount, target.tokens(colour) // 2), colour, target)

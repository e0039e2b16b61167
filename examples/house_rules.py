"""Rules in Python: four for Pairs and one for Hoarders. They are ours, and not the authors'."""

from workbench.games.hoarders import effect
from workbench.games.pairs import award_rule, ending_rule, special, tie_break


@award_rule
def reddest(player):
    """Score 1 for each red card on your table."""
    return sum(card.colour == "red" for card in player.table)


@special(when=lambda player, target: target.pairs > player.pairs)
def magpie(player, target):
    """Take a pair from an opponent who has more than you, then draw a card to your table."""
    player.steal_pair(target)
    player.draw()


@ending_rule
def five_pairs(player):
    """The player has five pairs or more."""
    return player.pairs >= 5


@tie_break
def smallest_table(player):
    """Lose 1 point for each card on your table."""
    return -len(player.table)


@effect("Tax PLAYER N COLOUR")
def tax(player, target, amount, colour):
    """Steal that many tokens of that colour from that player, but at most half of theirs."""
    player.steal(min(amount, target.tokens(colour) // 2), colour, target)

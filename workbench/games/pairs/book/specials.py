"""How specials are won, and what each does."""

from collections.abc import Iterator

from workbench.games.pairs.book.variant import Variant
from workbench.games.pairs.cards import Role
from workbench.games.pairs.custom.decorators import AWARD, chosen_specials
from workbench.kit import Passage
from workbench.kit.text import listing

_WINNERS = {
    "highest": "the player whose hand card has the highest rank",
    "lowest": "the player whose hand card has the lowest rank",
    "fewest_pairs": "the player with the fewest pairs",
    "most_table": "the player with the most cards on their table",
    "random": "one player, chosen by lot,",
    "everyone": "every player",
}
_BY_SCORE = "the player with the highest score"
_TIES = {
    "nobody": "If players tie, nobody gets a special.†",
    "all": "If players tie, each of them gets a special.†",
    "oldest": "If players tie, the oldest of them gets the special.†",
}
_SHOWING = {
    "all": "Everyone shows their hand card for this, and then takes it back.†",
    "winner": "Compare the cards in secret, for instance through an onlooker. Only a player who"
    " gets a special shows their card.†",
    "none": "Compare the cards in secret, for instance through an onlooker. No hand is shown.†",
}
_CRONE_ROBS = {
    "fewest_with_pairs": "the fewest pairs, leaving out those who have none",
    "fewest": "the fewest pairs",
    "most": "the most pairs",
}


def _when(variant: Variant) -> str:
    every = variant["award_every"]
    return "After every round" if every == 1 else f"After every {every:,} rounds"


def award(variant: Variant) -> Iterator[Passage]:
    if not variant.uses_specials:
        if variant.compares_hands and variant["award_shows"] == "all":
            shown = "everyone shows their hand card, although there is no special to win.†"
            yield Passage(f"{_when(variant)}, {shown}", rules="P15 P17")
        return
    own = AWARD.chosen(variant)
    is_ranked = variant["award"] not in ("random", "everyone")
    can_be_several = variant["award_tie"] == "all" if is_ranked else variant["award"] == "everyone"
    winner = _WINNERS.get(variant["award"], _BY_SCORE)
    yield Passage(
        f"{_when(variant)}, work out a score for each player. {own.explain()} Then"
        if own
        else f"{_when(variant)},",
        f"{winner} takes the top card of the stock, and lays it face up in front of",
        f"them.{variant.mark('award', 'award_every')}",
        variant.compares_hands and f"{_SHOWING[variant['award_shows']]} An empty hand cannot win.†",
        is_ranked and _TIES[variant["award_tie"]],
        variant["award_spends_card"]
        and "Whoever gets a special discards their hand card, if they have one, and draws a new"
        " one from the draw pile.†",
        rules="P15 P16 P17 P18",
    )
    yield Passage(
        "If the stock runs short, hand out what there is in playing order, from the first player.†"
        if can_be_several
        else "While the stock is empty, there is nothing to win.†",
        "No special is handed out once the game has ended.†",
        rules="P15",
    )


def effects(variant: Variant) -> Iterator[Passage]:
    if not variant.uses_specials:
        return
    each = [*_built_in(variant), *_designers(variant)]
    wilds = [passage.title for passage in each if passage.title in ("Wheel", "Joker")]
    yield Passage(
        "You play a special only in your own turn, after taking a card, and may save it for a",
        "later turn. You cannot play one that would do nothing, unless it says so below.†",
        bool(wilds) and f"A {listing(wilds, 'or')} stays in the pair that it makes.",
        len(each) > len(wilds)
        and f"Any {'other ' * bool(wilds)}special is shuffled back into the stock once it is used.",
        rules="P10 P21",
    )
    yield from each


def _built_in(variant: Variant) -> Iterator[Passage]:
    passages = {
        Role.WHEEL: Passage(
            "Pair it with any one card from your table or your hand.", title="Wheel", rules="P19"
        ),
        Role.JOKER: Passage(
            "Pair it with one card of the Joker's colour from your table or your hand.",
            title="Joker",
            rules="P20",
        ),
        Role.HUNTER: Passage(
            "Take a card of one of the Hunter's two suits from another player's table. You must",
            "pair it at once with a card from your table or your hand.",
            title="Hunter",
            rules="P22",
        ),
        Role.TRAVELLER: Passage(
            "Swap a card on your table with a card on another player's table.",
            "Their suits do not matter.†"
            if variant["traveller_suits"] == "any"
            else "The card that you take must be of one of the Traveller's two suits.†",
            title="Traveller",
            rules="P23",
        ),
        Role.CRONE: Passage(
            f"Take a pair from the opponent who has {_CRONE_ROBS[variant['crone_target']]}.†",
            "If several tie, take it from the oldest of them.",
            variant["crone_target"] == "fewest"
            and "So you cannot play the Crone while an opponent has no pair.†",
            "Take the earliest of their pairs that has two ranked cards, or else their earliest.†",
            title="Crone",
            rules="P24",
        ),
        Role.WATCHER: Passage(
            "Take every pair that the discard pile holds, and leave its other cards in order. Of",
            "an odd number of one rank, the deepest stays.†",
            "You cannot save the Watcher: you must play it in your next turn, even if it finds"
            " nothing.†"
            if variant["watcher"] == "next_turn"
            else "You cannot end your turn with the Watcher while the discard pile holds a pair."
            " Otherwise you may save it, or play it for nothing.†",
            title="Watcher",
            rules="P25 P26",
        ),
        Role.DARKNESS: Passage(
            "Look through the draw pile, without showing it. You may take one card from it, and",
            "pair it at once with a card from your table or your hand. Then shuffle the pile.†",
            "You may play Darkness even if it finds nothing, and an empty pile is not refilled for",
            "it.†",
            title="Darkness",
            rules="P27",
        ),
        Role.OMNIHEDRON: Passage(
            "Count the cards on all the tables, and shuffle them into the draw pile. Deal that",
            "many back onto the tables, one at a time, starting with the player on your left.",
            "Hands, pairs and discards stay where they are, and your turn goes on.",
            title="Omnihedron",
            rules="P28",
        ),
    }
    return (passage for role, passage in passages.items() if variant.in_play(role))


def _designers(variant: Variant) -> Iterator[Passage]:
    for own in chosen_specials(variant):
        if own.name in variant.specials:
            aimed = own.details.has_target and "Play it on an opponent."
            yield Passage(aimed, f"{own.details.text}†", title=own.name)


def reference(variant: Variant) -> Iterator[Passage]:
    if not variant.uses_specials:
        return
    winner = _WINNERS.get(variant["award"], _BY_SCORE)
    own = AWARD.chosen(variant)
    yield Passage(
        f"{winner} gets a special.", own.explain() if own else "", title=f"{_when(variant)}:"
    )
    suits = " of its suits" * (variant["traveller_suits"] == "own")
    forced = "" if variant["watcher"] == "next_turn" else " if there is one"
    lines = {
        Role.WHEEL: "pairs with any card.",
        Role.JOKER: "pairs with its colour.",
        Role.HUNTER: "take a table card of its suits, and pair it.",
        Role.TRAVELLER: f"swap a table card for an opponent's{suits}.",
        Role.CRONE: "take a pair from the opponent with the "
        + ("most." if variant["crone_target"] == "most" else "fewest."),
        Role.WATCHER: f"take every discarded pair. Must be played{forced}.",
        Role.DARKNESS: "search the draw pile for a match.",
        Role.OMNIHEDRON: "redeal all tables.",
    }
    for role, line in lines.items():
        yield Passage(bool(variant.in_play(role)) and line, title=f"{role.name.title()}:")
    for passage in _designers(variant):
        yield Passage(passage.text, title=f"{passage.title}:")

"""The book as a whole: the cards, the deal, a turn and the end."""

from collections.abc import Iterator

from workbench.games.pairs import cards
from workbench.games.pairs.book import specials
from workbench.games.pairs.book.variant import Variant
from workbench.games.pairs.cards import Role
from workbench.games.pairs.custom.decorators import ENDING, TIE_BREAK
from workbench.kit import Book, GameSetup, Passage
from workbench.kit.text import listing, plural


def write_book(setup: GameSetup) -> Book:
    copies = {card.name: card.count for card in setup.cards if card.kind == "special"}
    variant = Variant(setup.switches, {name: count for name, count in copies.items() if count})
    return Book(
        aim=Passage(
            "Collect more pairs than anyone else. A pair is two cards of the same rank. In each",
            "turn you take a card, and try to pair it with one that you have.",
            variant.uses_specials and "Between rounds you can win specials, which bend the rules.",
        ),
        components=_components(variant),
        setup=_setup(variant),
        turn=_turn(variant),
        ending=(*_endings(variant), _winner(variant)),
        topics={
            "The award: winning a special": specials.award(variant),
            "What the specials do": specials.effects(variant),
            "Finer points": _finer_points(variant),
        },
        reference=_reference(variant),
        credits="The wording of these rules is ours, and not the author's.",
        lists_cards=False,
    )


def _components(variant: Variant) -> Iterator[Passage]:
    colours, ranks = variant["colours"], cards.RANKS[: variant["ranks"]]
    suits = cards.suits_in(colours)
    by_colour = (
        f"{colour} {listing(suit for suit in suits if cards.colour_of(suit) == colour)}"
        for colour in cards.COLOURS_IN[colours]
    )
    is_whole = colours == cards.WHOLE_DECK
    yield Passage(
        f"They come from the Heckadeck, in {len(suits)} suits: {', '.join(by_colour)}."
        + "†" * is_whole,
        f"From low to high, the ranks are {listing(ranks)}.†",
        title=f"{len(suits) * len(ranks)} ranked cards",
        rules="P1 P29" if is_whole else "P1",
    )
    if variant.specials:
        names = (name if n == 1 else f"{n} × {name}" for name, n in variant.specials.items())
        yield Passage(
            f"{listing(names)}.†",
            title=plural(sum(variant.specials.values()), "special"),
            rules="P2 P30" if is_whole else "P2",
        )


def _setup(variant: Variant) -> Iterator[Passage]:
    yield Passage(
        f"Shuffle the ranked cards, and deal {plural(variant['table_size'], 'card')} face up in",
        f"front of each player.{variant.mark('table_size')} This is that player's table.",
        rules="P3",
    )
    yield Passage(
        "Deal each player 1 more card, face down. This is their hand, which only they may look at.",
        rules="P3",
    )
    yield Passage(
        "Put the rest face down in the middle, as the draw pile. Leave room beside it for the",
        "discard pile, which starts empty and lies face up.",
        rules="P3",
    )
    if variant.specials:
        yield Passage(
            "Shuffle the specials into a face-down pile of their own, the stock.",
            not variant.uses_specials and "Nobody is ever given one, so they play no part.†",
            rules="P2",
        )
    yield Passage(
        "The player on the dealer's left begins, and play passes to the left. A round is one turn",
        "for each player.",
        rules="P4",
    )


def _discard_taken(variant: Variant) -> str:
    return "any one card" if variant["discard_pick"] == "any" else "the top card"


def _turn(variant: Variant) -> Iterator[Passage]:
    yield Passage(
        "Before anything else, take into your hand either the top card of the draw pile, or",
        f"{_discard_taken(variant)} of the discard pile.†",
        title="Take a card",
        rules="P5",
    )
    yield Passage(
        "Any two of your own cards of the same rank make a pair, whatever their suits. Both may",
        "come from your hand, or one from your hand and one from your table.",
        "Two cards on your table make a pair too.†"
        if variant["table_pairs"]
        else "But two cards on your table cannot be paired with each other.†",
        "Lay each pair aside, face up, where everyone can count it.",
        "You must make every pair that you can before your turn ends.†"
        if variant["must_match"]
        else "You are free to leave a pair unmade.†",
        title="Make pairs",
        rules="P7 P8 P31" if variant["colours"] == cards.WHOLE_DECK else "P7 P8",
    )
    yield Passage(
        "Whenever your hand is empty, take another card,",
        "from either pile as before.†"
        if variant["redraw_from"] == "either"
        else "this time only from the draw pile.†",
        "If it makes a pair, carry on in the same way. You cannot end your turn with an empty hand",
        "while there is a card that you may take.",
        title="Refill your hand",
        rules="P9",
    )
    if variant.uses_specials:
        yield Passage(
            "You may play any number of your specials, before, between or after your pairs.†",
            title="Play specials",
            rules="P10",
        )
    yield Passage(
        "If you hold two cards, put either one on the discard pile. If you hold one, keep it.",
        title="End your turn",
        rules="P11",
    )


def _moment(variant: Variant) -> str:
    """When the endings that wait for a turn to finish are checked."""
    return "a round" if variant["ending"] == "end_of_round" else "a turn"


def _endings(variant: Variant) -> Iterator[Passage]:
    emptied = "When any player has no card left on their table, whoever caused it,"
    if variant["going_out"]:
        yield Passage(
            emptied,
            {
                "at_once": "the game ends at once.†",
                "end_of_turn": "finish the turn. Then the game ends, even if that table has been"
                " refilled.†",
                "end_of_round": "finish the round. Then the game ends, even if that table has been"
                " refilled.†",
            }[variant["ending"]],
            "Pairs and specials are not part of a table.",
            title="An empty table",
            rules="P12",
        )
    else:
        yield Passage("A player whose table is empty simply plays on.†", rules="P33")
    if variant["piles_out"] != "play_on":
        yield Passage(
            f"The game ends if, at the end of {_moment(variant)},",
            "the draw pile is empty.†"
            if variant["piles_out"] == "draw_pile"
            else "the draw pile and the discard pile are both empty.†",
            title="No cards left",
            rules="P32",
        )
    if own := ENDING.chosen(variant):
        yield Passage(
            f"At the end of {_moment(variant)}, check this for each player.",
            own.explain(),
            "If it holds for anyone, the game ends.†",
            title="A further ending" if variant["going_out"] else "The ending",
            rules="P34",
        )
    yield Passage(
        f"If the game is still going after {plural(variant['round_limit'], 'round')}, stop there",
        "and see who is ahead. Such a game counts as stalled.†",
        title="A long game",
        rules="P14",
    )


def _winner(variant: Variant) -> Passage:
    wilds = [
        name
        for role, name in ((Role.WHEEL, "Wheel"), (Role.JOKER, "Joker"))
        if variant.in_play(role)
    ]
    own = TIE_BREAK.chosen(variant)
    return Passage(
        "The player with the most pairs wins.",
        bool(wilds)
        and "In a tie, whoever of the tied players has the most pure pairs wins: those made without"
        f" a {listing(wilds, 'or')}.",
        own is not None
        and f"Those still tied work out a score. {own.explain()} The highest score wins.†",
        "If a tie remains, the oldest of the tied players wins.",
        title="The winner",
        rules="P13 P35" if own else "P13",
    )


def _finer_points(variant: Variant) -> Iterator[Passage]:
    yield Passage(
        "When you want to draw and the draw pile is empty, shuffle the whole discard pile into a"
        " new one.†"
        if variant["reshuffle"] and variant["piles_out"] != "draw_pile"
        else "The discard pile is never shuffled back, so the draw pile can run out for good.†",
        "If there is no card that you may take, go on without one.†",
        title="An empty draw pile",
        rules="P6",
    )
    yield Passage(
        "You make pairs only in your own turn, so a pair that you are dealt or given has to wait.",
        "If you have three cards of a rank, you choose which two to pair.†",
        title="Pairs",
        rules="P7 P8",
    )
    yield Passage(
        "If you do not go by real ages, draw lots for who counts as older.†",
        title="Ages",
        rules="P4",
    )


def _reference(variant: Variant) -> Iterator[Passage]:
    yield Passage(
        f"the top of the draw pile, or {_discard_taken(variant)} of the discard pile.",
        title="Take:",
    )
    yield Passage(
        "equal ranks from hand and table",
        "" if variant["table_pairs"] else "(not both from the table)",
        "whenever you can." if variant["must_match"] else "if you wish.",
        title="Pair:",
    )
    pile = "either pile" if variant["redraw_from"] == "either" else "the draw pile"
    yield Passage(f"an empty hand from {pile}.", title="Refill:")
    yield Passage(variant.uses_specials and "any of your specials.", title="Play:")
    yield Passage("down to one card.", title="Discard:")
    own = ENDING.chosen(variant)
    piles = {"draw_pile": "the draw pile is empty", "both_piles": "both piles are empty"}
    # Only an empty table can end the game in the middle of a turn.
    later = " after a turn" * (variant["ending"] == "at_once")
    endings = (
        variant["going_out"] and "a table is empty",
        variant["piles_out"] in piles and piles[variant["piles_out"]] + later,
        own and f"this holds for a player{later}: {own.explain().rstrip('.')}",
    )
    causes = (
        listing(filter(None, endings), "or") or f"after {plural(variant['round_limit'], 'round')}"
    )
    finish = {"end_of_turn": "Finish the turn.", "end_of_round": "Finish the round."}
    yield Passage(f"{causes}.", finish.get(variant["ending"]), "Most pairs wins.", title="The end:")
    yield from specials.reference(variant)

"""The book as a whole: the set-up, a turn, the end and the kinds of card."""

from collections.abc import Iterator, Mapping
from typing import Any

from workbench.games.hoarders import script
from workbench.games.hoarders.book import terms, timing
from workbench.games.hoarders.book.features import Features
from workbench.games.hoarders.model.enums import (
    ALL_COLOURS,
    COLOUR_NAMES,
    KIND_NAMES,
    Ban,
    Modifier,
    Timing,
)
from workbench.kit import Book, GameSetup, Passage
from workbench.kit.text import listing, plural

_KIND_WORDS = dict(
    zip(KIND_NAMES, ("Goal", "Hoarder", "Restriction", "action", "reaction"), strict=True)
)


class _Switches(dict[str, Any]):
    def __init__(self, values: Mapping[str, Any], defaults: Mapping[str, Any]) -> None:
        super().__init__(values)
        self._defaults = defaults

    def mark(self, name: str) -> str:
        """A † if this switch departs from the author's game."""
        return "" if self[name] == self._defaults[name] else "†"


def write_book(setup: GameSetup, defaults: Mapping[str, Any]) -> Book:
    deck, switches = Features(setup.cards), _Switches(setup.switches, defaults)
    return Book(
        aim=_aim(deck, switches),
        components=_components(deck, switches),
        setup=_setup(deck, switches),
        turn=_turn(deck, switches),
        ending=_ending(deck, switches),
        topics={
            "The kinds of card": _kinds(deck, switches),
            "What the cards mean": terms.terms(
                deck, has_limited_pool=switches["pool"] != "unlimited"
            ),
            "Timing": timing.timing(deck),
        },
        reference=_reference(deck, switches),
        credits="The wording of these rules is ours, and not the author's.",
    )


def _aim(deck: Features, switches: _Switches) -> Passage:
    goal = next((c.paragraphs[0].text for c in deck.cards if c.kind == "goal" and c.paragraphs), "")
    example = f", such as “{goal.rstrip('.')}”" if goal else ""
    return Passage(
        f"Each player has a secret Goal{example}.{switches.mark('goal_tokens')}",
        deck.kinds["hoarder"] and "Cards called Hoarders bring you tokens turn after turn.",
        "Work out what your rivals are collecting, and get in their way. The first player to end",
        "their own turn with their Goal met wins.",
    )


def _components(deck: Features, switches: _Switches) -> Iterator[Passage]:
    counts = (
        plural(deck.kinds[kind], word) for kind, word in _KIND_WORDS.items() if deck.kinds[kind]
    )
    yield Passage(f"{listing(counts)}.", title=plural(deck.kinds.total(), "card"), rules="H2")
    colours, pool = listing(COLOUR_NAMES), switches["pool"]
    yield Passage(
        f"Plenty of {colours}. They never run out, so use anything as a stand-in.†"
        if pool == "unlimited"
        else f"{pool:,} each of {colours}.{switches.mark('pool')}",
        title="Tokens",
        rules="H3",
    )
    if any(roll.coin for roll in deck.all(script.Roll)):
        yield Passage("One to flip.", title="Coin")
    if sides := sorted({roll.sides for roll in deck.all(script.Roll) if not roll.coin}):
        yield Passage(f"One with {listing(f'{count} sides' for count in sides)}.", title="Dice")


def _setup(deck: Features, switches: _Switches) -> Iterator[Passage]:
    yield Passage(
        "Put the tokens in the middle. This is the pool. Nobody starts with any, and everyone may",
        "always count another player's tokens and cards.",
        rules="H3",
    )
    yield Passage(
        "Choose who begins. Play passes to the left, and a round is one turn for each player.",
        rules="H1",
    )
    yield Passage(
        "Shuffle the Goals, and deal one face down to each player. You may look at your own at any",
        "time, but keep it secret.",
        rules="H4",
    )
    if switches["holding"]:
        yield Passage(
            "Lay all the Hoarders face up. Starting with the first player, each picks one.",
            switches["holding_size"] > 1
            and "Pick again in reverse order, and so on back and forth, until everyone has"
            f" {switches['holding_size']}.",
            "Keep what you pick face up in front of you, in your holding area.†",
            rules="H20",
        )
    spare = "Goals and Hoarders" if switches["holding"] else "Goals"
    size, mark = switches["hand_size"], switches.mark("hand_size")
    yield Passage(
        f"Shuffle all the other cards together, with the spare {spare}.",
        f"Deal {plural(size, 'card')} to each player, as a hand that only they may look at.{mark}"
        if size
        else "Everyone starts with an empty hand.†",
        rules="H4",
    )
    yield Passage(
        "Put the rest face down as the draw pile. Leave room beside it for the discard pile, which",
        "lies face up.",
        rules="H4",
    )


def _hoarders_played(switches: _Switches) -> str:
    most = switches["hoarders_per_turn"]
    return f"at most {plural(most, 'Hoarder')}" if most else "no Hoarder"


def _turn(deck: Features, switches: _Switches) -> Iterator[Passage]:
    yield Passage(
        "Take the top card of the draw pile. Whenever anyone must draw and the pile is empty,",
        "shuffle the discard pile into a new one. If both are empty, go without.†",
        title="Draw",
        rules="H5",
    )
    if deck.kinds["hoarder"]:
        yield Passage(
            "You may use each Hoarder that you have in play once, in any order.†"
            if switches["hoarding"] == "each"
            else "You may use just one of the Hoarders that you have in play, once.†",
            "If a Hoarder has several abilities, choose one of them.",
            title="Hoard",
            rules="H6",
        )
    yield Passage(
        "Play as many cards from your hand as you like, finishing each before the next.",
        deck.kinds["hoarder"]
        and f"You may play {_hoarders_played(switches)} in a turn."
        + switches.mark("hoarders_per_turn"),
        title="Play cards",
        rules="H8",
    )
    if deck.has_reacting:
        means = (
            deck.kinds["reaction"] and "play any number of reactions",
            deck.is_timed(Timing.ANYTIME) and "use their anytime abilities",
        )
        yield Passage(
            "When you have finished, each other player in turn, starting on your left, gets one",
            f"chance to {listing(filter(None, means)) or 'use their cards'}.",
            "You cannot play more cards after that.†",
            title="Others react",
            rules="H13",
        )
    limit, mark = switches["hand_limit"], switches.mark("hand_limit")
    yield Passage(
        f"If you hold more than {plural(limit, 'card')}, discard down to {limit}.{mark}"
        if limit
        else "Discard your whole hand.†",
        "Then check your Goal.",
        title="End your turn",
        rules="H15",
    )


def _ending(deck: Features, switches: _Switches) -> Iterator[Passage]:
    yield Passage(
        "If your Goal is met at the end of your own turn, after any discards, turn it face up: you",
        "win. Having more tokens than it asks for is fine. You cannot win at any other moment, and",
        "cannot put off a win.†",
        title="Winning",
        rules="H15",
    )
    yield Passage(
        f"If nobody has won after {plural(switches['round_limit'], 'round')}, the game has",
        "stalled, and ends without a winner. So it does if one turn is still going on after",
        f"{plural(switches['turn_limit'], 'move')}, counting each card or ability used and each",
        "step of the turn.†",
        title="A long game",
        rules="H16",
    )


def _kinds(deck: Features, switches: _Switches) -> Iterator[Passage]:
    yield Passage(
        "If you have a Goal in your hand, you may play it in place of your own. Discard the old",
        "one face up, and lay the new one face down.†",
        title="Goals",
        rules="H12",
    )
    yield Passage(
        deck.kinds["hoarder"]
        and "A Hoarder stays face up in front of you until it is removed. It cannot hoard in the"
        " turn in which it arrives.",
        title="Hoarders",
        rules="H8",
    )
    if switches["holding"]:
        may_pay = any(cost.from_holding for cost in deck.all(script.DiscardCards))
        yield Passage(
            "The Hoarders that you picked are not yet in play. Play them as if from your hand,",
            "where they count among the Hoarders that you may play in a turn. They are no part of",
            "your hand: they do not count toward its limit, and cannot be discarded"
            + (", except to pay for a card that allows it." if may_pay else "."),
            title="The holding area",
            rules="H21 H22",
        )
    if deck.kinds["restriction"]:
        yield _restrictions(deck, switches)
    yield Passage(
        deck.kinds["action"] and "Do what an action says, and then put it on the discard pile.",
        title="Actions",
        rules="H11",
    )
    yield Passage(
        deck.kinds["reaction"]
        and "Do what a reaction says, and then put it on the discard pile. It is the only kind of"
        " card that you can play in another player's turn. Unless it names its own moment, you"
        " may also play it among your other cards in your own turn.†",
        title="Reactions",
        rules="H11 H13",
    )


def _restrictions(deck: Features, switches: _Switches) -> Passage:
    bans = [each.number for each in deck.all(script.Standing) if each.modifier == Modifier.BAN]
    whom = (
        "any player who has none, even yourself"
        + (" unless it says otherwise" * any(s.opponents_only for s in deck.all(script.Script)))
        if switches["restrict_self"]
        else "another player who has none, and never on yourself, whatever it says"
    )
    return Passage(
        f"Play a Restriction on {whom}.† It stays face up in front of them until it is removed.",
        "It holds in everyone's turns.†"
        if switches["restriction_scope"] == "always"
        else "It holds only during that player's own turns.†",
        any(ban & ALL_COLOURS for ban in bans)
        and "A player who cannot gain a colour keeps what they have of it, but receives no more: a"
        " gain of it brings nothing, and they cannot take it by theft or trade, or be given it.",
        any(ban >= Ban.DRAWING for ban in bans)
        and "A forbidden draw brings no card, and what may not be used or played stays put.†",
        title="Restrictions",
        rules="H9 H10 H25",
    )


def _reference(deck: Features, switches: _Switches) -> Iterator[Passage]:
    has_hoarders, each = deck.kinds["hoarder"], switches["hoarding"] == "each"
    yield Passage("1 card.", title="Draw:")
    yield Passage(
        has_hoarders and f"use {'each' if each else 'one'} of your Hoarders once, if you wish.",
        title="Hoard:",
    )
    limit = f", but {_hoarders_played(switches)}" if has_hoarders else ""
    yield Passage(f"any number of cards{limit}.", title="Play:")
    yield Passage(deck.has_reacting and "each other player, from your left.", title="React:")
    yield Passage(f"discard down to {switches['hand_limit']}.", title="End:")
    yield Passage("if your Goal is met now.", title="Win:")
    whom = "any player" if switches["restrict_self"] else "another player"
    scope = "" if switches["restriction_scope"] == "always" else " It holds only in their turns."
    yield Passage(
        deck.kinds["restriction"] and f"play it on {whom} who has none.{scope}",
        title="Restriction:",
    )
    yield Passage("replaces yours, face down.", title="A new Goal:")
    yield Passage(
        deck.is_timed(Timing.ANYTIME) and "once in each turn, anyone's.", title="Anytime ability:"
    )

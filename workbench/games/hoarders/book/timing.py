"""When abilities happen outside the usual steps. Only the timings of the deck are explained."""

from collections.abc import Iterator

from workbench.games.hoarders import script
from workbench.games.hoarders.book.features import Features
from workbench.games.hoarders.model.chain import MAX_CHAIN, MAX_DEPTH
from workbench.games.hoarders.model.enums import Moment, Timing
from workbench.kit import Passage

_OF_THE_TURN = {Moment.TURN_START, Moment.TURN_END}


def timing(deck: Features) -> Iterator[Passage]:
    yield Passage(
        deck.is_timed(Timing.ANYTIME)
        and "An ability that can be used anytime is not hoarding. You may use it once in each"
        " turn, anyone's, even the turn in which its card arrived: while you hoard or play cards,"
        " or when it is your chance to react.†",
        title="Anytime",
        rules="H14",
    )
    yield Passage(
        deck.is_timed(Timing.OWN_TURN)
        and "An ability that a card in play offers once in your turn is not hoarding. Use it while"
        " you hoard or play cards.†",
        title="Once in your turn",
    )
    yield Passage(
        deck.is_timed(Timing.OTHERS_TURN)
        and "A card that says so, and names no other moment, waits for your chance to react.†",
        title="On another player's turn",
        rules="H13",
    )
    automatic = [each for each in deck.all(script.Ability) if each.timing == Timing.AUTOMATIC]
    moments = {each.when.moment for each in automatic if each.when}
    yield _automatic(moments)
    yield from _responses(deck)
    yield Passage(
        (bool(moments - _OF_THE_TURN) or deck.is_timed(Timing.RESPONSE))
        and f"One move can lead to at most {MAX_CHAIN} responses and abilities that happen by"
        f" themselves, nested at most {MAX_DEPTH} deep. Leave out any more. No ability interrupts"
        " itself.†",
        title="Long chains",
        rules="H33",
    )
    yield _durations(deck)


def _automatic(moments: set[Moment]) -> Passage:
    return Passage(
        Moment.TURN_START in moments and "The start of a turn is just before its draw.†",
        Moment.TURN_END in moments
        and "The end of a turn is after the others have reacted, and before the discards.†",
        bool(moments - _OF_THE_TURN)
        and "An ability that waits for something happens once its cause is finished.†",
        Moment.GAIN in moments and "Each colour that is gained counts as a gain of its own.†",
        Moment.REMOVAL in moments and "A card that leaves play in any way counts as removed.†",
        bool(moments)
        and "If several are due, those of the player whose turn it is come first: their"
        " Restriction, and then their Hoarders in the order in which they arrived.†",
        title="Abilities that happen by themselves",
        rules="H24 H30",
    )


def _responses(deck: Features) -> Iterator[Passage]:
    if not deck.is_timed(Timing.RESPONSE):
        return
    whens = [each.when for each in deck.all(script.Ability) if each.when]
    yield Passage(
        "A card that names something to answer may interrupt a turn, and can be used only then. If",
        "it stops or changes what is about to happen, it comes first, once any cost is paid. Any",
        "other comes when the card that it answers is finished. Ask the players in turn, from the",
        "left of the one who acts, until they pass. A response is carried out at once, and may be",
        "answered itself. Nothing interrupts a cost, or the play of a Goal.†",
        any(when.moment == Moment.WIN for when in whens)
        and "A player whose win was answered wins only if their Goal is still met.†",
        title="Responses",
        rules="H31 H32",
    )
    yield Passage(
        deck.does("Cancel")
        and "A cancelled card is discarded, does nothing and sets nothing off.†",
        deck.does("Cancel", "Redirect")
        and "All the tokens of one effect are stopped or turned aside together.†",
        deck.does("Copy")
        and "A copy makes its own choices. It pays the cost of an ability, but not that of playing"
        " a card.†",
        title="What a response does",
        rules="H32",
    )


def _durations(deck: Features) -> Passage:
    turns = [each.turns for each in deck.all(script.Lasting)]
    turns += (each.turns for each in deck.all(script.Script))
    return Passage(
        any(turns)
        and "Count turns by those of the player concerned, leaving out one that is under way. What"
        " lasts to the end of a turn runs out after the check for a win.†",
        deck.does("SkipDraw", "SkipHoarding", "SkipPlaying", "SkipTurn")
        and "A player who must skip a step or a turn skips the next one that has not begun.†",
        deck.does("ExtraTurn")
        and "An extra turn follows that player's own, but never another extra turn.†",
        title="Counting turns",
        rules="H35",
    )

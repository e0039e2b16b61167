"""What the words on the cards mean. A term is explained only if some card of the deck needs it."""

from collections.abc import Iterator

from workbench.games.hoarders import script
from workbench.games.hoarders.book.features import Features
from workbench.games.hoarders.effects.kinds.custom import EFFECT
from workbench.games.hoarders.model.enums import Colours, Modifier, Subject
from workbench.kit import Passage
from workbench.kit.custom import defined
from workbench.kit.text import listing

_COSTS = (script.Pay, script.DiscardCards, script.RemoveItself, script.RemoveOwnHoarder)
_BLANKS = {
    "N": "[number]",
    "COLOUR": "[colour]",
    "ONE_COLOUR": "of one colour",
    "PLAYER": "a player",
}

# The names of some `EffectKind`s, and the passage that any of them calls for.
_EFFECTS = {
    "Lose": Passage(
        "Put the tokens back in the pool. A player who has too few loses what they have.",
        title="Lose",
        rules="H3",
    ),
    "Steal Give": Passage(
        "The tokens pass from one player to the other, as many as the giver has.",
        title="Steal or give",
    ),
    "Exchange": Passage(
        "Give the other player exactly that many tokens of one colour, and take exactly as many as",
        "the card says, in any mix, from those that they had before. If either side cannot be met",
        "in full, there is no exchange.†",
        title="Exchange",
        rules="H19",
    ),
    "RemoveHoarder RemoveRestriction RemoveThis": Passage(
        "Put the card face up on the discard pile. Unless the text says whose, you may choose",
        "anyone's, even your own, but not the card that you are using.†",
        title="Remove",
        rules="H11 H18",
    ),
    "LookAtGoal LookAtHand": Passage(
        "Only you see the cards, and they stay where they are.", title="Look", rules="H17"
    ),
    "SwapGoals": Passage(
        "Both Goals stay face down, and each of you may look at your new one.",
        title="Swap Goals",
        rules="H17",
    ),
    "GuessGoal GuessColour": Passage(
        "The other player must say truthfully, for all to hear, whether you are right.†",
        title="Guess",
        rules="H36",
    ),
    "Store StoreOwn Collect": Passage(
        "They belong to nobody, and count toward no Goal. They stay with the card if it changes",
        "hands, and go back to the pool when it leaves play. Taking them counts as a gain.†",
        title="Tokens on a card",
        rules="H36",
    ),
    "UseAbility": Passage(
        "You can borrow only a hoarding ability that borrows none itself. You pay its cost, and",
        "where it speaks of its own card, it means the one that you borrowed it with.†",
        title="Using another Hoarder's ability",
        rules="H36",
    ),
    "UseAgain": Passage(
        "This leaves out a Hoarder that has arrived in this turn.†",
        title="Using a Hoarder again",
        rules="H36",
    ),
}


def terms(deck: Features, has_limited_pool: bool) -> Iterator[Passage]:
    yield _costs(deck)
    yield _players(deck)
    if deck.does("Gain"):
        short = has_limited_pool and "If it has too few, take what is left.†"
        yield Passage("Take the tokens from the pool.", short, title="Gain", rules="H3")
    if deck.does("Convert"):
        yield Passage(
            "Put tokens of one colour back in the pool, and take as many of one other colour.",
            has_limited_pool and "You cannot convert more than the pool can give.†",
            title="Convert",
        )
    yield from (passage for names, passage in _EFFECTS.items() if deck.does(*names.split()))
    yield _choices(deck)
    yield Passage(
        deck.has(script.Roll)
        and "Roll when you reach that part of the card. Unless it says otherwise, the die has six"
        " sides.†",
        title="Dice",
        rules="H29",
    )
    yield _standing(deck)
    for phrase in dict.fromkeys(step.custom for step in deck.all(script.Do) if step.custom):
        title = " ".join(_BLANKS.get(word, word) for word in phrase.split())
        yield Passage(f"{defined(EFFECT)[phrase].explain()}†", title=title)
    if manual := [card for card in deck.cards if not card.simulated]:
        yield Passage(
            f"The computer cannot carry out {listing(card.name for card in manual)}.",
            "Do what such a card says yourself, and pay any cost: on a screen, the game waits while"
            " you move the cards and tokens. Bots never play one.†",
            any(card.kind == "goal" for card in manual)
            and "On a screen, such a Goal is never met.†",
            title="Cards to play by hand",
            rules="H26",
        )


def _costs(deck: Features) -> Passage:
    with_cost = [card for card in deck.all(script.Script) if card.costs]
    return Passage(
        deck.has(*_COSTS)
        and "If a card asks you to pay or give up something for its effect, do that first and in"
        " full, or you cannot have the effect.",
        any(": " in card.text and ": " in card.reads_as for card in deck.cards)
        and deck.has(*_COSTS)
        and "A cost is often written before a colon.",
        deck.has(script.Pay) and "Tokens that you pay go back to the pool.",
        deck.has(script.DiscardCards) and "A card cannot be discarded to pay for itself.",
        bool(with_cost)
        and "A cost for playing a card is paid before it does anything, and is never given back.†",
        any(card.goals for card in with_cost) and "A Goal is laid down first, and paid for then.†",
        title="Costs",
        rules="H7 H27" if with_cost else "H7",
    )


def _players(deck: Features) -> Passage:
    subjects = set(deck.all(Subject))
    return Passage(
        Subject.TARGET in subjects
        and "“A player” or “an opponent” is another player of your choice, and the same one"
        " throughout an ability.",
        any("any player" in card.reads_as.lower() for card in deck.cards)
        and "“Any player” may be you.",
        Colours.ONE in deck.all(Colours)
        and "Where a card asks for one colour, you choose it, unless it says who does.",
        "You cannot use a card or an ability whose target does not exist. Otherwise do its effects",
        "in order, each as far as you still can.†",
        bool(subjects & {Subject.OTHERS, Subject.EVERYBODY})
        and "Where several players do something, you go first if you are among them, and then the"
        " others from your left.†",
        deck.has(script.If) and "Check an “if” when you reach it.†",
        any(ability.conditions for ability in deck.all(script.Ability))
        and "An ability that wholly depends on a condition can be used only while that holds.†",
        title="Carrying out a card",
        rules="H7 H23",
    )


def _choices(deck: Features) -> Passage:
    return Passage(
        deck.has(script.May, script.ChooseOne)
        and "Make each choice when you reach it. Nobody can choose what they cannot pay for, or"
        " what begins by taking something of which they have none.†",
        title="Choices",
        rules="H28",
    )


def _standing(deck: Features) -> Passage:
    gains = (Modifier.GAIN_CHANGE, Modifier.GAIN_FACTOR, Modifier.GAIN_LIMIT)
    return Passage(
        deck.modifies(*(set(Modifier) - {Modifier.BAN}))
        and "A card that changes a rule overrules this book for as long as it lasts. Such changes"
        " add up, and of several limits the lowest holds.†",
        sum(map(deck.modifies, gains)) > 1
        and "A gain from the pool is first raised or lowered, then multiplied, and then limited.†",
        deck.modifies(Modifier.COST_CHANGE)
        and "A discount comes off the printed colours first, in the order yellow, blue, red. An"
        " extra cost is paid in any colours.†",
        deck.modifies(Modifier.PROTECTION)
        and "A protected player can still be chosen, but nothing happens to them. Tokens that"
        " another player's card makes you give count as stolen.†",
        title="Lasting changes",
        rules="H34",
    )

"""Phrases to offer in place of text that cannot be read, or to complete what has been typed."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from workbench.games.hoarders.effects.kinds import EFFECT_KINDS
from workbench.games.hoarders.model.enums import COLOUR_NAMES, KIND_NAMES, CardKind
from workbench.games.hoarders.text.words import NUMERAL, Word, split_words
from workbench.kit.custom import NOT_DEFINED
from workbench.kit.text import listing, nearest, quote

_MISSPELLING = 0.85  # text this like a phrase is taken for a misspelling of it

_GOALS = (
    "Have 20 red",
    "Have 7 of each colour",
    "Have 20 of one colour",
    "Have 30 tokens in all",
    "Have 12 red and 3 hoarders",
    "Have 20 red OR 20 blue",
)
_STANDING = (
    "Cannot gain red",
    "Cannot gain tokens",
    "Cannot draw extra cards",
    "Cannot hoard",
    *(f"Cannot play {kind}s" for kind in KIND_NAMES),
    "Cannot use more than 1 hoarder each turn",
    "Cannot gain more than 3 tokens each turn",
    "Your hand limit is 4",
    "Your tokens cannot be stolen",
    "Your hoarders cost 1 less",
    "Discard this card after 3 turns",
)
_TRIGGERS = (
    "Anytime,",
    "At the start of your turn,",
    "At the end of your turn,",
    "Whenever you gain red,",
    "Whenever an opponent plays an action,",
    "Whenever another hoarder is removed,",
    "When this card enters play,",
)
_RESPONSES = (
    "Play when an opponent plays an action.",
    "Play when an opponent gains tokens.",
    "Play when an opponent steals tokens from you.",
    "Play when one of your hoarders would be removed.",
    "Play on another player's turn.",
)
_PARTS = (
    "Gain 2 of one colour",
    "Steal 2 of one colour",
    "Gain 1 red for each hoarder you have",
    "A player loses 2 red",
    "Each other player loses 1 red",
    "Each player draws 1",
    "Pay 2 red:",
    "Discard 1 card:",
    "Cost: 2 red.",
    "If you have at least 5 red,",
    "If you do,",
    "Otherwise,",
    "You may pay 2 red to",
    "Choose one: (gain 2 red) or (draw 1)",
    "Name a colour.",
    "Roll a die.",
    "On 4 to 6,",
    "Until your next turn, your tokens cannot be stolen",
)
_BLANKS = {
    "N": "2",
    "KEPT": "1",
    "TOKENS": "2 red",
    "CARDS": "1 card",
    "KINDS": "card",
    "PLAYERS": "a player",
    "RECEIVER": "a player",
    "WHOSE": "a player's",
    "OWN": "your",
}
_EFFECTS = tuple(
    " ".join(_BLANKS.get(word, word) for word in wording.shown.split()).capitalize()
    for kind in EFFECT_KINDS
    for wording in kind.phrases
    if wording.shown
)


def examples(kind: int) -> tuple[str, ...]:
    """Phrases that suit this kind of card, with the likeliest openings first."""
    effects = tuple(dict.fromkeys(("Gain 2 red", "Draw 2", "Steal 2 red", *_PARTS, *_EFFECTS)))
    return {
        CardKind.GOAL: _GOALS,
        CardKind.HOARDER: (*effects[:4], *_TRIGGERS, *effects[4:], *_STANDING),
        CardKind.RESTRICTION: (*_STANDING, *_TRIGGERS, *effects),
        CardKind.ACTION: effects,
        CardKind.REACTION: (*effects[:3], *_RESPONSES, *effects[3:]),
    }[CardKind(kind)]


def nearest_phrases(words: Sequence[Word], phrases: Sequence[str]) -> str:
    """A message that offers the `phrases` most like the clause that `words` begin with."""
    clause = _general(list(takewhile(lambda word: word.plain not in (".", ":", "|"), words)))
    general = {" ".join(_general(split_words(phrase))): phrase for phrase in reversed(phrases)}
    alike = nearest(" ".join(clause), general, count=len(general), cutoff=0)
    # A phrase that starts with the same words is the likeliest, however the rest differs.
    close = sorted(alike, key=lambda phrase: -_shared_words(clause, phrase.split()))[:3]
    advice = "" if nearest(" ".join(clause), general, cutoff=_MISSPELLING) else NOT_DEFINED
    return (
        f"Nearest phrases: {listing((quote(general[c]) for c in close), 'or')}. {advice}".rstrip()
    )


def continuations(typed: str, phrases: Sequence[str]) -> Iterator[str]:
    """`typed`, with its last clause finished as each of the `phrases` that begin like it."""
    words = split_words(typed)[:-1]
    unfinished = words.pop() if typed[-1:].isalpha() else None
    head = typed[: unfinished.start] if unfinished else typed
    head += "" if not head or head[-1].isspace() or unfinished else " "
    for start in range(len(words) + 1):
        before = words[start - 1].plain if start else "."
        if before not in (".", ",", ":", "|", "(", "and", "then", "to", "may"):
            continue
        said = _general(words[start:])
        for phrase in phrases:
            offered = split_words(phrase)
            if _general(offered)[: len(said)] != said:
                continue
            rest = phrase[offered[len(said)].start :]
            if rest and rest.lower().startswith(unfinished.written.lower() if unfinished else ""):
                rest = rest if before in (".", "|") else rest[0].lower() + rest[1:]
                yield (head if rest[0].isalnum() or rest[0] == "(" else head.rstrip()) + rest


def _general(words: Sequence[Word]) -> list[str]:
    """The plain words, with all numbers alike and all colours alike."""
    return [
        "n" if NUMERAL in word.forms else "colour" if word.plain in COLOUR_NAMES else word.plain
        for word in words
        if word.plain
    ]


def _shared_words(one: list[str], other: list[str]) -> int:
    pairs = zip(one, other, strict=False)
    return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))

"""Phrases to offer in place of text that cannot be read, or to complete what has been typed."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import takewhile

from workbench.games.hoarders.effects.kinds import EFFECT_KINDS
from workbench.games.hoarders.model.enums import COLOUR_NAMES, KIND_NAMES, CardKind
from workbench.games.hoarders.text.words import NUMERAL, Word, split_words
from workbench.kit.text import listing, nearest, quote

FLAVOUR_ADVICE = (
    "If this sentence is only flavour, move it to a flavour column, or write the rules without it "
    "as the card's logic."
)

_SENTENCE = re.compile(r"[^.!?\n]+[.!?]*\s*")
_MISSPELT = 0.8  # a word this like another is taken for it
_COMPARED = 20  # words of a clause
_SAME_OPENING = 0.1  # added to a likeness from 0 to 1, for each word with which both begin
_RULE_WORDS = {
    NUMERAL,
    *COLOUR_NAMES,
    *KIND_NAMES,
    "token",
    "card",
    "player",
    "opponent",
    "turn",
    "if",
}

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
    "LEFT": "4",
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
_RULE_VERBS = {"destroy", "play", "pay", *(effect.split()[0].lower() for effect in _EFFECTS)}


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
    general = {_general_phrase(phrase): phrase for phrase in phrases}
    uses = Counter(word for phrase in general for word in set(phrase))
    said = _general(list(takewhile(lambda word: word.plain not in (".", ":", "|"), words)))
    clause = [next(iter(nearest(word, uses, cutoff=_MISSPELT)), word) for word in said[:_COMPARED]]

    def weight(some: Iterable[str]) -> float:
        """A word that few phrases have tells more."""
        return math.fsum(uses[word] ** -0.5 for word in set(some) if word in uses)

    def likeness(phrase: tuple[str, ...]) -> float:
        shared = weight(set(clause) & set(phrase)) / weight([*clause, *phrase])
        return shared + _SAME_OPENING * _shared_words(clause, phrase)

    close = sorted(general, key=likeness, reverse=True)[:3]
    return f"Nearest phrases: {listing((quote(general[c]) for c in close), 'or')}."


def looks_like_flavour(words: Sequence[Word]) -> bool:
    """Whether the sentence that `words` begin with names nothing in the game."""
    sentence = list(takewhile(lambda word: word.plain not in (".", "?", "|", ""), words))
    verb = next((word for word in sentence if word.plain not in ("you", "they")), None)
    is_half_typed = len(sentence) == 1 and not words[1].plain
    if verb is None or verb.plain in _RULE_VERBS or is_half_typed:
        return False
    return not any(word.forms & _RULE_WORDS for word in sentence)


def without_flavour(text: str) -> str:
    """`text`, without the sentences that name nothing in the game."""
    sentences = _SENTENCE.findall(text)
    return "".join(each for each in sentences if not looks_like_flavour(split_words(each))).strip()


def in_colours_of(text: str, phrases: Sequence[str]) -> list[str]:
    """The `phrases`, with the first colour that `text` names in place of red."""
    named = (word.plain for word in split_words(text) if word.plain in COLOUR_NAMES)
    colour = next(named, "red")
    swapped = {"red": colour, colour: "red"}
    return [re.sub("[a-z]+", lambda word: swapped.get(word[0], word[0]), each) for each in phrases]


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
            if _general_phrase(phrase)[: len(said)] != tuple(said):
                continue
            offered = split_words(phrase)
            for rest in _in_each_colour(phrase[offered[len(said)].start :]):
                if rest.lower().startswith(unfinished.written.lower() if unfinished else ""):
                    rest = rest if before in (".", "|") else rest[0].lower() + rest[1:]
                    yield (head if rest[0].isalnum() or rest[0] == "(" else head.rstrip()) + rest


def _in_each_colour(rest: str) -> list[str]:
    """The rest of a phrase, if any is left. A colour that comes next may be any of the three."""
    colour = next((name for name in COLOUR_NAMES if rest.startswith(name)), None)
    others = (
        (name + rest.removeprefix(colour) for name in COLOUR_NAMES if name != colour)
        if colour
        else ()
    )
    return [rest, *others] if rest else []


@lru_cache(maxsize=1024)
def _general_phrase(phrase: str) -> tuple[str, ...]:
    return tuple(_general(split_words(phrase)))


def _general(words: Sequence[Word]) -> list[str]:
    """The plain words, with all numbers alike and all colours alike."""
    return [
        "n" if NUMERAL in word.forms else "colour" if word.plain in COLOUR_NAMES else word.plain
        for word in words
        if word.plain
    ]


def _shared_words(one: Sequence[str], other: Sequence[str]) -> int:
    pairs = zip(one, other, strict=False)
    return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))

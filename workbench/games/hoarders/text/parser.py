"""Reading a card's text. All of it is understood, or it is refused with the place and the cause."""

import re
from functools import lru_cache

from workbench.games.hoarders.effects.kinds.custom import EFFECT
from workbench.games.hoarders.model.card_tables import ABILITIES_A_CARD
from workbench.games.hoarders.model.enums import COLOURS, GOAL_COUNTS, Ban, CardKind
from workbench.games.hoarders.text import amounts, phrases
from workbench.games.hoarders.text.abilities import read_ability
from workbench.games.hoarders.text.scanner import Phrase, Scanner
from workbench.games.hoarders.text.script import EffectText, Script
from workbench.kit import WorkbenchError
from workbench.kit.custom import defined

MAX_TEXT = 1000
_EXAMPLES = ("Have 20 red", "Gain 1 red", "Cannot gain red", "Draw 2", "Steal 2 of one colour")


def parse(kind: int, text: str) -> Script:
    """What `text` means on a card of this kind. Raises `WorkbenchError`."""
    return _parse(kind, text, tuple(each.details for each in defined(EFFECT).values()))


@lru_cache(maxsize=2048)
def _parse(kind: int, text: str, custom: tuple[Phrase[EffectText], ...]) -> Script:
    """The designer's `custom` phrases are part of the cache's key, since they change meanings."""
    if len(text) > MAX_TEXT:
        raise WorkbenchError(f"A card's text has at most {MAX_TEXT:,} characters.")
    whole = Scanner(text, 0, len(text))
    if whole.finished:
        raise WorkbenchError(f'The card needs a text, such as "{_EXAMPLES[kind]}".')
    if kind == CardKind.GOAL:
        return Script(needs=_read_goal(whole))
    if kind == CardKind.RESTRICTION:
        return Script(bans=_read_bans(whole))
    bars = [bar.start() for bar in re.finditer(r"\|", text)]
    if bars and kind != CardKind.HOARDER:
        message = 'Only a Hoarder has several abilities. Join effects with a full stop, not "|".'
        Scanner(text, bars[0], len(text)).fail(message)
    if len(bars) >= ABILITIES_A_CARD:
        message = f"A Hoarder may have {ABILITIES_A_CARD} abilities."
        Scanner(text, bars[ABILITIES_A_CARD - 1], len(text)).fail(message)
    spans = zip([0, *(bar + 1 for bar in bars)], [*bars, len(text)], strict=True)
    return Script(
        tuple(
            read_ability(
                Scanner(text, start, end, custom), text[start:end].strip(), kind == CardKind.HOARDER
            )
            for start, end in spans
        )
    )


def _read_goal(scanner: Scanner) -> tuple[int, ...]:
    needs: dict[int, int] = {}
    if not scanner.take([phrases.HAVE]):
        scanner.suggest(phrases.GOALS_SHOWN)
    while True:
        start = scanner.place
        least = scanner.take((*phrases.AT_LEAST, phrases.NUMBER))
        if least and scanner.take([phrases.EACH_COLOUR]):
            counts = list(range(COLOURS))
        elif least and (count := scanner.take(phrases.TOKEN_COUNTS)):
            counts = [count[0]]
        else:
            scanner.suggest(phrases.GOALS_SHOWN, 0)
        if needs.keys() & counts:
            scanner.fail("The Goal already asks for these tokens.", start)
        amount = amounts.number(scanner, start, least[1]["amount"], amounts.MAX_GOAL)
        needs |= dict.fromkeys(counts, amount)
        stopped = scanner.skip(".")
        if scanner.finished:
            return tuple(needs.get(what, 0) for what in range(GOAL_COUNTS))
        if not (stopped or scanner.skip(", and", "and", ",")):
            scanner.suggest(phrases.GOALS_SHOWN, 0)
        scanner.take([phrases.HAVE])


def _read_bans(scanner: Scanner) -> int:
    shown = [phrase.shown for phrase in phrases.BANS]
    bans, opens_sentence, after_play = 0, True, False
    while True:
        start = scanner.place
        if not scanner.take([phrases.CANNOT]) and opens_sentence:
            scanner.suggest(shown)
        # "Cannot play actions or reactions" says "play" once.
        found = scanner.take((*phrases.BANS, *(phrases.KINDS_PLAYED if after_play else ())))
        if found is None:
            scanner.suggest(shown, start)
        bans |= found[0] | amounts.colours(found[1].get("colours", ""))
        opens_sentence = scanner.skip(".")
        after_play = found[0] >= Ban.PLAYING and not opens_sentence
        if scanner.finished:
            return bans
        if not (opens_sentence or scanner.skip(", or", ", and", "or", "nor", "and", ",")):
            scanner.suggest(shown, start)

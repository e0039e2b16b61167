"""Reading a card's text. All of it is understood, or it is refused with the place and the cause."""

import contextlib
import re
from functools import lru_cache

from workbench.games.hoarders import card_tables as b
from workbench.games.hoarders.text import amounts, phrases
from workbench.games.hoarders.text.abilities import read_ability
from workbench.games.hoarders.text.scanner import Phrase, Scanner
from workbench.games.hoarders.text.script import Script
from workbench.kit import WorkbenchError
from workbench.kit.custom import defined

LONGEST_TEXT = 1000
_EXAMPLES = ("Have 20 red", "Gain 1 red", "Cannot gain red", "Draw 2", "Steal 2 of one colour")


def parse(kind: int, text: str) -> Script:
    """What `text` means on a card of this kind. Raises `WorkbenchError`."""
    return parse_with(kind, text, tuple(each.details for each in defined(phrases.EFFECT).values()))


@lru_cache(maxsize=2048)
def parse_with(kind: int, text: str, custom: tuple[Phrase[phrases.Verb], ...]) -> Script:
    """A designer's `custom` phrases never change the meaning of text that needs none of them."""
    if custom:
        with contextlib.suppress(WorkbenchError):
            return parse_with(kind, text, ())
    if len(text) > LONGEST_TEXT:
        raise WorkbenchError(f"A card's text has at most {LONGEST_TEXT:,} characters.")
    whole = Scanner(text, 0, len(text))
    if whole.finished:
        raise WorkbenchError(f'The card needs a text, such as "{_EXAMPLES[kind]}".')
    if kind == b.GOAL:
        return Script(needs=_read_goal(whole))
    if kind == b.RESTRICTION:
        return Script(bans=_read_bans(whole))
    refusals = [bar.start() for bar in re.finditer(r"\|", text)]
    if refusals and kind != b.HOARDER:
        message = 'Only a Hoarder has several abilities. Join effects with a full stop, not "|".'
        Scanner(text, refusals[0], len(text)).fail(message)
    if len(refusals) >= b.ABILITIES_A_CARD:
        message = f"A Hoarder may have {b.ABILITIES_A_CARD} abilities."
        Scanner(text, refusals[b.ABILITIES_A_CARD - 1], len(text)).fail(message)
    spans = zip([0, *(bar + 1 for bar in refusals)], [*refusals, len(text)], strict=True)
    return Script(
        tuple(
            read_ability(
                Scanner(text, start, end, custom), text[start:end].strip(), kind == b.HOARDER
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
            measures = list(range(b.COLOURS))
        elif least and (count := scanner.take(phrases.TOKEN_COUNTS)):
            measures = [count[0]]
        else:
            scanner.suggest(phrases.GOALS_SHOWN, 0)
        if needs.keys() & measures:
            scanner.fail("The Goal already asks for these tokens.", start)
        amount = amounts.number(scanner, start, least[1]["amount"], amounts.LARGEST_GOAL)
        needs |= dict.fromkeys(measures, amount)
        stopped = scanner.skip(".")
        if scanner.finished:
            return tuple(needs.get(measure, 0) for measure in range(b.GOAL_MEASURES))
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
        after_play = found[0] >= b.NO_PLAYING and not opens_sentence
        if scanner.finished:
            return bans
        if not (opens_sentence or scanner.skip(", or", ", and", "or", "nor", "and", ",")):
            scanner.suggest(shown, start)

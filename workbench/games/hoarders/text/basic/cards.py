"""Reading a whole card in the basic grammar."""

from collections.abc import Iterable

from workbench.games.hoarders.model.card_tables import ABILITIES_A_CARD
from workbench.games.hoarders.model.enums import COLOURS, Ban, CardKind, Modifier
from workbench.games.hoarders.script import Compare, Script, Standing
from workbench.games.hoarders.text.basic import phrases
from workbench.games.hoarders.text.basic.abilities import AbilityReader
from workbench.games.hoarders.text.basic.scanner import (
    NotBasicError,
    Scanner,
    colour_mask,
    expect,
    number,
)
from workbench.games.hoarders.text.limits import MAX_GOAL

_MAX_TEXT = 1000
_HAVE = "(have|collect|hold|own)"


def read_basic(kind: int, text: str, custom: Iterable[str] = ()) -> Script | None:
    """What `text` means, or None if it needs the full grammar. `custom` phrases count too."""
    try:
        expect(len(text) <= _MAX_TEXT)
        if kind == CardKind.GOAL:
            return Script(goals=(_needs(Scanner(text)),))
        if kind == CardKind.RESTRICTION:
            return Script(standing=(Standing(Modifier.BAN, _bans(Scanner(text))),))
        parts, of_hoarder = text.split("|"), kind == CardKind.HOARDER
        expect(len(parts) <= (ABILITIES_A_CARD if of_hoarder else 1))
        commands = dict(map(phrases.custom_command, custom))
        return Script(tuple(AbilityReader(part, of_hoarder, commands).read() for part in parts))
    except NotBasicError:
        return None


def _needs(scanner: Scanner) -> tuple[Compare, ...]:
    needs: dict[int, int] = {}
    expect(scanner.skip(_HAVE))
    while True:
        _, blanks = expect(scanner.take({**phrases.AT_LEAST, "N": None}))
        is_each = scanner.skip("[token] of each colour")
        for count in range(COLOURS) if is_each else expect(scanner.take(phrases.TOKEN_COUNTS))[:1]:
            expect(count not in needs)
            needs[count] = number(blanks["n"], MAX_GOAL)
        stopped = scanner.skip(".")
        if not scanner.rest:
            return tuple(Compare(*need) for need in needs.items())
        expect(stopped or scanner.skip("[,] and|,"))
        scanner.skip(_HAVE)


def _bans(scanner: Scanner) -> int:
    bans, opens_sentence, after_play = 0, True, False
    while True:
        says_cannot = scanner.skip("[you|this player|the player] (cannot|can not|may not)")
        expect(says_cannot or not opens_sentence)
        # "Cannot play actions or reactions" says "play" once.
        ban, blanks = expect(scanner.take(phrases.BANS | (phrases.KINDS if after_play else {})))
        bans |= ban | colour_mask(blanks)
        opens_sentence = scanner.skip(".")
        after_play = ban >= Ban.PLAYING and not opens_sentence
        if not scanner.rest:
            return bans
        expect(opens_sentence or scanner.skip("[,] (or|and)|nor|,"))

"""Reading a card's cells. All of them are understood, or the card is refused with the place."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NoReturn

from workbench.games.hoarders.effects.kinds.custom import EFFECT
from workbench.games.hoarders.model.enums import CardKind
from workbench.games.hoarders.script import Script
from workbench.games.hoarders.tables.check import check_script
from workbench.games.hoarders.text.assembly import Assembly
from workbench.games.hoarders.text.basic.cards import read_basic
from workbench.games.hoarders.text.context import Context
from workbench.games.hoarders.text.limits import MAX_TEXT
from workbench.games.hoarders.text.parts.cards import THIS
from workbench.games.hoarders.text.parts.clauses import CLAUSE, CLAUSES
from workbench.games.hoarders.text.parts.effects import CUSTOM, Steps
from workbench.games.hoarders.text.parts.goals import GOAL
from workbench.games.hoarders.text.parts.notes import (
    GOAL_NOTE,
    NOTE,
    OPENING_NOTE,
    PLAY_COST,
    PLAYED_NOTE,
    RESTRICTION_NOTE,
)
from workbench.games.hoarders.text.parts.openings import (
    FOLLOW_UP,
    LISTED_ROLL,
    ONCE_NOTE,
    OPENING,
    REPEAT,
    TRADE,
    UPKEEP,
    X_LIMIT,
)
from workbench.games.hoarders.text.parts.sentences import SENTENCE
from workbench.games.hoarders.text.parts.timing import TIME, TIMING
from workbench.games.hoarders.text.patterns import (
    Matcher,
    NestedTooDeeplyError,
    Part,
    Phrase,
    Production,
)
from workbench.games.hoarders.text.suggestions import (
    FLAVOUR_ADVICE,
    continuations,
    examples,
    in_colours_of,
    looks_like_flavour,
    nearest_phrases,
    without_flavour,
)
from workbench.games.hoarders.text.words import CAPITAL_OR, LINE_BREAK, plain_words, split_words
from workbench.kit import WorkbenchError
from workbench.kit.custom import defined
from workbench.kit.text import quote

Custom = tuple[tuple[str, Production[Steps]], ...]  # a designer's phrases, and how each is read

_COST_COMES_FIRST = (
    'A cost comes first in its ability. Begin a new line for another, or write "You may pay".'
)
_PART_OF_ITEM = (
    "It is unclear whether this belongs to the item before it. If so, put both in brackets. "
    'If not, begin it with "Afterwards,".'
)
_PUT_OFF = "It is unclear whether this is the time of every effect. If so, put it first."
_STOPS = {".", "|", CAPITAL_OR}
# A line that opens with one of these goes on from the line before.
_CONTINUATIONS = {"then", "that", "they", "their", "its", "otherwise", "repeat", "x"}


def parse(kind: int, *cells: str, name: str = "", cost: str = "") -> Script:
    """What the `cells` mean on a card of this kind, name and play cost. Raises `WorkbenchError`."""
    return _parse(kind, cells, name, cost, custom_phrases())


def states_cost(text: str) -> bool:
    """Whether `text` opens with the cost of playing the card, as a reading does."""
    return plain_words(text[:MAX_TEXT])[:1] == ["cost"]


def custom_phrases() -> Custom:
    return tuple((phrase, rule.details) for phrase, rule in defined(EFFECT).items())


@lru_cache(maxsize=2048)
def _parse(kind: int, cells: tuple[str, ...], name: str, cost: str, custom: Custom) -> Script:
    """The designer's `custom` phrases are part of the cache's key, since they change meanings."""
    script = _read_basic(kind, cells, cost, custom) or _read_fully(kind, cells, name, cost, custom)
    check_script(kind, script)
    return script


def _read_basic(kind: int, cells: tuple[str, ...], cost: str, custom: Custom) -> Script | None:
    """The first release saved a card as one line. Further cells or lines can change its meaning."""
    if cost or len(cells) != 1 or re.search(LINE_BREAK, cells[0].strip()):
        return None
    own = read_basic(kind, cells[0], (phrase for phrase, _ in custom)) if custom else None
    return own or read_basic(kind, cells[0])


def _read_fully(kind: int, cells: tuple[str, ...], name: str, cost: str, custom: Custom) -> Script:
    def read(assembly: Assembly) -> Script:
        if cost:
            CellReader(assembly, cost, name, custom).read_cost()
        for cell in cells:
            CellReader(assembly, cell, name, custom).read()
        assembly.context.check_persons()
        return assembly.finish()

    first = Assembly(Context(kind))
    script = read(first)
    if first.owned:  # only a whole ability shows who "that player" is
        script = read(Assembly(Context(kind, frozenset(first.owned))))
    if not (script.abilities or script.standing or script.goals):
        raise WorkbenchError(f'The card needs a text, such as "{examples(kind)[0]}".')
    return script


def _own_names(name: str) -> list[Production[None]]:
    """The ways in which a card names itself: "Rufus the Squirrel", or "Rufus"."""
    words = [word for word in plain_words(name[:MAX_TEXT]) if word != "."]
    short = next((words[:n] for n, word in enumerate(words) if n and word in ("the", ",")), [])
    spelt = (" ".join(each) for each in (words, short) if each)
    return [
        Production(each, lambda context: None) for each in spelt if not set(each) & set("()[]|")
    ]


def completions(kind: int, typed: str, text: str) -> list[str]:
    """Ways to go on from `typed`, on a card with this `text`. Each begins with all of `typed`."""
    if len(typed) > MAX_TEXT:
        return []
    phrases = in_colours_of(text[:MAX_TEXT], examples(kind))
    phrases += (phrase for phrase, _ in custom_phrases())
    return list(dict.fromkeys(continuations(typed, phrases)))


def rules_in(kind: int, text: str, name: str, cost: str) -> str:
    """`text` without its flavour, if it can be read only so. It is for a person to confirm."""
    rules = without_flavour(text[:MAX_TEXT])
    try:
        parse(kind, rules, name=name, cost=cost)
    except WorkbenchError:
        return ""
    return "" if rules == text else rules


class CellReader:
    """Reads one cell into an `Assembly`, a sentence at a time."""

    def __init__(self, assembly: Assembly, text: str, name: str, custom: Custom) -> None:
        if len(text) > MAX_TEXT:
            raise WorkbenchError(f"A card's text has at most {MAX_TEXT:,} characters.")
        self._assembly, self._context, self._custom = assembly, assembly.context, custom
        self._words = split_words(text)
        self._last = len(self._words) - 1
        self._place = 0
        added: dict[Part[Any], Sequence[Production[Any]]] = {
            THIS: _own_names(name),
            CUSTOM: [production for _, production in custom],
        }
        self.matcher = Matcher(self._words, added)
        self._context.begin_cell(text, self._words)

    def read_cost(self) -> None:
        found = self._whole(PLAY_COST)
        if found is None or any(word.plain not in (".", "") for word in self._words[found.end :]):
            text = quote(self._context.text)
            raise WorkbenchError(f'Cannot read the cost {text}. Write it as "2 red" or "2 any".')
        self._assembly.add_printed_cost(self._take(found))

    def read(self) -> None:
        try:
            if self._context.kind in (CardKind.HOARDER, CardKind.RESTRICTION):
                self._break_line()
            while self._place < self._last:
                self._read_statement()
                self._read_separator()
        except NestedTooDeeplyError:
            self._context.fail("This sentence is too long. Split it with full stops.", self._place)

    def _read_separator(self) -> None:
        stopped = self._skip(".")
        word = self._words[self._place]
        self._context.start = self._place
        if self._skip("|"):
            self._assembly.end_with_bar()
            if self._place == self._last:
                self._refuse()
        elif CAPITAL_OR in word.forms or (word.plain == "or" and (stopped or word.opens_line)):
            self._assembly.end_with_or(stopped or word.opens_line)
            self._place += 1
            self._skip(",")
            if self._place == self._last:
                self._refuse()
        elif word.opens_line and self._context.kind < CardKind.ACTION:
            self._break_line()

    def _break_line(self) -> None:
        """On a card that stays in play, a line is an ability, unless it goes on from the last."""
        word = self._words[self._place]
        third_person = self._context.kind == CardKind.RESTRICTION and word.plain in (
            "they",
            "their",
        )
        goes_on = (word.plain in _CONTINUATIONS and not third_person) or self.matcher.match(
            FOLLOW_UP, self._place
        )
        if not goes_on:
            self._assembly.end_line()

    def _read_statement(self) -> None:
        self._context.begin_sentence()
        if not self._skip("•"):
            self._skip("-")
        if self._context.kind == CardKind.GOAL:
            self._read_goal()
        elif self._opens_with_custom() or not (self._read_note() or self._read_timings()):
            self._read_body()

    def _read_goal(self) -> None:
        if goal := self._whole(GOAL):
            self._assembly.add_goal(self._take(goal))
        else:
            self._assembly.add_note(self._take(self._whole(GOAL_NOTE) or self._refuse()))

    def _read_note(self) -> bool:
        """Read a sentence that is no part of another ability, if one comes next."""
        assembly = self._assembly
        if assembly.has_automatic_effect and (once := self._whole(ONCE_NOTE)):
            self._take(once)
            assembly.limit_to_once()
            return True
        note = self._whole(self._notes())
        if note and note.end >= max(self._ends(SENTENCE, self._place), default=0):
            assembly.prepare_note()
            assembly.add_note(self._take(note))
            return True
        if upkeep := self._whole(UPKEEP):
            assembly.prepare_timing(self._words[self._place].start)
            assembly.add_timing(self._take(upkeep), self._end_of(upkeep))
            assembly.close()
        return upkeep is not None

    def _notes(self) -> Part[Script]:
        """The notes that may come next on this kind of card."""
        if self._context.kind == CardKind.RESTRICTION:
            return OPENING_NOTE if self._assembly.is_blank else RESTRICTION_NOTE
        return NOTE if self._context.kind == CardKind.HOARDER else PLAYED_NOTE

    def _read_timings(self) -> bool:
        """Read the timings that come next. Returns whether they make up the whole sentence."""
        while found := self._timing():
            self._assembly.prepare_timing(self._words[self._place].start)
            self._assembly.add_timing(self._take(found), self._words[self._place].start)
            if not (self._skip(",") or self._skip(":")) and self._is_end(self._place):
                return True
            if self._opens_with_custom():
                break
        return False

    def _timing(self) -> Phrase | None:
        found = self.matcher.match(TIMING, self._place)
        return found[max(found)] if found else None

    def _read_body(self) -> None:
        assembly, start = self._assembly, self._words[self._place].start
        may_cost = assembly.takes_costs and not self._opens_with_custom()
        if limit := self._whole(X_LIMIT):
            assembly.limit_x(self._take(limit))
        elif repeat := self._whole(REPEAT):
            assembly.repeat(self._take(repeat))
        elif may_cost and self._read_opening():
            return
        elif sentence := self._whole(SENTENCE):
            self._add_sentence(sentence, start)
        else:
            self._read_with_time_last()

    def _add_sentence(self, sentence: Phrase, start: int) -> None:
        self._assembly.add_sentence(self._take(sentence), start, self._end_of(sentence))
        after = sentence.end + (self._words[sentence.end].plain == ".")
        if self._is_end(after) or not self._ends_a_list(sentence):
            return
        is_apart = self._words[after].plain in ("afterwards", "finally")
        if self._whole(SENTENCE, after) and not (is_apart or self.matcher.match(FOLLOW_UP, after)):
            self._context.fail(_PART_OF_ITEM, after)

    def _ends_a_list(self, sentence: Phrase) -> bool:
        """Whether it ends in an item such as "4-6: gain 2 red" or "• gain 2 red"."""
        words = self._words[sentence.start : sentence.end]
        has_bullet = any(w.plain == "•" or (w.opens_line and w.plain in ("-", "*")) for w in words)
        is_listed = has_bullet or self.matcher.match(LISTED_ROLL, sentence.start)
        return bool(is_listed) and words[-1].plain != ")"

    def _read_opening(self) -> bool:
        """Read an ability's costs and then its first effect, if they come next."""
        assembly, start = self._assembly, self._words[self._place].start
        trade = self._whole(TRADE)
        if trade:
            assembly.add_trade(self._take(trade), start, self._end_of(trade))
            return True
        openings = self.matcher.match(OPENING, self._place)
        for end in sorted(openings, reverse=True):
            sentence = self._whole(SENTENCE, end)
            if sentence and (assembly.is_chosen or self._words[end - 1].plain in (":", "to")):
                assembly.add_opening(self._take(openings[end]), start)
                self._add_sentence(sentence, start)
                return True
        return False

    def _read_with_time_last(self) -> None:
        """Read a sentence such as "Draw 1 at the start of your turn", or refuse the text."""
        sentences = self.matcher.match(SENTENCE, self._place)
        times = {end: time for end in sentences if (time := self._whole(TIME, end))}
        if not times:
            self._refuse()
        sentence, time = sentences[max(times)], times[max(times)]
        words = {word.plain for word in self._words[sentence.start : sentence.end]}
        if "then" in words and "end" in {word.plain for word in self._words[time.start : time.end]}:
            self._context.fail(_PUT_OFF, time.start)
        start, end = self._words[sentence.start].start, self._end_of(time)
        self._assembly.prepare_timing(start)
        self._assembly.add_timing(self._take(time), end)
        self._assembly.add_sentence(self._take(sentence), start, end)
        self._assembly.close()
        self._place = time.end

    def _opens_with_custom(self) -> bool:
        """Whether a designer's phrase comes next, and makes up a whole effect there."""
        sentence = self._custom and self._whole(SENTENCE)
        return bool(sentence and self.matcher.match(CUSTOM, self._place))

    def _is_end(self, place: int) -> bool:
        word = self._words[place]
        return place == self._last or word.opens_line or bool(word.forms & _STOPS)

    def _ends(self, part: Part[Any], start: int) -> list[int]:
        return [end for end in self.matcher.match(part, start) if self._is_end(end)]

    def _whole(self, part: Part[Any], start: int | None = None) -> Phrase | None:
        """The longest phrase of this kind that ends where a sentence may."""
        start = self._place if start is None else start
        ends = self._ends(part, start)
        return self.matcher.match(part, start)[max(ends)] if ends else None

    def _take(self, phrase: Phrase) -> Any:
        self._place = phrase.end
        return self._context.meaning(phrase)

    def _skip(self, word: str) -> bool:
        found = word in self._words[self._place].forms
        self._place += found
        return found

    def _end_of(self, phrase: Phrase) -> int:
        """Where the phrase ends in the text, with its full stop."""
        return self._words[phrase.end + (self._words[phrase.end].plain == ".")].start

    def _refuse(self) -> NoReturn:
        """Refuse the text after all that could be read, and offer the nearest phrases."""
        kind, place = self._context.kind, self._place
        pays = kind != CardKind.GOAL and self._words[place].plain in ("pay", "spend")
        if pays and not self._assembly.takes_costs and self.matcher.match(OPENING, place):
            self._context.fail(_COST_COMES_FIRST, place)
        stops = sum(word.plain in (".", "?") or word.opens_line for word in self._words[:-2])
        if stops and looks_like_flavour(self._words[place:]):
            self._context.fail(FLAVOUR_ADVICE, place, ends=".!?|")
        parts = (GOAL,) if kind == CardKind.GOAL else (SENTENCE, NOTE, OPENING)
        read = max(
            (end for part in parts for end in self.matcher.match(part, place)), default=place
        )
        starts = (*self.matcher.starts(CLAUSES), *self.matcher.starts(CLAUSE))
        clause = max((start for start in starts if place <= start <= read), default=place)
        phrases = [*examples(kind), *(phrase for phrase, _ in self._custom)]
        self._context.fail(nearest_phrases(self._words[clause:], phrases), read)

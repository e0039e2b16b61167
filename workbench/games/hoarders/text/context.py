"""What has been said so far on a card, which gives words such as "they" their meaning."""

import re
from collections.abc import Sequence
from enum import Enum
from itertools import pairwise
from typing import Any, NoReturn

from workbench.games.hoarders.model.enums import CardKind, Count, Moment, Subject, Which
from workbench.games.hoarders.script import Do, Players, Script, Step, When
from workbench.games.hoarders.text.patterns import Phrase
from workbench.games.hoarders.text.words import Word
from workbench.kit import NONE, WorkbenchError
from workbench.kit.text import quote

Place = tuple[str, int]  # a cell, and a word in it

YOU = Players()
GROUPS = (Subject.OTHERS, Subject.EVERYBODY)
TARGETS = (Subject.TARGET, Subject.ANY_TARGET)
_YOU_WORDS = ("you", "your", "yours", "yourself")
_ABOUT_A_CARD = (Moment.PLAY, Moment.ENTER, Moment.USE, Moment.REMOVAL)


class Topic(Enum):
    """What later words can refer back to. The value names it in a message."""

    PLAYER = "player"
    TARGET = "chosen player"
    CARD = "card in play"
    COLOUR = "colour"
    NAMED_COLOUR = "named colour"
    PRINTED_COLOUR = "printed colour"  # one has come up since the last colour was chosen
    NUMBER = "number"
    DISCARDS = "discards"  # these two say what the number counts
    TOKENS = "tokens"
    ROLL = "roll of a die"
    COIN = "toss of a coin"
    X = "X in a cost"


class Context:
    """Works out the meanings of phrases, from left to right."""

    def __init__(self, kind: int, owned: frozenset[Place] = frozenset()) -> None:
        self.kind = kind
        self.owned = owned  # the choices of a card after which "that player" is its owner
        self.text = ""
        self.words: Sequence[Word] = ()
        self.start = self.end = 0  # of the phrase whose meaning is being worked out
        self.third_person = False  # a Restriction has called the restricted player "they"
        self.calls_them = False  # it has done so in its rules, and not only in placing itself
        # Each "you" that may be the restricted player, by its cell and place.
        self._yous: dict[Place, Sequence[Word]] = {}
        self.lapsing: Script | None = None  # standing effects whose end is the card's end
        self.begin_ability()

    def begin_ability(self) -> None:
        self.when: When | None = None
        self.they = YOU
        self.named_in_event: Subject | None = None  # the other player whom `when` names
        self.they_may_be_restricted = False  # on a Restriction, in place of that player
        self.fixed_number: int | None = None  # "that many", where a cost has printed it
        self.in_for_each = False
        self.reopened = False  # only until the end of this sentence, which adds to a "for each"
        self.tested = YOU  # the last players who had to meet a condition
        self.sides = 0  # of the last die
        self.seen_hand: Players | None = None  # whose hand was last looked at or revealed
        self.last_effect: Do | None = None  # if it gave "that many" its meaning
        self.rival_number = NONE  # the `Count` that "that many" meant before that effect
        self.has_effect = False
        self.names_itself = False
        self.may_have_left = False  # this card may no longer be in front of its player
        self.open_choice: Place | None = None  # of a card that may be your own, before any target
        self.names_owner = False  # the target is the player who has that card
        self.has_other_subject = False  # some clause has said what another player does
        self.commands: list[Step] = []  # effects without a subject, which any player could do
        self.roller = Subject.YOU  # of the last die
        self.outcome_end = NONE  # the place after the last outcome of a roll
        self.has_late_offer = False  # the last offer came after an effect
        self.has_either_cost = False  # the last offer was "pay ... or ..."
        self.has_special_target = False  # who had to meet a condition, or who may be you
        self.target_came_back = False  # it was named again after the branch that brought it up
        self.target_is_anybody = False  # the words say that it may be you
        self.gained_hue: int | None = None  # the colour of the last effect, if it was one gain
        self.facing_player = False  # one was chosen or given to, so "take" might mean "steal"
        self.first: list[Step] = []  # what must come before the clause that is being read
        self._mentioned_at: dict[Topic, int] = {}
        self._conditional: set[Topic] = set()
        self._doubtful: list[tuple[int, int]] = []  # where such a topic came up, and was used
        self._recalled: list[tuple[Topic, int, int]] = []  # the same, for any topic
        self.begin_sentence()

    def begin_cell(self, text: str, words: Sequence[Word]) -> None:
        self.text, self.words, self._doubtful, self._recalled = text, words, [], []
        self._mentioned_at = dict.fromkeys(self._mentioned_at, -1)
        self._yous |= {(text, n): words for n, w in enumerate(words) if w.plain in _YOU_WORDS}
        self.outcome_end = NONE if self.outcome_end == NONE else 0

    def begin_sentence(self) -> None:
        self.subject: Players | None = None  # None where the sentence is a command
        self.inflected: bool | None = None  # whether the subject's first verb ends in "s"

    @property
    def is_about_others(self) -> bool:
        """Whether the sentence has a subject, who is not the player who has the card."""
        return self.subject not in (None, YOU)

    def check_no_command(self, steps: Sequence[Step]) -> None:
        """Refuse `steps`, which another player brings about, unless they say who does them."""
        if any(step is command for step in steps[:1] for command in self.commands):
            self.fail('It is unclear who does this. Write "you" or "they" before the effect.')

    @property
    def dependent(self) -> bool:
        """Whether the phrase refers to something before it that may not have happened."""
        return any(mentioned < self.start <= used for mentioned, used in self._doubtful)

    def refers_to(self, *topics: Topic) -> bool:
        """Whether the phrase refers to one of these that came up before it."""
        return any(t in topics and at < self.start <= used for t, at, used in self._recalled)

    def meaning(self, phrase: Phrase) -> Any:
        parts = {name: self.meaning(part) for name, part in phrase.parts}
        self.start, self.end = phrase.start, phrase.end
        return phrase.production.meaning(self, **parts)

    @property
    def phrase(self) -> Sequence[Word]:
        return self.words[self.start : self.end]

    def says(self, *words: str) -> bool:
        """Whether the phrase has any of these words."""
        return any(not each.forms.isdisjoint(words) for each in self.phrase)

    def fail(self, message: str, place: int | None = None, ends: str = "|") -> NoReturn:
        """Refuse the text from the word at `place`, which is by default the phrase's first.

        The message quotes it up to the first of the characters in `ends`.
        """
        place = self.start if place is None else place
        start = self.words[place + (self.words[place].plain == ",")].start
        rest = re.split(f"[{ends}]", self.text[start:])[0].strip() or self.text[start:].strip()
        where = quote(" ".join(rest.split())) if rest else "the end"
        raise WorkbenchError(f"Cannot read {where} (at character {start + 1}). {message}")

    def mention(self, *topics: Topic) -> None:
        if Topic.NUMBER in topics:
            self.forget(Topic.DISCARDS, Topic.TOKENS)
            self.fixed_number, self.last_effect, self.rival_number = None, None, NONE
        if Topic.COLOUR in topics:
            self.forget(Topic.PRINTED_COLOUR)
        self._mentioned_at |= dict.fromkeys(topics, self.start)
        self._conditional -= set(topics)

    def mention_cost(self, paid_in: Topic, number: int | None) -> None:
        """`number` is None for a cost that varies."""
        is_given = self.knows(Topic.NUMBER) and not self.last_effect and self.fixed_number is None
        is_roll = self.came_together(Topic.ROLL, Topic.NUMBER)
        hides_event = is_given and self.when is not None and not self.has_effect
        self.forget(Topic.X)
        self.mention(Topic.NUMBER, paid_in)
        self.fixed_number = number
        if number is not None and (is_roll or hides_event):
            self.rival_number = Count.ROLLED if is_roll else Count.THAT_MANY

    def mention_players(self, players: Players) -> Players:
        chosen = Subject.TARGET if players.who in TARGETS else players.who
        self.target_came_back |= players.who in TARGETS and Topic.TARGET in self._conditional
        self.they = players if players.who in GROUPS else Players(chosen)
        self.mention(Topic.PLAYER)
        return players

    def forget(self, *topics: Topic) -> None:
        for topic in topics:
            self._mentioned_at.pop(topic, None)
            self._conditional.discard(topic)

    def knows(self, topic: Topic) -> bool:
        return topic in self._mentioned_at

    def came_together(self, one: Topic, other: Topic) -> bool:
        """Whether one phrase was the last to bring up both."""
        return self.knows(one) and self._mentioned_at[one] == self._mentioned_at.get(other)

    def recall_colour(self) -> None:
        """Only the last choice of a colour is remembered, which need not be the named one."""
        self.recall(Topic.COLOUR)
        pairs = set(pairwise(word.plain for word in self.phrase))
        is_replaced = not self.came_together(Topic.NAMED_COLOUR, Topic.COLOUR)
        means_named = pairs & {("named", "colour"), ("chosen", "colour")}
        if means_named and self.knows(Topic.NAMED_COLOUR) and is_replaced:
            self.fail("Another colour has been chosen since. Put this effect before that one.")

    def check_it_is_this(self) -> None:
        """Tokens "on it" are on this card only if no other card has come up."""
        when = self.when
        waits_for_card = when and when.moment in _ABOUT_A_CARD and when.card != Which.THIS
        is_other = self.knows(Topic.CARD) or (waits_for_card and not self.names_itself)
        if self.says("it") and is_other:
            self.fail('It is unclear which card "it" is. Only the tokens on "this card" count.')
        self.check_has_tokens()

    @property
    def follows_own_removal(self) -> bool:
        return bool(self.when and self.when.is_own_removal)

    def check_has_tokens(self) -> None:
        if self.follows_own_removal:
            self.fail('By then its tokens are back in the pool. Write "would be removed".')
        if self.last_effect and self.last_effect.effect == "Collect":
            self.fail('By then its tokens have been taken. Write "for each of those".')

    def recall(self, topic: Topic) -> None:
        """Note that the phrase refers back to `topic`, which must have been mentioned."""
        if not self.knows(topic):
            self.fail(f"It is unclear which {topic.value} this means.")
        self._recalled.append((topic, self._mentioned_at[topic], self.start))
        if topic in self._conditional:
            self._doubtful.append((self._mentioned_at[topic], self.start))

    def forget_phrase(self) -> None:
        """Forget what the phrase brought up, since it is only one of several options."""
        self.forget(*self._new_topics())

    def _new_topics(self) -> set[Topic]:
        return {topic for topic, place in self._mentioned_at.items() if place >= self.start}

    def end_branch(self, surely: bool = False) -> None:
        """Note that what the phrase brought up may not happen. A target may `surely` be chosen."""
        new = self._new_topics() - ({Topic.TARGET} if surely else set())
        if self.they.who not in (*TARGETS, Subject.OWNER, Subject.EACH) or (
            self.they.who in TARGETS and Topic.TARGET not in new | self._conditional
        ):
            new.discard(Topic.PLAYER)  # who they are does not depend on the branch
        self._conditional |= new

    def leave_branches(self) -> None:
        """Forget what was brought up only in the branches of earlier sentences."""
        self.forget(*(t for t in self._conditional if self._mentioned_at[t] < self.start))

    def you(self) -> Players:
        """On a Restriction that calls the restricted player "they", you are whoever played it."""
        if not self.third_person:
            return YOU
        self.means_its_player()
        return Players(Subject.PLAYED_BY)

    def means_its_player(self) -> None:
        """Note that each "you" of the phrase is whoever plays the card."""
        for place in range(self.start, self.end):
            self._yous.pop((self.text, place), None)

    def check_persons(self) -> None:
        """Refuse a Restriction that has called the restricted player both "you" and "they"."""
        if self.calls_them and self._yous:
            (self.text, place), self.words = next(iter(self._yous.items()))
            self.fail(
                'It is unclear whether "you" is the restricted player, or the player who played '
                'this card. Write "they" or "the player who played this card".',
                place,
            )

    def check_owner(self) -> None:
        if self.kind == CardKind.RESTRICTION:
            self.fail("It is unclear who owns a Restriction: who played it, or who is restricted.")

    def restricted(self, by_name: bool = True) -> Players:
        """Without `by_name`, the card only says on whom it is played."""
        if self.kind != CardKind.RESTRICTION:
            self.fail("Only a Restriction has a restricted player.")
        self.third_person = True
        self.calls_them |= by_name
        return self.mention_players(YOU)

    def pronoun(self) -> Players:
        """Who "they" are."""
        if self.kind == CardKind.RESTRICTION and not self.knows(Topic.PLAYER):
            return self.restricted()
        self.recall(Topic.PLAYER)
        is_in_event = self.they.who in (Subject.CAUSER, Subject.AFFECTED)
        words = ("this", "they", "them", "their") if self.they_may_be_restricted else ("this",)
        if self.kind == CardKind.RESTRICTION and is_in_event and self.says(*words):
            self.fail('It is unclear who this is. Write "the restricted player" or "that player".')
        return self.they

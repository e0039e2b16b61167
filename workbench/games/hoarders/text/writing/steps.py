"""The sentences for an ability's steps. Where one step governs several, they are in brackets."""

from workbench.games.hoarders.effects.declaring import EffectKind, Wording
from workbench.games.hoarders.effects.kinds import EFFECT_KINDS
from workbench.games.hoarders.model.enums import (
    ALL_KINDS,
    COLOUR_NAMES,
    Colours,
    Count,
    Flow,
    Subject,
)
from workbench.games.hoarders.script import (
    Amount,
    ChooseOne,
    ChoosePlayer,
    Compare,
    Cost,
    Do,
    ForEach,
    If,
    Lasting,
    May,
    NameColour,
    Option,
    Players,
    Repeat,
    Roll,
    Step,
)
from workbench.games.hoarders.text.context import GROUPS, TARGETS, YOU
from workbench.games.hoarders.text.writing import nouns
from workbench.games.hoarders.text.writing.standing import write_lasting

Steps = tuple[Step, ...]

_KINDS = {kind.__name__: kind for kind in EFFECT_KINDS}
_VERBS = {w.shown.partition(" ")[0] for kind in EFFECT_KINDS for w in kind.phrases} | {"roll"}
COST_WORDS = ("discard", "sacrifice", "remove this")  # effects that would be taken for costs
_SIDES = {"1": "heads", "2": "tails"}
_CHOSEN = (Colours.ONE, Colours.OTHER, Colours.MIX)
_OPEN = (*_CHOSEN, Colours.FEWEST, Colours.MOST)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def write_option(option: Option, chosen: bool) -> str:
    """What is shown beside a choice. `chosen` says that the target has been chosen already."""
    parts = nouns.write_costs(option.costs), StepWriter(chosen).sentences(option.steps)
    return ": ".join(filter(None, parts))


class StepWriter:
    """Writes the steps of one ability, and remembers whether its target has been chosen."""

    def __init__(self, chosen: bool = False) -> None:
        self._chosen = chosen
        self._saw_hand = False  # after which a bare "discard" could mean a card of that hand
        self._coin = False  # whether the last roll was the toss of a coin
        self._roller = Subject.YOU
        self._in_loop = False  # where a bare "steal" could be from each player
        self._after_gain = False  # or draw, after which "that many" may mean an earlier number

    def sentences(self, steps: Steps, cause: Subject = Subject.YOU) -> str:
        """`cause` chose or rolled for the steps, so a command might seem to be for them."""
        sentences = [sentence for step in steps for sentence in self._sentences(step)]
        is_effect = any(isinstance(step, Do) for step in steps[:1])
        if cause != Subject.YOU and is_effect and sentences[0].partition(" ")[0] in _VERBS:
            sentences[0] = f"you {sentences[0]}"
        return ". ".join([*sentences[:1], *map(capitalised, sentences[1:])])

    def branch(self, steps: Steps, cause: Subject = Subject.YOU) -> str:
        """Steps that may not happen."""
        chosen, text = self._chosen, self.sentences(steps, cause)
        self._chosen = chosen
        if not steps:
            return "nothing happens"
        simple = len(steps) == 1 and isinstance(steps[0], Do | Roll | NameColour | ChoosePlayer)
        return text if simple else f"({text})"

    def _sentences(self, step: Step) -> list[str]:
        match step:
            case Do("Discard") if self._saw_hand and step.players == YOU:
                return [f"you {self._effect(step)}"]
            case Do():
                self._saw_hand |= step.effect in ("LookAtHand", "RevealHand")
                return [self._effect(step)]
            case ChoosePlayer(players):
                self._chosen = False
                return [f"choose {self._players(players)}"]
            case NameColour(chooser):
                return [self._clause(Players(chooser), "name a colour")]
            case Roll(sides, roller, coin):
                self._roller, self._after_gain = roller, False
                self._coin, die = coin, "die" if sides == 6 else f"d{sides}"
                return [self._clause(Players(roller), "flip a coin" if coin else f"roll a {die}")]
            case If():
                return self._if(step)
            case May():
                return self._may(step, nouns.one_chosen(self._players(Players(step.chooser))))
            case ChooseOne():
                return [self._choose_one(step, Players(step.chooser))]
            case ForEach(players, steps):
                self._in_loop = True
                sentences, self._in_loop = self._for_each(players, steps), False
                return sentences
            case Repeat(times, steps, costs, up_to):
                return [f"{'up to ' * up_to}{times} times: {self._option(costs, steps)}"]
            case Lasting():
                text = write_lasting(step, self._chosen)
                self._chosen |= step.standing.who in TARGETS
                return [text]

    def _for_each(self, players: Players, steps: Steps) -> list[str]:
        match steps:
            case (May(chooser=Subject.EACH) as offer,):
                return self._may(offer, self._players(players))
            case (ChooseOne(chooser=Subject.EACH) as choice,):
                return [self._choose_one(choice, players)]
        return [f"for {self._players(players)} in turn, {self.branch(steps)}"]

    def _if(self, step: If) -> list[str]:
        roll = _roll_of(step)
        faces = nouns.write_faces(roll) if roll else ""
        faces = _SIDES.get(faces, faces) if self._coin else faces
        opening = f"on {faces}" if roll else f"if {nouns.write_conditions(step.conditions)}"
        cause = self._roller if roll else Subject.YOU
        sentence = f"{opening}, {self.branch(step.steps, cause)}"
        match step.otherwise:
            case ():
                return [sentence]
            case (If() as later,) if roll and _roll_of(later):
                return [sentence, *self._if(later)]
        return [sentence, f"otherwise, {self.branch(step.otherwise, cause)}"]

    def _may(self, offer: May, chooser: str) -> list[str]:
        yours = offer.chooser == Subject.YOU
        if offer.costs:
            sentences = [f"{chooser} may {nouns.write_costs(offer.costs)}"]
            if offer.steps:
                who = "you do" if yours else "so"
                sentences.append(f"if {who}, {self.branch(offer.steps)}")
        else:
            text = self.branch(offer.steps, offer.chooser)
            verb = text.partition(" ")[0]
            bare = text.startswith("(") or (
                yours and verb in _VERBS and not text.startswith(COST_WORDS)
            )
            sentences = [f"{chooser} may {text if bare else f'({text})'}"]
        if offer.otherwise:
            who = "you don't" if yours else "not"
            sentences.append(f"if {who}, {self.branch(offer.otherwise)}")
        return sentences

    def _choose_one(self, choice: ChooseOne, chooser: Players) -> str:
        opening = self._clause(chooser, "choose one:")
        options = (self._option(each.costs, each.steps, choice.chooser) for each in choice.options)
        return f"{opening} {' or '.join(options)}"

    def _option(self, costs: tuple[Cost, ...], steps: Steps, cause: Subject = Subject.YOU) -> str:
        chosen, text = self._chosen, self.sentences(steps, cause)
        self._chosen = chosen
        return f"({nouns.write_costs(costs)}: {text})" if costs else f"({text})"

    def _players(self, players: Players) -> str:
        text = nouns.write_players(players, self._chosen)
        self._chosen |= players.who in TARGETS
        return text

    def _clause(self, subject: Players, predicate: str) -> str:
        if subject == YOU:
            return predicate
        verb, _, rest = predicate.partition(" ")
        return f"{self._players(subject)} {verb}s {rest}"

    def _effect(self, effect: Do) -> str:
        kind = _KINDS[effect.effect]
        wording = (
            Wording(effect.custom, "", Subject.YOU)
            if effect.custom
            else self._wording(kind, effect)
        )
        subject = effect.players if wording.subject == Subject.ANY else YOU
        opening = "" if subject == YOU else f"{self._players(subject)} "
        verb, *words = (self._blank(word, effect, wording) for word in wording.shown.split())
        if verb == "lose" and effect.their_choice and effect.colour not in _OPEN:
            verb = "pay"  # whoever loses "up to" a number does not say how many
        self._chosen |= effect.players.who == Subject.TARGET and not kind.targets
        is_said = effect.amount == wording.amount or wording.amount.number < 0
        scale = "" if is_said else nouns.write_scale(effect.amount)
        text = " ".join([verb + "s" * bool(opening), *words]).replace(" a action", " an action")
        is_doubtful = self._after_gain and kind.countable and effect.colour != Colours.EACH
        if is_doubtful and "that many" in text:
            text = text.replace("that many", "1").replace(" cards", " card")
            scale = f" for each of those{scale}"
        self._after_gain = effect.effect in ("Gain", "Draw")
        return opening + text + scale + " in exchange" * effect.traded

    def _wording(self, kind: type[EffectKind], effect: Do) -> Wording:
        """The first of the effect's wordings that can say all that there is to it."""

        def fits(wording: Wording) -> bool:
            blanks = set(wording.shown.split())
            implied = effect.players == Players(wording.subject) and not (
                (self._chosen or self._in_loop) and wording.subject == Subject.TARGET
            )
            held = effect.amount.per == Count.HELD
            return (
                (wording.subject == Subject.ANY or implied or bool(blanks & {"PLAYERS", "WHOSE"}))
                and (effect.amount.number < 0) == (wording.amount.number < 0)
                and (effect.amount.plus < 0) == (wording.amount.plus < 0)
                and ("TOKENS" in blanks or held == (wording.amount.per == Count.HELD))
                and (
                    "TOKENS" in blanks
                    or effect.their_choice == wording.their_choice
                    or (wording.their_choice and effect.players == YOU)
                )
            )

        shown = [wording for wording in kind.phrases if wording.shown]
        return next(filter(fits, shown), shown[0])

    def _blank(self, word: str, effect: Do, wording: Wording) -> str:
        """What stands for a word of a wording."""
        amount, yours = effect.amount, effect.players == YOU
        match word:
            case "N":
                return str(amount.number) if wording.amount.up_to else nouns.write_quantity(amount)
            case "KEPT":
                return str(effect.keep)
            case "LEFT":
                return str(abs(amount.plus))
            case "COLOUR":
                return COLOUR_NAMES[effect.colour]
            case "ONE_COLOUR":
                return "of one colour"
            case "TOKENS":
                return _tokens(effect)
            case "CARDS":
                noun = (
                    "card"
                    if effect.kinds == ALL_KINDS
                    else f"{nouns.write_kinds(effect.kinds)} card"
                )
                single = amount.number == 1 and amount.per != Count.THAT_MANY
                return f"{nouns.write_quantity(amount)} {noun}{'' if single else 's'}"
            case "KINDS":
                return nouns.write_kinds(effect.kinds)
            case "PLAYER" | "PLAYERS":
                return self._players(effect.players)
            case "WHOSE":
                return nouns.possessive(self._players(effect.players))
            case "RECEIVER" if effect.to in (Subject.LEFT, Subject.RIGHT) and not yours:
                return f"the player on their {effect.to.name.lower()}"
            case "RECEIVER":
                return self._players(Players(effect.to))
            case "OWN":
                return "your" if yours else "their"
        return word


def _tokens(effect: Do) -> str:
    yours = effect.players == YOU
    tokens = nouns.write_tokens(effect.amount, effect.colour, "you" if yours else "they")
    if yours or effect.colour not in _CHOSEN:
        return tokens
    flow = _KINDS[effect.effect].flow
    understood = flow == Flow.THEFT or (flow == Flow.LOSS and effect.colour != Colours.MIX)
    if effect.their_choice or not understood:
        one_choice = effect.their_choice or effect.players.who not in GROUPS
        is_single = effect.amount == Amount() and effect.colour == Colours.ONE and one_choice
        if is_single or tokens == "1 of any colours":
            tokens = "1 token"
        tokens = tokens.replace("of any colours", "tokens")
    if effect.their_choice:
        return f"{tokens} of their choice"
    return tokens if understood else f"{tokens} of your choice"


def _roll_of(step: If) -> Compare | None:
    match step.conditions:
        case (Compare(Count.ROLLED) as roll,):
            return roll
    return None

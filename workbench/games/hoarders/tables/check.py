"""Refusing a script that could not be played as it reads."""

from collections.abc import Iterator

from workbench.games.hoarders import script
from workbench.games.hoarders.effects.kinds.borrowing import Copy
from workbench.games.hoarders.effects.kinds.permanents import PassThis, ReturnThis
from workbench.games.hoarders.effects.kinds.responses import INTERRUPTIBLE, Redirect
from workbench.games.hoarders.effects.kinds.stores import Store, StoreOwn
from workbench.games.hoarders.model.card_tables import ABILITIES_A_CARD
from workbench.games.hoarders.model.enums import (
    ALL_COLOURS,
    COLOURS,
    CardKind,
    Colours,
    Count,
    Modifier,
    Moment,
    Subject,
    Timing,
)
from workbench.games.hoarders.model.instructions import Op, Question
from workbench.games.hoarders.model.moves import MAX_DISCARDS
from workbench.games.hoarders.tables.answering import OF_TOKENS
from workbench.games.hoarders.tables.programs import Watched, programs_of
from workbench.games.hoarders.tables.questions import SEVERAL
from workbench.games.hoarders.tables.rows import Program, Row, require, union
from workbench.games.hoarders.text.limits import MAX_GOAL, MAX_NUMBER
from workbench.kit import NONE

_WIDEST = Watched(plays=True, uses=True, discounts=True, surcharges=True)
_ANYBODY = (Subject.YOU, *SEVERAL)
_ON_A_PLAYER = (Moment.PLAY, Moment.USE, Moment.THEFT, Moment.LOSS, Moment.REMOVAL)
TIMINGS_OF = {
    CardKind.GOAL: (),
    CardKind.HOARDER: tuple(Timing),
    CardKind.RESTRICTION: (Timing.ANYTIME, Timing.AUTOMATIC, Timing.OWN_TURN),
    CardKind.ACTION: (Timing.HOARDING,),
    CardKind.REACTION: (Timing.HOARDING, Timing.RESPONSE, Timing.OWN_TURN, Timing.OTHERS_TURN),
}


def check_script(kind: int, card: script.Script) -> None:
    """Raise `WorkbenchError` unless a card of this kind can do all that `card` says."""
    _check_parts(CardKind(kind), card)
    programs_of(kind, card, _WIDEST)
    programs = programs_of(kind, card, Watched())
    for program in (*programs.abilities, *filter(None, [programs.play])):
        _check_when(program)
        _check_rows(kind, program)
        _check_varying_costs(program)


def colours_of(kind: int, card: script.Script) -> int:
    """The colours that a card asks for, forbids or brings, as a bit mask."""
    needed = union(1 << each.count for group in card.goals for each in group)
    banned = union(s.number & ALL_COLOURS for s in card.standing if s.modifier == Modifier.BAN)
    brought = union(each.yields for each in programs_of(kind, card, Watched()).abilities)
    return needed | banned | brought


def _check_parts(kind: CardKind, card: script.Script) -> None:
    name, stays = kind.name.lower(), kind in (CardKind.HOARDER, CardKind.RESTRICTION)
    most = ABILITIES_A_CARD if stays else 1
    require(len(card.abilities) <= most, f"A card of this kind may have {most} abilities at most.")
    for ability in card.abilities:
        require(
            ability.timing in TIMINGS_OF[kind], f"A {name} cannot have an ability with this timing."
        )
        waits = ability.timing in (Timing.AUTOMATIC, Timing.RESPONSE)
        require(waits == (ability.when is not None), "It is unclear when the ability happens.")
    require(stays or not (card.standing or card.turns), "This needs a card that stays in play.")
    require(card.turns <= MAX_NUMBER, f"A card can last for {MAX_NUMBER} turns at most.")
    require(card.manual or bool(card.goals) == (kind == CardKind.GOAL), "Only a Goal can be met.")
    for condition in (each for group in card.goals for each in group):
        _check_condition(condition)
        is_own = condition.of == Subject.YOU and condition.count <= Count.GAINED
        is_own &= not (isinstance(condition, script.Extreme) and condition.than_you)
        require(is_own and condition.count != Count.THAT_COLOUR, "A Goal cannot ask for this.")
    for standing in card.standing:
        require(
            standing.who in _ANYBODY, "A standing effect is for you, your opponents or everybody."
        )
        require(standing.colour < COLOURS, "A standing effect needs a printed colour.")
        _check_standing(standing)


def _check_standing(standing: script.Standing) -> None:
    is_mask = standing.modifier in (Modifier.BAN, Modifier.PROTECTION)
    require(is_mask or abs(standing.number) <= MAX_GOAL, f"The number must be {MAX_GOAL} at most.")
    require(standing.colour < COLOURS or standing.colour == Colours.THAT, "Name the colour first.")
    has_colour = standing.colour == NONE or standing.modifier != Modifier.TURN_GAIN_LIMIT
    require(has_colour, "A limit for the turn counts tokens of every colour.")


def _check_condition(condition: script.Condition) -> None:
    require(condition.count != Count.HELD, "It is unclear what is counted.")
    if isinstance(condition, script.Compare):
        require(
            max(condition.least, condition.most) <= MAX_GOAL,
            f"The number must be {MAX_GOAL} at most.",
        )


def _check_when(program: Program) -> None:
    when, effects = program.when, [row.effect for row in program.rows if row.effect]
    if when is None:
        waits = any(effect.answers or effect is Copy for effect in effects)
        require(not waits, 'It is unclear what this answers. Begin with "when".')
        return
    require(
        when.by in _ANYBODY and when.on in _ANYBODY, "It is unclear for which players this waits."
    )
    require(
        when.on == Subject.EVERYBODY or when.moment in _ON_A_PLAYER, "This is not done to a player."
    )
    require(not when.would or when.moment in INTERRUPTIBLE, "This cannot be interrupted.")
    is_goal = when.moment == Moment.PLAY and when.kinds == 1 << CardKind.GOAL
    require(not (when.would and is_goal), "A Goal is played face down, and cannot be interrupted.")
    require(
        Copy not in effects or when.moment in (Moment.PLAY, Moment.USE), "This cannot be copied."
    )
    can_turn = when.moment in (*OF_TOKENS, Moment.PLAY, Moment.USE)
    require(Redirect not in effects or can_turn, "This cannot be turned to another player.")


def _mentions(row: Row) -> Iterator[tuple[str, int]]:
    """Each player, count and colour that a row refers to."""
    for subject in (
        row.subject,
        row.chooser,
        row.to,
        row.quantity.of,
        *(c.of for c in row.conditions),
    ):
        yield "player", subject
    for count in (row.quantity.per, *(each.count for each in row.conditions)):
        yield "count", count
    yield "colour", row.colour


def _check_rows(kind: int, program: Program) -> None:
    """Refuse a word such as "that colour" where nothing before it says which."""
    when = program.when
    moment = when.moment if when else None
    known: dict[tuple[str, int], bool] = {
        ("player", Subject.CAUSER): when is not None,
        ("player", Subject.AFFECTED): moment in _ON_A_PLAYER,
        ("player", Subject.OWNER): False,
        ("player", Subject.PLAYED_BY): kind == CardKind.RESTRICTION and not program.is_play,
        ("count", Count.ROLLED): False,
        ("count", Count.THAT_COLOUR): moment in OF_TOKENS,
        ("count", Count.ON_THIS_CARD): not program.is_play,
        ("colour", Colours.THAT): moment in OF_TOKENS,
        ("colour", Colours.OTHER): moment in OF_TOKENS,
        ("colour", Colours.SAME): moment in OF_TOKENS,
    }
    for row in (Row(Op.IF, conditions=program.conditions), *program.rows):
        for mention in _mentions(row):
            require(known.get(mention, True), f"It is unclear which {mention[0]} is meant.")
        _check_row(row, program)
        known["player", Subject.OWNER] |= bool(row.asks & Question.IN_PLAY)
        known["count", Count.ROLLED] |= row.op == Op.ROLL
        is_chosen = (
            bool(row.asks & (Question.COLOUR | Question.OF_TOKENS)) and row.colour != Colours.MIX
        )
        for word in (
            ("count", Count.THAT_COLOUR),
            ("colour", Colours.THAT),
            ("colour", Colours.OTHER),
        ):
            known[word] |= is_chosen


def _check_varying_costs(program: Program) -> None:
    """Refuse "pay up to 3 red: gain 3 blue", which would give as much for paying nothing."""
    for index, row in enumerate(program.rows):
        later = (each for rest in program.rows[index + 1 :] for each in _mentions(rest))
        require(
            not (row.payment and row.quantity.up_to) or ("count", Count.THAT_MANY) in later,
            'Nothing depends on how much is paid. Write "that many", or a cost that is fixed.',
        )


def _check_row(row: Row, program: Program) -> None:
    quantity = row.quantity
    numbers = (quantity.number, quantity.every, abs(quantity.plus))
    require(
        max(numbers) <= MAX_NUMBER and quantity.every > 0, f"A number may be {MAX_NUMBER} at most."
    )
    require(quantity.most <= MAX_GOAL, f"The number must be {MAX_GOAL} at most.")
    require(row.op != Op.ROLL or quantity.number > 1, "A die needs two sides or more.")
    require(program.discards <= MAX_DISCARDS, f"A cost may ask for {MAX_DISCARDS} cards at most.")
    needs_place = row.effect is not None and row.effect.needs_place
    require(not (needs_place and program.is_play), "This needs a card that is in play.")
    has_left = program.removes_itself or bool(program.when and program.when.is_own_removal)
    is_too_late = row.effect in (Store, StoreOwn, PassThis) and has_left
    require(
        not (is_too_late or (row.effect is ReturnThis and program.removes_itself)),
        "By then this card is in the discard pile.",
    )
    for condition in row.conditions:
        _check_condition(condition)
    if row.lasts:
        _check_standing(row.lasts)

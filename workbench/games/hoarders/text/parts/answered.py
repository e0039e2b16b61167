"""How a response names what it answers: "it", "the theft", "that action"."""

from workbench.games.hoarders.model.enums import ALL_KINDS, Moment, Subject
from workbench.games.hoarders.script import Players
from workbench.games.hoarders.text.context import Context, Topic
from workbench.games.hoarders.text.patterns import Part
from workbench.kit import NONE

ANSWERED = Part[None]("ANSWERED")
STAYS = Part[None]("STAYS")  # the card that was about to be removed
PLAYED = Part[None]("PLAYED")  # the card that is being played
TAKER = Part[None]("TAKER")  # the player who was about to get tokens
SPARED = Part[None]("SPARED")  # what is not stolen after all
KEEPER = Part[None]("KEEPER")  # the player who was about to be without tokens
DIVERTED = Part[None]("DIVERTED")  # the tokens that somebody else was about to gain
_MOMENTS = {
    "theft|steal": (Moment.THEFT,),
    "gain": (Moment.GAIN,),
    "loss": (Moment.LOSS,),
    "removal": (Moment.REMOVAL,),
    "draw": (Moment.DRAW,),
    "win": (Moment.WIN,),
    "ability|activation": (Moment.USE,),
    "effect": (Moment.PLAY, Moment.USE),
}
MOMENT_NAME = Part[tuple[Moment, ...]]("MOMENT_NAME", _MOMENTS)


@ANSWERED.rule("it|that", "(the|that|their|its) [same] (MOMENT_NAME|KINDS)")
def _answered(context: Context, moment_name: tuple[Moment, ...] = (), kinds: int = NONE) -> None:
    when = context.when
    if when is None:
        context.fail('Say first what this answers, as in "Play when an opponent plays an action".')
    if kinds != NONE:
        fits = when.moment == Moment.PLAY and not when.kinds & ~kinds
    else:
        fits = not moment_name or when.moment in moment_name
    if not fits:
        context.fail("This is not what the card answers.")


@STAYS.rule("it|that (card|hoarder)")
def _stays(context: Context) -> None:
    _answered(context, (Moment.REMOVAL,))


@PLAYED.rule("it|(the|that|their) KINDS")
def _played(context: Context, kinds: int = ALL_KINDS) -> None:
    _answered(context, kinds=kinds)
    if context.knows(Topic.NUMBER):
        context.fail("It is unclear which card this means.")


@TAKER.rule("they|that player|the thief")
def _taker(context: Context) -> None:
    _answered(context, (Moment.THEFT, Moment.GAIN))
    if context.they != Players(Subject.CAUSER):
        context.fail("It is unclear which player this means.")


@SPARED.rule("no token|nothing")
def _spared(context: Context) -> None:
    _answered(context, (Moment.THEFT,))


@DIVERTED.rule("them|(those|the) token")
def _diverted(context: Context) -> None:
    _answered(context, (Moment.GAIN,))
    if context.has_effect or context.third_person:
        context.fail("It is unclear which tokens this means.")


@KEEPER.rule("you")
def _keeper(context: Context) -> None:
    _answered(context, (Moment.THEFT, Moment.LOSS))
    if context.when and context.when.on != Subject.YOU:
        context.fail("This is not what the card answers.")

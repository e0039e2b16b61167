"""Putting a game's own words together with all that the bench can work out, in teaching order."""

from collections.abc import Iterator, Sequence
from typing import Any

from workbench.engine.model.book import MARK, Book, Part, Passage, passages_in
from workbench.engine.model.cards import Card
from workbench.engine.model.counters import ELIMINATED
from workbench.engine.model.game import Game
from workbench.engine.model.setup import Setup
from workbench.formats.stamp import version_stamp
from workbench.output.printing.summary import card_counts, credit_sentences
from workbench.output.rulebook.document import BookDocument, Chapter, Figure, Prose, ProseStyle
from workbench.output.rulebook.example import Example, play_example
from workbench.output.rulebook.picture import table_picture
from workbench.render import wording
from workbench.render.cards.face import card_face, token_colours
from workbench.text import listing, plural

# Not the bench's usual names, so that nobody takes the example for the game that they are playing.
EXAMPLE_NAMES = ("Pia", "Raj", "Sue", "Tom", "Uma", "Vic", "Wen", "Zoe")


def compose(setup: Setup, counts: Sequence[int]) -> BookDocument:
    """The book of `setup`, which also holds for each of these `counts` of players."""
    game, version = setup.game, version_stamp(setup)
    book, example = game.write_book(setup), play_example(setup)
    turn = passages_in(book.turn)
    players = plural(len(setup.names), "player")
    dealt = Figure(
        "setup", table_picture(example.dealt), f"The table for {players} before the first move."
    )
    chapters = (
        _chapter("The aim", _prose(book.aim)),
        _chapter("What you need", _prose(book.components or _components(setup, example), "list")),
        _chapter("Setting up", _prose(book.setup, "steps"), dealt),
        _chapter(
            "How to play", _prose(turn, "steps" if all(p.title for p in turn) else "paragraphs")
        ),
        _example_chapter(example),
        _chapter("The end of the game", _prose(book.ending)),
        *(_chapter(heading, _prose(part)) for heading, part in book.topics.items()),
        _chapter("The cards", *(_card_lists(setup) if book.lists_cards else ())),
        _chapter("Credits", _prose([" ".join(credit_sentences(setup, book)), _stamped(version)])),
    )
    has_marks = any(MARK in passage.text for passage in book.passages())
    return BookDocument(
        game.title,
        f"Rules for {_span(counts)}. Version {version}."
        + f" The mark {MARK} makes no difference to play; the credits explain it." * has_marks,
        version,
        tuple(chapter for chapter in chapters if chapter.blocks),
        _reference(book),
        max(counts),
        token_colours(game),
    )


def _prose(part: Part, style: ProseStyle = "paragraphs", heading: str = "") -> Prose:
    return Prose(passages_in(part), style, heading)


def _chapter(heading: str, *blocks: Prose | Figure) -> Chapter:
    return Chapter(heading, tuple(b for b in blocks if isinstance(b, Figure) or b.passages))


def _span(counts: Sequence[int]) -> str:
    if len(counts) > 2 and counts[-1] - counts[0] == len(counts) - 1:
        return f"{counts[0]} to {counts[-1]} players"
    return listing([*counts[:-1], plural(counts[-1], "player")], "or")


def _stamped(version: str) -> str:
    return (
        f"This is version {version} of the rules and cards. Any change to them gives another"
        " version, so quote it with your remarks on a game."
    )


def _components(setup: Setup, example: Example) -> Iterator[Passage]:
    """The cards, the tokens, and whatever else must be kept track of."""
    yield Passage(f"{card_counts(setup)}.")
    supply = wording.counter_values(example.dealt, None, "tokens", None)
    for colour in token_colours(setup.game):
        count = supply.get(colour, "")
        yield Passage(f"{count if count.isdecimal() else 'Plenty of'} {colour} tokens.")
    noted = (c for c in setup.game.all_counters if c.role == "detail" and c is not ELIMINATED)
    if names := [
        "secret " * (c.seen_by != "everyone") + wording.spaced(c.name)
        for c in noted
        if c.per_player
    ]:
        yield Passage(f"Paper and pencil, for each player's {listing(names)}.")


def _example_chapter(example: Example) -> Chapter:
    names = example.before.setup.names
    shown = names[example.players[0]] if len(example.players) == 1 else "each player"
    caption = f"The table before the example. It also shows what {shown} keeps secret."
    picture = table_picture(example.before, example.players)
    return _chapter(
        f"An example {example.stride}",
        Figure("example", picture, caption),
        _prose(example.moves, "steps"),
    )


def _card_lists(setup: Setup) -> Iterator[Prose]:
    """A list for each kind. Plain playing cards need none."""
    listed = [c for c in setup.cards if c.count and (c.paragraphs or not c.rank)]
    kinds = [kind for kind in setup.kinds if any(card.kind == kind for card in listed)]
    for kind in kinds:
        entries = (_card_entry(card, setup.game) for card in listed if card.kind == kind)
        heading = f"{wording.spaced(kind)} cards".replace("card cards", "cards").capitalize()
        yield _prose(entries, "list", heading if len(kinds) > 1 else "")


def _card_entry(card: Card, game: Game[Any]) -> Passage:
    face = card_face(card, game)
    text = " / ".join(paragraph.text for paragraph in face.paragraphs_as_typed)
    parts = face.cost_as_typed, ", ".join(face.value_labels).capitalize(), text
    return Passage(
        *(part + "." * part[-1].isalnum() for part in parts if part),
        f"({'1 copy' if card.count == 1 else f'{card.count} copies'})",
        title=card.name,
    )


def _reference(book: Book) -> tuple[Passage, ...]:
    passages = passages_in(book.reference) or (*passages_in(book.turn), *passages_in(book.ending))
    return tuple(Passage(each.text.replace(MARK, ""), title=each.title) for each in passages)

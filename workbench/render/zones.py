"""Drawing the cards of one zone, with their highlights and tags."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

from workbench.engine.model.zones import Place, Zone
from workbench.engine.play.position import CardView, Position
from workbench.errors import Problem
from workbench.markup import Html
from workbench.render import wording
from workbench.render.badges import ALARM, GOLD, MUTED, SLATE
from workbench.render.cards.drawing import FULL_HEIGHT, FULL_WIDTH, corner, draw_card
from workbench.render.cards.face import CardFace, art_folder, card_face
from workbench.render.cards.fitting import text_fits
from workbench.render.layout import (
    CAPTION,
    ZONE_GAP,
    Box,
    Fan,
    Size,
    dealt_size,
    span,
    widest_spread,
)
from workbench.render.svg import Definitions, label, rect, shorten, tag, text_width, translate

_CAPTION_SIZE = 9.5
_TAG_SIZE, _ICON_INDENT = 8, 14
_WIDEST_FOR_TEXT, _WIDER_BY = 128, 8
_LONG_HAND = 7  # a hand of ranked cards that is dealt this many is drawn sorted
_SQUEEZED = -0.6  # the spread to which other cards give way for a zone of one card
_EYE = "M0 .5C.25 .1 .75 .1 1 .5C.75 .9 .25 .9 0 .5ZM.5 .33C.28 .33 .28 .67 .5 .67S.72 .33 .5 .33Z"
_PIN = "M.3 0H.7V.12L.62 .16V.42L.82 .56V.66H.55L.5 1L.45 .66H.18V.56L.38 .42V.16L.3 .12Z"


@dataclass
class ZonePainter:
    """Draws the zones of one position. It reads cards only through `cards_seen`."""

    position: Position
    viewer: int | None
    highlight: Collection[int]
    problems: Sequence[Problem]
    definitions: Definitions = field(default_factory=Definitions)
    faces: list[tuple[CardFace, Box]] = field(default_factory=list)  # each face drawn, in order
    _held: dict[int, list[CardView]] = field(default_factory=dict)

    def _face(self, place: Place, held: CardView) -> CardFace | None:
        """What `held` shows, or None if it lies face down."""
        if held.card is None or not wording.face_up(place, held, self.viewer):
            return None
        setup = self.position.setup
        return card_face(held.card, setup.game, art_folder(setup))

    def cards(self, place: Place) -> list[CardView]:
        if place.number not in self._held:
            self._held[place.number] = wording.cards_seen(self.position, place, self.viewer)
        return self._held[place.number]

    def fan(self, place: Place) -> Fan:
        """How much room `place` needs."""
        shown = self._shown(place)
        needs = [self._need(place, slot, held) for slot, (_, held, _) in enumerate(shown)]
        return Fan(place, tuple(needs), text_width(self._caption(place), _CAPTION_SIZE))

    def widened(self, fans: Sequence[Fan], size: Size, room: float) -> list[Fan]:
        """A line of fans, each as much wider as its cards' text needs, while `room` lasts.

        A zone of one card, and then a public one, is widened first.
        """
        line = list(fans)
        for at, fan in sorted(
            enumerate(fans), key=lambda pair: _widening_order(pair[1].place.zone)
        ):
            place, spread = fan.place, _SQUEEZED if fan.place.zone.single else 1
            faces = [self._face(place, held) for held in self.cards(place)]
            for width in range(size.width, _WIDEST_FOR_TEXT, _WIDER_BY):
                if all(text_fits(face, width, size.height) for face in faces if face):
                    break
                wider = line.copy()
                wider[at] = replace(fan, extra=width + _WIDER_BY - size.width)
                if span(wider, size.width, spread) > room:
                    break
                line = wider
        return line

    def _need(self, place: Place, slot: int, held: CardView) -> float:
        if held.card is None:
            return 0.22
        if place.zone.group > 1:
            return 0.41 if (slot + 1) % place.zone.group else 0.8
        return 0.5 if held.card.rank else 1.02

    def _caption(self, place: Place) -> str:
        count, name = len(self.cards(place)), wording.spaced(place.zone.name)
        counted = not place.zone.single and (count > 1 or place.zone.stack)
        return f"{name} {wording.size_of(place, count)}" if counted else name

    def _shown(self, place: Place) -> list[tuple[int, CardView, int]]:
        """The index of each card to draw, the card, and how many cards it stands for."""
        cards = self.cards(place)
        if _is_heap(place):
            return [(0, held, 1) for held in cards[:1]]
        if self._is_long_hand(place):
            order = sorted(enumerate(cards), key=lambda one: (one[1].face is None, one[1].face))
            return [(index, held, 1) for index, held in order]
        if place.seat is not None or place.zone.group > 1:
            # Within a set, a ranked card lies on top, since it says what the set is.
            return sorted(
                ((index, held, 1) for index, held in enumerate(cards)),
                key=lambda one: (
                    one[0] // place.zone.group,
                    bool(one[1].card and one[1].card.rank),
                ),
            )
        faces = [held.face for held in cards]
        firsts = [index for index, face in enumerate(faces) if faces.index(face) == index]
        return [(index, cards[index], faces.count(faces[index])) for index in firsts]

    def _is_long_hand(self, place: Place) -> bool:
        is_hand = place.zone.seen_by == "owner" and place.zone.group == 1
        if not is_hand or dealt_size(self.position.setup, place.zone) < _LONG_HAND:
            return False
        return all(held.card.rank for held in self.cards(place) if held.card)

    def line(self, fans: Sequence[Fan], box: Box, size: Size) -> list[Html]:
        """Zones side by side, spread as far as `box` allows."""
        spread, x, drawn = widest_spread(fans, size.width, box.width), box.x, []
        for fan in fans:
            drawn.append(self._zone(fan, x, box.y, size, spread))
            x += fan.width(size.width, spread) + ZONE_GAP
        return drawn

    def _zone(self, fan: Fan, x: float, y: float, size: Size, spread: float) -> Html:
        """One zone with its caption, whose top left corner is at `x`, `y`."""
        place, cards = fan.place, self.cards(fan.place)
        width, top = fan.width(size.width, spread), y + CAPTION
        steps = [0, *fan.steps(size.width, spread)]
        size = size._replace(width=size.width + fan.extra)
        parts = [
            rect(x - 4, y, width + 8, size.height + CAPTION + 4, 5, fill="none", class_="wb-area"),
            label(self._caption(place), x + 1, top - 4, _CAPTION_SIZE, opacity=MUTED),
        ]
        if not cards:
            outline = {"stroke": "currentColor", "stroke_dasharray": "3 3", "opacity": 0.35}
            parts.append(rect(x, top, *size, corner(*size), fill="none", **outline))
        if _is_heap(place):
            for depth in range(min(3, (len(cards) + 6) // 8), 0, -1):
                edge = {"fill": "#ece8dc", "stroke": "#8d8a80", "stroke_width": 0.6}
                parts.append(rect(x + depth * 1.3, top + depth, *size, corner(*size), **edge))
        for step, (index, held, copies) in zip(steps, self._shown(place), strict=False):
            x += step
            parts.append(self._card(place, index, held, copies, Box(x, top, *size)))
        return tag("g", *parts, data_place=place.number, aria_label=place.label)

    def _card(self, place: Place, index: int, held: CardView, copies: int, box: Box) -> Html:
        face = self._face(place, held)
        held = held if face else replace(held, card=None)  # a back must not say that it is manual
        width, height = int(box.width), int(box.height)
        covered = {other.id for other in self.cards(place)} if _is_heap(place) else {held.id}
        remarks = wording.remarks(self.position, place, held, self.viewer)
        faults = [
            (number, problem)
            for number, problem in enumerate(self.problems, 1)
            if not covered.isdisjoint(problem.cards)
        ]
        said = [
            face.description if face else "face down",
            *remarks,
            *(str(p) for _, p in faults),
        ]
        parts = [tag("title", "\n".join(said))]
        lit = not covered.isdisjoint(self.highlight)
        if lit or faults:
            ring = ALARM if faults else GOLD
            parts.append(
                rect(-2.5, -2.5, width + 5, height + 5, corner(width, height) + 2, fill=ring)
            )
        parts.append(draw_card(self.definitions, face, width, height))
        parts += self._tags(place, held, copies, Size(width, height))
        if faults:
            numbers = ",".join(str(number) for number, _ in faults)
            parts.append(self._tag(f"! {numbers}", height * 0.5, width, ALARM))
        if face:
            self.faces.append((face, box))
        return tag(
            "g",
            *parts,
            transform=translate(box.x, box.y),
            class_="wb-card wb-lit" if lit else "wb-card",
            data_index=index,
            data_face=held.face if face else None,
            data_zoom=len(self.faces) - 1 if face else None,
        )

    def _tags(self, place: Place, held: CardView, copies: int, size: Size) -> list[Html]:
        names = self.position.setup.names
        others = [names[other] for other in wording.other_viewers(place, held, self.viewer)]
        tags = [(text, "") for text in wording.tags(self.position.setup, held)]
        if others:
            everyone = len(others) >= len(names) - 1 > 1
            who = " ".join(others)
            if text_width(who, _TAG_SIZE) > size.width - _ICON_INDENT:
                who = " ".join(name[:2] for name in others)
            tags.append(("all" if everyone else who, _EYE))
        if held.pinned:
            tags.append(("pin", _PIN))
        if copies > 1:
            tags.append((f"×{copies}", ""))
        # The first hangs over the edge, clear of the card's text.
        return [
            self._tag(text, size.height - 2 - 12 * row, size.width, SLATE, icon)
            for row, (text, icon) in enumerate(tags)
        ]

    def _tag(self, text: str, y: float, room: float, fill: str, icon: str = "") -> Html:
        indent = _ICON_INDENT if icon else 4
        text = shorten(text, _TAG_SIZE, room - indent)
        parts = [
            rect(-1, y, indent + text_width(text, _TAG_SIZE) + 5, 11, 5.5, fill=fill),
            label(text, indent - 0.5, y + 8.3, _TAG_SIZE),
        ]
        if icon:
            parts.append(self.definitions.symbol(icon, 7, y + 5.5, 9))
        return tag("g", *parts, fill="#fff")

    def zooms(self, width: float, height: float) -> list[Html]:
        """A hidden full-size copy of each face, beside it and within the picture."""
        drawn = []
        for number, (face, box) in enumerate(self.faces):
            above = box.y - FULL_HEIGHT - 6
            below = box.y + box.height + 6
            x, y = box.x + (box.width - FULL_WIDTH) / 2, above if above >= 0 else below
            if y + FULL_HEIGHT > height:
                right = box.x + box.width + 8
                x = right if right + FULL_WIDTH <= width else box.x - FULL_WIDTH - 8
                y = max(0, min(box.y - FULL_HEIGHT / 3, height - FULL_HEIGHT - 2))
            x = max(2, min(x, width - FULL_WIDTH - 2))
            style = {"x": round(x), "y": round(y), "display": "none", "data_zoomed": number}
            drawn.append(draw_card(self.definitions, face, FULL_WIDTH, FULL_HEIGHT, **style))
        return drawn


def _widening_order(zone: Zone) -> tuple[bool, bool]:
    return not zone.single, zone.seen_by != "everyone"


def _is_heap(place: Place) -> bool:
    """Whether only the top card is drawn."""
    return place.zone.stack or place.zone.name == "out"

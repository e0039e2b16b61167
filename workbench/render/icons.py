"""Token icons in a card's text.

An icon is held as one character, so that text with icons is measured and wrapped like any other.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence

ICON_WIDTH, ICON_SIZE = 1.15, 1.0  # in ems

# Unicode keeps these 32 noncharacters for a program's own use.
_ICONS = "".join(map(chr, range(0xFDD0, 0xFDF0)))
_ICON = re.compile(f"([{_ICONS}])")
_MARKUP = re.compile(r"\{ ?(\w+) ?\}|\[ ?(\w+) ?\]|:(\w+):|([\u2600-\U0001faff])\ufe0f?")
_EMOJI_NAME = re.compile(
    r"(?:SMALL |MEDIUM |LARGE )?(\w+) (?:LARGE )?(?:CIRCLE|SQUARE|DIAMOND|HEART)"
)


def with_icons(text: str, colours: Sequence[str]) -> str:
    """`text` with an icon for each token of `colours` that it writes as markup or as an emoji.

    Markup is a colour's name in braces, brackets or colons, or its initial if no other has it.
    """
    names = [colour.casefold() for colour in colours]
    initials = [name[:1] for name in names]
    icons = dict(zip(names, _ICONS, strict=False))
    icons |= {name[:1]: icon for name, icon in icons.items() if initials.count(name[:1]) == 1}

    def icon_for(match: re.Match[str]) -> str:
        word = match[1] or match[2] or match[3] or _emoji_colour(match[4])
        return icons.get(word.casefold(), match[0])

    return _MARKUP.sub(icon_for, _ICON.sub("\ufffd", text))


def is_emoji(letter: str) -> bool:
    is_pictorial = unicodedata.east_asian_width(letter) == "W" or letter >= "\U0001f000"
    return is_pictorial and unicodedata.category(letter) == "So"


def _emoji_colour(letter: str) -> str:
    # In the names of other symbols, "black" and "white" mean filled and hollow.
    match = is_emoji(letter) and _EMOJI_NAME.fullmatch(unicodedata.name(letter, ""))
    return match[1] if match else ""


def is_icon(letter: str) -> bool:
    return _ICONS[0] <= letter <= _ICONS[-1]


def runs(text: str, colours: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each icon in `text` with its colour, and each stretch between icons with an empty one."""
    colour_of = dict(zip(_ICONS, colours, strict=False))
    return ((run, colour_of.get(run, "")) for run in _ICON.split(text) if run)

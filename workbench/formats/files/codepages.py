"""Telling the Windows code page of a file that is not Unicode.

The bytes do not say which it is. So each page is tried, and those that spell something that none
of their languages could are ruled out.
"""

import contextlib
import re
import warnings

from workbench.errors import InvalidInput, Problem
from workbench.text import listing, quote

_WESTERN = "cp1252"
_LETTER = r"[^\W\d_²³¹¼½¾ªºµˆˇ]"
_MARK = r"[^\x00-\x7f\w‘’“”„«»–—…·•´×\xa0\xad]|[²³¹¼½¾ªºˆˇ]"
_NEVER = (
    f"{_LETTER}(?:{_MARK}){_LETTER}",
    f"{_LETTER}{{2}}[³¹¼¾¯¥£‚„]|[³¹¼¾¯¥£]{_LETTER}{{2}}",
    "[a-zß-ÿа-яά-ώ][À-ÖØ-ÞŠŽŒŸĂĄĆČĎĐĘĚĞİĹĽŁŃŇŐŔŘŚŞŢŤŮŰŹŻЀ-ЯҐΆ-Ϋ]",
    f"(?![¿¡])(?:{_MARK})[À-\u04ff]|(?:{_MARK}){{3}}",
    "[a-zA-Z][\u0386-\u04ff]|[\u0386-\u04ff][a-zA-Z]",
    "[ÂÃ][\xa0-¿]|â€",  # UTF-8 with a damaged byte
)
_NO_PLAIN_LETTER = r"\b[À-ÖØ-öø-ž]{3,}\b(?<!żółć)"
_RULED_OUT = {
    _WESTERN: (_NO_PLAIN_LETTER, r"ñ(?![aeiouáéíóú])|ì[a-z]|\bè[aeiou]|[aeo]è[aeiou]|ø[íì]"),
    "cp1250": (_NO_PLAIN_LETTER, r"ń[aeiouáéíóú]|ŕ\b|\b[ŕĺ]|[ŕĺ][aeiou]|[aeiou][ŕĺ]|ăo"),
    "cp1254": (_NO_PLAIN_LETTER, "[àáãäåæèéêëìíïñòóôõøùú]"),
    "cp1251": (r"\b[бвгджзйклмнпрстфхцчшщь]{3,}\b|\b[ьы]|[аеиоуыэюя]ь",),
    "cp1253": (r"ς\w|\b[βγδζθκλμνξπρστφχψς]{3,}\b|\w[βγδζθκλμξπρτφχψ]\b|[ΐΰ]\b",),
}
_CAPITALS = {"cp1251": "(^| )[«„“]?[А-ЯЁІЇЄ]", "cp1253": "(^| )[«“]?[ΆΈ-Ω]"}
_WORD = re.compile(rb"[A-Za-z\x80-\xff]+")
_SAMPLE = 50_000  # bytes


def code_page(data: bytes, source: object, advice: str) -> str:
    """The only page that is left. Of several, the Western one is taken, with a warning.

    `advice` says how to end the doubt, and may have a blank for the name of a likely page.
    """
    words = [word for word in dict.fromkeys(_WORD.findall(data)) if not word.isascii()]
    sample = b" ".join(words)[:_SAMPLE]
    readings: dict[str, str] = {}
    for page in _RULED_OUT:
        with contextlib.suppress(UnicodeDecodeError):
            if _could_be(text := sample.decode(page), page):
                readings.setdefault(text, page)
    pages = list(readings.values())
    if len(pages) == 1:
        return pages[0]
    word = next(
        (w for w in words if len({w.decode(page, "replace") for page in pages}) > 1), words[0]
    )
    line = len(data[: data.find(word) + 1].splitlines())
    if not pages:
        shown = quote(word.decode(_WESTERN, "replace"))
        message = f"The encoding of {shown} is unclear. {advice.format('mac_roman')}"
        raise InvalidInput([Problem(message, line)], str(source))
    spellings = listing((f"{quote(word.decode(page, 'replace'))} ({page})" for page in pages), "or")
    doubt = f"The encoding is unclear: this could be {spellings}."
    if pages[0] != _WESTERN:
        raise InvalidInput([Problem(f"{doubt} {advice.format(pages[0])}", line)], str(source))
    outcome = f"It was read as {_WESTERN}. {advice.format(pages[1])}"
    warnings.warn(f"{source}: line {line}: {doubt} {outcome}", stacklevel=6)
    return _WESTERN


def _could_be(text: str, page: str) -> bool:
    if page in _CAPITALS and not re.search(_CAPITALS[page], text):
        return False
    return not (
        any(re.search(pattern, text) for pattern in _NEVER)
        or any(re.search(pattern, text.lower()) for pattern in _RULED_OUT[page])
    )

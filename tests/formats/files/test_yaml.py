"""What we write is text to every YAML reader, and what JSON writers write is read."""

import itertools
import json
import re

import pytest
import yaml

import workbench as wb
from workbench.formats.files.yaml_reader import parse
from workbench.formats.files.yaml_writer import Block, dump, keep_comments

# The numbers of YAML 1.2's core schema. PyYAML, which reads YAML 1.1, takes some of them as text.
CORE_NUMBER = re.compile(
    r"0o[0-7]+|0x[0-9a-fA-F]+|[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?"
)
SHORT = ["".join(word) for n in range(1, 5) for word in itertools.product("01379+-.eox", repeat=n)]
OTHERS = ["y", "N", "No", "TRUE", "~", "=", "<<", "-.inf", ".NaN", "1.2.3", "1:30", "2001-1-1"]


def unquoted(words):
    events = yaml.parse(dump(Block(words)))
    return [e.value for e in events if isinstance(e, yaml.ScalarEvent) and not e.style]


@pytest.mark.slow
def test_text_that_a_reader_could_take_for_something_else_is_quoted():
    numbers = [word for word in SHORT if CORE_NUMBER.fullmatch(word)]
    assert {"1e3", "0o7", "09"} <= set(numbers)
    assert unquoted(numbers + OTHERS) == []
    assert (
        yaml.safe_load(dump(SHORT + OTHERS)) == parse(dump(SHORT + OTHERS)).data == SHORT + OTHERS
    )


def test_cards_and_names_stay_unquoted():
    words = ["9H", "10D", "4K", "Eve", "Yan", "draw 2", "3 ways"]
    assert unquoted(words) == words


@pytest.mark.parametrize("layout", [{}, {"indent": "\t"}, {"separators": (",", ":")}])
def test_json_is_read_as_json_reads_it(layout):
    texts = ["😀", "a 👩‍🚀 𝄞", "\\😀", "\\ud83d\\ude00", '"😀"', "é\n/"]
    written = json.dumps({text: [text] for text in texts}, **layout)
    assert parse(written).data == json.loads(written)


@pytest.mark.parametrize("form", ["{}", "'{}'", "|-\n  {}"])
def test_an_escape_outside_double_quotes_stays_as_typed(form):
    assert parse("notes: " + form.format(r"\ud83d\uDE00")).data == {"notes": r"\ud83d\uDE00"}


@pytest.mark.parametrize("half", [r"\ud83d", r"\ude00\ud83d"])
def test_half_a_character_is_refused_with_its_line(half):
    with pytest.raises(wb.InvalidInput, match=r"line 2: .* half a character"):
        parse(f'game: pairs\ntitle: "{half}"')


def test_a_json_scenario_with_an_emoji_opens(tmp_path):
    file = tmp_path / "party.json"
    file.write_text(json.dumps({"game": "pairs", "players": 2, "title": "Party 🎉"}))
    assert wb.load(file).title == "Party 🎉"


def test_a_comment_after_an_escaped_emoji_is_kept():
    old = 'title: "\\ud83c\\udf89 #1"  # mine\n'
    assert keep_comments(old, "title: other\n") == "title: other  # mine\n"


@pytest.mark.parametrize(
    ("old", "heading"),
    [
        ("notes: a\n# last\n", None),
        ("# first\nnotes: [a  # second\n", "# first\n# second\n"),
        ("# a bell\a\u2028rings\nnotes: a\n", "# a bell  rings\n"),
    ],
)
def test_no_comment_is_lost(old, heading):
    new = dump({"notes": "one\ntwo\n\n"})
    kept = keep_comments(old, new)
    assert parse(kept).data == {"notes": "one\ntwo\n\n"}
    assert kept == (heading + new if heading else new + "# last\n")


def test_a_comment_that_would_join_a_text_goes_to_the_top():
    new = "notes: 'one\n  two'\n"
    assert keep_comments("notes: a  # mine\n", new) == f"# mine\n{new}"


@pytest.mark.parametrize("form", ["[{}]", "{{k: {}}}", "[x, {}, []]"])
def test_aliases_count_towards_the_depth_of_nesting(form):
    def chain(levels):
        return "- &a0 x\n" + "".join(
            f"- &a{n + 1} {form.format(f'*a{n}')}\n" for n in range(levels)
        )

    assert len(parse(chain(29)).data) == 30  # the outer list is one more level
    with pytest.raises(wb.InvalidInput, match=r"line 31: .* more than 30 levels deep"):
        parse(chain(30))

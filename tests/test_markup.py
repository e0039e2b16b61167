"""Text stays text, wherever it is put."""

from xml.etree import ElementTree

import pytest

from workbench.markup import Html, escape, h, join

TRAP = """<script>"a" & 'b'</script>"""


@pytest.mark.parametrize("value", [TRAP, Html(TRAP)])
def test_an_attribute_is_escaped_even_if_it_is_markup(value):
    assert ElementTree.fromstring(h("p", title=value)).attrib == {"title": TRAP}


def test_text_is_escaped_once_however_deeply_it_is_nested():
    page = ElementTree.fromstring(h("div", [h("b", TRAP), None, (escape(TRAP) for _ in "ab")]))
    assert [(child.tag, child.text, child.tail) for child in page] == [("b", TRAP, TRAP * 2)]


def test_classes_and_attribute_names():
    made = h("label.row.wide", class_="plain", aria_hidden=True, for_=0, hidden=False, id=None)
    assert made == '<label aria-hidden="true" for="0" class="wb-row wb-wide plain"></label>'


def test_void_elements_have_no_end_tag():
    assert join("a", h("br"), "b") == "a<br>b"


def test_characters_that_xml_forbids_are_replaced():
    page = ElementTree.fromstring(h("p", "a\x00b\ud800", title="\x1b"))
    assert (page.text, page.get("title")) == ("a\ufffdb\ufffd", "\ufffd")

"""Working a bench without a browser, by the buttons and fields in the HTML that it sends."""

import json
from html.parser import HTMLParser
from xml.etree.ElementTree import TreeBuilder


class _Parser(HTMLParser):
    def __init__(self):
        super().__init__()
        self.tree = TreeBuilder()

    def handle_starttag(self, tag, attributes):
        self.tree.start(tag, dict(attributes))
        if tag in ("input", "img"):
            self.tree.end(tag)

    def handle_endtag(self, tag):
        self.tree.end(tag)

    def handle_data(self, data):
        self.tree.data(data)


def text_of(element):
    return "".join(element.itertext())


def _value(control):
    if control.tag == "select":
        return next((o for o in control if o.get("selected")), control[0]).get("value")
    if control.get("type") == "checkbox":
        return bool(control.get("checked"))
    return text_of(control) if control.tag == "textarea" else control.get("value")


def parsed(html):
    parser = _Parser()
    parser.feed(f"<div>{html}</div>")
    return parser.tree.close()


class BenchDriver:
    """No browser is looking until `look`, so no odds are worked out."""

    def __init__(self, widget):
        self.widget, self.table, self.view = widget, widget.table, widget.children[0]

    def look(self):
        self.view.receive({"size": [660, 490]})

    def odds(self):
        """The odds, once they are worked out."""
        self.view.sections["odds"].debouncer.wait()
        return self.page("odds")

    def html(self, *slots):
        return "".join(getattr(self.view, f"{s}_html") for s in slots or self.view.slots)

    def page(self, *slots):
        return parsed(self.html(*slots))

    def text(self, *slots):
        return text_of(self.page(*slots))

    def buttons(self, *slots):
        return [text_of(button) for button in self.page(*slots).iter("button")]

    def choices(self):
        buttons = self.page().iter("button")
        return [text_of(button) for button in buttons if button.get("class") == "wb-move"]

    def send(self, *action, revision=None, **fields):
        revision = self.view.revision if revision is None else revision
        self.view.receive({"action": action, "fields": fields, "revision": revision})
        assert "Traceback" not in self.html("message"), self.text("message")

    def press(self, name, /, **typed):
        """Press the button with this text or label. `typed` fills in fields of its form."""
        page = self.page()
        found = [b for b in page.iter("button") if name in (text_of(b), b.get("aria-label"))]
        assert found, f"no {name!r} among {self.buttons()}"
        assert not found[0].get("disabled")
        forms = (form for form in page.iter("form") if found[0] in form.iter("button"))
        fields = {c.get("name"): _value(c) for form in forms for c in form.iter() if c.get("name")}
        assert set(typed) <= set(fields)
        self.send(*json.loads(found[0].get("data-do")), **fields | typed)

    def key(self, key):
        """Press the first button that has this key, as the script does."""
        button = self.page().find(f".//button[@aria-keyshortcuts='{key}']")
        self.send(*json.loads(button.get("data-do")))

    def set(self, label, value):
        page = self.page()
        boxes = [box[0] for box in page.iter("label") if text_of(box) == label]
        (control,) = boxes or (e for e in page.iter() if e.get("aria-label") == label)
        assert control.tag != "select" or value in [option.get("value") for option in control]
        self.send(*json.loads(control.get("data-do")), value)

    def place(self, zone):
        return self.table.cursor.shown.setup.place_of[zone].number

    def address(self, zone, card):
        setup = self.table.cursor.shown.setup
        faces = [held.face for held in self.table.cursor.shown.cards(setup.place_of[zone])]
        return self.place(zone), faces.index(setup.face_of[card])

    def click(self, zone, card=None):
        self.send("board.click", *(self.address(zone, card) if card else (self.place(zone), 0)))

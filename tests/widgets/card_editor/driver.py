"""Working the card editor by the messages that its page sends."""

from xml.etree import ElementTree

import workbench as wb

BANKER = {"name": "Banker", "kind": "hoarder", "count": "2", "text": "Gain 5 of one colour"}


def send(editor, action, card=None, **fields):
    card = editor._view.form["card"] if card is None else card
    editor._receive({"action": action, "card": card, "fields": fields})
    return editor._view.parts


def buttons(editor, *parts):
    """The buttons in these parts, by their text."""
    html = "".join(editor._view.parts[part] for part in parts).replace("<br>", "<br/>")
    page = ElementTree.fromstring(f"<div>{html}</div>".replace('alt="">', 'alt=""/>'))
    return {"".join(button.itertext()): button for button in page.iter("button")}


def press(editor, start, **fields):
    """Press the first button whose text starts so."""
    shown = buttons(editor, "message", "offer", "save", "recent")
    button = next(button for text, button in shown.items() if text.startswith(start))
    data = {name.removeprefix("data-"): value for name, value in button.items()}
    editor._receive({**data, "card": editor._view.form["card"], "fields": fields})
    return editor._view.parts


def with_banker(source=None):
    editor = wb.CardEditor(source)
    send(editor, "add")
    send(editor, "type", **BANKER)
    return editor

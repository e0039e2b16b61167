"""Any line is recorded or clearly refused, and the file opens as the same record."""

import random
import warnings

import pytest

import workbench as wb

ODD_WORDS = ["?", "a", "a card", "(", ")", ",", ":", "yes", "no", "0", "-1", "9" * 30, "\0", "Zed:"]
RECORDS = {
    "pairs": {"players": 2, "rules": {"table_size": 2, "award_shows": "winner"}},
    "crazy_eights": {"players": 3},
}


def any_line(table, chance):
    """What the table offers, or a move that it does not, and often with a word changed."""
    setup = table.position.setup
    cards = [card.name for card in chance.sample(setup.cards, 3)]
    offered = table.question.options if table.question else table.moves()
    words = chance.choice([*offered[:6], *chance.choices(offered or ["draw"], k=6)]).split()
    if chance.random() < 0.2:
        words.insert(0, f"{chance.choice(setup.names)}:")
    if chance.random() < 0.5:
        at = chance.randrange(len(words) + 1)
        words[at : at + chance.randrange(3)] = [chance.choice([*ODD_WORDS, *cards * 4, *words, ""])]
    return " ".join(words)


def fuzz(table, seed, lines):
    chance = random.Random(seed)
    for _ in range(lines):
        if table.facts["ending"] or chance.random() < 0.05:
            table.goto(chance.randrange(table.node.step + 1))
        before, line = table.node, any_line(table, chance)
        is_answer = bool(table.question) ^ (chance.random() < 0.1)
        try:
            table.answer(line) if is_answer else table.play(line)
        except wb.WorkbenchError:
            assert table.node is before, line
    with warnings.catch_warnings(action="error"):
        opened = wb.load(table.document())
    assert (opened.facts, opened.misplays) == (table.facts, table.misplays)
    assert opened.document() == table.document()


@pytest.mark.slow
@pytest.mark.parametrize("game", RECORDS)
def test_any_line_is_recorded_or_refused(game, examples):
    table = wb.record(game, **RECORDS[game])
    fuzz(table, seed=0, lines=30)
    assert len(list(table.node.line()[0].walk())) > 8

"""Typing a simulated game into `wb.record` as an onlooker would have written it down."""

import re
from collections import Counter

import workbench as wb
from workbench.engine.ops.observer import attach
from workbench.engine.play.recorder import MoveRecorder
from workbench.engine.query.facts import Facts, facts_by_name

PASSES = ("done", "pass")


def simulated(game, seed, bots="greedy", limit=400, **setup):
    """The bots' choices are made in plain Python, so nothing is compiled."""
    table = wb.deal(game, seed=seed, **setup)
    table.run(bots=bots, limit=limit)
    return table


def retype(original, *, with_passes=True):
    """A record of the game from its public log alone, which is checked against it at each step.

    Without the passes the record runs behind, so it is checked whenever it has caught up.
    """
    setup = original.position.setup
    table = wb.record(original.game, original.players, rules=original.rules, deck=setup.deck)
    onlooker, (start, *steps) = Onlooker(table), original.node.line()
    onlooker.watch(start)
    onlooker.seen += map(_public, _events_of_deal(start.position))
    onlooker.catch_up()
    for node in steps:
        if with_passes or node.change.text not in PASSES:
            onlooker.write_down(node)
        else:
            onlooker.watch(node)
        if with_passes or onlooker.has_caught_up:
            onlooker.catch_up()
            check_facts(table, node.position)
    if not with_passes:
        onlooker.make_last_passes()
        check_facts(table, original.position)
    assert table.misplays == []
    return table


def check_facts(table, true):
    """Public facts are the same, and a hidden thing is either "?" or right."""
    facts, true_facts = table.facts, Facts(true)
    for name in set(facts) - {"moves"}:
        fact, value, expected = facts_by_name(true.setup)[name], facts[name], true_facts[name]
        if fact.place and fact.place.zone.seen_by != "everyone":
            cards, true_cards = ([v] if fact.type == "card" else v for v in (value, expected))
            named = Counter(card for card in cards if card != "?")
            assert len(cards) == len(true_cards), name
            assert not named - Counter(true_cards), (name, value, expected)
        elif fact.counter and fact.counter[0].seen_by != "everyone":
            assert value in ("?", expected), name
        else:
            assert value == expected, (name, value, expected)


class Onlooker:
    """Writes down moves as the other players saw them, and answers from what has been seen."""

    def __init__(self, table):
        self.table, self.true, self.seen, self.since = table, None, [], 0

    def watch(self, node):
        self.true = node.position
        self.seen += (_public(event) for event in node.events)

    def write_down(self, node):
        line = f"{self.table.players[node.change.player]}: {node.change.redacted}"
        while True:
            try:
                self.table.play(line)
                break
            except wb.AnswerNeeded as error:
                self.answer(error.question)
        # The passes that this step implied belong to what was seen before it.
        untold = list(self.table.node.events)
        self.watch(node)
        self.seen = self.seen[len(self.seen) - len(node.events) :]
        self.cross_off(untold[_own_events(untold, self.seen) :])

    @property
    def has_caught_up(self):
        return _decision(self.table.position) == _decision(self.true)

    def catch_up(self):
        """Answer each question, and pass for each player who in truth was not asked."""
        while True:
            if self.table.question:
                self.answer(self.table.question)
            elif self.table.position.unknown.is_assumed and not self.has_caught_up:
                self.make_pass()
            else:
                return

    def make_last_passes(self):
        self.catch_up()
        while not self.has_caught_up:
            self.make_pass()
            self.catch_up()

    def make_pass(self):
        move = "pass" if self.table.position.phase.in_chain else "done"
        self.cross_off(self.table.play(f"{self.table.facts['to_move']}: {move}"))

    def cross_off(self, events):
        for event in events:
            if event.text in self.seen:
                self.seen.remove(event.text)

    def answer(self, question):
        self.cross_off(self.table.answer(self.answer_to(question)))

    def answer_to(self, question):
        if zone := re.match(r"Which card is shown in (.*?)\?", question.text):
            place = next(p for p in self.true.setup.places if p.label == zone[1])
            true = [held.card.name for held in self.true.cards(place)]
            shown = self.table.position.cards(self.table.position.setup.places[place.number])
            return next(iter(Counter(true) - Counter(h.card.name for h in shown if h.card)))
        if question.is_for_card:
            sentence = question.text.removesuffix(" Which card is it?")
            return next(found[1] for text in self.seen if (found := _fitting(sentence, text)))
        for text in (*self.seen, f"{Facts(self.true)['to_move']} is to move."):
            options = sorted(question.options, key=lambda option: option != text)
            if option := next((o for o in options if _fitting(o, text)), None):
                return option
        shown = (option for option in question.options if option.startswith("A card is shown in"))
        return next(shown, None) or self.seen[0]


def checks_in(table):
    """How often the designer had to confirm a step."""
    return sum(node.change.text == "yes" for node in table.node.line())


def _events_of_deal(position):
    state, recorder = position.setup.undealt_state(), MoveRecorder(position.setup)
    state.seed = position.state.seed
    attach(state, recorder)
    position.setup.game.program.deal(state)
    return recorder.events


def _public(event):
    """Its sentence for someone who has seen no hidden card."""
    sentences = [text for _, text in event.redacted] or [event.text]
    return max(sentences, key=lambda text: len(re.findall(" a | what it is", text)))


def _own_events(events, seen):
    """Where the events of the move itself begin, after those of the passes before it."""
    return next(
        (n for n in reversed(range(len(events))) if [events[n].text] == seen[:1]), len(events)
    )


def _fitting(sentence, text):
    return re.fullmatch("(.+)".join(map(re.escape, re.split("[Aa] card", sentence))), text)


def _decision(position):
    state = position.state
    return state.to_move, state.phase, state.turns, state.ending, position.notes()

"""What the bar under the table adds for a game on paper: its questions, passes and misplays."""

from workbench.engine.play.position import explain
from workbench.engine.play.unknowns import OpenQuestion
from workbench.history.recording import misplays
from workbench.history.tree import Misplay
from workbench.markup import Content, Html, h
from workbench.paper.listing import pass_in
from workbench.ui.controls import button, field, submit
from workbench.widgets.bench.sections.base import action
from workbench.widgets.bench.sections.chooser import BenchChooser


class PaperChooser(BenchChooser):
    def draw_question(self, question: OpenQuestion) -> Content:
        """A button for each answer. A rare one may be missing, and can be typed."""
        advice = "or type cards" if question.is_for_card else "or type the answer"
        typed = field("Type an answer", name="text", placeholder=advice, required=True)
        form = h("form.row.typed", typed, submit("Answer", self.answer), data_clears=True)
        buttons = (self._answer_button(text, question.is_for_card) for text in question.options)
        return [h("div.row", h("b.grow.ask", question.text), form), h("div.wrap", buttons)]

    def _answer_button(self, text: str, is_card: bool) -> Html:
        setup = self.table.position.setup
        short = setup.cards[setup.face_of[text]].short if is_card else ""
        return button(short or text, self.answer, text, look="move", title=text, aria_label=text)

    def draw_paper_notes(self) -> Content:
        """The misplay that has just been recorded, and a way past decisions that are assumed."""
        position, change = self.table.position, self.table.node.change
        rows = []
        if change.broke and self.state.seat is None:
            notice = h("b.grow.ask", f"Recorded as a misplay. {explain(change.broke)}")
            rows.append(h("div.row", notice, button("Take it back", self.take_back), role="status"))
        rows += map(_revealed_notice, self._just_revealed() if self.state.seat is None else ())
        if position.unknown and position.unknown.is_assumed and not self.state.builder.begun:
            mover = self.table.players[position.state.to_move]
            notice = h("span.grow.hint", f"{mover} {position.phase.prompt}, given the right cards.")
            rows.append(h("div.row", notice, button("Nobody did", self.pass_for_all)))
        return rows

    def _just_revealed(self) -> list[Misplay]:
        """The earlier misplays that the last step has brought to light."""
        node = self.table.node
        known = misplays(node.parent) if node.parent else []
        return [each for each in misplays(node) if each not in known and each.step < node.step]

    @action
    def answer(self, text: str) -> None:
        self.table.answer(text)

    @action
    def take_back(self) -> None:
        self.table.undo()

    @action
    def pass_for_all(self) -> None:
        while (unknown := self.table.position.unknown) and unknown.is_assumed:
            if (passing := pass_in(self.table.position)) is None:
                return
            self.table.play(passing.candidates[0].move)


def _revealed_notice(misplay: Misplay) -> Html:
    text = f"So {misplay.player}'s “{misplay.move}” at step {misplay.step} was a misplay."
    return h("div.row", h("b.grow.ask", text), role="status")

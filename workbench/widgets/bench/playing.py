"""A playtest on a bench's table, which cells, drafts and other widgets may change meanwhile."""

from workbench.bots import BOT_NAMES, Bots, Lineup
from workbench.formats.playtest import PlaytestRecord
from workbench.history.loading import played_end
from workbench.history.tree import Node
from workbench.render.front_end import is_served
from workbench.seat import Device, Playtest
from workbench.seat.playtest import new_record
from workbench.table import Table

_WHERE = "bench"


class TableGame:
    """One person against bots. It is the table's own playtest if that fits, and else a new one.

    The table gets a new record only once something has happened, so until then nothing is unsaved.
    """

    def __init__(self, table: Table, seat: int, bots: Bots) -> None:
        table.cursor.need_whole_move()
        self._table, self.seat = table, seat
        record, names = table.playtest_record, Lineup(table.position.setup, bots).names
        wanted = ["" if other == seat else bot for other, bot in enumerate(names)]
        if not (record and _goes_on(table, record) and [p.bot for p in record.players] == wanted):
            record = new_record(table.node, [seat], bots, _WHERE)
        self.game = Playtest(table.cursor, record, bots)
        self.device = Device(self.game, gives_file=is_served())
        self._follows = self._table_now()

    def _table_now(self) -> tuple[object, ...]:
        return self._table.root, self._table.position.setup, self._table.playtest_record

    @property
    def has_begun(self) -> bool:
        return self._table.playtest_record is self.game.record

    @property
    def is_outdated(self) -> bool:
        """Whether the table now holds another game than this one."""
        table, record = self._table, self.game.record
        fits = _goes_on(table, record) if self.has_begun else table.node.step == record.first_step
        return not fits or self._follows != self._table_now()

    def receive(self, message: object) -> None:
        table, game, changes = self._table, self.game, self.game.changes
        earlier, its_end = table.playtest_record, played_end(table.root)
        self.device.receive(message)
        if game.changes != changes:
            if earlier and earlier.id != game.record.id:
                _keep_as_note(earlier, its_end, game)
            table.playtest_record = game.record
            self._follows = self._table_now()
            table.cursor.changed()


def unfinished_game(table: Table) -> tuple[int, Bots | None] | None:
    """The person's seat in a game on the bench that is under way, and its bots if they are ours."""
    record = table.playtest_record
    if not (record and _goes_on(table, record)) or record.stopped or table.position.ending:
        return None
    people = [seat for seat, player in enumerate(record.players) if not player.bot]
    bots = {player.name: player.bot for player in record.players if player.bot}
    are_ours = all(bot in BOT_NAMES for bot in bots.values())
    return (people[0], bots if are_ours else None) if len(people) == 1 else None


def _goes_on(table: Table, record: PlaytestRecord) -> bool:
    """Whether the table stands within the recorded game, or at its end."""
    if record.where != _WHERE or tuple(player.name for player in record.players) != table.players:
        return False
    if end := played_end(table.root):
        return end is table.node
    return table.node.step >= record.first_step


def _keep_as_note(earlier: PlaytestRecord, end: Node | None, game: Playtest) -> None:
    """A table holds one record, so what was said of the last game stays on its last step."""
    said = [
        f"{player.name} (rating: {player.rating or 'none'}) {player.remarks}".strip()
        for player in earlier.players
        if player.rating or player.remarks
    ]
    node = end or game.cursor.root
    node.note = "\n\n".join(filter(None, [node.note, *said]))
    if end and not (end is game.node and game.is_over):
        end.name = f"game {earlier.id[:6]}"

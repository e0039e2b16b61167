"""The command, as a process."""

import signal
import socket
import sys

import pytest

import workbench as wb
from tests.remote.host.visitors import Visitor, host_process
from workbench.cli import main

pytestmark = pytest.mark.slow


async def test_a_second_host_is_refused_and_a_game_can_be_given_up(tmp_path, capsys):
    arguments = ["pairs", "--players", "Mia,Tom,Lee", "--save", str(tmp_path)]
    with host_process(*arguments, "--port", 0) as first:
        assert "Lee  a greedy bot" in first.printed
        assert main(["host", *arguments]) == 2
        assert "Another host" in capsys.readouterr().err
    with host_process(*arguments, "--end") as second:
        assert second.links == first.links
        tom = await Visitor.sit(second.links[1])
        await tom.act(["ending.rate", 1, 4])
        await tom.hear()
        if sys.platform != "win32":
            second.process.send_signal(signal.SIGINT)
            assert second.process.wait(60) == 0
    (file,) = tmp_path.glob("*.yaml")
    record = wb.load(file).playtest_record
    assert (record.stopped, [player.rating for player in record.players]) == (True, [None, 4, None])


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--tables", "51"], "from 1 to 50"),
        (["--url", "tunnel"], "--url takes"),
        (["--end"], "no such game to end"),
        ([], "Cannot listen on port"),
    ],
)
def test_a_refusal_leaves_no_game(tmp_path, capsys, flags, message):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert main(["host", "pairs", "--save", str(tmp_path), "--port", port, *flags]) == 2
    assert message in capsys.readouterr().err
    assert [file for file in tmp_path.iterdir() if file.suffix != ".lock"] == []

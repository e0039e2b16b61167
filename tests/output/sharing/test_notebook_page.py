"""What a notebook's page holds."""

import base64

import pytest
from nbformat.v4 import new_markdown_cell

from tests.output.sharing.samples import showing, write_notebook
from workbench.cli import main
from workbench.render import charts

DOT = b'<svg xmlns="http://www.w3.org/2000/svg"><circle r="1"/></svg>'


@pytest.fixture
def page_of(tmp_path):
    def exported(*cells, flags=()):
        source = write_notebook(tmp_path / "study.ipynb", *cells)
        before = source.read_bytes()
        assert main(["export", str(source), "-o", str(tmp_path / "out.html"), *flags]) == 0
        assert source.read_bytes() == before
        return (tmp_path / "out.html").read_text("utf-8")

    return exported


@pytest.mark.slow
def test_plotly_is_included_once_and_only_for_charts(page_of):
    chart = charts.bundle(charts.new_figure("Wins"))
    assert page_of(showing(chart), showing(chart)).count("* plotly.js v") == 1
    assert "<script" not in page_of(showing({"text/plain": "7"}))


def test_hidden_code_is_left_out_of_the_file(page_of):
    cell = showing({"text/plain": "the answer"}, source="private_working")
    assert "private_working" in page_of(cell)
    hidden = page_of(cell, flags=["--hide-code"])
    assert "private_working" not in hidden
    assert "the answer" in hidden


def test_images_are_taken_in_or_dropped(page_of, tmp_path):
    (tmp_path / "my dot.svg").write_bytes(DOT)
    (tmp_path / "diary.txt").write_text("Dear diary")
    packed = base64.b64encode(DOT).decode()
    text = "![a](my%20dot.svg) ![b](attachment:d) ![far](http://127.0.0.1/x.png) ![c](diary.txt)"
    page = page_of(new_markdown_cell(text, attachments={"d": {"image/svg+xml": packed}}))
    assert page.count(f'src="data:image/svg+xml;base64,{packed}"') == page.count("src=") == 2
    assert '<img alt="far">' in page


def test_the_first_heading_is_the_title_and_headings_can_be_linked(page_of):
    page = page_of(new_markdown_cell("# Fair *&* square\n## The odds\n[see](#The-odds)"))
    assert "<title>Fair &amp; square</title>" in page
    assert '<h2 id="The-odds">' in page


def test_a_widget_leaves_a_remark_in_place_of_its_name(page_of):
    view = {"model_id": "1", "version_major": 2, "version_minor": 0}
    page = page_of(
        showing({"text/plain": "VBox()", "application/vnd.jupyter.widget-view+json": view})
    )
    assert "VBox" not in page
    assert "this part is live" in page


@pytest.mark.slow
def test_cells_that_were_never_run_are_reported_or_run(page_of, capsys):
    assert ">42<" not in page_of("6 * 7")
    assert "--execute" in capsys.readouterr().err
    assert ">42<" in page_of("6 * 7", flags=["--execute"])


def test_a_notebook_cannot_be_mistaken_for_a_puzzle(tmp_path, capsys):
    source = write_notebook(tmp_path / "study.ipynb")
    assert main(["export", str(source), "--knowing", "Ann"]) == 2
    assert "--knowing" in capsys.readouterr().err
    assert not (tmp_path / "study.html").exists()


@pytest.mark.slow
@pytest.mark.parametrize("command", ["export", "refresh", "guard", "serve"])
@pytest.mark.parametrize(
    "content",
    [b"", b"[]", b"\xff\xfe\x00", b'{"nbformat": 99}', b"[" * 100_000,
     b'{"nbformat": 4, "nbformat_minor": 5, "metadata": {}, "cells": [{"source": "1"}]}'],
    ids=["empty", "list", "binary", "newer", "deep", "typeless"],
)  # fmt: skip
def test_a_broken_notebook_gets_a_message(tmp_path, capsys, command, content):
    (source := tmp_path / "broken.ipynb").write_bytes(content)
    assert main([command, str(source)]) == 2
    assert "broken.ipynb is not a" in "".join(capsys.readouterr())

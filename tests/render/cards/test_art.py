"""Which files are taken as art, and what is kept of them."""

import io

import pytest
from PIL import Image

from workbench.render.cards.art import MOST_BYTES, UnusableArt, read_art


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "deck/art").mkdir(parents=True)
    for name in ("outside.png", "deck/art/red.png"):
        Image.new("RGB", (60, 40), "red").save(tmp_path / name)
    return tmp_path / "deck"


def decoded(art):
    return Image.open(io.BytesIO(art.for_print))


@pytest.mark.parametrize("cell", ["art/red.png", "./art/red.png", "art\\red.png"])
def test_a_file_below_the_folder_is_read(folder, cell):
    art = read_art(cell, folder)
    assert art.aspect == 1.5
    assert decoded(art).getpixel((5, 5)) == pytest.approx((255, 0, 0), abs=3)


@pytest.mark.parametrize(
    "cell", ["", "Kiln at night", "Full granary, doors bulging.", "day / night"]
)
def test_a_description_is_no_fault(folder, cell):
    assert read_art(cell, folder) is None


@pytest.mark.parametrize(
    "cell",
    ["../outside.png", "..\\outside.png", "{0}/art/red.png", "C:red.png", "file://{0}/art/red.png"],
)
def test_a_path_that_starts_elsewhere_is_refused(folder, cell):
    with pytest.raises(UnusableArt, match="not a path within the deck's folder"):
        read_art(cell.format(folder), folder)


def test_a_link_is_followed_only_within_the_folder(folder):
    (folder / "in.png").symlink_to(folder / "art/red.png")
    (folder / "out.png").symlink_to(folder.parent / "outside.png")
    (folder / "up").symlink_to(folder.parent)
    assert read_art("in.png", folder)
    for cell in ("out.png", "up/outside.png"):
        with pytest.raises(UnusableArt, match="leads out"):
            read_art(cell, folder)


def test_each_kind_of_bad_file_has_its_cause(folder):
    (folder / "drawing.png").write_text("<svg/>")
    (folder / "cut.png").write_bytes((folder / "art/red.png").read_bytes()[:60])
    (folder / "folder.png").mkdir()
    with (folder / "heavy.png").open("wb") as file:
        file.truncate(MOST_BYTES + 1)
    Image.new("1", (8000, 5001)).save(folder / "wide.png")
    causes = {
        "drawing.png": "is not a PNG",
        "drawing.svg": "is not a PNG",
        "cut.png": "is damaged",
        "folder.png": "not an ordinary file",
        "heavy.png": "20 MB",
        "wide.png": "40 million pixels",
        "none.png": "is missing",
        "nul\0.png": "cannot be read",
    }
    for cell, cause in causes.items():
        with pytest.raises(UnusableArt, match=cause):
            read_art(cell, folder)
    with pytest.raises(UnusableArt, match="did not come from a file"):
        read_art("art/red.png", None)


def test_a_photograph_is_turned_upright_shrunk_and_stripped(folder):
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x013B: "private"})  # a quarter turn, and the artist
    Image.new("RGB", (1600, 800)).save(folder / "a.jpg", exif=exif, comment="private")
    art = read_art("a.jpg", folder)
    assert decoded(art).size == (240, 480)
    assert Image.open(io.BytesIO(art.for_screen)).size == (90, 180)
    assert b"private" not in art.for_print + art.for_screen


@pytest.mark.parametrize(
    ("mode", "colour", "grey"), [("RGBA", (0, 0, 0, 0), 255), ("I;16", 100 * 257, 100), ("1", 0, 0)]
)
def test_other_modes_keep_their_look(folder, mode, colour, grey):
    Image.new(mode, (8, 8), colour).save(folder / "a.png")
    assert decoded(read_art("a.png", folder)).getpixel((4, 4)) == pytest.approx([grey] * 3, abs=2)


def test_a_repainted_file_is_read_again(folder):
    before = read_art("art/red.png", folder)
    Image.new("RGB", (90, 40), "blue").save(folder / "art/red.png")
    assert read_art("art/red.png", folder) != before

"""The notebooks and scenarios that come with the package."""

from functools import cache
from pathlib import Path

from workbench.formats.files.atomic import write_atomically

FOLDERS = ("notebooks", "scenarios")


def bundled_folder(name: str) -> Path:
    """One of `FOLDERS`: inside an installed wheel, or at the top of a checkout."""
    package = Path(__file__).parent
    inside = package / "bundle" / name
    return inside if inside.is_dir() else package.parent / name


@cache
def example_names() -> frozenset[str]:
    """The bundled scenarios. They are listed, as a checkout may hold a designer's among them."""
    return frozenset(Path(__file__).with_suffix(".txt").read_text("utf-8").split())


def is_example(path: Path) -> bool:
    """Whether `path` is a bundled scenario, or a copy of it where the notebooks look for one."""
    file = path.resolve()
    return file.parent.name == "scenarios" and file.name in example_names() and file.is_file()


def copy_bundle(target: Path) -> list[Path]:
    """Copy each bundled file that `target` lacks, and return the copies."""
    copied = []
    for name in FOLDERS:
        source = bundled_folder(name)
        for file in sorted(source.rglob("*")):
            relative = file.relative_to(source)
            copy = target / name / relative
            hidden = any(part.startswith((".", "__")) for part in relative.parts)
            if file.is_file() and not hidden and not (copy.exists() or copy.is_symlink()):
                copy.parent.mkdir(parents=True, exist_ok=True)
                write_atomically(copy, file.read_bytes())  # a half copy would be kept for good
                copied.append(copy)
    return copied

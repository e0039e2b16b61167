"""The notebooks and scenarios that come with the package."""

import re
from pathlib import Path

from workbench.formats.files.atomic import write_atomically

FOLDERS = ("notebooks", "scenarios")
_SAVED = re.compile(rb"^counts:", re.MULTILINE)


def bundled_folder(name: str) -> Path:
    """One of `FOLDERS`: inside an installed wheel, or at the top of a checkout."""
    package = Path(__file__).parent
    inside = package / "bundle" / name
    return inside if inside.is_dir() else package.parent / name


def is_example(path: Path) -> bool:
    """Whether `path` is a bundled scenario, or a copy of it where the notebooks look for one."""
    file = path.resolve()
    original = bundled_folder("scenarios") / file.name
    if file.parent.name != "scenarios" or not (file.is_file() and original.is_file()):
        return False
    # In a checkout a designer's own files may lie among the examples, but none of those was saved.
    return not _SAVED.search(original.read_bytes())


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

"""Set up an environment on first use, then open the bench or run the checks.

    python run.py lab [DIR]     open the bench in JupyterLab
    python run.py test [ARG]... run ruff, mypy, pytest and nbval
    python run.py quick         run the tests that are not slow
    python run.py refresh       run the notebooks again, and store their outputs
    python run.py benchmarks [NAME]...

Only the standard library is used here, because nothing else is installed yet.
"""

import contextlib
import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST = (3, 11)


def python(*arguments: str, folder: Path = ROOT) -> None:
    """Run a module in the environment, and stop if it fails."""
    print("+", *arguments, flush=True)
    path = os.pathsep.join([str(PYTHON.parent), os.environ.get("PATH", "")])
    command = [str(PYTHON), "-m", *arguments]
    process = subprocess.Popen(command, cwd=folder, env={**os.environ, "PATH": path})
    while process.returncode is None:
        # Ctrl+C reaches the module too, and it decides: JupyterLab first asks whether to stop.
        with contextlib.suppress(KeyboardInterrupt):
            process.wait()
    if process.returncode:
        sys.exit(process.returncode)


def install(extra: str) -> None:
    """Install the project with `extra`, unless that was done from these very files.

    The checks get pinned releases, since a new ruff or Plotly can fail them by itself.
    """
    stamp = ENVIRONMENT / f"installed-{extra or 'base'}"
    lists = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    wanted = hashlib.sha256(lists + bytes(ROOT)).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text("ascii") == wanted:
        return
    if not any(ENVIRONMENT.glob("installed-*")) or not PYTHON.exists():
        print(f"Making an environment in {ENVIRONMENT}. This happens once.", flush=True)
        venv.create(ENVIRONMENT, with_pip=True, clear=True, symlinks=os.name != "nt")
    project = (f".[{extra}]", "--constraint", "constraints.txt") if extra else (".",)
    python("pip", "install", "--quiet", "--no-compile", "--editable", *project)
    stamp.write_text(wanted, "ascii")


def lab(*arguments: str) -> None:
    install("")
    named_folder = arguments and not arguments[0].startswith("-")
    python("workbench", "lab", *arguments, folder=Path.cwd() if named_folder else ROOT)


def test(*arguments: str) -> None:
    install("test")
    # nbval needs all the cells of a notebook on one worker. conftest.py puts long files first.
    workers = ("-n", "auto", "--dist", "loadfile", "--no-loadscope-reorder")
    pytest = ("pytest", "--nbval", "--nbval-current-env", *workers, "-rfEs")
    if arguments:
        python(*pytest, *arguments)
        return
    # Otherwise one worker would compile the games while the others waited.
    compiling = "from workbench.cli.lab import compile_games; compile_games()"
    with subprocess.Popen([PYTHON, "-c", compiling], cwd=ROOT) as compiler:
        try:
            python("ruff", "check", ".")
            python("ruff", "format", "--check", ".")
            python("mypy")
            python(*pytest, "tests", "notebooks")
        finally:
            compiler.terminate()


def quick(*arguments: str) -> None:
    install("test")
    python("pytest", "-q", "-n", "auto", "-m", "not (slow or browser or install)", *arguments)


def refresh(*arguments: str) -> None:
    install("test")
    python("workbench", "refresh", *(arguments or ("notebooks",)))


def benchmarks(*names: str) -> None:
    install("benchmarks")
    modules = (file.stem for file in sorted((ROOT / "benchmarks").glob("[!_]*.py")))
    for name in names or [module for module in modules if module != "measure"]:
        python(f"benchmarks.{name}")


def main() -> None:
    commands = {command.__name__: command for command in (lab, test, quick, refresh, benchmarks)}
    if sys.version_info < OLDEST:
        sys.exit(f"The workbench needs Python {OLDEST[0]}.{OLDEST[1]} or later.")
    if len(sys.argv) < 2 or sys.argv[1] not in commands:
        sys.exit(__doc__)
    # Containers often set this, and each new kernel would then compile every module again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    try:
        commands[sys.argv[1]](*sys.argv[2:])
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()

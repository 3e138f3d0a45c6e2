"""Runs lessonbook with nothing installed but Python 3.9 or later.

    python run.py COMMAND ...        lessonbook COMMAND; `python run.py --help` lists them
    python run.py test ...           the tests, with any options of pytest
    python run.py exec PROGRAM ...   a program of the environment: quarto, ruff, mypy, jupyter

The first run, and the first after environment.yml changes, makes the environment in .conda/ and needs the network.
"""

# Every command passes through here, so what only the set-up needs is imported there.
from __future__ import annotations

import os
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
SPECIFICATION = ROOT / "environment.yml"
PREFIX = ROOT / ".conda"
STAMP = PREFIX / "lessonbook-stamp"  # empty while the set-up runs; filled as its last step
SCRATCH = ROOT / ".conda-setup"
INSTALLER = ["py-rattler>=0.25,<0.31", "PyYAML>=6"]

WINDOWS = sys.platform == "win32"
PYTHON = PREFIX / ("python.exe" if WINDOWS else "bin/python")
LIBRARY = PREFIX / "Library" if WINDOWS else PREFIX
PROGRAM_FOLDERS = [PREFIX, LIBRARY / "bin", PREFIX / "Scripts", PREFIX / "bin"] if WINDOWS else [PREFIX / "bin"]
QUARTO_TOOLS = {"DENO": "deno", "PANDOC": "pandoc", "ESBUILD": "esbuild", "TYPST": "typst", "DART_SASS": "sass"}


class LaunchError(Exception):
    """Printed as it is; the exit status is 2."""


def activated() -> dict[str, str]:
    """The variables that `conda activate` would set.

    Its scripts need a shell, break on a space in the path, and look for deno_dom on the machine that built Quarto.
    """
    variables = {name: value for name, value in os.environ.items() if name not in ("PYTHONHOME", "VIRTUAL_ENV")}
    variables.update(
        PATH=os.pathsep.join([*map(str, PROGRAM_FOLDERS), os.environ.get("PATH", os.defpath)]),
        CONDA_PREFIX=str(PREFIX),
        PYTHONPATH=str(ROOT / "code"),
        PYTHONNOUSERSITE="1",
        PYTHONUTF8="1",
        QUARTO_PYTHON=str(PYTHON),
        QUARTO_CONDA_PREFIX=str(LIBRARY),
        QUARTO_SHARE_PATH=str(LIBRARY / "share" / "quarto"),
    )
    files = {f"QUARTO_{name}": [tool + ".exe" if WINDOWS else tool] for name, tool in QUARTO_TOOLS.items()}
    files["QUARTO_DENO_DOM"] = ["deno_dom.so", "deno_dom.dylib", "deno_dom.dll"]
    for variable, names in files.items():
        candidates = (folder / name for folder in (*PROGRAM_FOLDERS, LIBRARY / "lib") for name in names)
        found = next((path for path in candidates if path.is_file()), None)
        if found:
            variables[variable] = str(found)
    return variables


def wanted_stamp() -> bytes:
    """An environment holds its own path in many files, so a moved one is made again too."""
    return os.fsencode(PREFIX) + b"\n" + SPECIFICATION.read_bytes().replace(b"\r\n", b"\n")


def is_set_up() -> bool:
    return STAMP.is_file() and STAMP.read_bytes() == wanted_stamp() and PYTHON.is_file()


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def run_step(command: list[str], variables: dict[str, str] | None = None) -> None:
    import subprocess

    # Standard output is left to the command that was asked for.
    subprocess.run(command, env=variables, cwd=ROOT, stdout=sys.stderr, check=True)


def pip_install(python: str | Path, *arguments: str, variables: dict[str, str] | None = None) -> None:
    quiet = ["--quiet", "--disable-pip-version-check", "--no-warn-script-location", "--no-warn-conflicts", "--no-user"]
    run_step([str(python), "-m", "pip", "install", *quiet, *arguments], variables)


def fetch_installer(folder: Path) -> None:
    """Into a private folder, so that the user's Python stays as it is."""
    import importlib.util

    python: str | Path = sys.executable
    if importlib.util.find_spec("pip") is None:
        run_step([sys.executable, "-m", "venv", str(folder / "venv")])
        python = folder / "venv" / ("Scripts/python.exe" if WINDOWS else "bin/python")
    pip_install(python, "--only-binary", ":all:", "--target", str(folder / "installer"), *INSTALLER)
    sys.path.insert(0, str(folder / "installer"))


def clear_prefix() -> None:
    import shutil
    import tempfile

    if STAMP.exists():
        STAMP.write_bytes(b"")
        for entry in PREFIX.iterdir():
            if entry.is_dir() and not entry.is_symlink():
                shutil.rmtree(entry)
            elif entry != STAMP:
                entry.unlink()
    elif PREFIX.is_dir() and any(PREFIX.iterdir()):
        # Editors make environments of this name too.
        kept = Path(tempfile.mkdtemp(prefix=".conda-old-", dir=ROOT))
        PREFIX.rename(kept / PREFIX.name)
        say(f"{PREFIX.name} was not made by run.py. It is now in {kept.name}; delete that if you do not need it.")
    PREFIX.mkdir(exist_ok=True)
    STAMP.write_bytes(b"")


def install(folder: Path) -> None:
    import asyncio

    import rattler
    import yaml

    specification = yaml.safe_load(SPECIFICATION.read_text(encoding="utf-8-sig"))
    channels = [channel for channel in specification["channels"] if channel != "nodefaults"]
    from_conda = [entry for entry in specification["dependencies"] if isinstance(entry, str)]
    from_pip = [line for entry in specification["dependencies"] if isinstance(entry, dict) for line in entry["pip"]]

    async def install_from_conda() -> None:
        say("[2/4] Choosing packages")
        records = await rattler.solve(channels, from_conda, virtual_packages=rattler.VirtualPackage.detect())
        say(f"[3/4] Installing {len(records)} conda packages")
        clear_prefix()  # only now: without a network the old environment stays whole
        await rattler.install(records, PREFIX, show_progress=sys.stderr.isatty())

    asyncio.run(install_from_conda())
    say("[4/4] Installing pip packages and compiling")
    if from_pip:
        requirements = folder / "requirements.txt"
        requirements.write_text("\n".join(from_pip), encoding="utf-8-sig")
        pip_install(PYTHON, "--requirement", str(requirements), variables=activated())
    compile_libraries()


def compile_libraries() -> None:
    """conda does this on install and rattler does not; every kernel would compile the libraries anew."""
    import subprocess

    options = ["-qq", "-j", "0", "-x", r"[/\\]tests?[/\\]"]
    # A few packages ship files that are not meant to compile, so the status says nothing.
    subprocess.run(
        [str(PYTHON), "-W", "ignore", "-m", "compileall", *options, str(PREFIX / ("Lib" if WINDOWS else "lib"))],
        check=False,
    )


def lock(descriptor: int) -> None:
    """Wait for any other set-up. The system drops the lock with its process, so a killed one blocks nothing."""
    if sys.platform == "win32":
        import contextlib
        import msvcrt

        while True:
            with contextlib.suppress(OSError):  # it gives up every ten seconds
                return msvcrt.locking(descriptor, msvcrt.LK_LOCK, 1)
    else:
        import fcntl

        fcntl.flock(descriptor, fcntl.LOCK_EX)


def set_up() -> None:
    import shutil
    import tempfile

    say(f"Setting up {PREFIX.name} from {SPECIFICATION.name}. This happens once, and takes a few minutes.")
    SCRATCH.mkdir(exist_ok=True)
    with (SCRATCH / "lock").open("ab") as lock_file:
        lock(lock_file.fileno())
        if is_set_up():
            return
        stamp = wanted_stamp()
        folder = Path(tempfile.mkdtemp(prefix="try-", dir=SCRATCH))
        try:
            say("[1/4] Fetching the installer")
            fetch_installer(folder)
            install(folder)
        except Exception as error:
            raise LaunchError(
                f"The set-up failed: {error}\nIt needs the network, pip and about 3 GB of disk. "
                "Run the same command again to start over; see docs/installing.md."
            ) from error
        finally:
            for leftover in SCRATCH.glob("try-*"):
                shutil.rmtree(leftover, ignore_errors=True)  # Windows keeps a loaded library until the next time
        STAMP.write_bytes(stamp)


def command_line(arguments: list[str], variables: dict[str, str]) -> list[str]:
    if arguments[0] == "test":
        os.chdir(ROOT)
        return [str(PYTHON), "-m", "pytest", *arguments[1:]]
    if arguments[0] == "exec":
        import shutil

        program = shutil.which(arguments[1], path=variables["PATH"])
        if program is None:
            raise LaunchError(f"{arguments[1]}: there is no such program in {PREFIX.name} or on PATH.")
        return [program, *arguments[2:]]
    return [str(PYTHON), "-m", "lessonbook", *arguments]


def hand_over(command: list[str], variables: dict[str, str]) -> int:
    if not WINDOWS:
        os.execve(command[0], command, variables)
    import signal
    import subprocess

    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C reaches the command too, which cleans up
    return subprocess.call(command, env=variables)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 9):  # noqa: UP036
        raise LaunchError("run.py needs Python 3.9 or later.")
    if arguments == ["exec"]:
        raise LaunchError("Name the program: python run.py exec PROGRAM ...")
    if (
        not arguments
        or arguments[0] == "--version"
        or (arguments[0] not in ("test", "exec") and {"-h", "--help"} & set(arguments))
    ):
        # The command line's own module runs on any Python, so these answer before the set-up.
        if arguments in ([], ["-h"], ["--help"]):
            print(__doc__)
        sys.path.insert(0, str(ROOT / "code"))
        from lessonbook import cli

        return cli.main(arguments)
    if not is_set_up():
        set_up()
    variables = activated()
    return hand_over(command_line(arguments, variables), variables)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except (LaunchError, OSError) as failure:
        say(str(failure))
        sys.exit(2)
    except KeyboardInterrupt:
        say("Interrupted. Run the same command again to start over.")
        sys.exit(130)

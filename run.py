"""Runs lessonbook with nothing installed but Python 3.15 or later.

    python run.py COMMAND ...        lessonbook COMMAND; `python run.py --help` lists them
    python run.py test ...           the tests, with any options of pytest
    python run.py exec PROGRAM ...   a program of the environment: quarto, ruff, mypy, jupyter

The first run, and the first after the dependencies change, makes the environment in .conda/ and needs the network.
On Windows, if this folder's path has Hangul or a space, the environment is put elsewhere: see docs/installing.md.
"""

# Every command passes through here, so what only the set-up needs is imported there.
import os
import sys
from pathlib import Path

if sys.version_info < (3, 15):
    print("run.py needs Python 3.15 or later.", file=sys.stderr)
    sys.exit(2)

ROOT = Path(__file__).resolve().parent
sys.path.insert(0, str(ROOT / "code"))

from lessonbook import locations  # noqa: E402
from lessonbook.problems import InputError  # noqa: E402

SPECIFICATION = ROOT / "environment.yml"
INSTALLER = ["py-rattler>=0.30.2,<0.31", "PyYAML>=6.0.5"]


class Environment:
    """The paths of a conda environment, which need not exist yet."""

    def __init__(self, prefix: Path) -> None:
        self.prefix = prefix
        self.stamp = prefix / "lessonbook-stamp"  # empty while the set-up runs; filled as its last step
        self.scratch = prefix.with_name(".conda-setup")
        if locations.WINDOWS:
            self.python, self.modules, self.library = prefix / "python.exe", prefix / "Lib", prefix / "Library"
            self.program_folders = [prefix, self.library / "bin", prefix / "Scripts", prefix / "bin"]
        else:
            self.python, self.modules, self.library = prefix / "bin/python", prefix / "lib", prefix
            self.program_folders = [prefix / "bin"]


def activated(environment: Environment) -> dict[str, str]:
    """The variables that `conda activate` would set.

    Its scripts need a shell, break on a space in the path, and look for deno_dom on the machine that built Quarto.
    """
    variables = {name: value for name, value in os.environ.items() if name not in ("PYTHONHOME", "VIRTUAL_ENV")}
    variables.update(
        PATH=os.pathsep.join([*map(str, environment.program_folders), os.environ.get("PATH", os.defpath)]),
        CONDA_PREFIX=str(environment.prefix),
        PYTHONPATH=str(ROOT / "code"),
        PYTHONNOUSERSITE="1",
        PYTHONUTF8="1",
        QUARTO_PYTHON=str(environment.python),
        QUARTO_CONDA_PREFIX=str(environment.library),
        QUARTO_SHARE_PATH=str(environment.library / "share" / "quarto"),
    )
    return variables | locations.conda_tools(environment.library)


def wanted_stamp(environment: Environment) -> bytes:
    """An environment holds its own path in many files, so a moved one is made again too."""
    libraries = (ROOT / "pyproject.toml").read_bytes().partition(b"\n[tool.")[0]
    return os.fsencode(environment.prefix) + b"\n" + (SPECIFICATION.read_bytes() + libraries).replace(b"\r\n", b"\n")


def is_set_up(environment: Environment) -> bool:
    stamp = environment.stamp
    return stamp.is_file() and stamp.read_bytes() == wanted_stamp(environment) and environment.python.is_file()


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def run_step(command: list[str], variables: dict[str, str] | None = None) -> None:
    import subprocess

    # Standard output is left to the command that was asked for.
    subprocess.run(command, env=variables, cwd=ROOT, stdout=sys.stderr, check=True)


def pip_install(python: str | Path, *arguments: str, variables: dict[str, str] | None = None) -> None:
    quiet = ["--quiet", "--disable-pip-version-check", "--no-warn-script-location", "--no-warn-conflicts", "--no-user"]
    run_step([str(python), "-m", "pip", "install", *quiet, *arguments], variables)


def refuse_unusable_computer() -> None:
    import platform

    machine = platform.machine()
    if not locations.WINDOWS:
        usable = machine in ("x86_64", "arm64", "aarch64")
    elif machine == "ARM64":
        usable = int(platform.version().split(".")[2]) >= 22000  # Windows 11, the first to run x64 programs on ARM
    else:
        usable = machine == "AMD64"
    if not usable:
        raise InputError(
            f"Quarto does not run on this {machine} system. Use a 64-bit Linux, macOS or Windows; on ARM, Windows 11."
        )


def fetch_installer(folder: Path) -> None:
    """Into a private folder, so that the user's Python stays as it is."""
    import importlib.util

    python: str | Path = sys.executable
    if importlib.util.find_spec("pip") is None:
        run_step([sys.executable, "-m", "venv", str(folder / "venv")])
        python = folder / "venv" / ("Scripts/python.exe" if locations.WINDOWS else "bin/python")
    pip_install(python, "--only-binary", ":all:", "--target", str(folder / "installer"), *INSTALLER)
    sys.path.insert(0, str(folder / "installer"))


def clear(environment: Environment) -> None:
    import shutil
    import tempfile

    prefix, stamp = environment.prefix, environment.stamp
    if stamp.exists():
        stamp.write_bytes(b"")
        for entry in prefix.iterdir():
            if entry.is_dir() and not entry.is_symlink():
                shutil.rmtree(entry)
            elif entry != stamp:
                entry.unlink()
    elif prefix.is_dir() and any(prefix.iterdir()):
        # Editors make environments of this name too.
        kept = Path(tempfile.mkdtemp(prefix=".conda-old-", dir=prefix.parent))
        prefix.rename(kept / prefix.name)
        say(f"{prefix} was not made by run.py. It is now in {kept.name}; delete that if you do not need it.")
    prefix.mkdir(exist_ok=True)
    stamp.write_bytes(b"")


def install(environment: Environment, folder: Path) -> None:
    import asyncio
    import platform

    import rattler
    import yaml
    from rattler.exceptions import SolverError

    specification = yaml.safe_load(SPECIFICATION.read_text(encoding="utf-8-sig"))
    channels = [channel for channel in specification["channels"] if channel != "nodefaults"]
    from_conda = [entry for entry in specification["dependencies"] if isinstance(entry, str)]
    from_pip = [line for entry in specification["dependencies"] if isinstance(entry, dict) for line in entry["pip"]]

    # conda-forge has no Quarto for Windows on ARM or for a 32-bit Python's platform; both can run the x64 packages.
    target = rattler.Subdir("win-64") if locations.WINDOWS else None

    async def install_from_conda() -> None:
        say("[2/4] Choosing packages")
        try:
            records = await rattler.solve(
                channels,
                from_conda,
                platforms=[target, "noarch"] if target else None,
                virtual_packages=rattler.VirtualPackage.detect(),
            )
        except SolverError as error:
            raise InputError(
                f"The packages in {SPECIFICATION.name} cannot be had together for {platform.system()} on "
                f"{platform.machine()}:\n{str(error).strip()}\nIf you edited that file, mend it. Otherwise install "
                "Quarto from its own site, run `pip install .` here, and use `lessonbook` "
                "in place of `python run.py`; see docs/installing.md."
            ) from error
        say(f"[3/4] Installing {len(records)} conda packages")
        clear(environment)  # only now: without a network the old environment stays whole
        await rattler.install(records, environment.prefix, platform=target, show_progress=sys.stderr.isatty())

    asyncio.run(install_from_conda())
    say("[4/4] Installing pip packages and compiling")
    install_from_pip(environment, from_pip, folder)
    compile_modules(environment)


def install_from_pip(environment: Environment, lines: list[str], folder: Path) -> None:
    """Lines with a hash go first and alone: beside lines without one, pip accepts the index's own hash too."""
    import subprocess

    hashed = [line for line in lines if "--hash" in line]
    requirements = folder / "requirements.txt"
    for batch in filter(None, (hashed, lines)):
        requirements.write_text("\n".join(batch), encoding="utf-8-sig")
        try:
            pip_install(environment.python, "--requirement", str(requirements), variables=activated(environment))
        except subprocess.CalledProcessError as error:
            raise InputError(
                f"The pip packages of {SPECIFICATION.name} and pyproject.toml were not installed; pip says why above. "
                "Run the same command again to start over."
            ) from error


def compile_modules(environment: Environment) -> None:
    """rattler does not, and where Python may write no bytecode every command would compile them anew."""
    import subprocess

    options = ["-qq", "-j", "0", "-x", r"[/\\](tests?|site-packages)[/\\]"]  # pip has compiled its own
    folders = [str(environment.modules), str(ROOT / "code")]
    # A few files are not meant to compile, so the status says nothing.
    subprocess.run([str(environment.python), "-W", "ignore", "-m", "compileall", *options, *folders], check=False)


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


def set_up(environment: Environment) -> None:
    import shutil
    import tempfile

    refuse_unusable_computer()
    say(f"Setting up {environment.prefix} from {SPECIFICATION.name}. This happens once, and takes a few minutes.")
    environment.scratch.mkdir(exist_ok=True)
    with (environment.scratch / "lock").open("ab") as lock_file:
        lock(lock_file.fileno())
        if is_set_up(environment):
            return
        stamp = wanted_stamp(environment)
        folder = Path(tempfile.mkdtemp(prefix="try-", dir=environment.scratch))
        try:
            say("[1/4] Fetching the installer")
            fetch_installer(folder)
            install(environment, folder)
        except InputError:
            raise
        except Exception as error:
            raise InputError(
                f"The set-up failed: {error}\nIt needs the network, pip and about 3 GB of disk. "
                "Run the same command again to start over; see docs/installing.md."
            ) from error
        finally:
            for leftover in environment.scratch.glob("try-*"):
                shutil.rmtree(leftover, ignore_errors=True)  # Windows keeps a loaded library until the next time
        environment.stamp.write_bytes(stamp)


def command_line(environment: Environment, arguments: list[str], variables: dict[str, str]) -> list[str]:
    if arguments[0] == "test":
        os.chdir(ROOT)
        return [str(environment.python), "-m", "pytest", *arguments[1:]]
    if arguments[0] == "exec":
        import shutil

        program = shutil.which(arguments[1], path=variables["PATH"])
        if program is None:
            raise InputError(f"{arguments[1]}: there is no such program in the environment or on PATH.")
        return [program, *arguments[2:]]
    return [str(environment.python), "-m", "lessonbook", *arguments]


def hand_over(command: list[str], variables: dict[str, str]) -> int:
    if not locations.WINDOWS:
        os.execve(command[0], command, variables)
    import signal
    import subprocess

    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C reaches the command too, which cleans up
    return subprocess.call(command, env=variables)


def main(arguments: list[str]) -> int:
    if arguments == ["exec"]:
        raise InputError("Name the program: python run.py exec PROGRAM ...")
    if (
        not arguments
        or arguments[0] == "--version"
        or (arguments[0] not in ("test", "exec", "import") and {"-h", "--help"} & set(arguments))
    ):
        # The command line's own module runs on any Python, so these answer before the set-up.
        if arguments in ([], ["-h"], ["--help"]):
            print(__doc__)
        from lessonbook import cli

        return cli.main(arguments)
    environment = Environment(locations.environment(ROOT))
    if not is_set_up(environment):
        set_up(environment)
    variables = activated(environment)
    if arguments[:2] == ["exec", "quarto"]:
        variables |= locations.temporary_variables(ROOT)
    return hand_over(command_line(environment, arguments, variables), variables)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except (InputError, OSError) as failure:
        say(str(failure))
        sys.exit(2)
    except KeyboardInterrupt:
        say("Interrupted. Run the same command again to start over.")
        sys.exit(130)

"""run.py in a throw-away folder. A stand-in installer takes the place of the download."""

import ast
import hashlib
import importlib.util
import os
import platform
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from types import SimpleNamespace

import pytest
import yaml

from lessonbook import locations
from lessonbook.problems import InputError

REPOSITORY = Path(__file__).resolve().parents[2]


def load(folder):
    specification = importlib.util.spec_from_file_location("launcher", folder / "run.py")
    launcher = importlib.util.module_from_spec(specification)
    specification.loader.exec_module(launcher)
    launcher.installs = 0
    launcher.environment = launcher.Environment(locations.environment(launcher.ROOT))
    launcher.real_install = launcher.install

    def install(environment, scratch):
        launcher.installs += 1
        launcher.clear(environment)
        environment.python.parent.mkdir(exist_ok=True)
        environment.python.touch()

    launcher.fetch_installer = lambda scratch: None
    launcher.install = install
    launcher.hand_over = lambda command, variables: command
    return launcher


@pytest.fixture
def launcher(tmp_path, monkeypatch):
    folder = tmp_path / "내 책"
    folder.mkdir()
    for name in ("run.py", "environment.yml", "pyproject.toml"):
        shutil.copy(REPOSITORY / name, folder)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    return load(folder)


def test_it_sets_up_once_and_again_when_the_specification_changes(launcher):
    assert launcher.main(["build", "--draft"])[1:] == ["-m", "lessonbook", "build", "--draft"]
    assert launcher.main(["test", "-k", "x"])[1:] == ["-m", "pytest", "-k", "x"]
    assert launcher.installs == 1
    launcher.SPECIFICATION.write_text("dependencies: []\n", encoding="utf-8")
    launcher.main(["check"])
    assert launcher.installs == 2


@pytest.mark.parametrize(("old", "new", "installs"), [('"tqdm', '"rich", "tqdm', 2), ("= 120", "= 100", 1)])
def test_a_new_library_is_installed_and_a_tools_setting_costs_nothing(launcher, old, new, installs):
    launcher.main(["check"])
    project = launcher.ROOT / "pyproject.toml"
    text = project.read_text(encoding="utf-8")
    assert old in text
    project.write_text(text.replace(old, new), encoding="utf-8")
    launcher.main(["check"])
    assert launcher.installs == installs


def test_an_older_python_is_told_which_one_is_needed(launcher):
    ast.parse((launcher.ROOT / "run.py").read_text(encoding="utf-8"), feature_version=(3, 9))
    older = "import runpy, sys; sys.version_info = (3, 14, 0); runpy.run_path('run.py', run_name='__main__')"
    done = subprocess.run([sys.executable, "-c", older], cwd=launcher.ROOT, capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stderr) == (2, "run.py needs Python 3.15 or later.\n")


def test_a_moved_book_is_set_up_again(launcher, tmp_path):
    launcher.main(["check"])
    moved = load(launcher.ROOT.rename(tmp_path / "moved"))
    assert not moved.is_set_up(moved.environment)


@pytest.mark.parametrize("interruption", [KeyboardInterrupt, ConnectionError])
def test_an_interrupted_set_up_starts_over(launcher, interruption):
    install = launcher.install

    def break_off(environment, scratch):
        install(environment, scratch)
        (launcher.environment.prefix / "half a package").touch()
        raise interruption

    launcher.install = break_off
    with pytest.raises((KeyboardInterrupt, InputError)):
        launcher.main(["check"])
    launcher.install = install
    launcher.main(["check"])
    assert launcher.is_set_up(launcher.environment)
    assert not (launcher.environment.prefix / "half a package").exists()


def test_an_environment_of_someone_else_is_kept(launcher):
    launcher.environment.prefix.mkdir()
    (launcher.environment.prefix / "theirs").touch()
    launcher.main(["check"])
    assert len(list(launcher.environment.prefix.parent.glob(".conda-old-*/.conda/theirs"))) == 1


def test_quarto_is_pointed_at_the_environment(launcher, monkeypatch):
    monkeypatch.setenv("QUARTO_DENO_DOM", "elsewhere")
    monkeypatch.setenv("PYTHONHOME", "elsewhere")
    plugin = launcher.environment.library / "lib" / "deno_dom.so"
    plugin.parent.mkdir(parents=True)
    plugin.touch()
    variables = launcher.activated(launcher.environment)
    assert variables["QUARTO_DENO_DOM"] == str(plugin)
    assert variables["PATH"].split(os.pathsep)[0] == str(launcher.environment.python.parent)
    assert "PYTHONHOME" not in variables


def test_on_windows_the_environment_of_a_book_under_hangul_is_elsewhere(launcher, windows):
    python, *_ = launcher.main(["build"])
    assert Path(python).is_relative_to(windows.home)
    assert Path(python).name == "python.exe"
    assert {path.name for path in launcher.ROOT.iterdir()} - {"__pycache__"} == {
        "environment.yml",
        "pyproject.toml",
        "run.py",
    }
    assert launcher.main(["build"])[0] == python
    assert launcher.installs == 1


def test_with_no_usable_place_nothing_is_downloaded(launcher, windows, monkeypatch):
    windows.log_in("홍길동")
    monkeypatch.delenv("PROGRAMDATA")
    launcher.fetch_installer = lambda scratch: pytest.fail("downloaded")
    with pytest.raises(InputError, match="Move the book"):
        launcher.main(["build"])


def test_plain_quarto_gets_a_temporary_folder_that_it_can_use(launcher, windows, monkeypatch):
    windows.log_in("홍길동")
    monkeypatch.setattr(shutil, "which", lambda program, path: program)
    launcher.hand_over = lambda command, variables: variables["TMP"]
    assert launcher.main(["exec", "quarto", "render"]).isascii()
    assert launcher.main(["exec", "ruff"]) == os.environ["TMP"]


# As the packages' recipes lay them out: deno, pandoc, esbuild, typst, dart-sass and deno-dom.
@pytest.mark.parametrize(
    ("is_windows", "library", "program", "plugin"),
    [(True, "Library", "bin/{}.exe", "lib/deno_dom.dll"), (False, "", "bin/{}", "lib/deno_dom.dylib")],
    ids=["win-64", "osx"],
)
def test_every_tool_is_found(launcher, monkeypatch, tmp_path, is_windows, library, program, plugin):
    monkeypatch.setattr(locations, "WINDOWS", is_windows)
    library = tmp_path / library
    files = {name: program.format(name.lower()) for name in ("DENO", "PANDOC", "ESBUILD", "TYPST")}
    files |= {"DART_SASS": program.format("sass"), "DENO_DOM": plugin, "SHARE_PATH": "share/quarto"}
    for file in files.values():
        (library / file).parent.mkdir(parents=True, exist_ok=True)
        (library / file).touch()
    variables = launcher.activated(launcher.Environment(tmp_path))
    assert {name: Path(variables[f"QUARTO_{name}"]).relative_to(library).as_posix() for name in files} == files
    assert str(library / "bin") in variables["PATH"].split(os.pathsep)


@pytest.fixture
def rattler(launcher, monkeypatch):
    """The real `install`, over a stand-in for py-rattler that notes the platforms it is asked for."""

    async def solve(channels, specifications, platforms, virtual_packages):
        fake.asked.append(platforms)
        if fake.failure:
            raise fake.failure
        return []

    async def install(records, prefix, platform, show_progress):
        fake.asked.append(platform)

    fake = SimpleNamespace(asked=[], failure=None, solve=solve, install=install, Subdir=str)
    fake.VirtualPackage = SimpleNamespace(detect=list)
    fake.exceptions = SimpleNamespace(SolverError=type("SolverError", (Exception,), {}))
    monkeypatch.setitem(sys.modules, "rattler", fake)
    monkeypatch.setitem(sys.modules, "rattler.exceptions", fake.exceptions)
    launcher.install = launcher.real_install
    launcher.pip_install = launcher.compile_modules = lambda *arguments, **options: None
    return fake


def test_a_missing_package_is_not_blamed_on_the_network(launcher, rattler, monkeypatch):
    monkeypatch.setattr(locations, "WINDOWS", False)
    monkeypatch.setattr(platform, "machine", lambda: "aarch64")
    rattler.failure = rattler.exceptions.SolverError("No candidates were found for quarto ==1.9.38.")
    with pytest.raises(InputError, match=r"(?s)aarch64.*No candidates.*quarto.*pip install") as refusal:
        launcher.main(["build"])
    assert "network" not in str(refusal.value)
    rattler.failure = ConnectionError("no route")
    with pytest.raises(InputError, match=r"(?s)no route.*network"):
        launcher.main(["build"])


def test_what_pip_refuses_is_not_blamed_on_the_network(launcher, rattler):
    def refuse(*arguments, **options):
        raise subprocess.CalledProcessError(1, "pip")

    launcher.pip_install = refuse
    with pytest.raises(InputError, match="pip says why above") as refusal:
        launcher.main(["build"])
    assert "network" not in str(refusal.value)


@pytest.fixture
def offer(tmp_path, monkeypatch):
    """Puts a wheel on pip's only index, a folder, which vouches for it with its hash as a real index does."""
    for name in [name for name in os.environ if name.startswith("PIP_")]:
        monkeypatch.delenv(name)
    settings = {"CONFIG_FILE": os.devnull, "INDEX_URL": tmp_path.as_uri(), "DRY_RUN": "1", "IGNORE_INSTALLED": "1"}
    for name, value in settings.items():
        monkeypatch.setenv(f"PIP_{name}", value)

    def offer(name, build=0):
        stem = f"{name.replace('-', '_')}-0.0.1"
        wheel = tmp_path / name / f"{stem}-{build}-py3-none-any.whl"
        wheel.parent.mkdir(exist_ok=True)
        with zipfile.ZipFile(wheel, "w") as archive:
            archive.writestr(f"{stem}.dist-info/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: 0.0.1\n")
            archive.writestr(f"{stem}.dist-info/WHEEL", f"Wheel-Version: 1.0\nBuild: {build}\n")
        sha256 = hashlib.sha256(wheel.read_bytes()).hexdigest()
        with wheel.with_name("index.html").open("a", encoding="utf-8") as index:
            index.write(f'<a href="{wheel.name}#sha256={sha256}">{wheel.name}</a>')
        return sha256

    return offer


def pip_lines(package):
    section = yaml.safe_load((REPOSITORY / "environment.yml").read_text(encoding="utf-8"))["dependencies"][-1]["pip"]
    return [line for line in section if line.startswith(("--no-", package))]


@pytest.mark.parametrize("font", ["noto-cjk-sans-jp-regular", "noto-cjk-sans-jp-bold"])
def test_another_wheel_of_a_font_is_refused(launcher, offer, tmp_path, capfd, font):
    launcher.environment.python = sys.executable
    other = offer(font)
    with pytest.raises(InputError, match="pip says why"):
        launcher.install_from_pip(launcher.environment, pip_lines(font), tmp_path)
    assert re.search(rf"Got +{other}", capfd.readouterr().err)


def test_as_conda_calls_pip_the_pinned_wheel_wins_over_a_later_one(offer, tmp_path):
    font = "noto-cjk-sans-jp-bold"
    lines = re.sub(r"sha256:\w+", f"sha256:{offer(font, build=1)}", "\n".join([*pip_lines(font), "unhashed"]))
    offer(font, build=2)
    offer("unhashed")
    (tmp_path / "lines.txt").write_text(lines, encoding="utf-8")
    command = [sys.executable, "-m", "pip", "install", "-U", "-r", "lines.txt", "--quiet", "--report", "-"]
    report = subprocess.check_output(command, cwd=tmp_path, encoding="utf-8")
    assert re.findall(r"bold-0\.0\.1-(\d)", report) == ["1"]


def test_windows_11_on_arm_gets_the_x64_packages(launcher, rattler, windows, monkeypatch):
    monkeypatch.setattr(platform, "machine", lambda: "ARM64")
    monkeypatch.setattr(platform, "version", lambda: "10.0.26100")
    launcher.main(["build"])
    assert rattler.asked == [["win-64", "noarch"], "win-64"]


@pytest.mark.parametrize(("is_windows", "machine"), [(True, "ARM64"), (True, "x86"), (False, "armv7l")])
def test_a_computer_that_cannot_run_quarto_downloads_nothing(launcher, windows, monkeypatch, is_windows, machine):
    monkeypatch.setattr(locations, "WINDOWS", is_windows)
    monkeypatch.setattr(platform, "machine", lambda: machine)
    monkeypatch.setattr(platform, "version", lambda: "10.0.19045")
    launcher.fetch_installer = lambda scratch: pytest.fail("downloaded")
    with pytest.raises(InputError, match=f"Quarto does not run on this {machine}"):
        launcher.main(["build"])


def test_an_unknown_program_is_named(launcher):
    with pytest.raises(InputError, match="no-such-program"):
        launcher.main(["exec", "no-such-program"])


@pytest.mark.parametrize(("arguments", "status"), [(["--help"], 0), (["--version"], 0), (["build", "-h"], 0), ([], 2)])
def test_help_needs_no_set_up_and_no_library(launcher, arguments, status):
    shutil.copytree(REPOSITORY / "code", launcher.ROOT / "code")
    done = subprocess.run([sys.executable, "-I", "-S", launcher.ROOT / "run.py", *arguments], capture_output=True)
    assert (done.returncode, b"lessonbook" in done.stdout) == (status, True)
    assert not launcher.environment.scratch.exists()

"""run.py in a throw-away folder. A stand-in installer takes the place of the download."""

import importlib.util
import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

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
    for name in ("run.py", "environment.yml"):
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
    assert sorted(path.name for path in launcher.ROOT.iterdir()) == ["environment.yml", "run.py"]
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


def test_an_unknown_program_is_named(launcher):
    with pytest.raises(InputError, match="no-such-program"):
        launcher.main(["exec", "no-such-program"])


@pytest.mark.parametrize(("arguments", "status"), [(["--help"], 0), (["--version"], 0), (["build", "-h"], 0), ([], 2)])
def test_help_needs_no_set_up_and_no_library(launcher, arguments, status):
    shutil.copytree(REPOSITORY / "code", launcher.ROOT / "code")
    done = subprocess.run([sys.executable, "-I", "-S", launcher.ROOT / "run.py", *arguments], capture_output=True)
    assert (done.returncode, b"lessonbook" in done.stdout) == (status, True)
    assert not launcher.environment.scratch.exists()


def test_pip_and_conda_users_get_the_same_versions():
    environment = yaml.safe_load((REPOSITORY / "environment.yml").read_text(encoding="utf-8"))["dependencies"]
    conda_names = {"matplotlib-base": "matplotlib"}
    listed = {
        re.sub(r"^[\w-]+", lambda name: conda_names.get(name[0], name[0]), entry)
        for entry in [*environment[:-1], *environment[-1]["pip"]]
    }
    project = tomllib.loads((REPOSITORY / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert set(project["dependencies"]) - listed == set()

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

REPOSITORY = Path(__file__).resolve().parents[2]


def load(folder):
    specification = importlib.util.spec_from_file_location("launcher", folder / "run.py")
    launcher = importlib.util.module_from_spec(specification)
    specification.loader.exec_module(launcher)
    launcher.installs = 0

    def install(scratch):
        launcher.installs += 1
        launcher.clear_prefix()
        launcher.PYTHON.parent.mkdir(exist_ok=True)
        launcher.PYTHON.touch()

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
    assert not moved.is_set_up()


@pytest.mark.parametrize("interruption", [KeyboardInterrupt, ConnectionError])
def test_an_interrupted_set_up_starts_over(launcher, interruption):
    install = launcher.install

    def break_off(scratch):
        install(scratch)
        (launcher.PREFIX / "half a package").touch()
        raise interruption

    launcher.install = break_off
    with pytest.raises((KeyboardInterrupt, launcher.LaunchError)):
        launcher.main(["check"])
    launcher.install = install
    launcher.main(["check"])
    assert launcher.is_set_up()
    assert not (launcher.PREFIX / "half a package").exists()


def test_an_environment_of_someone_else_is_kept(launcher):
    launcher.PREFIX.mkdir()
    (launcher.PREFIX / "theirs").touch()
    launcher.main(["check"])
    assert len(list(launcher.ROOT.glob(".conda-old-*/.conda/theirs"))) == 1


def test_quarto_is_pointed_at_the_environment(launcher, monkeypatch):
    monkeypatch.setenv("QUARTO_DENO_DOM", "elsewhere")
    monkeypatch.setenv("PYTHONHOME", "elsewhere")
    plugin = launcher.LIBRARY / "lib" / "deno_dom.so"
    plugin.parent.mkdir(parents=True)
    plugin.touch()
    variables = launcher.activated()
    assert variables["QUARTO_DENO_DOM"] == str(plugin)
    assert variables["PATH"].split(os.pathsep)[0] == str(launcher.PYTHON.parent)
    assert "PYTHONHOME" not in variables


def test_an_unknown_program_is_named(launcher):
    with pytest.raises(launcher.LaunchError, match="no-such-program"):
        launcher.main(["exec", "no-such-program"])


@pytest.mark.parametrize(("arguments", "status"), [(["--help"], 0), (["--version"], 0), (["build", "-h"], 0), ([], 2)])
def test_help_needs_no_set_up_and_no_library(launcher, arguments, status):
    shutil.copytree(REPOSITORY / "code", launcher.ROOT / "code")
    done = subprocess.run([sys.executable, "-I", "-S", launcher.ROOT / "run.py", *arguments], capture_output=True)
    assert (done.returncode, b"lessonbook" in done.stdout) == (status, True)
    assert not launcher.SCRATCH.exists()


def test_pip_and_conda_users_get_the_same_versions():
    environment = yaml.safe_load((REPOSITORY / "environment.yml").read_text(encoding="utf-8"))["dependencies"]
    conda_names = {"matplotlib-base": "matplotlib"}
    listed = {
        re.sub(r"^[\w-]+", lambda name: conda_names.get(name[0], name[0]), entry)
        for entry in [*environment[:-1], *environment[-1]["pip"]]
    }
    project = tomllib.loads((REPOSITORY / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert set(project["dependencies"]) - listed == set()

import os
import shutil
from pathlib import Path

import pytest

from lessonbook import locations, private_folder
from lessonbook.problems import InputError

DESKTOP = Path(r"C:\Users\홍길동\OneDrive\바탕 화면\book")


@pytest.fixture(autouse=True)
def without_conda(monkeypatch):
    for name in [name for name in os.environ if name.startswith("QUARTO_")]:
        monkeypatch.delenv(name)


def test_on_other_systems_nothing_moves_and_nothing_is_refused(windows, monkeypatch):
    windows.log_in("홍길동")
    monkeypatch.setattr(locations, "WINDOWS", False)
    root = windows.home / "내 책"
    assert (locations.environment(root), locations.stages(root)) == (root / ".conda", root / ".lessonbook/products")
    assert locations.quarto_variables(root) == {}
    locations.refuse_unusable_folder(root)
    locations.refuse_unusable_quarto(root / "quarto")
    assert not windows.home.exists()


@pytest.mark.parametrize(
    ("root", "environment_stays", "stages_stay"),
    [
        (r"C:\books\data-science_1.0", True, True),
        (r"C:\My Books\book (1)", False, True),
        (r"C:\R&D\book", False, False),
        (r"C:\Users\José\book", False, False),
        (r"\\server\share\book", False, False),
        (DESKTOP, False, False),
    ],
)
def test_only_what_must_move_leaves_the_book(windows, root, environment_stays, stages_stay):
    root = Path(root)
    for folder, inside, stays in [
        (locations.environment(root), ".conda", environment_stays),
        (locations.stages(root), ".lessonbook/products", stages_stay),
    ]:
        assert folder == root / inside if stays else folder.is_relative_to(windows.home / ".lessonbook-work")
    assert windows.commands == []


def test_each_book_has_its_own_folder_which_names_it(windows):
    one, other = (locations.stages(root).parent for root in (DESKTOP, Path(r"D:\수업\book")))
    assert one != other
    assert one == locations.environment(DESKTOP).parent
    assert (one / "book.txt").read_text(encoding="utf-8").strip() == str(DESKTOP)


@pytest.mark.parametrize("user", ["홍길동", "Gildong Hong"])
def test_a_user_whose_name_is_not_plain_gets_a_private_folder_once(windows, user):
    windows.log_in(user)
    stages = locations.stages(DESKTOP)
    (private,) = windows.shared.iterdir()
    assert stages.is_relative_to(private)
    assert locations.stages(DESKTOP) == stages
    assert windows.commands[1:] == [
        ("icacls", str(private), "/inheritance:r", "/grant:r", "*S-1-5-21-7-1001:(OI)(CI)F")
    ]


def test_two_users_of_one_book_share_nothing(windows):
    for user in ("홍길동", "성춘향"):
        windows.log_in(user)
        locations.stages(DESKTOP)
    assert len(list(windows.shared.glob("*/*/book.txt"))) == 2


def test_a_folder_that_something_else_made_under_the_old_name_is_not_used(windows):
    windows.log_in("홍길동")
    old = locations.stages(DESKTOP)
    shutil.rmtree(old.parents[1])
    old.mkdir(parents=True)
    assert not locations.stages(DESKTOP).is_relative_to(old.parents[1])


def test_two_first_runs_at_once_agree(windows, monkeypatch):
    windows.log_in("홍길동")
    quicker = []

    def overtaken(folder):
        monkeypatch.setattr(private_folder, "_shut_others_out", lambda folder: None)
        quicker.append(locations.stages(DESKTOP))

    monkeypatch.setattr(private_folder, "_shut_others_out", overtaken)
    assert [locations.stages(DESKTOP)] == quicker
    assert len(list(windows.shared.iterdir())) == 1


def test_a_folder_that_cannot_be_made_private_is_not_used(windows, monkeypatch):
    windows.log_in("홍길동")
    monkeypatch.setattr(private_folder, "_run_system_program", lambda *command: b"")
    with pytest.raises(InputError, match=r"whoami named no user.*Move the book"):
        locations.stages(DESKTOP)
    assert list(windows.shared.iterdir()) == []


@pytest.mark.parametrize("name", ["book", "내 책"])
def test_a_temporary_folder_under_hangul_is_replaced(windows, name):
    root = windows.drive / name
    assert locations.quarto_variables(root) == {}
    windows.log_in("홍길동")
    variables = locations.quarto_variables(root)
    assert variables["TMP"] == variables["TEMP"]
    assert variables["TMP"].isascii()
    assert Path(variables["TMP"]).is_dir()


def test_a_tool_that_conda_misplaces_is_found_and_the_users_own_is_kept(windows, monkeypatch):
    library = windows.drive / "env/Library"
    (library / "bin").mkdir(parents=True)
    for file in ("bin/typst.exe", "bin/pandoc.exe", "bin/deno.exe", "my-pandoc.exe"):
        (library / file).touch()
    monkeypatch.setenv("QUARTO_CONDA_PREFIX", library.as_posix())
    monkeypatch.setenv("QUARTO_TYPST", str(windows.drive / "env/bin/typst.exe"))
    monkeypatch.setenv("QUARTO_PANDOC", str(library / "my-pandoc.exe"))
    assert locations.quarto_variables(windows.drive) == {"QUARTO_TYPST": str(library / "bin/typst.exe")}


def test_plain_quarto_is_refused_only_where_it_would_fail(windows, monkeypatch):
    spaced = Path(r"C:\My Books\book")
    locations.refuse_unusable_folder(spaced)
    with pytest.raises(InputError, match=r"cannot render in this folder.*run\.py build"):
        locations.refuse_unusable_folder(DESKTOP)
    windows.log_in("홍길동")
    with pytest.raises(InputError, match="set TMP"):
        locations.refuse_unusable_folder(spaced)
    monkeypatch.setenv("QUARTO_SHARE_PATH", str(windows.home / "Quarto/share"))
    with pytest.raises(InputError, match="install Quarto"):
        locations.refuse_unusable_folder(spaced)
    monkeypatch.setattr(locations, "_system_uses_utf8", lambda: True)
    locations.refuse_unusable_folder(DESKTOP)


@pytest.mark.parametrize("program", [r"C:\Users\홍길동\Quarto\bin\quarto.exe", r"C:\My Envs\Library\bin\quarto.CMD"])
def test_a_quarto_that_cannot_run_from_its_folder_is_named(windows, program):
    locations.refuse_unusable_quarto(Path(r"C:\Program Files\Quarto\bin\quarto.exe"))
    locations.refuse_unusable_quarto(Path(r"C:\envs\Library\bin\quarto.cmd"))
    with pytest.raises(InputError, match="cannot run from this path"):
        locations.refuse_unusable_quarto(Path(program))

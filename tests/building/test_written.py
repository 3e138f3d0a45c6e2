"""Publishing touches only what it wrote, and only if nobody has changed it."""

import os
import random
import shutil
from pathlib import Path

import pytest

from lessonbook import files
from lessonbook.problems import InputError
from lessonbook.project import RECORD, Project, cache
from lessonbook.project.written import HeldError, Written
from support.books import write
from support.disks import fill_up, hold

FIRST = {"_book/index.html": b"one", "_book/deep/a.html": b"a", "_review/review.pdf": b"pdf", "figures/fig-a.svg": b"s"}
SECOND = {"_book/index.html": b"two", "_review/review.pdf": b"new pdf", "figures/fig-a.svg": b"s"}


@pytest.fixture
def root(tmp_path):
    write(tmp_path, "책/_quarto.yml", "book: {chapters: [index.qmd]}")
    return tmp_path / "책"


def publish(root, wanted):
    written = Written(Project.load(root))
    written.update(wanted, written.files)


def on_disk(root, folders=("_book", "_review", "figures")):
    paths = (path for folder in folders for path in (root / folder).rglob("*") if path.is_file())
    found = {path.relative_to(root).as_posix(): path.read_bytes() for path in paths if path.name != RECORD}
    return {file: content for file, content in found.items() if "/kept/" not in file}


def kept(root):
    return sorted(path.read_bytes() for path in root.glob("_review/kept/*"))


def test_peoples_files_stay_as_they_are(root):
    publish(root, FIRST)
    mine = ["figures/fig-my-drawing.png", "figures/figure-1-final.ai", "_book/CNAME", "_book/.git/HEAD", "_review/~$a"]
    for file in mine:
        write(root, file, "mine")
    (root / "_review/link").symlink_to(root / "figures")
    (root / "_book/empty").mkdir()
    untouched = {file: (root / file).stat().st_ino for file in (*mine, "figures/fig-a.svg")}
    publish(root, SECOND)
    assert on_disk(root) == SECOND | dict.fromkeys(mine, b"mine")
    assert {file: (root / file).stat().st_ino for file in untouched} == untouched
    assert (root / "_review/link").is_symlink()
    assert [(root / "_book" / folder).exists() for folder in ("empty", "deep")] == [True, False]
    assert kept(root) == []


def test_an_edited_file_is_kept_whether_it_is_replaced_or_removed(root, capsys):
    publish(root, FIRST)
    write(root, "_review/review.pdf", "notes")
    write(root, "_book/deep/a.html", "mended")
    publish(root, SECOND)
    assert (on_disk(root), kept(root)) == (SECOND, [b"mended", b"notes"])
    assert "_review/review.pdf as _review/kept/review-" in capsys.readouterr().err

    next(root.glob("_review/kept/*.pdf")).write_bytes(b"notes, continued")
    write(root, "_review/review.pdf", "notes")
    publish(root, SECOND)
    assert kept(root) == [b"mended", b"notes", b"notes, continued"]


def test_a_file_folder_or_link_in_the_way_is_kept(root, tmp_path):
    write(root, "_book/index.html", "mine")
    write(root, "figures/fig-a.svg/inside", "mine too")
    write(tmp_path, "elsewhere.pdf", "not to be written")
    (root / "_review").mkdir()
    (root / "_review/review.pdf").symlink_to(tmp_path / "elsewhere.pdf")
    publish(root, FIRST)
    assert on_disk(root) == FIRST
    assert [path.read_bytes() for path in root.glob("_review/kept/*.html")] == [b"mine"]
    assert [path.read_bytes() for path in root.glob("_review/kept/*/inside")] == [b"mine too"]
    assert [path.resolve() for path in root.glob("_review/kept/*.pdf")] == [tmp_path / "elsewhere.pdf"]
    assert (tmp_path / "elsewhere.pdf").read_bytes() == b"not to be written"


def test_a_site_that_is_a_link_is_written_through(root, tmp_path):
    (root / "_book").symlink_to(tmp_path / "served", target_is_directory=True)
    publish(root, FIRST)
    publish(root, SECOND)
    assert (root / "_book").is_symlink()
    assert on_disk(tmp_path, ["served"]) == {"served/index.html": b"two"}


def test_the_record_of_the_first_release_still_counts(root):
    for file, content in FIRST.items():
        write(root, file, content.decode())
    cache.store(root / ".lessonbook/published", ({}, {file: files.checksum(each) for file, each in FIRST.items()}))
    publish(root, SECOND)
    assert (on_disk(root), kept(root)) == (SECOND, [])


def test_a_deleted_record_leaves_no_old_page(root):
    publish(root, FIRST)
    (root / "_book" / RECORD).unlink()
    publish(root, SECOND)
    assert (on_disk(root), kept(root)) == (SECOND, [])


def test_two_folders_cannot_share_a_record(root):
    (root / "figures").mkdir()
    (root / "_review").symlink_to(root / "figures", target_is_directory=True)
    with pytest.raises(InputError, match="links to one folder"):
        publish(root, FIRST)


@pytest.mark.parametrize(
    "record", ["{", "[1]", '{"../index.qmd": ["x"]}', '{"deep/a.html": 1}', '{"index.html": [{}]}']
)
def test_a_damaged_record_without_its_spare_costs_only_copies(root, record):
    publish(root, FIRST)
    shutil.rmtree(root / ".lessonbook")
    write(root, "index.qmd", "source")
    write(root, f"_book/{RECORD}", record)
    publish(root, SECOND)
    assert (on_disk(root), kept(root)) == (SECOND | {"_book/deep/a.html": b"a"}, [b"one"])
    assert (root / "index.qmd").exists()


def test_a_held_file_is_named_and_holds_up_nothing_else(root, monkeypatch):
    publish(root, FIRST)
    with monkeypatch.context() as viewer:
        hold(viewer, "review.pdf", 99)
        publish(root, FIRST)
        with pytest.raises(HeldError, match=r"OLD.*: _review/review\.pdf\.\n"):
            publish(root, SECOND)
    assert on_disk(root) == SECOND | {"_review/review.pdf": b"pdf"}
    hold(monkeypatch, "review.pdf", 2)
    publish(root, SECOND)
    assert (on_disk(root), kept(root)) == (SECOND, [])


def test_a_full_disk_leaves_the_last_edition_whole(root, monkeypatch):
    publish(root, FIRST)
    fill_up(monkeypatch, 5)  # two records, their spares and the first page
    with pytest.raises(InputError, match=r"review\.pdf: cannot be written: No space"):
        publish(root, SECOND)
    assert on_disk(root) == FIRST


def test_after_a_kill_at_any_step_the_next_build_tidies_up(root, tmp_path, monkeypatch):
    """The folder is copied before each rename, which is what a kill would leave."""
    publish(root, FIRST)
    moments, replace = [], os.replace

    def copying(source, target):
        if Path(target).name != RECORD and ".lessonbook" not in Path(target).parts:
            moments.append(shutil.copytree(root, tmp_path / str(len(moments))))
        replace(source, target)

    with monkeypatch.context() as patched:
        patched.setattr(os, "replace", copying)
        publish(root, SECOND | {"_book/answers.html": b"secret"})
    assert len(moments) == 3
    for moment in moments:
        publish(moment, FIRST)
        assert (on_disk(moment), kept(moment)) == (FIRST, [])


@pytest.mark.parametrize("seed", range(10))
def test_no_mix_of_edits_and_builds_loses_a_persons_bytes_or_leaves_an_old_output(root, seed):
    seeded, names, typed = random.Random(seed), [*FIRST, "_book/deep/b.html"], {}
    for step in range(12):
        for file in seeded.sample(names, seeded.randint(0, 2)):
            if (root / file).exists() and (root / file).read_bytes() in typed:
                del typed[(root / file).read_bytes()]  # the person's own doing
            write(root, file, f"typed {step} {file}")
            typed[(root / file).read_bytes()] = file
        if seeded.random() < 0.2:
            shutil.rmtree(root / ".lessonbook", ignore_errors=True)
        wanted = {file: b"built %d" % seeded.randint(0, 2) for file in seeded.sample(names, 3)}
        publish(root, wanted)
        assert {file: content for file, content in on_disk(root).items() if content not in typed} == wanted
        assert {*kept(root), *on_disk(root).values()} >= set(typed)

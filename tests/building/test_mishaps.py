"""Failures, damage and interruptions lose nothing and leave nothing behind."""

import contextlib
import os
import subprocess
import sys
import time
from urllib.request import ProxyHandler, build_opener

import psutil
import pytest

from support.books import command, edit, environment, ledger, passes, run, write
from support.outputs import made, output_files, ran, site_text

SITE = ("build", "--only", "site")


def start(book, *arguments):
    return subprocess.Popen(
        command(*arguments),
        cwd=book,
        env=environment(book),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )


def eventually(condition):
    deadline = time.monotonic() + 180
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


def working_in(book):
    found = []
    for process in psutil.process_iter():
        with contextlib.suppress(psutil.Error):
            if process.cwd().startswith(str(book)) and process.status() != psutil.STATUS_ZOMBIE:
                found.append(" ".join(process.cmdline()))
    return found


def test_a_failed_build_keeps_the_last_good_outputs_and_says_they_are_old(book):
    passes(run(book, *SITE))
    good = output_files(book)
    for file, text, cause in [
        ("data/synthetic.txt", "-3 1", "false claim"),
        ("data/synthetic.txt", "셋", "index.qmd:7: ValueError"),
        ("data/synthetic.txt", "3 1", ""),
        ("theme/scss/book.scss", "/*-- scss:rules --*/ a {", "Quarto failed"),
    ]:
        write(book, file, text)
        if cause:
            failed = run(book, *SITE)
            assert failed.returncode == 1
            assert cause in failed.stdout
            assert "OLD" in failed.stdout
            assert output_files(book) == good


def test_a_dead_kernel_is_reported_at_its_chunk(book):
    edit(book, "chapters/plot.qmd", "figure(drawn)", "import os; os._exit(1)")
    failed = run(book, "check")
    assert failed.returncode == 1
    assert "chapters/plot.qmd:15: the kernel died" in failed.stdout
    assert working_in(book) == []


@pytest.mark.parametrize("during", ["chunk", "render"])
@pytest.mark.parametrize("how", ["kill", "terminate"])
def test_a_killed_build_leaves_no_process_and_no_harm(book, tmp_path, during, how):
    passes(run(book, *SITE))
    good = output_files(book)
    write(book, "data/synthetic.txt", "20 1")
    reached, release = tmp_path / "reached", tmp_path / "release"
    # Both wait until they are released, so the build is sure to be caught at that point.
    if during == "chunk":
        wait = f"Path({str(reached)!r}).touch()\nwhile not Path({str(release)!r}).exists(): pass\n"
        edit(book, "index.qmd", "whole = ", wait + "whole = ")
    else:
        wait = f"io.open([[{reached}]], 'w'):close()\nwhile not io.open([[{release}]]) do end\n"
        edit(book, "theme/filters/lessonbook.lua", "function Pandoc(doc)\n", "function Pandoc(doc)\n" + wait)
    try:
        with start(book, *SITE) as build:
            eventually(reached.exists)
            getattr(build, how)()
            build.wait()
            eventually(lambda: not working_in(book))
            if how == "terminate" and sys.platform != "win32":
                assert "OLD" in build.stdout.read()
    finally:
        release.touch()
    assert output_files(book) == good
    passes(run(book, *SITE))
    assert "합계는 21이다" in site_text(book)["index.html"]


def test_a_damaged_cache_and_damaged_outputs_are_remade(book):
    passes(run(book, *SITE))
    text, numbers = site_text(book), ledger(book)
    for path in [*(book / ".lessonbook").rglob("*"), book / "_book/index.html"]:
        if path.is_file():
            content = path.read_bytes()
            path.write_bytes(content.replace(b"14", b"41")[:-1])
    assert len(ran(passes(run(book, *SITE)))) == 3
    assert (site_text(book), ledger(book)) == (text, numbers)

    (book / "_book/chapters/plot.html").unlink()
    assert made(passes(run(book, *SITE))) == set()
    assert site_text(book) == text

    for path in (book / ".lessonbook/products/site/.quarto").rglob("*"):
        if path.is_file():
            path.write_bytes(b"{")
    edit(book, "index.qmd", "보세요", "봅시다")
    passes(run(book, *SITE))
    assert site_text(book)["index.html"] == text["index.html"].replace("보세요", "봅시다")


def test_two_builds_at_once_do_the_work_once(book):
    builds = [start(book, *SITE), start(book, *SITE)]
    said = [build.communicate()[0] for build in builds]
    assert [build.returncode for build in builds] == [0, 0], said
    assert sorted(len(ran(each)) for each in said) == [0, 3]
    assert "합계는 14이다" in site_text(book)["index.html"]


def test_a_partial_build_leaves_nothing_stale_and_loses_nothing_of_a_persons(book):
    edit(book, "index.qmd", "@fig-marks", "\n\n::: downloads\n:::\n\n@fig-marks")
    passes(run(book, "build"))
    assert 'href="book.pdf"' in (book / "_book/index.html").read_text(encoding="utf-8")
    assert {path.name for path in (book / "figures").iterdir()} == {
        f"fig-marks.{kind}" for kind in ("svg", "pdf", "csv")
    }
    passes(run(book, *SITE))
    assert (book / "_book/book.pdf").exists()

    write(book, "_review/numbers.xlsx", "signed off")
    write(book, "_review/my notes.txt", "mine")
    write(book, "data/synthetic.txt", "20 1")
    assert "removed   _book/book.pdf" in passes(run(book, *SITE))
    assert not [*book.glob("_book/*.pdf"), *book.glob("_review/*.pdf"), *book.glob("figures/*.pdf")]
    assert "book.pdf" not in (book / "_book/index.html").read_text(encoding="utf-8")
    assert [path.read_bytes() for path in book.glob("_review/kept/*.xlsx")] == [b"signed off"]
    assert (book / "_review/my notes.txt").exists()


def test_bad_use_exits_with_two(book, tmp_path):
    for folder, arguments, variables, message in [
        (book, ["build", "--only", "site,pfd"], {}, "not 'pfd'"),
        (tmp_path, ["build"], {"PYTHONPATH": str(book / "code")}, "no _quarto.yml"),
        (book, ["build"], {"PATH": str(tmp_path)}, "Install Quarto"),
    ]:
        refused = run(folder, *arguments, **variables)
        assert (refused.returncode, message in refused.stdout) == (2, True), refused.stdout


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in for Quarto is a script")
def test_an_old_quarto_is_named(book, tmp_path):
    write(tmp_path, "old/quarto", "#!/bin/sh\necho 1.6.40\n")
    (tmp_path / "old/quarto").chmod(0o755)
    refused = run(book, "build", PATH=os.pathsep.join([str(tmp_path / "old"), os.environ["PATH"]]))
    assert refused.returncode == 2
    assert "1.6.40, which is too old. Install Quarto 1.9.38" in refused.stdout


def test_preview_follows_edits_shows_errors_and_leaves_the_outputs_alone(book):
    with start(book, "preview", "--no-browser") as preview:
        try:

            def until(start_of_line):
                lines = [preview.stdout.readline()]
                while not lines[-1].startswith(start_of_line):
                    assert lines[-1], lines
                    lines.append(preview.stdout.readline())
                return "".join(lines)

            address = until("Serving").split("Serving ")[1].split()[0]

            def front_page():
                return build_opener(ProxyHandler({})).open(address).read().decode()

            assert ">14</span>이다" in front_page()
            edit(book, "index.qmd", "보세요", "살펴봅시다")
            assert ran(until("Up to date")) == set()
            assert "살펴봅시다" in front_page()
            write(book, "data/synthetic.txt", "<b>")
            until("The preview shows this error")
            assert "index.qmd:7: ValueError" in front_page()
            assert "&lt;b&gt;" in front_page()
            write(book, "data/synthetic.txt", "-2")
            assert "false claim" in until("Up to date")
            assert "draft-stamp" in front_page()
        finally:
            preview.terminate()
    eventually(lambda: not working_in(book))
    assert not (book / "_book").exists()


def test_a_draft_is_stamped_even_when_no_check_fails(book):
    passes(run(book, *SITE, "--draft"))
    assert all("초안" in text for text in site_text(book).values())
    passes(run(book, *SITE))
    assert not any("초안" in text for text in site_text(book).values())

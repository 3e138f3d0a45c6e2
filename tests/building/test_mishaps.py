"""Failures, damage and interruptions lose nothing and leave nothing behind."""

import os
import re
import signal
import subprocess
import sys

import pytest

from lessonbook.locations import stages
from support.books import edit, ledger, passes, run, write
from support.outputs import made, output_files, ran, site_text
from support.running import Gate, eventually, start, working_in

SITE = ("build", "--only", "site")


def test_a_failed_build_keeps_the_last_good_outputs_and_says_they_are_old(built):
    good = output_files(built)
    for file, text, cause in [
        ("data/synthetic.txt", "-3 1", "false claim"),
        ("data/synthetic.txt", "셋", "index.qmd:7: ValueError"),
        ("data/synthetic.txt", "3 1", ""),
        ("theme/scss/book.scss", "/*-- scss:rules --*/ a {", "Quarto failed"),
    ]:
        write(built, file, text)
        if cause:
            failed = run(built, *SITE)
            assert failed.returncode == 1
            assert cause in failed.stdout
            assert "OLD" in failed.stdout
            assert output_files(built) == good


def test_a_dead_kernel_is_reported_at_its_chunk(book):
    edit(book, "chapters/plot.qmd", "figure(drawn)", "import os; os._exit(1)")
    failed = run(book, "check")
    assert failed.returncode == 1
    assert "chapters/plot.qmd:15: the kernel died" in failed.stdout
    assert working_in(book) == []


@pytest.mark.parametrize("during", ["chunk", "render"])
def test_a_killed_build_leaves_no_process_and_no_harm(built, tmp_path, during):
    good, gate = output_files(built), Gate(tmp_path)
    write(built, "data/synthetic.txt", "20 1")
    if during == "chunk":
        edit(built, "index.qmd", "whole = ", gate.python + "whole = ")
    else:
        edit(built, "theme/filters/lessonbook.lua", "function Pandoc(doc)\n", "function Pandoc(doc)\n" + gate.lua)
    # Each way to stop it, and whether it lets the build speak. A terminal sends Ctrl+C to the whole group.
    ways = [(subprocess.Popen.kill, False)]
    if sys.platform != "win32":
        ways += [(subprocess.Popen.terminate, True), (lambda build: os.killpg(build.pid, signal.SIGINT), True)]
    try:
        for stop, speaks in ways:
            gate.reached.unlink(missing_ok=True)
            with start(built, *SITE, start_new_session=True) as build:
                eventually(gate.reached.exists)
                stop(build)
                eventually(lambda: not working_in(built))
                assert ("OLD" in build.stdout.read()) is speaks
            assert output_files(built) == good
    finally:
        gate.release.touch()
    passes(run(built, *SITE))
    assert "합계는 21이다" in site_text(built)["index.html"]


def test_a_chunk_that_prints_without_end_is_stopped(book):
    edit(book, "index.qmd", "whole = ", "while True: print('끝없이 ' * 99)\nwhole = ")
    failed = run(book, "check")
    assert (failed.returncode, "index.qmd:4: this chunk printed over" in failed.stdout) == (1, True), failed.stdout


def test_a_kernel_finds_other_ports_when_its_first_choices_are_taken(book, tmp_path):
    taken = """
import errno, sys
if "ipykernel_launcher" in sys.orig_argv:
    import zmq
    bind, refusals = zmq.Socket.bind, iter(range(3))
    def busy(socket, address):
        if address.startswith("tcp") and next(refusals, None) is not None:
            raise zmq.ZMQError(errno.EADDRINUSE)
        return bind(socket, address)
    zmq.Socket.bind = busy
"""
    write(tmp_path, "faults/sitecustomize.py", taken)
    path = os.pathsep.join([str(book / "code"), str(tmp_path / "faults")])
    passes(run(book, "check", PYTHONPATH=path))
    write(tmp_path, "faults/sitecustomize.py", taken.replace("range(3)", "range(10**9)"))
    write(book, "data/synthetic.txt", "20 1")
    failed = run(book, "check", PYTHONPATH=path)
    assert (failed.returncode, "Traceback" in failed.stdout) == (1, False), failed.stdout
    assert re.search("kernel could not start: .*ZMQ", failed.stdout)


def test_a_damaged_cache_and_damaged_outputs_are_remade(built):
    text, numbers = site_text(built), ledger(built)
    for path in [*{*(built / ".lessonbook").rglob("*"), *stages(built).rglob("*")}, built / "_book/index.html"]:
        if path.is_file():
            content = path.read_bytes()
            path.write_bytes(content.replace(b"14", b"41")[:-1])
    assert len(ran(passes(run(built, *SITE)))) == 3
    assert (site_text(built), ledger(built)) == (text, numbers)
    assert len(list(built.glob("_review/kept/*"))) == 1

    (built / "_book/chapters/plot.html").unlink()
    assert made(passes(run(built, *SITE))) == set()
    assert site_text(built) == text

    for path in (stages(built) / "site/.quarto").rglob("*"):
        if path.is_file():
            path.write_bytes(b"{")
    edit(built, "index.qmd", "보세요", "봅시다")
    passes(run(built, *SITE))
    assert site_text(built)["index.html"] == text["index.html"].replace("보세요", "봅시다")


def test_two_builds_at_once_do_the_work_once(book):
    builds = [start(book, *SITE), start(book, *SITE)]
    said = [build.communicate()[0] for build in builds]
    assert [build.returncode for build in builds] == [0, 0], said
    assert sorted(len(ran(each)) for each in said) == [0, 3]
    assert "합계는 14이다" in site_text(book)["index.html"]


def test_bad_use_exits_with_two(book, tmp_path):
    for folder, arguments, variables, message in [
        (book, ["build", "--only", "site,pfd"], {}, "not 'pfd'"),
        (tmp_path, ["build"], {"PYTHONPATH": str(book / "code")}, "no _quarto.yml"),
        (book, ["build"], {"PATH": str(tmp_path)}, "Install Quarto"),
    ]:
        refused = run(folder, *arguments, **variables)
        assert (refused.returncode, message in refused.stdout) == (2, True), refused.stdout


def test_an_old_quarto_is_named(book, tmp_path):
    write(tmp_path, "old/quarto.cmd", "@echo 1.6.40\n")
    write(tmp_path, "old/quarto", "#!/bin/sh\necho 1.6.40\n")
    (tmp_path / "old/quarto").chmod(0o755)
    refused = run(book, "build", PATH=os.pathsep.join([str(tmp_path / "old"), os.environ["PATH"]]))
    assert refused.returncode == 2
    assert "1.6.40, which is too old. Install Quarto 1.9.38" in refused.stdout


def test_a_draft_is_stamped_even_when_no_check_fails(built):
    passes(run(built, *SITE, "--draft"))
    assert all("초안" in text for text in site_text(built).values())
    passes(run(built, *SITE))
    assert not any("초안" in text for text in site_text(built).values())

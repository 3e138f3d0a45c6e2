"""`preview` follows edits, and outlives every mistake."""

import queue
import socket
import sys
import threading
from types import SimpleNamespace
from urllib.request import ProxyHandler, build_opener

import pytest

from lessonbook.outputs import preview
from lessonbook.outputs.preview_server import PreviewServer
from lessonbook.problems import InputError
from lessonbook.run.changes import dates
from support.books import edit, write
from support.outputs import ran
from support.running import Gate, eventually, start, working_in


class Preview:
    def __init__(self, process):
        self.lines = queue.Queue()
        threading.Thread(target=lambda: [*map(self.lines.put, process.stdout)], daemon=True).start()

    def until(self, words):
        said = ""
        while words not in said:
            try:
                said += self.lines.get(timeout=120)
            except queue.Empty:
                pytest.fail(f"no {words!r} in:\n{said}")
        return said


def test_preview_follows_edits_shows_errors_and_leaves_the_outputs_alone(book, tmp_path):
    edit(book, "index.qmd", "whole = ", "while True: __import__('time').sleep(0.1)\nwhole = ")
    with start(book, "preview", "--no-browser") as process:
        try:
            until = Preview(process).until
            until("running   index.qmd:4, for ")
            edit(book, "index.qmd", "while True: __import__('time').sleep(0.1)\n", "")
            said = until("Serving")
            assert "Cancelled" in said
            assert ran(said.partition("Cancelled")[2]) == {"index.qmd", "chapters/answers.qmd"}
            address = said.split("Serving ")[1].split()[0]

            def front_page():
                return build_opener(ProxyHandler({})).open(address).read().decode()

            assert ">14</span>이다" in front_page()
            edit(book, "index.qmd", "보세요", "살펴봅시다")
            assert ran(until("Up to date")) == set()
            assert "살펴봅시다" in front_page()

            settings = (book / "_quarto.yml").read_text(encoding="utf-8")
            for slip, cause in (("date: 2024-13-01\n", "month must be"), ("\x08", "U+0008"), ("a: &a [*a]\n", "recur")):
                write(book, "_quarto.yml", settings + slip)
                until("The preview shows this error")
                assert cause in front_page()
            write(book, "_quarto.yml", settings)
            until("Up to date")

            gate = Gate(tmp_path)
            edit(book, "theme/filters/lessonbook.lua", "function Pandoc(doc)\n", "function Pandoc(doc)\n" + gate.lua)
            eventually(gate.reached.exists)
            write(book, "data/synthetic.txt", "<b>")
            edit(book, "theme/filters/lessonbook.lua", gate.lua, "")
            assert "Cancelled" in until("The preview shows this error")
            assert "index.qmd:7: ValueError" in front_page()
            assert "&lt;b&gt;" in front_page()
            write(book, "data/synthetic.txt", "-2")
            assert "false claim" in until("Up to date")
            assert "draft-stamp" in front_page()
        finally:
            process.terminate()
    eventually(lambda: not working_in(book))
    assert not (book / "_book").exists()


def test_an_unforeseen_error_is_shown_and_ends_only_that_rebuild(book, monkeypatch):
    monkeypatch.setattr(preview, "compute", lambda *_, **__: 1 / 0)
    shown = []
    assert preview._rebuild(book, None, SimpleNamespace(show_error=shown.append), preview._Saves(book))
    assert "ZeroDivisionError" in shown[0]


def test_a_folder_that_is_gone_is_one_change_and_no_endless_search(tmp_path):
    write(tmp_path, "book/a.qmd", "")
    before = dates(tmp_path / "book")
    (tmp_path / "book").rename(tmp_path / "renamed")
    assert before != dates(tmp_path / "book") == dates(tmp_path / "book")


def test_a_taken_port_is_refused_even_where_the_system_would_share_it(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as other:
        monkeypatch.setattr(PreviewServer, "server_bind", lambda server: None)
        monkeypatch.setattr(PreviewServer, "server_activate", lambda server: None)
        with pytest.raises(InputError, match="another program is serving there"):
            PreviewServer(other.getsockname()[1])


@pytest.mark.parametrize(("platform", "shares"), [("win32", False), ("linux", True)])
def test_windows_is_not_asked_to_share_the_port(monkeypatch, platform, shares):
    monkeypatch.setattr(sys, "platform", platform)
    with PreviewServer(0) as server:
        assert bool(server.socket.getsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR)) is shares

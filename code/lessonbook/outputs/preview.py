"""The `preview` command. It never touches `_book/`: a failed check shows as a draft in the browser only."""

import argparse
import contextlib
import signal
import threading
import time
import traceback
import webbrowser
from pathlib import Path

from lessonbook.outputs import quarto
from lessonbook.outputs.command import make_all
from lessonbook.outputs.preview_server import PreviewServer
from lessonbook.outputs.recipes import Outputs
from lessonbook.problems import BuildError, InputError, describe, progress
from lessonbook.project import Project, find_root
from lessonbook.run.changes import Snapshot, dates, differing, snapshot
from lessonbook.run.inputs import is_quarto_intermediate
from lessonbook.run.locking import locked
from lessonbook.run.results import compute, read_chapters, report
from lessonbook.run.runner import Runner

_LOOK_EVERY = 0.1  # seconds


class _SavedError(Exception):
    """What is being made is already out of date."""


class _Saves:
    """The author's saves since a rebuild began."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self.files: Snapshot = {}
        self._dates: Snapshot | None = None
        self._last_look: Snapshot = {}

    def start_over(self) -> None:
        self._dates = self._last_look = dates(self._root)
        self.files = snapshot(self._root)

    def any(self) -> bool:
        return dates(self._root) != self._dates

    def _settled(self) -> list[str]:
        """A file that is still being written does not count yet: it may be a chunk's, and end up as it was."""
        before, self._last_look = self._last_look, dates(self._root)
        if self._last_look != before or self._last_look == self._dates:
            return []
        return [file for file in differing(self.files, snapshot(self._root)) if not is_quarto_intermediate(file)]

    def cancel_chapters(self) -> None:
        if self._settled():
            raise _SavedError

    def cancel_render(self) -> None:
        """A cancelled render must start over with every page, so it is done only for a save that needs that anyway."""
        if any(file.endswith((".lua", ".scss", ".yml")) for file in self._settled()):
            raise _SavedError


def _rebuild(root: Path, runner: Runner, server: PreviewServer, saves: _Saves) -> bool:
    """Whether it came to an end, good or bad."""
    started = time.perf_counter()
    try:
        saves.start_over()
        project = Project.load(root)
        with locked(project):
            results = compute(project, runner, files=saves.files)
            site = Outputs(project, results, draft=bool(results.problems)).site()
            make_all([[site]], saves.cancel_render)
            server.show(site.out / "_book")
            if saves.any():
                site.doubt()
    except _SavedError:
        progress("Cancelled by a newer save.")
        return False
    except (BuildError, InputError) as error:
        failure = str(error)
    except OSError as error:
        failure = describe(error)
    except Exception:  # the next save may mend whatever caused it
        failure = traceback.format_exc()
    else:
        if results.problems:
            progress(report(results.problems))
        progress(f"Up to date in {time.perf_counter() - started:.1f} s.")
        return True
    server.show_error(failure)
    progress(f"{failure}\nThe preview shows this error until it is mended.")
    return True


def run(arguments: argparse.Namespace) -> int:
    root = find_root()
    quarto.version()
    server, saves = PreviewServer(arguments.port), _Saves(root)
    address = f"http://127.0.0.1:{server.server_port}/"
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with server, Runner(meanwhile=saves.cancel_chapters) as runner, contextlib.suppress(KeyboardInterrupt):
        while not _rebuild(root, runner, server, saves):
            pass
        with contextlib.suppress(BuildError, InputError, OSError, _SavedError):
            project = Project.load(root)
            runner.warm_up(project, read_chapters(project))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        print(f"Serving {address} and rebuilding on save. Ctrl+C stops it.")
        if not arguments.no_browser:
            webbrowser.open(address)
        while True:
            time.sleep(_LOOK_EVERY)
            if saves.any():
                _rebuild(root, runner, server, saves)
    return 0

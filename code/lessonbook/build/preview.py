"""The `preview` command. It never touches `_book/`: a failed check shows as a draft in the browser only."""

import argparse
import contextlib
import signal
import threading
import time
import webbrowser
from pathlib import Path

from lessonbook.build import quarto
from lessonbook.build.command import make_all
from lessonbook.build.inputs import source_files
from lessonbook.build.locking import locked
from lessonbook.build.outputs import Outputs
from lessonbook.build.preview_server import PreviewServer
from lessonbook.build.results import Runner, compute, own_runner, progress, read_chapters, report
from lessonbook.problems import BuildError, InputError
from lessonbook.project import Project

_LOOK_EVERY = 0.1  # seconds


def _dates(root: Path) -> dict[str, tuple[int, int]]:
    while True:
        with contextlib.suppress(FileNotFoundError):  # an editor is in the middle of saving
            stats = {file: (root / file).stat() for file in source_files(root)}
            return {file: (stat.st_mtime_ns, stat.st_size) for file, stat in stats.items()}


def _rebuild(root: Path, runner: Runner, server: PreviewServer) -> None:
    started = time.perf_counter()
    try:
        project = Project.load(root)
        with locked(project):
            results = compute(project, runner)
            site = Outputs(project, results).site()
            make_all([[site]])
            server.show(site.out / "_book")
    except (BuildError, InputError) as error:
        server.show_error(str(error))
        progress(f"{error}\nThe preview shows this error until it is mended.")
        return
    if results.problems:
        progress(report(results.problems))
    progress(f"Up to date in {time.perf_counter() - started:.1f} s.")


def run(arguments: argparse.Namespace) -> int:
    project = Project.load()
    quarto.version()
    try:
        server = PreviewServer(arguments.port)
    except (OSError, OverflowError) as error:
        raise InputError(f"Port {arguments.port} cannot be used ({error}). Choose another with --port.") from error
    address = f"http://127.0.0.1:{server.server_port}/"
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with server, own_runner() as runner, contextlib.suppress(KeyboardInterrupt):
        seen = _dates(project.root)
        _rebuild(project.root, runner, server)
        with contextlib.suppress(BuildError, InputError):
            runner.warm_up(project, read_chapters(project))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        print(f"Serving {address} and rebuilding on save. Ctrl+C stops it.")
        if not arguments.no_browser:
            webbrowser.open(address)
        while True:
            time.sleep(_LOOK_EVERY)
            if (now := _dates(project.root)) != seen:
                seen = now
                _rebuild(project.root, runner, server)
    return 0

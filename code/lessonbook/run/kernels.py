"""Running chapters on Jupyter kernels, several at a time."""

import contextlib
import json
import os
import queue
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from jupyter_client.blocking.client import BlockingKernelClient
from jupyter_client.launcher import launch_kernel

import lessonbook
from lessonbook.ledger.journal import Briefing, Journal, Spot
from lessonbook.ledger.source import Chapter
from lessonbook.problems import BuildError, InputError, progress
from lessonbook.project import Project, cache
from lessonbook.run.guard import kill_tree

LONG = 5  # seconds after which a chunk is named, and again at each doubling
MOST_PRINTED = 5_000_000  # characters from one chunk; more is an endless loop that would fill the memory
_KERNEL_SIDE = "__import__('importlib').import_module('lessonbook.run.in_kernel')"
_OUTPUT_FIELDS = {
    "stream": ("name", "text"),
    "display_data": ("data", "metadata"),
    "execute_result": ("data", "metadata"),
}


class _DiedError(Exception):
    pass


def _environment(root: Path, scratch: Path) -> dict[str, str]:
    inherited = {name: text for name, text in os.environ.items() if not name.startswith(("QUARTO_", "MPLBACKEND"))}
    code = [str(root / "code"), str(Path(lessonbook.__file__).parents[1]), os.environ.get("PYTHONPATH", "")]
    return inherited | {
        "PYTHONPATH": os.pathsep.join(folder for folder in code if folder and folder not in _site_folders()),
        "PYTHONHASHSEED": "0",
        "PYTHONUTF8": "1",
        "IPYTHONDIR": str(scratch),  # the user's start-up files are no part of the book
        **dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1"),
    }


def _site_folders() -> list[str]:
    """These stay behind the standard library on the path."""
    return [folder for folder in sys.path if folder.endswith("-packages")]


class Kernel:
    """One of the running interpreter. It exits by itself if the build is killed: it watches its parent."""

    def __init__(self, root: Path) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="lessonbook-", ignore_cleanup_errors=True)
        self._scratch = Path(self._folder.name)
        # The kernel writes this file once it has its ports. One that was chosen for it could be taken meanwhile.
        self._connection = self._scratch / "kernel.json"
        launch = [sys.executable, "-m", "ipykernel_launcher", "-f", str(self._connection), "--log-level=ERROR"]
        with (self._scratch / "log").open("wb") as log:
            self._process: subprocess.Popen[bytes] = launch_kernel(
                [*launch, "--HistoryManager.enabled=False"],
                cwd=str(root),
                env=_environment(root, self._scratch),
                stdout=log.fileno(),
                stderr=subprocess.STDOUT,
            )
        self._client: BlockingKernelClient | None = None
        self._enter("")

    def _enter(self, place: str) -> None:
        self._place, self._entered, self._next_notice = place, time.monotonic(), LONG

    def _look(self) -> None:
        if self._process.poll() is not None:
            raise _DiedError
        if time.monotonic() - self._entered > self._next_notice:
            progress(f"  running   {self._place}, for {self._next_notice} s now")
            self._next_notice *= 2

    def _receive(self, receive: Callable[..., dict[str, Any]]) -> dict[str, Any]:
        while True:
            self._look()
            with contextlib.suppress(queue.Empty):
                return receive(timeout=0.1)

    def _connected(self) -> BlockingKernelClient:
        while not self._client:
            self._look()
            try:
                connection = json.loads(self._connection.read_bytes())
            except OSError, ValueError:
                time.sleep(0.02)
                continue
            client = self._client = BlockingKernelClient()
            client.load_connection_info(connection)
            client.start_channels(stdin=False, hb=False, control=False)
            self._receive(self._greet)
        return self._client

    def _greet(self, timeout: float) -> dict[str, Any]:
        """Output is lost until the first message has come through."""
        client = self._connected()
        client.kernel_info()
        return client.get_iopub_msg(timeout=timeout)

    def _execute(self, code: str, *, silent: bool = False) -> tuple[list[dict[str, Any]], str]:
        """The outputs of `code`, and its error if it had one."""
        client = self._connected()
        request = client.execute(code, silent=silent, allow_stdin=False, stop_on_error=False)
        outputs: list[dict[str, Any]] = []
        raised: dict[str, Any] = {}
        printed = 0
        while True:
            message = self._receive(client.get_iopub_msg)
            kind, content = message["msg_type"], message["content"]
            if message["parent_header"].get("msg_id") != request:
                continue
            if kind == "status" and content["execution_state"] == "idle":
                break
            if (printed := printed + len(content.get("text", ""))) > MOST_PRINTED:
                raise BuildError(f"{self._place}: this chunk printed over {MOST_PRINTED:,} characters. Does it end?")
            raised = content if kind == "error" else raised  # the reply does not name an error in showing a result
            if kind == "stream" and outputs and outputs[-1].get("name") == content["name"]:
                outputs[-1]["text"] += content["text"]
            elif kind in _OUTPUT_FIELDS:
                outputs.append({"output_type": kind} | {field: content[field] for field in _OUTPUT_FIELDS[kind]})
        while (reply := self._receive(client.get_shell_msg))["parent_header"].get("msg_id") != request:
            pass
        status = reply["content"] | raised
        return outputs, "" if status["status"] == "ok" else f"{status.get('ename')}: {status.get('evalue')}"

    def _call(self, function: str, file: Path) -> None:
        if error := self._execute(f"{_KERNEL_SIDE}.{function}({str(file)!r})", silent=True)[1]:
            kind, _, cause = error.partition(": ")
            raise (
                InputError(cause) if kind == "InputError" else BuildError(f"{self._place}: the kernel failed: {error}")
            )

    def run(self, project: Project, chapter: Chapter, briefing: Briefing) -> Journal:
        order, result = self._scratch / "order", self._scratch / "result"
        cache.store(order, (project, chapter, briefing))
        outputs, error = [], ""
        try:
            self._enter(f"{chapter.file}:1")
            self._call("begin", order)
            for chunk in chapter.running:
                self._enter(str(chunk.place_of(1)))
                made, error = self._execute(chunk.body)
                outputs.append(made)
                if error := "" if chunk.teaches_an_error else error:
                    break
            self._call("end", result)
        except _DiedError:
            said = (self._scratch / "log").read_text(encoding="utf-8", errors="replace").strip()
            if not self._client:
                raise BuildError(f"Python's kernel could not start: {said.rpartition(chr(10))[2]}") from None
            cause = f"{self._place}: the kernel died here. It may have run out of memory.\n{said[-600:]}"
            raise BuildError(cause.strip()) from None
        journal: Journal = cache.load(result)
        journal.outputs = outputs
        if error and not journal.failure:  # the code ran, and showing its result did not
            journal.failure = Spot(len(outputs) - 1, chunk.body.rstrip().count("\n") + 1), error
        return journal

    def kill(self) -> None:
        """Safe from any thread. The thread that is using the kernel then sees it dead, and closes it."""
        kill_tree(self._process)

    def close(self) -> None:
        self.kill()
        self._process.wait()
        if self._client:
            self._client.stop_channels()
        self._folder.cleanup()


class KernelPool:
    """Starts kernels as they are needed, and hands a used one to the next chapter if it is fit for that."""

    def __init__(self) -> None:
        self._idle: list[Kernel] = []
        self._busy: set[Kernel] = set()
        self._lock = threading.Lock()

    def run(self, project: Project, chapter: Chapter, briefing: Briefing) -> Journal:
        with self._lock:
            kernel = self._idle.pop() if self._idle else Kernel(project.root)
            self._busy.add(kernel)
        reusable = False
        try:
            journal = kernel.run(project, chapter, briefing)
            reusable = not journal.left_behind and (not journal.failure or journal.waits)
            return journal
        finally:
            with self._lock:
                self._busy.discard(kernel)
                if reusable:
                    self._idle.append(kernel)
            if not reusable:
                kernel.close()

    def cancel(self) -> None:
        with self._lock:
            for kernel in self._busy:
                kernel.kill()

    def close(self) -> None:
        self.cancel()
        with self._lock:
            while self._idle:
                self._idle.pop().close()

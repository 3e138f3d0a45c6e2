"""Running chapters on Jupyter kernels, several at a time."""

import os
import queue
import subprocess
import sys
import tempfile
import threading
from pathlib import Path
from typing import Any

from jupyter_client.kernelspec import KernelSpec
from jupyter_client.manager import KernelManager

import lessonbook
from lessonbook.build import cache
from lessonbook.ledger.journal import Briefing, Journal
from lessonbook.ledger.source import Chapter
from lessonbook.problems import BuildError

_KERNEL_SIDE = "__import__('importlib').import_module('lessonbook.build.kernel_side')"
_OUTPUT_FIELDS = {
    "stream": ("name", "text"),
    "display_data": ("data", "metadata"),
    "execute_result": ("data", "metadata"),
}


class _DiedError(Exception):
    pass


class _ThisPython(KernelManager):
    """A kernel of the running interpreter, whatever kernels the user has installed."""

    @property
    def kernel_spec(self) -> KernelSpec:
        launch = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
        return KernelSpec(argv=[*launch, "--HistoryManager.enabled=False"], language="python")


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
    """It exits by itself if the build is killed: jupyter_client has it watch its parent."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._folder = tempfile.TemporaryDirectory(prefix="lessonbook-", ignore_cleanup_errors=True)
        self._scratch = Path(self._folder.name)
        self._manager = _ThisPython(connection_file=str(self._scratch / "kernel.json"))
        with (self._scratch / "log").open("wb") as log:
            self._manager.start_kernel(
                cwd=str(root), env=_environment(root, self._scratch), stdout=log, stderr=subprocess.STDOUT
            )
        self._client = self._manager.client()
        self._client.start_channels(stdin=False, hb=False, control=False)
        self._ready = False

    def _receive(self, receive: Any) -> dict[str, Any]:
        while True:
            try:
                message: dict[str, Any] = receive(timeout=0.3)
            except queue.Empty:
                if not self._manager.is_alive():
                    raise _DiedError from None
            else:
                return message

    def _execute(self, code: str, *, silent: bool = False) -> tuple[list[dict[str, Any]], str]:
        """The outputs of `code`, and its error if it had one."""
        if not self._ready:
            try:
                self._client.wait_for_ready(timeout=300)
            except RuntimeError:
                raise _DiedError from None
            self._ready = True
        request = self._client.execute(code, silent=silent, allow_stdin=False, stop_on_error=False)
        outputs: list[dict[str, Any]] = []
        while True:
            message = self._receive(self._client.get_iopub_msg)
            kind, content = message["msg_type"], message["content"]
            if message["parent_header"].get("msg_id") != request:
                continue
            if kind == "status" and content["execution_state"] == "idle":
                break
            if kind == "stream" and outputs and outputs[-1].get("name") == content["name"]:
                outputs[-1]["text"] += content["text"]
            elif kind in _OUTPUT_FIELDS:
                outputs.append({"output_type": kind} | {field: content[field] for field in _OUTPUT_FIELDS[kind]})
        while (reply := self._receive(self._client.get_shell_msg))["parent_header"].get("msg_id") != request:
            pass
        status = reply["content"]
        return outputs, "" if status["status"] == "ok" else f"{status.get('ename')}: {status.get('evalue')}"

    def _call(self, function: str, file: Path) -> None:
        if error := self._execute(f"{_KERNEL_SIDE}.{function}({str(file)!r})", silent=True)[1]:
            raise BuildError(f"The kernel could not be set up: {error}")

    def run(self, chapter: Chapter, briefing: Briefing | None) -> Journal:
        order, result = self._scratch / "order", self._scratch / "result"
        cache.store(order, (self.root, chapter, briefing))
        place, outputs = f"{chapter.file}:1", []
        try:
            self._call("begin", order)
            for chunk in chapter.running:
                place = str(chunk.place_of(1))
                made, error = self._execute(chunk.body)
                outputs.append(made)
                if error:
                    break
            self._call("end", result)
        except _DiedError:
            said = (self._scratch / "log").read_text(encoding="utf-8", errors="replace").strip()[-600:]
            raise BuildError(f"{place}: the kernel died here. It may have run out of memory.\n{said}".strip()) from None
        journal: Journal = cache.load(result)
        journal.outputs = outputs
        return journal

    def kill(self) -> None:
        """Safe from any thread. The thread that is using the kernel then sees it dead, and closes it."""
        self._manager.provisioner.process.kill()  # type: ignore[union-attr]

    def close(self) -> None:
        self._client.stop_channels()
        self._manager.shutdown_kernel(now=True)
        self._folder.cleanup()


class KernelPool:
    """Starts kernels as they are needed, and hands a used one to the next chapter if it is fit for that."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._idle: list[Kernel] = []
        self._busy: set[Kernel] = set()
        self._lock = threading.Lock()

    def run(self, chapter: Chapter, briefing: Briefing | None) -> Journal:
        with self._lock:
            kernel = self._idle.pop() if self._idle else Kernel(self._root)
            self._busy.add(kernel)
        reusable = False
        try:
            journal = kernel.run(chapter, briefing)
            reusable = not journal.changed_globals and not journal.failure
            return journal
        finally:
            with self._lock:
                self._busy.discard(kernel)
                if reusable:
                    self._idle.append(kernel)
            if not reusable:
                kernel.close()

    def close(self) -> None:
        with self._lock:
            for kernel in self._busy:
                kernel.kill()
            while self._idle:
                self._idle.pop().close()

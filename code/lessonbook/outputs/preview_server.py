"""Serves the last finished site from memory to this computer alone, and reloads open pages when there is a new one."""

import html
import mimetypes
import socket
import sys
import threading
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urlsplit

from lessonbook.problems import InputError

_WAIT = "/preview-wait/"
_RELOAD = """<script>(async () => {{
  while ((await fetch("{wait}{version}")).status === 204);
  location.reload();
}})().catch(() => {{}});</script>"""
_ERROR = '<!doctype html><meta charset="utf-8"><title>Build failed</title><pre style="white-space:pre-wrap">{}</pre>'
# Windows takes these from its registry, which is often wrong about them.
_TYPES = {".js": "text/javascript", ".mjs": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def _answers(port: int) -> bool:
    with socket.socket() as probe:
        probe.settimeout(0.3)
        return probe.connect_ex(("127.0.0.1", port)) == 0


class PreviewServer(ThreadingHTTPServer):
    def __init__(self, port: int) -> None:
        self.allow_reuse_address = sys.platform != "win32"  # there it means sharing the port with its owner
        try:
            # Windows and macOS also let this bind beside a server that listens on every address.
            if port and _answers(port):
                raise OSError("another program is serving there")
            super().__init__(("127.0.0.1", port), _Handler)
        except (OSError, OverflowError) as error:
            raise InputError(f"Port {port} cannot be used ({error}). Choose another with --port.") from error
        self.files: dict[str, bytes] = {}
        self.error = ""
        self.version = 0
        self.changed = threading.Condition()

    def show(self, site: Path) -> None:
        files = {
            f"/{path.relative_to(site).as_posix()}": path.read_bytes() for path in site.rglob("*") if path.is_file()
        }
        self._announce(files, "")

    def show_error(self, error: str) -> None:
        """The pages are out of date, so the error takes their place."""
        self._announce(self.files, error)

    def _announce(self, files: dict[str, bytes], error: str) -> None:
        with self.changed:
            self.files, self.error, self.version = files, error, self.version + 1
            self.changed.notify_all()

    def handle_error(self, request: object, client_address: object) -> None:
        """A browser that leaves while it is waiting for a reload is nothing to report."""


class _Handler(BaseHTTPRequestHandler):
    server: PreviewServer

    def do_GET(self) -> None:
        server, path = self.server, unquote(urlsplit(self.path).path)
        if path.startswith(_WAIT):
            with server.changed:
                newer = server.changed.wait_for(lambda: str(server.version) != path.removeprefix(_WAIT), timeout=25)
            return self._send(HTTPStatus.OK if newer else HTTPStatus.NO_CONTENT, "text/plain", b"")
        path += "index.html" * path.endswith("/")
        with server.changed:
            content, error, version = server.files.get(path), server.error, server.version
        if path.endswith(".html") and (content or error):
            page = _ERROR.format(html.escape(error)).encode() if error else content or b""
            script = _RELOAD.format(wait=_WAIT, version=version).encode()
            return self._send(HTTPStatus.OK, "text/html; charset=utf-8", page + script)
        if content is None:
            return self._send(HTTPStatus.NOT_FOUND, "text/plain", b"Not part of the site.")
        kind = _TYPES.get(Path(path).suffix) or mimetypes.guess_type(path)[0] or "application/octet-stream"
        return self._send(HTTPStatus.OK, kind, content)

    def _send(self, status: HTTPStatus, kind: str, content: bytes) -> None:
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, format: str, *args: object) -> None:
        """The terminal is for the build's progress."""

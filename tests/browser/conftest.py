"""Real Chromium. A test fails if its pages log an error or ask for anything outside the test's own files."""

import functools
import shutil
import threading
from contextlib import ExitStack
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
# The first has no window to draw, and takes far less time.
CHROMIUM_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome", "msedge")


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")  # while Playwright runs, no other test can start an event loop
def browser():
    executable = next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)
    if not executable:
        pytest.skip("Chromium is not on PATH")
    with sync_playwright() as playwright:
        # No name resolves, so not even the browser's own background requests can leave.
        no_names = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        yield playwright.chromium.launch(executable_path=executable, args=[no_names, "--disable-quic"])


@pytest.fixture(scope="session")
def serve():
    """`serve(folder)` gives the address, ending in a slash, of a loopback server for that folder."""
    with ExitStack() as servers:

        @functools.cache
        def start(folder):
            handler = functools.partial(QuietHandler, directory=folder)
            server = servers.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), handler))
            threading.Thread(target=server.serve_forever, daemon=True).start()
            servers.callback(server.shutdown)
            return f"http://127.0.0.1:{server.server_port}/"

        yield start


@pytest.fixture
def faults():
    """What went wrong in the test's pages. A test that expects a fault checks this list and clears it."""
    found = []
    yield found
    assert not found


@pytest.fixture
def new_page(browser, faults):
    """`new_page(**context_options)` opens a page in a browser profile of its own."""

    def is_outside(url):
        return not url.startswith(("http://127.0.0.1:", "file:", "data:", "blob:"))

    def refuse(route):
        faults.append(f"outside request: {route.request.url}")
        route.abort()

    with ExitStack() as contexts:

        def open_page(**options):
            context = contexts.enter_context(browser.new_context(locale="ko-KR", **options))
            context.set_default_timeout(20_000)
            context.route(is_outside, refuse)
            context.on("console", lambda message: message.type == "error" and faults.append(message.text))
            context.on("weberror", lambda event: faults.append(str(event.error)))
            return context.new_page()

        yield open_page


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def axe():
    """`axe(page, within="html")` lists the serious and critical accessibility findings."""
    if not AXE.is_file():
        pytest.skip("axe-core is not installed: run `npm install`")

    def findings(page, within="html"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
        report = page.evaluate("within => axe.run(within, {resultTypes: ['violations'], preload: false})", within)
        return [
            f"{violation['id']}: {node['target']}: {node['failureSummary']}"
            for violation in report["violations"]
            if violation["impact"] in ("serious", "critical")
            for node in violation["nodes"]
        ]

    return findings


@pytest.fixture
def visit(november):
    """`visit(page, "chapters/lesson.html")` opens a page of the real book from its folder, with no server."""

    def go(page, path="chapters/lesson.html"):
        page.goto(f"{(november / '_book').as_uri()}/{path}")
        page.wait_for_selector("html.ready")
        return page

    return go

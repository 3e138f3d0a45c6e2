"""Weighs and times a first visit to the built site in Chromium, against the same page with scripts turned off."""

import gzip
import shutil
import statistics
import sys
import time
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from playwright.sync_api import Browser, sync_playwright

SITE = Path(__file__).resolve().parents[1] / "_book"
PAGES = ("index.html", "chapters/lesson.html")
REPEATS = 5


def visit(browser: Browser, page_file: Path, *, scripts: bool) -> tuple[float, list[bytes]]:
    """Seconds until the page can be used, in a new profile, and the files that it loaded."""
    with browser.new_context(java_script_enabled=scripts) as context:
        page = context.new_page()
        addresses: list[str] = []
        page.on("request", lambda request: addresses.append(request.url))
        start = time.perf_counter()
        page.goto(page_file.as_uri())
        page.wait_for_selector("html.ready" if scripts else "html")
        elapsed = time.perf_counter() - start
        page.wait_for_timeout(300)  # for the fonts, and the figures near the top
    paths = {url2pathname(urlsplit(address).path) for address in addresses if address.startswith("file:")}
    return elapsed, [Path(path).read_bytes() for path in paths]


def main(site: Path) -> None:
    print("| Page | Files | kB | kB gzipped | Ready, median (range) | Against no scripts |\n|---|--:|--:|--:|--:|--:|")
    with sync_playwright() as playwright:
        no_network = ["--host-resolver-rules=MAP * ~NOTFOUND"]
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium") or shutil.which("chromium-headless-shell"), args=no_network
        )
        for name in PAGES:
            visits = [visit(browser, site / name, scripts=True) for _ in range(REPEATS)]
            bare = statistics.median(visit(browser, site / name, scripts=False)[0] for _ in range(REPEATS))
            times, files = [elapsed for elapsed, _ in visits], visits[0][1]
            raw, packed = sum(map(len, files)) // 1000, sum(len(gzip.compress(file)) for file in files) // 1000
            median = statistics.median(times)
            ready = f"{median:.2f} s ({min(times):.2f}–{max(times):.2f})"
            print(f"| {name} | {len(files)} | {raw:,} | {packed:,} | {ready} | {median / bare:.1f} |")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve() if sys.argv[1:] else SITE)

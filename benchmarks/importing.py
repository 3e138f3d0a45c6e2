"""`import` against a bare `pandas.read_csv` of the same synthetic file, at one and ten times the official size.

Run with `python run.py exec python benchmarks/importing.py`. Each measurement is a fresh process.
"""

import argparse
import contextlib
import io
import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
import psutil

ROOT = Path(__file__).resolve().parents[1]
HOURS = ["06시이전", *(f"{hour:02}-{hour + 1:02}시간대" for hour in range(6, 24)), "24시이후"]


def write_subway(path: Path, scale: int) -> int:
    """A year of daily rows around the book's means. Larger files hold more stations, so the month grows too."""
    means = pd.read_csv(ROOT / "data" / "subway.csv", encoding="utf-8-sig").query("day_type == 'weekday'")
    rows = np.arange(2 * 274 * scale)
    base = means.iloc[rows % len(means)]
    labels = {
        "호선": "2호선",
        "역번호": rows // 2,
        "역명": [f"{name}{row // len(means) or ''}" for name, row in zip(base["station"], rows, strict=True)],
        "승하차구분": base["direction"].map({"board": "승차", "alight": "하차"}).to_numpy(),
    }
    expected = base.iloc[:, 3:].to_numpy()
    random = np.random.default_rng(0)
    days = pd.date_range("2024-01-01", "2024-12-31")
    with path.open("w", encoding="cp949", newline="") as file:
        for count, day in enumerate(days):
            counts = dict(zip(HOURS, random.poisson(expected).T, strict=False))
            table = pd.DataFrame({"연번": rows + count * len(rows), "수송일자": f"{day:%Y-%m-%d}", **labels, **counts})
            table.to_csv(file, index=False, header=not count)
    return len(days) * len(rows)


def write_retail(path: Path, scale: int) -> int:
    """As many rows, invoices and products as Online Retail has, times `scale` for the first two."""
    random = np.random.default_rng(0)
    rows, invoices, products = 541_909 * scale, 25_900 * scale, 4000
    invoice = np.sort(random.integers(0, invoices, rows))
    product = (products * random.random(rows) ** 3).astype(int)
    times = pd.date_range("2010-12-01", "2011-12-09", periods=invoices).strftime("%Y-%m-%d %H:%M:00")
    table = pd.DataFrame(
        {
            "InvoiceNo": 500_000 + invoice,
            "StockCode": pd.Categorical.from_codes(product, pd.Index([f"{20000 + n}A" for n in range(products)])),
            "Description": pd.Categorical.from_codes(
                product, pd.Index([f"SYNTHETIC PRODUCT £{n} RED" for n in range(products)])
            ),
            "Quantity": random.integers(-1, 40, rows),
            "InvoiceDate": times[invoice],
            "UnitPrice": random.integers(0, 999, rows) / 100,
            "CustomerID": 12_000 + invoice % 4000,
            "Country": "United Kingdom",
        }
    )
    table.to_csv(path, index=False, encoding="utf-8")
    return rows


def measure_here(side: str, path: Path, cpu: bool) -> None:
    """In the measured process: the work is timed apart from the start-up."""
    import holidays.countries  # noqa: F401  (start-up: the library loads it on first use)

    import lessonbook.importing.command  # noqa: F401
    from lessonbook.cli import main

    is_subway = "subway" in path.name
    clock = time.process_time if cpu else time.perf_counter
    start = clock()
    if side == "bare":
        pd.read_csv(path, encoding="cp949" if is_subway else "utf-8")
    else:
        with contextlib.redirect_stdout(io.StringIO()):
            if main(["import", str(path), *(["--month", "2024-11"] if is_subway else [])]):
                sys.exit(1)
    seconds = clock() - start
    if sys.platform == "win32":
        peak = psutil.Process().memory_info().peak_wset
    else:
        import resource

        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(json.dumps({"seconds": seconds, "peak": peak}))


def in_fresh_process(folder: Path, *arguments: str) -> str:
    done = subprocess.run([sys.executable, __file__, *arguments], cwd=folder, capture_output=True, encoding="utf-8")
    if done.returncode:
        sys.exit(done.stderr)
    return done.stdout


def compare(folder: Path, kind: str, repeats: int, options: list[str]) -> None:
    smaller = None
    for scale in (1, 10):
        path = folder / f"synthetic-{kind}.csv"
        # Also in a process of its own: on Linux a child's peak memory starts at its parent's.
        rows = int(in_fresh_process(folder, "--write", kind, str(scale), str(path)))
        runs = [
            [
                json.loads(in_fresh_process(folder, "--measure", side, str(path), *options))
                for side in ("bare", "import")
            ]
            for _ in range(repeats)
        ]
        bare, ours = ([run[side]["seconds"] for run in runs] for side in (0, 1))
        median = statistics.median(ours)
        growth = f"{median / smaller:.1f}x" if smaller else ""
        smaller = median
        print(
            f"| {kind} | {rows:,} | {path.stat().st_size / 1e6:.0f} MB | {statistics.median(bare):.2f} s "
            f"| {median:.2f} s ({min(ours):.2f}–{max(ours):.2f}) | {median / statistics.median(bare):.1f}x | {growth} "
            f"| {max(run[1]['peak'] for run in runs) / 1e9:.2f} GB |",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--cpu", action="store_true", help="CPU time instead of wall time, for a busy machine")
    parser.add_argument("--measure", nargs=2, help=argparse.SUPPRESS)
    parser.add_argument("--write", nargs=3, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.measure:
        measure_here(arguments.measure[0], Path(arguments.measure[1]), arguments.cpu)
    elif arguments.write:
        kind, scale, path = arguments.write
        print((write_subway if kind == "subway" else write_retail)(Path(path), int(scale)))
    else:
        print("| File | Rows | Size | `read_csv` | `import` (range) | Ratio (target 2x) | Growth (12x) | Peak (2 GB) |")
        print("|---|--:|--:|--:|--:|--:|--:|--:|")
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            shutil.copy(Path(__file__).parents[1] / "_quarto.yml", folder)
            for kind in ("subway", "retail"):
                compare(folder, kind, arguments.repeats, ["--cpu"] * arguments.cpu)
        print(f"\nMedians of {arguments.repeats} runs, without start-up.")


if __name__ == "__main__":
    main()

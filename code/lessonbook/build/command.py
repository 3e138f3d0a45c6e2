"""The `build` and `check` commands."""

import argparse
import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager

from lessonbook.build import quarto
from lessonbook.build.locking import locked
from lessonbook.build.outputs import Outputs
from lessonbook.build.parallel import side_by_side
from lessonbook.build.products import Product
from lessonbook.build.publish import publish
from lessonbook.build.results import Results, compute, own_runner, progress, report
from lessonbook.problems import BuildError, InputError
from lessonbook.project import Project

GROUPS = ("site", "pdf", "handouts", "review")


def _groups(only: str | None) -> set[str]:
    asked = set(GROUPS) if only is None else {name.strip() for name in only.split(",")}
    if unknown := asked.difference(GROUPS):
        raise InputError(f"--only takes some of {','.join(GROUPS)}, not {', '.join(map(repr, sorted(unknown)))}.")
    return asked


def make_all(chains: list[list[Product]]) -> None:
    """Chains side by side; the products of one chain in turn."""

    def make(chain: list[Product]) -> None:
        for product in chain:
            if product.current:
                progress(f"  reused    {product.name}")
                continue
            started = time.perf_counter()
            product.remake()
            progress(f"  made      {product.name} ({time.perf_counter() - started:.1f} s)")

    side_by_side(make, chains, quarto.stop_all)


@contextmanager
def _saying_what_is_old(project: Project) -> Iterator[None]:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    except BaseException:
        if (project.root / "_review").is_dir():
            progress("Nothing was written. _book/, _review/ and _teacher/ are OLD: they are the last finished build's.")
        raise


def build(arguments: argparse.Namespace) -> int:
    started, groups, project = time.perf_counter(), _groups(arguments.only), Project.load()
    quarto.version()
    with locked(project), _saying_what_is_old(project):
        with own_runner() as runner:
            results = compute(project, runner)
        if results.problems and not arguments.draft:
            raise BuildError(report(results.problems) + " Mend them, or see them marked with `build --draft`.")
        results.draft = arguments.draft
        outputs = Outputs(project, results)
        site, pdf, table = outputs.site(), outputs.pdf(), outputs.ledger_table()
        review, workbook, figures = outputs.review_pdf(pdf), outputs.workbook(), outputs.figure_pdfs()
        handouts = outputs.handouts()
        chains = {  # the longest first
            "site": [[site]],
            "review": [[pdf, review], [workbook]],
            "pdf": [[pdf]] * ("review" not in groups) + [[figures]],
            "handouts": [[each] for each in handouts],
        }
        make_all([chain for group, each in chains.items() if group in groups for chain in each] + [[table]])
        everything = [site, pdf, table, review, workbook, figures, *handouts]
        publish(project, [product for product in everything if product.current])
    if results.problems:
        progress(report(results.problems))
    what = "a DRAFT, with every page stamped," if results.draft else "the book"
    print(f"Built {what} in {time.perf_counter() - started:.1f} s: {_summary(results)}. See _book/.")
    return 0


def _summary(results: Results) -> str:
    ledger = results.ledger
    return f"{len(ledger.entries)} values, {len(ledger.claims)} claims, edition {ledger.fingerprint}"


def check(_arguments: argparse.Namespace) -> int:
    project = Project.load()
    with locked(project), own_runner() as runner:
        results = compute(project, runner)
    print(report(results.problems) if results.problems else f"All checks passed: {_summary(results)}.")
    return 1 if results.problems else 0

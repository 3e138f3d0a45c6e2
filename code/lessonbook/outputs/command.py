"""The `build` and `check` commands."""

import argparse
import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lessonbook.outputs import quarto
from lessonbook.outputs.freshness import Freshness, basis
from lessonbook.outputs.products import Product
from lessonbook.outputs.publish import publish
from lessonbook.outputs.recipes import Outputs
from lessonbook.problems import BuildError, InputError, counted, progress
from lessonbook.project import SITE, Project
from lessonbook.project.written import HeldError, Written
from lessonbook.run.changes import changed_since_read, differing, snapshot
from lessonbook.run.locking import locked
from lessonbook.run.parallel import Hook, side_by_side
from lessonbook.run.results import Results, compute, report
from lessonbook.run.runner import Runner

_MOST_TRIES = 3
GROUPS = ("site", "pdf", "docx", "handouts", "review")


def _groups(only: str | None) -> set[str]:
    asked = set(GROUPS) if only is None else {name.strip() for name in only.split(",")}
    if unknown := asked.difference(GROUPS):
        raise InputError(f"--only takes some of {','.join(GROUPS)}, not {', '.join(map(repr, sorted(unknown)))}.")
    return asked


def make_all(chains: list[list[Product]], meanwhile: Hook | None = None) -> None:
    """Chains side by side; the products of one chain in turn."""

    def make(chain: list[Product]) -> None:
        for product in chain:
            if product.current:
                progress(f"  reused    {product.name}")
                continue
            started = time.perf_counter()
            product.remake()
            progress(f"  made      {product.name} ({time.perf_counter() - started:.1f} s)")

    side_by_side(make, chains, quarto.stop_all, meanwhile)


@contextmanager
def _saying_what_is_old(project: Project) -> Iterator[None]:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    folders = project.output_folders.values()
    try:
        yield
    except HeldError:
        raise
    except BaseException:
        if (project.root / "_review").is_dir():
            there = ", ".join(f"{project.shown(folder)}/" for folder in folders if folder.is_dir())
            progress(f"The build did not finish, so what is in {there} is OLD.")
        raise


def _make(outputs: Outputs, groups: set[str]) -> list[Product]:
    """Make those of `groups`, and return all products. The site is the first."""
    site, pdf, table = outputs.site(), outputs.pdf(), outputs.ledger_table()
    review, workbook, figures = outputs.review_pdf(pdf), outputs.workbook(), outputs.figure_pdfs()
    handouts, word = outputs.handouts(), outputs.word()
    groups = groups | ({"docx"} if "review" in groups else set())
    chains = {  # the longest first
        "site": [[site]],
        "review": [[pdf, review], [workbook]],
        "docx": [[word]],
        "pdf": [[pdf]] * ("review" not in groups) + [[figures]],
        "handouts": [[each] for each in handouts],
    }
    make_all([chain for group, each in chains.items() if group in groups for chain in each] + [[table]])
    return [site, pdf, table, review, workbook, figures, word, *handouts]


def _build_and_publish(root: Path, groups: set[str], *, draft: bool) -> tuple[Project, Results]:
    """Only what was made from the files as they are now is published."""
    for tries_left in reversed(range(_MOST_TRIES)):
        files = snapshot(root)  # before anything is read, the settings included
        project = Project.load(root)
        with Runner() as runner:
            results = compute(project, runner, files=files)
        if results.problems and not draft:
            raise BuildError(report(results.problems) + " Mend them, or see them marked with `build --draft`.")
        products = _make(Outputs(project, results, draft=draft), groups)
        changed = ", ".join(differing(files, snapshot(root)) + changed_since_read(root, results.texts))
        if not changed:
            written = Written(project)
            publish(project, written, results, [product for product in products if product.current])
            Freshness(project, written).vouch(basis(project, files), results.texts)
            return project, results
        products[0].doubt()
        if tries_left:
            progress(f"{changed}: changed during the build. Building again.")
    raise BuildError(f"{changed}: changed during each of {_MOST_TRIES} builds. Build when nothing is writing there.")


def build(arguments: argparse.Namespace) -> int:
    started, groups, project = time.perf_counter(), _groups(arguments.only), Project.load()
    quarto.version()
    if others := [name for name in project.formats if name not in ("html", "typst", "docx")]:
        progress(f"`format:` asks for {', '.join(others)}, which `build` does not make. It makes html, typst and docx.")
    with locked(project), _saying_what_is_old(project):
        project, results = _build_and_publish(project.root, groups, draft=arguments.draft)
    if results.problems:
        progress(report(results.problems))
    what = "a DRAFT, with every page stamped," if arguments.draft else "the book"
    site = project.shown(project.output_folders[SITE])
    print(f"Built {what} in {time.perf_counter() - started:.1f} s: {_summary(results)}. See {site}/.")
    return 0


def _summary(results: Results) -> str:
    ledger = results.ledger
    return (
        f"{counted(len(ledger.entries), 'value')}, {counted(len(ledger.claims), 'claim')}, edition {ledger.fingerprint}"
    )


def check(_arguments: argparse.Namespace) -> int:
    project = Project.load()
    with locked(project), Runner() as runner:
        results = compute(project, runner)
    print(report(results.problems) if results.problems else f"All checks passed: {_summary(results)}.")
    return 1 if results.problems else 0

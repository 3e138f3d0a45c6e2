"""The command line. Each command's module is imported only when it runs, so `--help` answers at once."""

import argparse
import importlib
import io
import os
import sys
from pathlib import Path

from lessonbook import __version__
from lessonbook.problems import BuildError, InputError, describe


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="lessonbook",
        description="Build a lesson book whose text cannot drift from its data.",
        epilog="Exit status: 0 fine, 1 a check failed, 2 bad input or use.",
    )
    parser.add_argument("--version", action="version", version=f"lessonbook {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, target: str, summary: str) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=summary, description=summary)
        sub.set_defaults(target=target, profile=None)
        if name != "new":
            sub.add_argument(
                "--profile", action="append", metavar="NAME", help="use _quarto-NAME.yml too (default: QUARTO_PROFILE)"
            )
        return sub

    build = command("build", "outputs.command:build", "Recompute what changed, check it and write the outputs.")
    build.add_argument("--only", metavar="LIST", help="some of site,pdf,docx,handouts,review (default: all)")
    build.add_argument("--draft", action="store_true", help="render despite failed checks, and stamp every page")

    preview = command("preview", "outputs.preview:run", "Serve the site and rebuild it on save.")
    preview.add_argument("--port", type=int, default=0, help="port on this computer (default: a free one)")
    preview.add_argument("--no-browser", action="store_true", help="print the address without opening it")

    command("check", "outputs.command:check", "Run the build's checks without rendering.")

    # The book's importers say which options this takes, so it parses them itself.
    import_ = commands.add_parser("import", add_help=False, help="Turn an official file into the tables in data/.")
    import_.set_defaults(target="importing.command:run", profile=None)

    compare = command("compare", "review.command:run", "Hold the current numbers against a proof, or a table of them.")
    compare.add_argument(
        "file",
        type=Path,
        nargs="?",
        metavar="FILE",
        help="a typesetter's PDF, DOCX or HWPX; another build's numbers.csv; or a CSV or XLSX of keys and printed "
        "values (default: the earlier edition)",
    )
    compare.add_argument("--output", type=Path, metavar="FILE", help="the errata sheet (default: _review/errata.csv)")

    collect = command("collect", "classroom.command:run", "Gather students' hand-in files into one workbook.")
    collect.add_argument("folder", type=Path, metavar="FOLDER")
    collect.add_argument("--output", type=Path, metavar="FILE", help="the workbook (default: FOLDER/answers.xlsx)")

    new = command("new", "scaffold:run", "Lay out a book in a new folder: a copy of the example, or a blank one.")
    new.add_argument("folder", type=Path, metavar="FOLDER")
    new.add_argument("--blank", action="store_true", help="two short chapters on a made-up table, to write over")
    new.add_argument("--lang", choices=("ko", "en"), help="the blank book's language (default: ko)")
    return parser


def main(argv: list[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Messages quote Korean, which a redirected stream's code page may not hold.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", line_buffering=True)
    parser = _parser()
    arguments, rest = parser.parse_known_args(argv)
    arguments.rest = rest
    if rest and arguments.command != "import":
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    if arguments.profile:
        os.environ["QUARTO_PROFILE"] = ",".join(arguments.profile)  # as Quarto's own option does
    module, function = arguments.target.split(":")
    try:
        status: int = getattr(importlib.import_module(f"lessonbook.{module}"), function)(arguments)
    except (InputError, BuildError) as error:
        print(error, file=sys.stderr)
        return 2 if isinstance(error, InputError) else 1
    except BrokenPipeError:  # `| head` has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the flush at exit fails again
        return 141
    except OSError as error:
        print(describe(error), file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("Interrupted.", file=sys.stderr)
        return 130
    return status


def launch() -> int:
    """The installed command. A book that has its own copy of the package is built by that copy, as its chapters are."""
    from lessonbook.project import find_root

    try:
        code = find_root() / "code"
    except InputError:
        return main()
    own_copy = code / "lessonbook" / "cli.py"
    if sys.argv[1:2] == ["new"] or not own_copy.is_file() or own_copy.samefile(__file__):
        return main()
    sys.path.insert(0, str(code))
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, (str(code), os.environ.get("PYTHONPATH"))))
    for name in [name for name in sys.modules if name.partition(".")[0] == "lessonbook"]:
        del sys.modules[name]
    status: int = importlib.import_module("lessonbook.cli").main()
    return status

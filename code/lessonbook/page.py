"""What a chapter imports: the only ways for a number, a name, a conclusion or a figure to reach the page."""

import ast
import json
import os
import re
import sys
from collections.abc import Iterable, Sequence
from types import FrameType
from typing import TYPE_CHECKING, Any, cast

import numpy as np
from IPython.core.getipython import get_ipython
from IPython.display import display
from matplotlib.figure import Figure

from lessonbook.ledger.constants import constant
from lessonbook.ledger.journal import Drawn, Phrase, Tie, Verdict
from lessonbook.ledger.markup import plain_text
from lessonbook.ledger.records import Ledger
from lessonbook.ledger.tables import keys_by_row, pipe_table
from lessonbook.ledger.values import Value
from lessonbook.run import drawing, entering
from lessonbook.run.evidence import explain, parsed, predicate_in
from lessonbook.run.grounds import Grounds
from lessonbook.run.journals import calls
from lessonbook.run.recorder import Recorder, caller
from lessonbook.run.rereading import blurred_by_rounding
from lessonbook.run.scratch import Scratch, scratch

if TYPE_CHECKING:
    import pandas as pd

    from lessonbook.run.items import Labels

__all__ = [
    "attach",
    "claim",
    "confirm",
    "constant",
    "either",
    "embed",
    "figure",
    "listing",
    "measure",
    "model_answers",
    "name",
    "number",
    "other_chapters",
    "setting",
    "table",
    "tie",
    "value",
]


def _recorder() -> Recorder:
    return Recorder.current or scratch()


def number(key: str, result: Any, meaning: str, format: entering.Format = "", **options: Any) -> Any:
    """Enter a computed number, or a series or frame of them. `by=` and `columns=` label a plain list's items."""
    return entering.enter(_recorder(), "number", key, result, meaning, format, **options)


def name(key: str, text: Any, meaning: str, *, by: Labels = None, columns: Labels = None) -> Any:
    """Enter text that depends on the data, such as a place or a month."""
    return entering.enter(_recorder(), "name", key, text, meaning, by=by, columns=columns)


def setting(key: str, chosen: Any, meaning: str, format: entering.Format = "", **options: Any) -> Any:
    """Enter something that the author chose rather than computed, such as a threshold."""
    return entering.enter(_recorder(), "setting", key, chosen, meaning, format, **options)


def value(key: str) -> Any:
    """A value, series or frame that was entered earlier in this chapter, or in any other."""
    return _recorder().value(key)


def confirm(value: Any, result: Any) -> None:
    """Stop the build unless `result`, which was computed another way, is the ledger's `value`."""
    recorder = _recorder()
    if fault := entering.confirm(recorder, value, result):
        recorder.journal.faults.append((fault, recorder.spot("")))
        if isinstance(recorder, Scratch):
            print(f"NOT CONFIRMED: {fault.message}", file=sys.stderr)


def tie(chosen: Any, *patterns: str) -> None:
    """Stop the build unless this chapter's shown code has `chosen` wherever a pattern has its `{}`."""
    recorder = _recorder()
    if not patterns or any(pattern.count("{}") != 1 or not pattern.replace("{}", "").strip() for pattern in patterns):
        raise ValueError('Give the code around the setting, with one {} in its place: tie(runs, "range({})").')
    plain = json.loads(json.dumps(chosen, default=lambda each: list(each) if entering.is_many(each) else float(each)))
    recorder.journal.ties += [Tie(pattern, plain, recorder.spot("`tie(…)`")) for pattern in patterns]


def listing(*columns: Any, each: str = "", between: str = ", ", empty: str = "") -> Phrase:
    """Values in a sentence, however many there are. `each` has `{label}`, and `{}` or `{0}`, `{1}`… for the columns."""
    from lessonbook.run.lists import listed

    return listed(columns, each, between, empty)


def measure[T](result: T, meaning: str) -> T:
    """Say what a result means that only a claim's test uses. The review reads `meaning` from the call itself."""
    if not isinstance(meaning, str) or not meaning.strip():
        raise ValueError("Say what it is, for the reviewer: its meaning is the second argument.")
    return result


def _verdict(test: object, wordings: tuple[str, ...], frame: FrameType) -> Verdict:
    if not isinstance(test, (bool, np.bool_)):
        raise TypeError(f"A claim needs a test that is True or False, not {type(test).__name__}.")
    if not all(isinstance(wording, str) for wording in wordings):
        raise TypeError("The words of a claim must be plain text.")
    recorder, scope = _recorder(), {**frame.f_globals, **frame.f_locals}
    spot = recorder.spot("") if recorder.in_chunk else None
    said = wordings, 0 if test else len(wordings) - 1, bool(test) or len(wordings) > 1
    if predicate := predicate_in(frame):
        code = recorder.code_so_far
        blurred = blurred_by_rounding(predicate, bool(test), scope, recorder.by_size, code)
        grounds = Grounds(scope, code, recorder.meanings, recorder.by_size, recorder.chapter.words).of(predicate)
        verdict = Verdict(*said, ast.unparse(predicate), explain(predicate, scope), spot, blurred, grounds)
    else:
        verdict = Verdict(*said, "", {}, spot)
    if isinstance(recorder, Scratch) and (verdict.blurred or not verdict.holds):
        print(recorder.describe(verdict), file=sys.stderr)
    if spot:
        recorder.journal.verdicts.append(verdict)
    return verdict


def claim(test: object, wording: str) -> Verdict:
    """Words that stop the build when `test` is false."""
    return _verdict(test, (wording,), caller())


def either(test: object, if_true: str, if_false: str) -> Verdict:
    """Whichever words fit the data."""
    return _verdict(test, (if_true, if_false), caller())


def _show(markdown: str) -> None:
    if Recorder.current:
        Recorder.current.step.markdown.append(markdown)
        display({"text/markdown": markdown}, raw=True)  # type: ignore[no-untyped-call]
    else:  # a notebook's Markdown has no spans
        plain = re.sub(r"(?<!\\)\[((?:\\.|[^\]])*)\]\{\.value[^}]*\}", r"\1", markdown)
        text = "\n".join(map(plain_text, markdown.split("\n")))
        display({"text/markdown": plain, "text/plain": text}, raw=True)  # type: ignore[no-untyped-call]


def _option_for_figure(recorder: Recorder, option: str) -> str:
    """A chunk's option for the figure just drawn, fit to stand in quotes. A list has an item for each figure."""
    given = recorder.chunk.options.get(option, "")
    if isinstance(given, list):
        place = sum(drawn.spot.chunk == recorder.spot("").chunk for drawn in recorder.journal.figures)
        given = given[:place][-1] if given else ""
    return " ".join(str(given).split()).replace("\\", "\\\\").replace('"', '\\"')


def _close(drawn: Figure) -> None:
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close(drawn)  # or it is shown again when the chunk ends


def figure(plot: Figure | tuple[Figure, pd.DataFrame], data: pd.DataFrame | None = None) -> None:
    """Show a figure. `data`, or the second of a pair, is what reviewers get as its CSV."""
    drawn, data = (plot, data) if isinstance(plot, Figure) else plot
    recorder = _recorder()
    if isinstance(recorder, Scratch):
        display({"image/png": drawing.as_png(drawn), "text/plain": repr(drawn)}, raw=True)  # type: ignore[no-untyped-call]
        _close(drawn)
        return
    spot, label = recorder.spot("`figure(…)`"), recorder.label_for_figure()
    recorder.journal.figures.append(Drawn(label, drawing.as_svg(drawn), drawing.as_csv(drawn, data), spot))
    _close(drawn)
    alt = _option_for_figure(recorder, "fig-alt") or recorder.chapter.words("figure")
    _show(f'![](/figures/{label}.svg){{.plot fig-alt="{alt}"}}')


def _show_table(header: Sequence[object], rows: Iterable[Sequence[object]]) -> None:
    markdown = pipe_table(header, list(rows))
    _recorder().step.table_rows.extend(keys_by_row(markdown))
    _show(markdown)


def _frame_rows(given: Any, *, index: bool, abridge: bool = False) -> list[list[object]]:
    from lessonbook.run import items

    frame = given if hasattr(given, "columns") else given.to_frame("" if given.name is None else given.name)
    frame, gaps = items.abridged(frame) if abridge else (frame, [None, None])
    if not items.holds_values(frame):
        frame = entering.enter_as_shown(_recorder(), frame)
    return items.as_rows(frame, index=index, gaps=gaps)


def table(
    rows: pd.DataFrame | pd.Series[Any] | Iterable[Sequence[object]],
    *,
    header: Sequence[object] = (),
    index: bool = True,
) -> None:
    """Show a table of ledger values and words. A frame that holds no such value is entered whole."""
    if hasattr(rows, "set_table_styles"):
        raise TypeError('`table` takes no `.style`. For digits, write table(number(key, frame, meaning, ".1f")).')
    if hasattr(rows, "axes"):
        own, *rows = _frame_rows(rows, index=index)
        header = header or own
    _show_table(header, cast(Any, rows))


def _show_frame(frame: Any) -> None:
    """A chunk's last expression. What `number` has just returned is as silent as a single value."""
    recorder = _recorder()
    ends_in_call = any(
        isinstance(getattr(last, "value", None), ast.Call) for last in parsed(recorder.chunk.body).body[-1:]
    )
    if recorder.chunk.is_silent or (ends_in_call and any(frame is each for each in recorder.values.values())):
        return
    if frame.empty:
        print(frame)
    else:
        header, *rows = _frame_rows(frame, index=True, abridge=True)
        _show_table(header, rows)


def _json(payload: object) -> str:
    return json.dumps(payload, ensure_ascii=False, allow_nan=False, separators=(",", ":"), default=lambda o: o.tolist())


def attach(kind: str, payload: object) -> None:
    """Hand JSON data to another output, such as the reviewer's workbook."""
    recorder = _recorder()
    recorder.journal.attachments.append((kind, json.loads(_json(payload)), recorder.spot("`attach(…)`")))


def embed(payload: object) -> None:
    """Put JSON data in the web page at this spot, for a simulator."""
    text = _json(payload).replace("<", "\\u003c").replace("`", "\\u0060")
    if not Recorder.current:
        print(f"{len(text):,} characters of data for the web page.")
        return
    script = f'<script type="application/json" class="embedded">{text}</script>'
    display({"text/markdown": f"```{{=html}}\n{script}\n```"}, raw=True)  # type: ignore[no-untyped-call]


def other_chapters() -> Ledger:
    """The values of every chapter that does not call this. The calling chapter runs after those."""
    if isinstance(recorder := _recorder(), Scratch):
        return recorder.last_ledger()
    if (survey := recorder.briefing.survey) is None:
        raise RuntimeError("Call `other_chapters()` by that name in one of the chapter's own chunks.")
    return survey


def model_answers() -> None:
    """Show every block of the book that has an answer, answered."""
    if not Recorder.current:
        print("A build puts the model answers here.")
        return
    if not calls(_recorder().chapter, "model_answers"):
        raise RuntimeError("Call `model_answers()` by that name in one of the chapter's own chunks.")
    display({"text/markdown": _recorder().briefing.answers()}, raw=True)  # type: ignore[no-untyped-call]


def _show_error(shell: Any, _kind: type, error: Exception, *_trace: object, **_offset: object) -> None:
    """Plain Quarto prints only IPython's traceback, which knows of cells and not of files."""
    if (recorder := Recorder.current) and recorder.in_chunk:
        if recorder.chunk.teaches_an_error:  # the traceback would show the reader this computer's paths
            print(f"{type(error).__name__}: {error.msg if isinstance(error, SyntaxError) else error}")
            return
        spot, message = recorder.failure(error)
        error.add_note(f"{spot.place(recorder.chapter)}: {message}")
    shell.showtraceback()


def _show_in_a_cell(found: object) -> None:
    if not isinstance(found, Verdict) or (found.holds and not found.blurred):  # the others were shown when made
        print(scratch().describe(found))


def _show_entered(frame: Any) -> None:
    if not any(frame is each for each in scratch().values.values()) or frame.empty:
        raise NotImplementedError  # which tells IPython to show it as usual
    table(frame)


def _hook_into(shell: Any) -> None:
    formatter = shell.display_formatter.ipython_display_formatter
    if "QUARTO_EXECUTE_INFO" in os.environ:  # under plain Quarto, importing this module begins a chapter's record
        from lessonbook.outputs.plain_quarto.kernel import follow_quarto

        follow_quarto()
    if Recorder.current:
        shell.set_custom_exc((Exception,), _show_error)
        formatter.for_type(Figure, figure)
        for kind in ("DataFrame", "Series"):
            formatter.for_type_by_name("pandas", kind, _show_frame)
    else:
        scratch().set_up_as_a_build_does()
        for shown in (Value, Verdict, Phrase):
            formatter.for_type(shown, _show_in_a_cell)
        for kind in ("DataFrame", "Series"):
            formatter.for_type_by_name("pandas", kind, _show_entered)


if _shell := cast(Any, get_ipython()):
    _hook_into(_shell)

"""What a chapter imports: the only ways for a number, a name, a conclusion or a figure to reach the page."""

import json
import numbers
import os
import sys
from collections.abc import Iterable, Sequence
from types import FrameType
from typing import TYPE_CHECKING, Any, Literal, cast

import numpy as np
from IPython.core.getipython import get_ipython
from IPython.display import display
from matplotlib.figure import Figure

from lessonbook.ledger.constants import constant
from lessonbook.ledger.formats import format_number
from lessonbook.ledger.journal import Drawn, Made, Verdict
from lessonbook.ledger.records import Ledger
from lessonbook.ledger.tables import keys_by_row, pipe_table
from lessonbook.ledger.values import as_value
from lessonbook.run import drawing
from lessonbook.run.evidence import explain
from lessonbook.run.journals import calls
from lessonbook.run.recorder import Recorder, caller

if TYPE_CHECKING:
    import pandas as pd

__all__ = [
    "attach",
    "claim",
    "constant",
    "either",
    "embed",
    "figure",
    "model_answers",
    "name",
    "number",
    "other_chapters",
    "setting",
    "table",
    "value",
]


def _recorder() -> Recorder:
    if Recorder.current is None:
        raise RuntimeError("This works only in a chapter that `lessonbook` or `quarto render` is running.")
    return Recorder.current


def _record(kind: Literal["number", "name", "setting"], key: str, raw: float | str, shown: str, meaning: str) -> Any:
    recorder = _recorder()
    made = as_value(key, raw, shown)
    recorder.record(Made(key, kind, shown, raw, str(meaning), recorder.spot(f"`{kind}(…)`")), made)
    return made


def _formatted(key: str, result: object, digits: int | None, **style: bool) -> tuple[float, str]:
    if isinstance(result, (bool, np.bool_)) or not isinstance(result, numbers.Real):
        raise TypeError(f"{key} must be one number, not {type(result).__name__}.")
    raw = int(result) if isinstance(result, numbers.Integral) else float(result) + 0.0  # adding turns −0.0 into 0.0
    try:
        shown = format_number(raw, digits or 0, **style)
    except ValueError as error:
        raise ValueError(f"{key}: {error}") from None
    if digits is None and isinstance(raw, float) and round(raw * (100 if style.get("percent") else 1), 9) % 1:
        raise ValueError(f"{key} is not a whole number. Say how many decimals to print, with `digits=`.")
    is_count = digits is None and not style.get("percent")  # 4.0 too, which can then be spelled
    return round(raw) if is_count else raw, shown


def number(key: str, result: Any, *, meaning: str, digits: int | None = None, **style: bool) -> Any:
    """Enter a computed number. `style` takes `percent`, `signed`, `grouping` and `signed_zero`."""
    return _record("number", key, *_formatted(key, result, digits, **style), meaning)


def name(key: str, text: str, *, meaning: str) -> Any:
    """Enter text that depends on the data, such as a place or a month."""
    if not isinstance(text, str) or not text.strip():
        raise TypeError(f"{key} must be text, not {text!r}.")
    return _record("name", key, str(text), str(text), meaning)


def setting(key: str, chosen: Any, *, meaning: str, digits: int | None = None, **style: bool) -> Any:
    """Enter something that the author chose rather than computed, such as a threshold."""
    if isinstance(chosen, str):
        return _record("setting", key, str(chosen), str(chosen), meaning)
    return _record("setting", key, *_formatted(key, chosen, digits, **style), meaning)


def value(key: str) -> Any:
    """A value entered earlier in this chapter, or in any other."""
    return _recorder().value(key)


def _verdict(test: object, wordings: tuple[str, ...], frame: FrameType) -> Verdict:
    if not isinstance(test, (bool, np.bool_)):
        raise TypeError(f"A claim needs a test that is True or False, not {type(test).__name__}.")
    if not all(isinstance(wording, str) for wording in wordings):
        raise TypeError("The words of a claim must be plain text.")
    recorder = _recorder()
    spot = recorder.spot("") if recorder.in_chunk else None
    choice = 0 if test else len(wordings) - 1
    verdict = Verdict(wordings, choice, bool(test) or len(wordings) > 1, *explain(frame), spot)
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
    _recorder().step.markdown.append(markdown)
    display({"text/markdown": markdown}, raw=True)  # type: ignore[no-untyped-call]


def _option_for_figure(recorder: Recorder, option: str) -> str:
    """A chunk's option for the figure just drawn, fit to stand in quotes. A list has an item for each figure."""
    given = recorder.chunk.options.get(option, "")
    if isinstance(given, list):
        place = sum(drawn.spot.chunk == recorder.spot("").chunk for drawn in recorder.journal.figures)
        given = given[:place][-1] if given else ""
    return " ".join(str(given).split()).replace("\\", "\\\\").replace('"', '\\"')


def figure(plot: "Figure | tuple[Figure, pd.DataFrame]", data: "pd.DataFrame | None" = None) -> None:
    """Show a figure. `data`, or the second of a pair, is what reviewers get as its CSV."""
    drawn, data = (plot, data) if isinstance(plot, Figure) else plot
    recorder = _recorder()
    spot, label = recorder.spot("`figure(…)`"), recorder.label_for_figure()
    recorder.journal.figures.append(Drawn(label, drawing.as_svg(drawn), drawing.as_csv(drawn, data), spot))
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close(drawn)  # or it is shown again when the chunk ends
    alt = _option_for_figure(recorder, "fig-alt") or recorder.chapter.words("figure")
    _show(f'![](/figures/{label}.svg){{.plot fig-alt="{alt}"}}')


def table(
    rows: "pd.DataFrame | Iterable[Sequence[object]]", *, header: Sequence[object] = (), index: bool = True
) -> None:
    """Show a table of ledger values and words. A frame must have `dtype=object`, or pandas strips the values."""
    frame: Any = rows
    if hasattr(frame, "columns"):
        header = [*([frame.index.name or ""] if index else []), *frame.columns]
        frame = frame.itertuples(index=index)
    markdown = pipe_table(header, list(frame))
    _recorder().step.table_rows.extend(keys_by_row(markdown))
    _show(markdown)


def _json(payload: object) -> str:
    return json.dumps(payload, ensure_ascii=False, allow_nan=False, separators=(",", ":"), default=lambda o: o.tolist())


def attach(kind: str, payload: object) -> None:
    """Hand JSON data to another output, such as the reviewer's workbook."""
    recorder = _recorder()
    recorder.journal.attachments.append((kind, json.loads(_json(payload)), recorder.spot("`attach(…)`")))


def embed(payload: object) -> None:
    """Put JSON data in the web page at this spot, for a simulator."""
    text = _json(payload).replace("<", "\\u003c").replace("`", "\\u0060")
    script = f'<script type="application/json" class="embedded">{text}</script>'
    display({"text/markdown": f"```{{=html}}\n{script}\n```"}, raw=True)  # type: ignore[no-untyped-call]


def other_chapters() -> Ledger:
    """The values of every chapter that does not call this. The calling chapter runs after those."""
    if (survey := _recorder().briefing.survey) is None:
        raise RuntimeError("Call `other_chapters()` by that name in one of the chapter's own chunks.")
    return survey


def model_answers() -> None:
    """Show every block of the book that has an answer, answered."""
    if not calls(_recorder().chapter, "model_answers"):
        raise RuntimeError("Call `model_answers()` by that name in one of the chapter's own chunks.")
    display({"text/markdown": _recorder().briefing.answers()}, raw=True)  # type: ignore[no-untyped-call]


def _show_error(shell: Any, _kind: type, error: Exception, *_trace: object, **_offset: object) -> None:
    """Plain Quarto prints only IPython's traceback, which knows of cells and not of files."""
    if (recorder := Recorder.current) and recorder.in_chunk:
        spot, message = recorder.failure(error)
        error.add_note(f"{spot.place(recorder.chapter)}: {message}")
    shell.showtraceback()


if _shell := cast(Any, get_ipython()):
    _shell.set_custom_exc((Exception,), _show_error)
    _shell.display_formatter.ipython_display_formatter.for_type(Figure, figure)
    if "QUARTO_EXECUTE_INFO" in os.environ:  # under plain Quarto, importing this module begins a chapter's record
        from lessonbook.outputs.plain_quarto.kernel import follow_quarto

        follow_quarto()

"""Runs a chapter in this process, as a kernel would."""

import io
import warnings
from contextlib import redirect_stdout

import pytest

from lessonbook import page
from lessonbook.run.recorder import Recorder


def journal_of(root, chapter, briefing, failing_on=(), **variables):
    """An error of the kinds `failing_on` goes into the journal, and any other is raised."""
    namespace = {name: getattr(page, name) for name in page.__all__} | variables
    recorder = Recorder(root, chapter, namespace, briefing)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Recorder, "current", recorder)
        patch.setattr(warnings, "formatwarning", warnings.formatwarning)
        for chunk in chapter.running:
            recorder.begin_chunk()
            failure = None
            try:
                with redirect_stdout(io.StringIO()) as printed:
                    exec(chunk.body, namespace)
                recorder.step.stdout = printed.getvalue()
            except failing_on as error:
                failure = error
                break
            finally:
                recorder.end_chunk(failure)
            recorder.evaluate_due()
    return recorder.journal

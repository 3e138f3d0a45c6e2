import pytest

from lessonbook.ledger.records import Entry, Ledger, Use
from lessonbook.problems import Place

SYNTHETIC = {
    "agreement.rand": ("0.833", 0.832601),
    "band.max": ("−0.180", -0.18012),
    "band.min": ("+0.062", 0.0618),
    "cut.share": ("74%", 0.7412),
    "pairs.total": ("28,441", 28441),
    "random.ari": ("0.000", 0.0002),
    "top.station": ("=1+1 *A* <b> | $y", "=1+1 *A* <b> | $y"),
    "weekend.median": ("0.80", 0.8031),
}


@pytest.fixture(scope="session")
def ledger_of():
    """A synthetic ledger. Each change is `key: (shown, value)`, or `key: None` to leave the key out."""

    def make(changes=None):
        entries = {}
        for line, (key, pair) in enumerate(sorted((SYNTHETIC | (changes or {})).items()), 1):
            if pair:
                use = Use(Place("a.qmd", line), "a.qmd", "절", f"값은 {pair[0]}, 그렇습니다.")
                kind = "name" if isinstance(pair[1], str) else "number"
                entries[key] = Entry(key, kind, *pair, f"{key}의 뜻", Place("a.qmd", 99), uses=[use])
        return Ledger(entries)

    return make

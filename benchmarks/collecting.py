"""Times `lessonbook collect` on synthetic classes, against a process that only parses the same files."""

import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from lessonbook.classroom.hand_in import FORMAT, VERSION

CLASS_SIZES = (30, 1000)
QUESTIONS = 40
REPEATS = 5
ONLY_PARSE = "import json, pathlib, sys; [json.loads(p.read_bytes()) for p in pathlib.Path(sys.argv[1]).glob('*.json')]"


def write_synthetic_class(folder: Path, size: int) -> None:
    """Every answer is different and submitted, and one in ten is revised."""
    generator = random.Random(0)

    def answer(question: int) -> dict[str, object]:
        text = "".join(generator.choices("가나다라마바사아자차  ", k=80))
        first = {"text": text if generator.random() > 0.1 else text[::-1], "at": "2025-03-04T01:00:00Z"}
        return {"id": f"q{question}", "kind": "question", "title": f"문제 {question}", "text": text, "first": first}

    for student in range(size):
        content = {
            "format": FORMAT,
            "version": VERSION,
            "book": "synthetic",
            "edition": {"fingerprint": "00000000", "period": ""},
            "student": {"class": str(student // 30 + 1), "number": str(student % 30 + 1), "name": f"학생{student}"},
            "saved": "2025-03-04T02:00:00Z",
            "answers": [answer(question) for question in range(QUESTIONS)],
        }
        (folder / f"{student}.json").write_text(json.dumps(content, ensure_ascii=False), encoding="utf-8")


def seconds(*arguments: str) -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, *arguments], check=True, capture_output=True, cwd=arguments[-1])
    return time.perf_counter() - start


def main() -> None:
    print("| Students | `collect`, median (range) | Parsing alone | Ratio |\n|--:|--:|--:|--:|")
    for size in CLASS_SIZES:
        with tempfile.TemporaryDirectory() as folder:
            write_synthetic_class(Path(folder), size)
            times = [seconds("-m", "lessonbook", "collect", folder) for _ in range(REPEATS)]
            parsing = statistics.median(seconds("-c", ONLY_PARSE, folder) for _ in range(REPEATS))
        median = statistics.median(times)
        spread = f"{min(times):.2f}–{max(times):.2f}"
        print(f"| {size:,} | {median:.2f} s ({spread}) | {parsing:.2f} s | {median / parsing:.1f} |")


if __name__ == "__main__":
    main()

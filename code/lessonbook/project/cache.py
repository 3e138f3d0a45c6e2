"""Results kept between builds. One that is damaged, or written by another version, is simply absent."""

import hashlib
import pickle
from pathlib import Path
from typing import Any

from lessonbook.files import write_file

_SEAL = hashlib.sha256().digest_size


def store(path: Path, result: object) -> None:
    content = pickle.dumps(result)
    write_file(path, hashlib.sha256(content).digest() + content)


def load(path: Path) -> Any:
    try:
        sealed = path.read_bytes()
        seal, content = sealed[:_SEAL], sealed[_SEAL:]
        return pickle.loads(content) if hashlib.sha256(content).digest() == seal else None
    except (OSError, ImportError, AttributeError):  # another version had other classes
        return None

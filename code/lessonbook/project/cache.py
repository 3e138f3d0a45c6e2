"""Results kept between builds. One that is damaged, or written by another version, is simply absent."""

import hashlib
import pickle
from pathlib import Path
from typing import Any

from lessonbook import __version__
from lessonbook.files import write_file

_SEAL = hashlib.sha256().digest_size


def _seal(content: bytes) -> bytes:
    return hashlib.sha256(__version__.encode("ascii") + content).digest()


def store(path: Path, result: object) -> None:
    content = pickle.dumps(result)
    write_file(path, _seal(content) + content)


def load(path: Path) -> Any:
    try:
        sealed = path.read_bytes()
        seal, content = sealed[:_SEAL], sealed[_SEAL:]
        return pickle.loads(content) if _seal(content) == seal else None
    except OSError, ImportError, AttributeError:  # another version had other classes
        return None

"""One build at a time in a project. The system frees the lock when its holder dies."""

from collections.abc import Iterator
from contextlib import contextmanager

from filelock import FileLock, Timeout

from lessonbook.problems import progress
from lessonbook.project import Project


@contextmanager
def locked(project: Project) -> Iterator[None]:
    project.work.mkdir(exist_ok=True)
    lock = FileLock(project.work / "lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        progress("Waiting for another build of this book to finish.")
        lock.acquire()
    try:
        yield
    finally:
        lock.release()

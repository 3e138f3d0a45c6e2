"""Running jobs side by side. The work is in other processes, so threads suffice."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait

WORKERS = min(os.cpu_count() or 1, 4)  # each kernel or renderer takes some hundreds of megabytes

type Hook = Callable[[], None]


def side_by_side[Job, Made](
    work: Callable[[Job], Made], jobs: Sequence[Job], abort: Hook, meanwhile: Hook | None = None
) -> list[Made]:
    """`work` on each job, started in order. At the first error or interruption, `abort` must end those under way.

    `meanwhile` is called several times a second, and may raise to cancel the jobs.
    """
    with ThreadPoolExecutor(WORKERS) as threads:
        futures = [threads.submit(work, job) for job in jobs]
        try:
            pending = set(futures)
            while pending:
                # Windows delivers Ctrl+C only between waits.
                done, pending = wait(pending, timeout=0.2, return_when=FIRST_EXCEPTION)
                for future in done:
                    future.result()
                if pending and meanwhile:
                    meanwhile()
        except BaseException:
            threads.shutdown(wait=False, cancel_futures=True)
            while wait([future for future in futures if not future.cancelled()], timeout=0.05).not_done:
                abort()  # again and again: a job may have been about to start a process
            raise
    return [future.result() for future in futures]

"""The process behind a `crew`: a line of JSON in for each job, and a line out for its answer."""

import json
import os
import queue
import sys
import threading


def _listen(lines: queue.SimpleQueue[bytes]) -> None:
    for line in sys.stdin.buffer:
        lines.put(line)
    os._exit(0)  # The parent is gone, however it died, and nobody wants the job in hand.


def main() -> None:
    # Whatever a library prints must not be taken for an answer.
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(lines,), daemon=True).start()
    from rudis.lab.jobs import Job, work

    try:
        while True:
            print(json.dumps(work(Job(*json.loads(lines.get())))), file=answers, flush=True)
    finally:
        os._exit(1)  # An ordinary exit would fight the listener for standard input.


if __name__ == "__main__":
    main()

"""What a class costs a running server: everybody joins, starts a try at once, and then polls the table.

qcade serve &
.venv/bin/python benchmarks/class_link.py --students 200
"""

import argparse
import statistics
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import requests

POLL_SECONDS = 3


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--server", default="http://127.0.0.1:8000")
    parser.add_argument("--students", type=int, default=200)
    parser.add_argument("--polls", type=int, default=5)
    options = parser.parse_args()
    made = requests.post(f"{options.server}/api/classes", json={"title": "Load", "game": "2048"}, timeout=60)
    api = f"{options.server}/api/classes/{made.json()['id']}"
    students = [requests.Session() for _ in range(options.students)]
    for student in students:  # a browser would retry when an idle connection closes under it
        student.headers["Connection"] = "close"

    def measure(name: str, ask: Callable[[int], requests.Response], rounds: int, spread: float) -> None:
        """Each student asks once a round, and their requests are spread evenly over `spread` seconds."""
        start = time.perf_counter()

        def waits(number: int) -> list[float]:
            taken = []
            for done in range(rounds):
                time.sleep(max(start + spread * (done + number / len(students)) - time.perf_counter(), 0))
                asked = time.perf_counter()
                while (answer := ask(number)).status_code == 503 and "place" in answer.json():
                    time.sleep(int(answer.headers["Retry-After"]))  # in the queue, as a browser would be
                answer.raise_for_status()
                taken.append(1000 * (time.perf_counter() - asked))
            return taken

        with ThreadPoolExecutor(len(students)) as room:
            ms = [wait for taken in room.map(waits, range(len(students))) for wait in taken]
        p99 = statistics.quantiles(ms, n=100, method="inclusive")[-1]
        print(f"{name}: {len(ms)} requests, median {statistics.median(ms):.0f} ms, p99 {p99:.0f} ms")

    measure("join at once", lambda n: students[n].post(f"{api}/entries", json={"name": f"Student {n}"}), 1, 0)
    measure("start at once", lambda n: students[n].post(f"{api}/tries", json={}), 1, 0)
    measure("poll", lambda n: students[n].get(api), options.polls, POLL_SECONDS)
    print(f"a table is {len(students[0].get(api).content):,} bytes")


if __name__ == "__main__":
    main()

#!/usr/bin/python3
"""Prints a row's cache misses a frame, by function, from cachegrind with a Cortex-A53's caches.

The SSE2 build stands in for NEON: its vectors are as wide. Here the screen's buffers pass through
the caches too, and push other things out, which on a Pi they do not. Misses that a hint has taken
ahead of time are listed under fetched_ahead.
"""
import argparse
import functools
import os
import subprocess
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from rows import TOP, Row, bench_arguments, print_cells, print_head, row_named

LINE_BYTES = 64
CACHES = [f"--I1=32768,2,{LINE_BYTES}", f"--D1=32768,4,{LINE_BYTES}",
          f"--LL=524288,16,{LINE_BYTES}"]
FRAMES = 30
BUILD = "build/cachegrind"
EVENTS = {"D1mr": "L1 reads", "D1mw": "L1 writes", "DLmr": "L2 reads", "DLmw": "L2 writes"}


@functools.cache
def build() -> str:
    subprocess.run(["make", f"-j{os.cpu_count()}", f"BUILD={BUILD}", f"{BUILD}/nodal",
                    "CPPFLAGS=-include tests/bench/fetch_by_reading.h"],
                   check=True, stdout=subprocess.DEVNULL)
    return f"{BUILD}/nodal"


def whole_run(arguments: list[str]) -> dict[str, Counter[str]]:
    """For each of cachegrind's events, its count by function."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    with tempfile.NamedTemporaryFile() as file:
        subprocess.run(["valgrind", "--tool=cachegrind", "--cache-sim=yes", *CACHES,
                        f"--cachegrind-out-file={file.name}", build(), *arguments, "--simd=sse2"],
                       check=True, capture_output=True,
                       env=os.environ | {"NODAL_COMPANIONS": os.path.abspath("build")})
        for line in Path(file.name).read_text().splitlines():
            if line.startswith("events:"):
                events = line.split()[1:]
            elif line.startswith("fn="):
                function = line[3:]
            elif line[0].isdigit():
                for event, count in zip(events, line.split()[1:]):
                    counts[event][function] += int(count)
    return counts


def in_frames(row: Row) -> dict[str, Counter[str]]:
    """The same for the row's first FRAMES frames: a longer run, less a shorter."""
    longer, shorter = (whole_run(bench_arguments(row, 2 + frames)) for frames in (FRAMES, 0))
    return {event: longer[event] - shorter[event] for event in EVENTS}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="+", metavar="ROW", type=row_named)
    rows = parser.parse_args().rows
    os.chdir(TOP)
    for row in rows:
        misses = in_frames(row)
        print_head([row["case"], *EVENTS.values()])
        print_cells("all", *(f"{counts.total() // FRAMES:,}" for counts in misses.values()))
        for function, _ in (misses["D1mr"] + misses["DLmr"]).most_common(8):
            print_cells(function,
                        *(f"{counts[function] // FRAMES:,}" for counts in misses.values()))


if __name__ == "__main__":
    main()

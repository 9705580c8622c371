#!/usr/bin/python3
"""Estimates what a 1080p frame takes on each Raspberry Pi, as a Markdown table. It is the sum of

    arm64 instructions x cycles per instruction (stalls.py), at the core's clock
    reads that miss L1 (misses.py) x 15 cycles
    reads that miss L2 x the memory's latency, unless a hint or memcpy has fetched them ahead
    bytes so fetched, and bytes written to the screen or past L2, at the rate of memset

The rate is that of one core, and at most the screen's 60 Hz; the daemon uses more when it must.

Against a real Pi, it errs on the slow side by overlapping nothing, ignoring the core's own
prefetcher and giving every board the smallest caches; and on the fast side by foreseeing every
branch and leaving out the kernel, and the memory traffic of the display itself.
"""
import argparse
import json
import os
import re
import subprocess
import sys
from typing import NamedTuple

import arm_cost
import misses
import stalls
from rows import NODAL, TOP, Row, bench_arguments, print_cells, print_head, row_named


class Board(NamedTuple):
    core: str
    hertz: float
    # These two are from published runs of tinymembench.
    latency_s: float
    bytes_per_s: float


BOARDS = {"Zero 2 W": Board("cortex-a53", 1.0e9, 175e-9, 1570e6),
          "Pi 3": Board("cortex-a53", 1.2e9, 175e-9, 1700e6),
          "Pi 4": Board("cortex-a72", 1.5e9, 150e-9, 2690e6),
          "Pi 5": Board("cortex-a76", 2.4e9, 110e-9, 9985e6)}
# The functions whose reads nothing waits for.
STREAMING = re.compile("fetched_ahead|memcpy|memmove")
L2_CYCLES = 15
FRAME_BYTES = 1920 * 1080 * 4
REFRESH_HZ = 60


class Frame(NamedTuple):
    instructions: float
    # By core.
    cycles_each: dict[str, float]
    l1_misses: float
    l2_misses: float
    bytes_fetched: float
    bytes_written: float

    def seconds_on(self, board: Board) -> float:
        cycles = self.instructions * self.cycles_each[board.core] + self.l1_misses * L2_CYCLES
        return (cycles / board.hertz + self.l2_misses * board.latency_s +
                (self.bytes_fetched + self.bytes_written) / board.bytes_per_s)

    def estimates(self) -> list[str]:
        return [f"{seconds * 1000:.1f} ms, {min(1 / seconds, REFRESH_HZ):.0f} Hz"
                for seconds in map(self.seconds_on, BOARDS.values())]


def frame_of(row: Row, counts: arm_cost.Counts, share_written: float) -> Frame:
    events = misses.in_frames(row)
    ahead = {event: sum(count for name, count in by_function.items() if STREAMING.search(name))
             for event, by_function in events.items()} | {"DLmw": 0}
    missed = {event: (by_function.total() - ahead[event]) / misses.FRAMES
              for event, by_function in events.items()}
    return Frame(counts.mean(), {core: stalls.cycles_per_instruction(counts, core)
                                 for core in {board.core for board in BOARDS.values()}},
                 missed["D1mr"], missed["DLmr"],
                 ahead["DLmr"] / misses.FRAMES * misses.LINE_BYTES,
                 max(share_written * FRAME_BYTES, missed["DLmw"] * misses.LINE_BYTES))


def cells_of(row: Row) -> list[str]:
    result = json.loads(subprocess.check_output([NODAL, *bench_arguments(row)]))
    frame = frame_of(row, arm_cost.count(bench_arguments(row)), result["written"])
    return [f"{frame.instructions / 1e6:.1f} M", f"{frame.cycles_each['cortex-a53']:.2f}",
            f"{frame.l1_misses:,.0f}", f"{frame.l2_misses:,.0f}",
            f"{frame.bytes_fetched / 1e6:.1f} MB", f"{frame.bytes_written / 1e6:.1f} MB",
            *frame.estimates()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("rows", nargs="+", metavar="ROW", type=row_named)
    options = parser.parse_args()
    os.chdir(TOP)
    if obstacle := arm_cost.prepare():
        sys.exit(obstacle)
    print("Estimates for 1920x1080 at full quality, on one core. Nothing here ran on a Pi.")
    print_head(["Case", "Instructions", "A53 cycles each", "L1 misses", "L2 misses",
                "Fetched ahead", "Written", *BOARDS])
    for row in options.rows:
        print_cells(row["case"], *cells_of(row))


if __name__ == "__main__":
    main()

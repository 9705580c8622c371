"""The running daemon's memory, load and start-up time, on its memory output."""
import os
import re
import socket
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

STARTS = 9
# Long enough for Atlas to be baked and on screen.
SETTLING_S = 4
WATCHED_S = 3
FRAME_BYTES = 1920 * 1080 * 4


class Daemon(NamedTuple):
    pid: int
    socket: str
    first_frame_ms: float


class Load(NamedTuple):
    pss_mb: float
    # For each second.
    cpu_ms: float
    wake_ups: float
    system_calls: float


@contextmanager
def started(command: list[str]) -> Iterator[Daemon]:
    with tempfile.TemporaryDirectory() as folder, \
            socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind(f"{folder}/notify")
        listener.settimeout(10)
        start = time.monotonic()
        with subprocess.Popen([*command, "--set", "display.output=memory",
                               "--socket", f"{folder}/control"],
                              env=os.environ | {"NOTIFY_SOCKET": f"{folder}/notify"},
                              stderr=subprocess.DEVNULL) as daemon:
            try:
                while b"STATUS=showing" not in listener.recv(4096):
                    pass
                shown_ms = (time.monotonic() - start) * 1000
                # Unread messages would fill it, and then hold the daemon up.
                listener.close()
                yield Daemon(daemon.pid, f"{folder}/control", shown_ms)
            finally:
                daemon.terminate()


def first_frame_ms(command: list[str]) -> float:
    times = []
    for _ in range(STARTS):
        with started(command) as daemon:
            times.append(daemon.first_frame_ms)
    return statistics.median(times)


def schedule(pid: int) -> tuple[int, int]:
    """All its threads' nanoseconds on a core, and how often they have gone to sleep."""
    tasks = list(Path(f"/proc/{pid}/task").iterdir())
    return (sum(int((task / "schedstat").read_text().split()[0]) for task in tasks),
            sum(number_after("voluntary_ctxt_switches", task / "status") for task in tasks))


def number_after(name: str, file: Path) -> int:
    return int(re.findall(rf"^{name}:\s+(\d+)", file.read_text(), re.MULTILINE)[0])


def system_calls(pid: int) -> int:
    trace = subprocess.run(["timeout", "-sINT", str(WATCHED_S), "strace", "-qf", f"-p{pid}"],
                           capture_output=True, text=True).stderr
    return len(re.findall(r"\) += ", trace))


def load(command: list[str], settling_s: float, surfaces: int) -> Load:
    """Memory is without those surfaces, and the two buffers that stand in for a screen's."""
    with started(command) as daemon:
        time.sleep(settling_s)
        pss_kb = number_after("Pss", Path(f"/proc/{daemon.pid}/smaps_rollup"))
        before = schedule(daemon.pid)
        time.sleep(WATCHED_S)
        cpu_ns, sleeps = (now - then for now, then in zip(schedule(daemon.pid), before))
        return Load((pss_kb * 1024 - (2 + surfaces) * FRAME_BYTES) / 1e6, cpu_ns / 1e6 / WATCHED_S,
                    sleeps / WATCHED_S, system_calls(daemon.pid) / WATCHED_S)

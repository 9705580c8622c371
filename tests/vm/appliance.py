"""The guest with nodal installed, and what the tests do to it.

A test file says `setUpModule = boot`. All the files of a run share one guest, so a test starts with
play() or restart_with(), and undoes whatever else it changes. Files named test_slow_* run only
under `make test-slow`. A test can get more into the guest in these ways:

    a kernel module      guest.run("modprobe vivid"): all of Debian's are there
    a file               guest.put("/srv/pictures/a.png", data)
    a C program          tests/vm/NAME.c becomes /usr/local/bin/NAME
    a Debian package     image.PACKAGES, which makes every build of the image slower
"""
import atexit
import functools
import re
import shutil
import subprocess
import tempfile
import unittest
from collections.abc import Callable
from pathlib import Path

import image
from guest import Guest, wait_for
from PIL import Image
from pictures import Point

ROOT = Path(__file__).parents[2]
SIZE = (480, 270)
SETTINGS_AT_BOOT = "[show]\nplay = atlas\n"
STILL_SAND = "[show]\nplay = sand\nmotion = reduced\n"
TWO_PAGES = "[show]\nplay = sand, light\nmotion = reduced\n[light]\nscene = sand\ntheme = light\n"
# Emulated floating point makes Atlas's bake a hundred times slower.
BAKE_SLOWNESS = 4
DROP_INS = "/run/systemd/system/nodal.service.d"
SEEDED = "[Service]\nExecStart=\nExecStart=/usr/local/bin/nodal run --seed 1\n"

guest = Guest()


def add_libraries(tree: Path) -> None:
    """Where the guest has a library already, its own stays."""
    modules = list(Path("/usr/lib").glob("*/vips-modules-*/vips-heif.so"))
    modules += Path("/usr/lib").glob("*/libheif/plugins/*de265.so")
    for module in modules:
        (tree / module.parent.relative_to("/")).mkdir(parents=True, exist_ok=True)
        shutil.copy(module, tree / module.relative_to("/"))
    for program in *tree.glob("usr/local/bin/*"), *tree.glob("usr/local/libexec/nodal/*"), *modules:
        needed = subprocess.run(["ldd", program], text=True, capture_output=True).stdout
        for library in re.findall(r"=> (/\S+)", needed):
            copy = tree / "usr" / library.removeprefix("/usr").lstrip("/")
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(library, copy)


def pack_installed_tree(folder: Path) -> Path:
    tree = folder / "tree"
    script = f"""make install PREVIEW= DESTDIR={tree}
        for source in tests/vm/*.c; do
            case $source in *.so.c) kind='-shared -fPIC' ;; *) kind= ;; esac
            cc -D_GNU_SOURCE $kind -o {tree}/usr/local/bin/$(basename $source .c) $source \\
                $(pkg-config --cflags --libs libevdev libdrm)
        done"""
    subprocess.run(["sh", "-ec", script], check=True, cwd=ROOT, stdout=subprocess.DEVNULL)
    add_libraries(tree)
    (tree / "etc/nodal/nodal.conf").write_text(SETTINGS_AT_BOOT)
    return Path(shutil.make_archive(str(tree), "tar", tree))


@functools.cache
def installed_tree() -> Path:
    folder = tempfile.mkdtemp()
    atexit.register(shutil.rmtree, folder)
    return pack_installed_tree(Path(folder))


# The extra devices and boot line of the machine that is running.
running: list[tuple[tuple[str, ...], str]] = []


@atexit.register
def shut_down() -> None:
    if running:
        guest.power_off()
        running.clear()


def boot(devices: tuple[str, ...] = (), boot_line: str = "") -> None:
    """Does nothing if that machine is running already."""
    if obstacle := image.obstacle():
        raise unittest.SkipTest(obstacle)
    if running == [(devices, boot_line)]:
        return
    shut_down()
    tree = installed_tree()
    guest.power_on(image.cached(), tree, SIZE, tree.parent, devices, boot_line)
    running.append((devices, boot_line))
    guest.wait_until_booted()


def rendered(settings: str, events: str = "", at_s: float = 0,
             size: tuple[int, int] = SIZE) -> Image.Image:
    """What this machine's own nodal draws for the same settings."""
    config, script, picture = (guest.folder / name for name in ("conf", "events", "render.png"))
    config.write_text(settings)
    script.write_text(events)
    subprocess.run([ROOT / "build/nodal", "render", "show", "--config", config, "--events", script,
                    "--at", str(at_s), "--size", "{}x{}".format(*size), "-o", picture], check=True)
    with Image.open(picture) as frame:
        return frame.convert("RGB")


def unit(name: str) -> str:
    return guest.run(f"systemctl show --value -p {name} nodal")


def wait_for_status(start: str) -> None:
    wait_for(f"the status '{start}'", lambda: unit("StatusText").startswith(start))


def daemon_log() -> str:
    """Of the daemon that is running now."""
    return guest.run("journalctl -o cat _PID=$(pidof nodal)")


def wait_to_see(what: str, condition: Callable[[Image.Image], object],
                slowness: int = 1) -> Image.Image:
    def look() -> Image.Image | None:
        picture = guest.screenshot()
        return picture if condition(picture) else None
    seen: Image.Image = wait_for(what, look, slowness)
    return seen


def wait_to_match(expected: Image.Image, slowness: int = 1) -> None:
    """Pixel for pixel."""
    wait_to_see(f"the right picture at {expected.size}",
                lambda picture: picture.size == expected.size
                and picture.tobytes() == expected.tobytes(), slowness)


def restart_with(settings: str, verb: str = "restart") -> None:
    """From here on the service has the seed of `nodal render`."""
    guest.put("/etc/nodal/nodal.conf", settings.encode())
    guest.run(f"""test -f {DROP_INS}/test.conf || {{ mkdir -p {DROP_INS}
            printf '{SEEDED}' >{DROP_INS}/test.conf; systemctl daemon-reload; }}
        systemctl {verb} nodal""")


def reload_with(settings: str) -> None:
    guest.put("/etc/nodal/nodal.conf", settings.encode())
    guest.run("nodal ctl reload")


def wait_for_log(words: str) -> None:
    wait_for(f"'{words}' in the log", lambda: words in daemon_log())


def terminal_on_view() -> str:
    return guest.run("cat /sys/class/tty/tty0/active")


def play(settings: str, slowness: int = 1) -> Image.Image:
    """For still pictures. Returns once the right one is on view, and input is being read."""
    restart_with(settings)
    wait_for_status("showing")
    expected = rendered(settings)
    wait_to_match(expected, slowness)
    return expected


class Device:
    """A uinput device of devices.c, plugged in while the daemon runs."""

    def __init__(self, test: unittest.TestCase, kind: str, codes: str = "") -> None:
        self.pipe = f"/run/{kind}"
        seen = daemon_log().count(kind)
        self.pid = guest.run(f"rm -f {self.pipe}; mkfifo {self.pipe};"
                             f"devices {kind} {codes} <>{self.pipe} >/dev/null 2>&1 & echo $!")
        test.addCleanup(self.unplug)
        wait_for(f"the daemon to find the {kind}", lambda: daemon_log().count(kind) > seen)

    def unplug(self) -> None:
        guest.run(f"kill {self.pid} || true")

    def do(self, command: str) -> None:
        guest.run(f"echo {command} >{self.pipe}")

    def touch(self, at: Point) -> None:
        self.do(f"down {round(at[0] * 1000)} {round(at[1] * 1000)}")

    def swipe(self, start: Point, end: Point) -> None:
        self.touch(start)
        self.do(f"ABS_MT_POSITION_X {round(end[0] * 1000)}")
        self.do(f"ABS_MT_POSITION_Y {round(end[1] * 1000)}")
        self.do("up")

    def press(self, code: str) -> None:
        guest.run(f"printf '{code} 1\\n{code} 0\\n' >{self.pipe}")

"""Late clocks: where 32 bits of milliseconds run out, after ten years, and past 2038."""
import calendar
import os
import shlex
import statistics
import subprocess
import time
from pathlib import Path

from PIL import Image, ImageChops, ImageStat

from command_line import NO_SETTINGS, ROOT, scenes
from running import RunningTest, in_memory

NATIVE = [str(ROOT / "build/nodal")]
SIZE = (192, 108)
# The frames are those from 4 s to 6 s after each.
AGES_S = [2**31 // 1000 - 5, 2**32 // 1000 - 5, 3650 * 86400]


def armhf(test):
    if "NODAL_ARMHF" not in os.environ:
        test.skipTest(os.environ.get("NODAL_ARMHF_SKIP", "$NODAL_ARMHF is not set"))
    return shlex.split(os.environ["NODAL_ARMHF"])


def video(program, scene, age_s):
    return subprocess.check_output([
        *program, *NO_SETTINGS, "render", scene, "--size", "{}x{}".format(*SIZE), "--at", "4",
        "--rate", "10", "--frames", "20", "--age", f"{age_s}s", "--threads", "1", "-o", "-"])


def looks(scene, age_s):
    """Its tone, its contrast, and the largest change from one frame to the next."""
    frames = [Image.frombytes("L", SIZE, planes)
              for planes in video(NATIVE, scene, age_s).split(b"FRAME\n")[1:]]
    return (statistics.mean(ImageStat.Stat(frame).mean[0] for frame in frames),
            statistics.mean(ImageStat.Stat(frame).stddev[0] for frame in frames),
            max(ImageStat.Stat(ImageChops.difference(*pair)).mean[0]
                for pair in zip(frames, frames[1:])))


class Scenes(RunningTest):
    def test_each_looks_and_moves_as_on_its_first_day(self):
        for scene in set(scenes()) - {"slides"}:
            # Flight is over other land at each age, and near hills sweep by faster than far ones.
            first_day_s = (0, 1000, 2000) if scene == "flight" else (0,)
            young = [statistics.mean(measure)
                     for measure in zip(*(looks(scene, age_s) for age_s in first_day_s))]
            for age_s in AGES_S:
                with self.subTest(scene=scene, age_s=age_s):
                    for now, then, share in zip(looks(scene, age_s), young, (0.15, 0.25, 0.5)):
                        self.assertAlmostEqual(now, then, delta=share * then)

    def test_32_bits_draw_the_same_after_ten_years(self):
        program = armhf(self)
        # Atlas stands for sand too, and is what slides falls back to.
        for scene in set(scenes()) - {"sand", "slides"}:
            with self.subTest(scene):
                self.assertTrue(video(program, scene, AGES_S[-1])
                                == video(NATIVE, scene, AGES_S[-1]))

    def test_32_bits_follow_a_timetable_past_2038(self):
        def draw(program, what, date):
            return subprocess.check_output([
                *program, *NO_SETTINGS, "render", what, "--size", "64x48", "--date", date,
                "-o", "-", "--set", "show.play=warp", "--set",
                "warp.when=2040-03-01 Thu 07:00-11:00", "--set", "show.fallback=sand"])

        due, over = (draw(armhf(self), "show", f"2040-03-01 {hour}:00") for hour in (10, 11))
        self.assertTrue(due != over)
        self.assertTrue(due == draw(NATIVE, "warp", "2040-03-01 10:00"))


class Daemon(RunningTest):
    def keeps_its_hours(self, program, year):
        if "libc.so" not in subprocess.getoutput(f"ldd $(which {shlex.quote(program[0])})"):
            self.skipTest(f"{program[0]} is linked statically, so its clocks cannot be moved")
        subprocess.run(["cc", "-shared", "-fPIC", "-o", self.folder / "late.so",
                        ROOT / "tests/system/late_clock.c"], check=True)
        self.write("nodal.conf", "[show]\nplay = warp, sand\ndwell = 1s\ntrust_clock = always\n"
                   f"[power]\nhours = {year}-03-01 07:00-11:00\n")
        ahead_s = calendar.timegm((year, 3, 1, 6, 59, 57)) - int(time.time())
        self.program = program
        self.start("--config", "nodal.conf", "--threads", "1", *in_memory(96, 64), watchdog_s=0.4,
                   TZ="UTC", LD_PRELOAD="./late.so", AHEAD_S=str(ahead_s),
                   QEMU_UNSET_ENV="LD_PRELOAD")
        self.expect("STATUS=showing")
        self.expect("STATUS=showing on memory at 96x64, 60.00 Hz: sand")
        self.expect("WATCHDOG=1")
        self.ctl("set", f"power.hours=until {year}-02-28")
        self.assertEqual(self.status()["screen"], "off")
        self.stop()

    def test_past_2038(self):
        self.keeps_its_hours(NATIVE, 2040)

    def test_32_bits_in_2037(self):
        self.keeps_its_hours(armhf(self), 2037)

    def test_32_bits_past_2038(self):
        program = armhf(self)
        (library,) = Path(program[-2]).glob("usr/lib/*/libsystemd.so.0")
        if b"__clock_gettime64" not in library.read_bytes():
            self.skipTest("before Debian 13, systemd itself stops in 2038 on 32 bits")
        self.keeps_its_hours(program, 2040)

"""Fails each call to the libraries for screens and input in turn, by way of each_call.so.c."""
import re
import subprocess
import unittest
from pathlib import Path

from appliance import (ROOT, STILL_SAND, Device, boot, guest, play, rendered, restart_with,
                       wait_to_see)
from guest import wait_for

FEW_GRAINS = "[sand]\ngrains = 100\n"
DARK = STILL_SAND + FEW_GRAINS
LIGHT = STILL_SAND + "theme = light\n" + FEW_GRAINS

setUpModule = boot


def describe(call):
    name, *callers = call.split()
    places = subprocess.check_output(["addr2line", "-se", ROOT / "build/nodal", *callers],
                                     text=True)
    return f"{name} at " + " < ".join(re.findall(r"\S+:\d+", places))


def exit_status():
    """Empty while it runs."""
    return guest.run("cat /run/status")


class EachCall(unittest.TestCase):
    def setUp(self):
        checker = subprocess.check_output(["cc", "-print-file-name=liblsan.so"], text=True)
        guest.put("/root/liblsan.so", Path(checker.strip()).read_bytes())
        self.dark, self.light = play(DARK), rendered(LIGHT)
        self.dial = Device(self, "dial", "REL_X")
        restart_with(DARK, "stop")

    def shows(self, wanted):
        """False if it ends instead."""
        seen = wait_to_see("the picture", lambda picture: picture == wanted or exit_status())
        return seen == wanted

    def live(self, modesetting, variable=""):
        """From its start, through a flip and a dark screen, to its end. Returns the calls."""
        guest.run(f""": >/run/status; (set +e
            {variable} LD_PRELOAD='/root/liblsan.so /usr/local/bin/each_call.so' \\
                nodal run --seed 1 --set display.modesetting={modesetting} >/run/calls 2>/run/said
            echo $? >/run/status) >/dev/null 2>&1 &""")
        try:
            if lives := self.shows(self.dark):
                guest.run(f"""echo REL_X 0 >{self.dial.pipe}; nodal ctl screen off
                    nodal ctl screen on; nodal ctl set show.theme=light""")
                self.shows(self.light)
        finally:
            guest.run("kill $(pidof nodal) || true")
            status = wait_for("its end", exit_status)
        log = guest.run("cat /run/said") + "\n"
        self.assertEqual(status, "0" if lives else "1", log)
        self.assertRegex(log, r"\A(nodal: .*\n)+\Z")
        self.assertNotRegex(log, r"Success|\(null\)")
        return guest.run("sort -u /run/calls").splitlines()

    def test_the_picture_comes_or_the_start_fails_cleanly_and_nothing_leaks(self):
        calls = {call: way for way in ("legacy", "auto") for call in self.live(way)}
        failed = 0
        for call, modesetting in calls.items():
            with self.subTest(describe(call)):
                failed += self.live(modesetting, f"FAIL='{call}'") == [call]
        print(f"# {failed} of {len(calls)} calls were failed")
        self.assertGreater(failed, max(50, 0.9 * len(calls)))

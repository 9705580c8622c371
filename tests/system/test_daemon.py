"""The daemon without a screen: on the memory output, or waiting. The test plays systemd's part."""
import glob
import os
import re
import signal
import time
import unittest
from pathlib import Path

from running import PATIENCE_S, STILL, RunningTest, in_memory

# A daemon with its defaults would take this machine's screen and keyboard.
without_cards = unittest.skipIf(glob.glob("/dev/dri/card*") + glob.glob("/dev/fb*"),
                                "this machine has a graphics card")


class Daemon(RunningTest):
    def frames_and_seconds(self, log):
        ((frames, seconds),) = re.findall(r"(\d+) frames in ([\d.]+) s", log)
        return int(frames), float(seconds)

    def proc(self, name):
        return Path(f"/proc/{self.daemon.pid}/{name}")

    def sleeps(self):
        status = self.proc("status").read_text()
        return int(re.findall(r"^voluntary_ctxt_switches:\s+(\d+)", status, re.MULTILINE)[0])

    def assert_asleep(self):
        """Half a second holds many frames, and the first retries."""
        def slept_through():
            before = self.sleeps(), self.proc("stat").read_text().split()[13:15]
            time.sleep(0.5)
            return before == (self.sleeps(), self.proc("stat").read_text().split()[13:15])
        self.wait_for(slept_through)

    def test_it_plays_no_faster_than_60_hz(self):
        self.start("sand", "--threads", "1", *in_memory(64, 48))
        self.assertIn("on memory at 64x48, 60.00 Hz", self.expect("STATUS=showing"))
        self.wait_for(lambda: self.sleeps() > 40)
        frames, seconds = self.frames_and_seconds(self.stop())
        self.assertGreater(frames, 2)
        self.assertLessEqual(frames, 60 * seconds + 2)

    def test_sigterm_and_sigint_stop_it_cleanly(self):
        for how in signal.SIGTERM, signal.SIGINT:
            with self.subTest(how.name):
                self.start("sand", "--threads", "3", *in_memory())
                self.expect("STATUS=showing")
                self.assertIn("stopping", self.stop(how))

    def test_no_thread_can_die_of_the_terminals_signal(self):
        self.start("atlas", *in_memory())
        self.daemon.send_signal(signal.SIGUSR1)
        self.stop()

    def test_it_stops_cleanly_in_the_middle_of_a_bake(self):
        self.start("atlas", "--threads", "1", *STILL, *in_memory(3840, 2160))
        self.expect("STATUS=showing")
        self.assertEqual(self.frames_and_seconds(self.stop())[0], 1)

    def test_a_still_picture_flips_once_and_sleeps(self):
        self.start("sand", *STILL, *in_memory())
        self.expect("STATUS=showing")
        self.assert_asleep()
        self.assertEqual(self.frames_and_seconds(self.stop())[0], 1)

    def test_a_finished_bake_wakes_a_still_picture(self):
        self.start("atlas", "--threads", "1", *STILL, *in_memory())
        self.expect("STATUS=showing")
        self.wait_for(lambda: len(os.listdir(self.proc("task"))) == 1)
        self.assert_asleep()
        self.assertEqual(self.frames_and_seconds(self.stop())[0], 2)

    def test_a_still_playlist_wakes_for_its_next_scene(self):
        self.start("--set", "show.play=sand,warp", "--set", "show.dwell=1s", "--threads", "1",
                   *STILL, *in_memory())
        while "warp" not in self.expect("STATUS=showing"):
            pass
        self.assertGreater(self.frames_and_seconds(self.stop())[0], 1)

    def test_the_watchdog_is_fed_while_moving_and_while_still(self):
        for motion in "full", "reduced":
            self.start("sand", "--set", f"show.motion={motion}", *in_memory(), watchdog_s=0.2)
            self.expect("STATUS=showing")
            for _ in range(3):
                self.assertEqual(self.expect("WATCHDOG"), "WATCHDOG=1")
            self.stop()

    def test_the_memory_output_opens_no_device(self):
        self.start("sand", *in_memory())
        self.expect("STATUS=showing")
        opened = [os.readlink(fd) for fd in self.proc("fd").iterdir() if int(fd.name) > 2]
        self.assertEqual([path for path in opened if path.startswith("/dev/")], [])

    def test_it_outlives_the_reader_of_its_log(self):
        self.start("sand", *in_memory())
        assert self.daemon.stderr
        self.daemon.stderr.close()
        self.daemon.terminate()
        self.assertEqual(self.daemon.wait(PATIENCE_S), 0)

    @without_cards
    def test_with_no_display_it_is_ready_says_why_once_and_sleeps(self):
        self.start()
        self.assertIn("no card", self.expect("STATUS=waiting"))
        self.assert_asleep()
        log = self.stop()
        self.assertEqual(log.count("no card"), 1)
        self.assertEqual(self.frames_and_seconds(log)[0], 0)

    @without_cards
    def test_displays_fails_when_there_is_no_screen(self):
        self.assertIn(b"No screen to use: no card", self.finish(1, "displays").stdout)

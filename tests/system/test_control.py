"""nodal ctl, and settings that change under a running daemon."""
import json
import os
import socket
import stat

from PIL import Image, ImageChops, ImageStat

from command_line import NODAL
from running import PATIENCE_S, STILL, RunningTest, in_memory

THREE = "[show]\nplay = sand, Day One, warp\ndwell = 1h\n[Day One]\nscene = sand\ntheme = light\n"


class ControlledTest(RunningTest):
    def play(self, settings=THREE, *arguments, **variables):
        self.write("nodal.conf", settings)
        self.start("--config", "nodal.conf", "--threads", "1", *STILL, *in_memory(), *arguments,
                   **variables)
        self.expect("STATUS=showing")

    def is_light(self):
        return ImageStat.Stat(self.picture().convert("L")).mean[0] > 128


class Commands(ControlledTest):
    def test_next_and_previous_go_round(self):
        self.play()
        for command, item in ("next", "Day One"), ("previous", "sand"), ("previous", "warp"):
            self.ctl(command)
            self.wait_for_status(item=item)
        self.stop()

    def test_show_pins_even_an_unlisted_item_until_resume(self):
        self.play()
        self.ctl("show", "CONSTELLATION")
        self.wait_for_status(item="constellation", pinned=True)
        self.assertIn("did you mean warp", self.refusal("show", "wrap"))
        self.ctl("resume")
        self.wait_for(lambda: self.status()["item"] != "constellation")
        self.ctl("pause")
        self.assertRegex(self.status()["summary"], "^showing on memory.*, paused$")
        self.stop()

    def test_systemd_hears_of_each_item(self):
        self.play()
        self.ctl("next")
        while not self.expect("STATUS=").endswith(": Day One"):
            pass

    def test_what_systemd_hears_is_one_line_of_utf_8(self):
        self.play()
        self.ctl("set", "two\nlines.scene=warp")
        self.ctl("show", "two\nlines")
        while "two" not in (status := self.expect("STATUS=")):
            pass
        self.assertNotIn("\n", status)
        self.ctl("resume")
        self.write("nodal.conf", b"[show]\ntheme = cr\xe8me\n")
        while "crme" not in self.expect("STATUS="):
            pass

    def test_status_for_people_and_for_programs(self):
        self.play()
        status = self.status()
        self.assertEqual((status["mode"], status["quality"], status["problems"]),
                         ("320x240@60", 3, []))
        self.assertGreater(status["memory_mb"], 1)
        text = self.ctl("status").decode()
        for label in ("Item", "Mode", "Frame rate", "Dropped frames", "Quality", "CPU", "Memory",
                      "Temperature", "No recent problems"):
            self.assertIn(label, text)

    def test_a_screenshot_is_what_render_draws_and_is_upright(self):
        self.play("[display]\nrotate = 90\n", "sand", "--seed", "5")
        self.ctl("screenshot", "shot.png")
        self.output("render", "sand", "--seed", "5", "--size", "320x240", *STILL,
                    "--config", "nodal.conf", "-o", "panel.png")
        upright = Image.open(self.folder / "panel.png").rotate(90, expand=True)
        self.assertIsNone(
            ImageChops.difference(upright, Image.open(self.folder / "shot.png")).getbbox())
        self.assertIn("cannot write", self.refusal("screenshot", "no/such.png", status=1))
        self.stop()

    def test_set_holds_until_a_reload_and_keeps_the_place(self):
        self.play()
        self.ctl("previous")
        self.wait_for_status(item="warp")
        self.ctl("set", "show.theme=light")
        self.wait_for(self.is_light)
        self.assertIn("choose dark", self.refusal("set", "show.theme=lihgt"))
        self.assertEqual(self.status()["item"], "warp")
        self.ctl("reload")
        self.wait_for(lambda: not self.is_light())
        self.assertEqual(self.status()["items"][-1], "Day One")
        self.stop()

    def test_mistakes_are_caught_without_a_daemon(self):
        self.assertIn("did you mean next", self.refusal("nxet"))
        self.assertIn("a command is missing", self.refusal())
        self.assertIn("write show ITEM", self.refusal("show"))
        self.assertIn("cannot reach nodal at control", self.refusal("next", status=1))


class Notices(ControlledTest):
    def bare(self):
        self.output("render", "sand", "--seed", "5", "--size", "320x240", *STILL, "-o", "bare.png")
        return Image.open(self.folder / "bare.png").tobytes()

    def wait_for_notice(self, shown):
        bare = self.bare()
        self.wait_for(lambda: (self.picture().tobytes() != bare) == shown)

    def test_a_message_outlasts_a_reload_but_not_its_time(self):
        self.play("", "sand", "--seed", "5")
        self.ctl("message", "-20% <b>today</b> %s", "1h")
        self.wait_for_notice(True)
        self.ctl("set", "show.dwell=1m")
        self.ctl("pause")
        self.wait_for_notice(True)
        self.ctl("message", "Brief", "1s")
        self.wait_for_notice(False)
        self.assertIn("quotes", self.refusal("message", "two", "words"))
        self.assertIn("1000 bytes", self.refusal("message", "x" * 1001))
        self.stop()

    def test_a_bad_line_is_listed_at_the_start_until_it_is_mended(self):
        self.play("[show]\ndwell = soon\n", "sand", "--seed", "5")
        self.wait_for_notice(True)
        self.write("nodal.conf", "")
        self.wait_for_notice(False)
        self.stop()

    def test_so_is_a_timetable_with_no_time(self):
        self.play("[show]\nnight = 22:00-06:00\ntrust_clock = never\n", "sand", "--seed", "5")
        self.wait_for_notice(True)

    def test_so_is_a_missing_folder(self):
        (self.folder / "empty").mkdir()
        settings = "[show]\nfallback = sand\n[slides]\nfolder = "
        self.play(settings + "empty", "--seed", "5")
        bare = self.picture().tobytes()
        self.stop()
        self.play(settings + "gone", "--seed", "5")
        self.wait_for(lambda: self.picture().tobytes() != bare)
        self.ctl("message", "")
        self.wait_for(lambda: self.picture().tobytes() == bare)

    def test_and_what_the_machine_has_to_say(self):
        (self.folder / "run-notices").mkdir()
        self.play("", "sand", "--seed", "5", RUNTIME_DIRECTORY=str(self.folder / "run"))
        self.wait_for_notice(False)
        self.write("run-notices/wifi", "Wi-Fi needs a country\n")
        self.wait_for_notice(True)
        self.ctl("message", "Brief", "1s")
        self.wait_for_notice(False)
        self.write("run-notices/late", "No time server answers\n")
        self.wait_for_notice(True)


class Socket(ControlledTest):
    def connect(self):
        client = socket.socket(socket.AF_UNIX)
        self.addCleanup(client.close)
        client.settimeout(PATIENCE_S)
        client.connect(str(self.folder / "control"))
        return client

    def ask(self, request):
        client = self.connect()
        client.sendall(request)
        return json.loads(client.recv(65536))

    def test_others_may_not_use_it(self):
        self.play()
        self.assertFalse((self.folder / "control").stat().st_mode & stat.S_IRWXO)

    def test_silent_clients_lock_no_one_out(self):
        self.play()
        clients = [self.connect() for _ in range(40)]
        clients[-1].sendall(b'["sta')
        self.assertEqual(self.status()["item"], "sand")
        self.assertEqual(clients[0].recv(1), b"")
        self.stop()

    def test_garbage_and_long_requests_are_refused(self):
        self.play()
        for request in (b"\n", b"\xff\x00\n", b"{}\n", b"[1]\n", b"[]\n", b'["\xff"]\n',
                        b"[" * 8000 + b"\n", b"x" * 9000):
            self.assertEqual(self.ask(request)["exit"], 2)
        self.stop()

    def test_an_answer_is_utf_8_whatever_it_quotes(self):
        self.play()
        for word in b"\xff", b"\xfb\xb7\xb7\xb7\xb7", b"\xf4\x90\x80\x80", b"\xed\xa0\x80":
            self.assertIn('"café"', self.ask(b'["caf' + word + 'é"]\n'.encode())["error"])

    def test_the_daemon_writes_no_file_that_a_client_names(self):
        self.play()
        self.assertEqual(self.ask(b'["screenshot", "shot.png"]\n')["exit"], 0)
        self.assertFalse((self.folder / "shot.png").exists())

    def test_one_left_by_a_crash_is_replaced(self):
        self.play()
        self.daemon.kill()
        self.daemon.wait()
        self.play()
        self.assertEqual(self.status()["item"], "sand")
        self.stop()
        self.assertFalse((self.folder / "control").exists())


class Reloading(ControlledTest):
    def test_saving_applies_it_in_place_or_by_rename(self):
        self.play("[show]\nplay = sand\n")
        self.write("nodal.conf", "[show]\nplay = sand\ntheme = light\n")
        self.wait_for(self.is_light)
        self.write("draft", "[show]\nplay = warp\n[display]\nrotate = 270\n")
        os.rename(self.folder / "draft", self.folder / "nodal.conf")
        self.wait_for_status(item="warp")
        self.assertEqual(self.picture().size, (240, 320))
        self.assertEqual(self.stop().count("showing on"), 1)

    def test_a_bad_file_keeps_the_running_settings_and_says_why(self):
        self.play("[show]\nplay = sand\ntheme = light\n")
        self.write("nodal.conf", b"[show]\nplay = warp\ndwell = caf\xe9\n")
        self.wait_for(lambda: self.status()["settings_problem"])
        self.assertIn("nodal.conf:3: dwell", self.status()["summary"])
        self.assertIn("nodal.conf:3: dwell", self.refusal("reload"))
        self.assertTrue(self.is_light())
        self.write("nodal.conf", "[show]\nplay = warp\n")
        self.wait_for_status(item="warp", settings_problem=None)
        self.stop()

    def test_at_the_start_a_bad_file_gives_way_to_the_last_good_one(self):
        state = self.folder / "state"
        state.mkdir()
        self.play("[show]\nplay = warp\n", STATE_DIRECTORY=str(state))
        self.wait_for((state / "last-good.conf").exists)
        self.stop()
        self.play("[show]\nplay = sadn\n", STATE_DIRECTORY=str(state))
        self.assertEqual(self.status()["item"], "warp")
        self.assertIn("the last good settings", self.stop())

    def test_a_copy_that_does_not_fit_leaves_the_last_good_one(self):
        self.program = ["sh", "-c", 'trap "" XFSZ; ulimit -f 8; exec "$0" "$@"', NODAL]
        self.play(STATE_DIRECTORY=".")
        self.wait_for((self.folder / "last-good.conf").exists)
        self.write("nodal.conf", "# Words.\n" * 10000)
        self.wait_for(lambda: "cannot keep a copy" in str(self.status()["problems"]))
        self.assertEqual((self.folder / "last-good.conf").read_text(), THREE)

    def test_or_else_to_the_defaults(self):
        self.play("[show]\ntheme = light\nplay = sadn\n")
        self.assertIn("did you mean sand", self.status()["settings_problem"])
        self.assertFalse(self.is_light())
        self.assertIn("the defaults", self.stop())

    def test_a_bad_option_is_still_refused(self):
        self.assertIn("--set", self.complaint("run", *in_memory(), "--set", "show.theme=x"))

    def test_until_the_time_is_trusted_only_unscheduled_items_play(self):
        self.play("[show]\nplay = warp, sand\ntrust_clock = never\n[warp]\nwhen = mon-sun\n")
        self.wait_for_status(item="sand", clock_trusted=False)
        self.ctl("set", "show.trust_clock=always")
        self.ctl("next")
        self.wait_for_status(item="warp", clock_trusted=True)
        self.stop()

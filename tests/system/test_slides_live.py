"""The running daemon, while its folder of pictures changes."""
import os
import re
import shutil
import time
from pathlib import Path

from running import STILL, RunningTest, in_memory
from slide_show import BLUE, FOLDER, GREEN, RED, YELLOW, SlideShowTest

SLIDES = [*in_memory(160, 90), *FOLDER, "--set", "slides.each=1h", "--set", "show.dwell=9h",
          "--set", "show.fallback=sand"]


class Live(SlideShowTest, RunningTest):
    def seen(self):
        return self.picture().convert("RGB").getpixel((80, 45))

    def wait_to_see(self, colour):
        self.wait_for(lambda: self.seen() == colour)

    def test_files_come_change_and_go(self):
        self.start(*SLIDES, *STILL)
        self.wait_for_status(item="sand")
        self.paint("new/deep/a.png", RED)
        self.wait_to_see(RED)

        self.paint("new/deep/a.png", GREEN)
        seen = {RED}
        self.wait_for(lambda: seen.add(self.seen()) or GREEN in seen)
        self.assertEqual(seen, {RED, GREEN})

        self.paint("b.png", BLUE)
        (self.pictures / "new/deep/a.png").unlink()
        self.wait_to_see(BLUE)
        (self.pictures / "b.png").rename(self.pictures / ".b.png")
        self.wait_for_status(item="sand")
        self.assertNotIn("pictures/", self.stop())

    def test_a_file_that_is_being_copied_waits(self):
        data = self.paint("../a.png", RED).read_bytes()
        self.start(*SLIDES, *STILL)
        self.wait_for_status(item="sand")
        with open(self.pictures / "a.png", "wb", buffering=0) as file:
            for start in range(0, len(data), 4):
                file.write(data[start:start + 4])
                time.sleep(0.06)
        self.wait_to_see(RED)
        self.assertNotIn("a.png", self.stop())

    def test_a_bad_file_plays_once_it_is_mended(self):
        (self.pictures / "a.png").write_text("Not yet.")
        self.start(*SLIDES, *STILL)
        self.wait_for(lambda: self.status()["problems"])
        self.ctl("reload")
        self.paint("a.png", RED)
        self.wait_to_see(RED)
        self.assertEqual(self.stop().count("a.png"), 1)

    def test_a_slide_that_is_deleted_while_it_waits_never_shows(self):
        first = self.paint("a.png", RED)
        self.paint("b.png", BLUE)
        self.start(*SLIDES, *STILL, "--set", "show.play=sand, slides")
        self.wait_for(lambda: "memfd:nodal-decode" in
                      Path(f"/proc/{self.daemon.pid}/maps").read_text())
        first.unlink()
        # Once this has been logged, the deletion has been seen as well.
        first.with_name("out").symlink_to("..")
        self.wait_for(lambda: self.status()["problems"])
        self.ctl("next")
        self.wait_for_status(item="slides")
        self.assertEqual(self.seen(), BLUE)

    def test_the_folder_comes_late_and_vanishes(self):
        self.paint("a.png", RED)
        self.pictures.rename(self.folder / "away")
        self.start(*SLIDES)
        self.wait_for_status(item="sand")
        # Or the notice of the missing folder would cover the slide for 20 s.
        self.ctl("message", "")
        (self.folder / "away").rename(self.pictures)
        self.wait_to_see(RED)
        shutil.rmtree(self.pictures)
        self.wait_for_status(item="sand")

    def test_the_place_outlasts_a_reload_and_a_restart(self):
        for name, colour in ("1", RED), ("2", GREEN), ("10", BLUE):
            self.paint(name, colour)
        self.start(*SLIDES, *STILL, STATE_DIRECTORY=str(self.folder))
        self.wait_to_see(RED)
        for colour in GREEN, BLUE:
            self.ctl("next")
            self.wait_to_see(colour)
        self.ctl("reload")
        self.assertEqual(self.seen(), BLUE)
        self.stop()

        self.paint("0", YELLOW)
        self.start(*SLIDES, *STILL, STATE_DIRECTORY=str(self.folder))
        self.wait_for_status(item="slides")
        self.assertEqual(self.seen(), BLUE)
        self.ctl("next")
        self.wait_to_see(YELLOW)
        self.assertEqual(sorted(os.listdir(self.pictures)), ["0", "1", "10", "2"])

    def test_at_rest_nothing_is_flipped_and_the_folder_is_left_alone(self):
        self.paint("a.png", RED)
        self.start(*SLIDES)
        self.wait_to_see(RED)

        def work():
            threads = sorted(Path(f"/proc/{self.daemon.pid}/task").iterdir())
            return self.status()["frames"], [
                re.findall(r"ctxt_switches:.*", (thread / "status").read_text())
                for thread in threads if thread.name != str(self.daemon.pid)]

        def rests():
            before = work()
            # Longer than the time between two scans of a network share.
            time.sleep(3)
            return work() == before
        self.wait_for(lambda: work() == work())
        self.wait_for(rests)

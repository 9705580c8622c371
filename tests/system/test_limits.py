"""Input at and past its stated limit is dealt with in little memory and time."""
import json
import resource
import subprocess

from PIL import Image

from command_line import NO_SETTINGS, ROOT, CommandLineTest
from rigged import PLAIN_RIG, Rig
from slide_show import FOLDER, pdf_of

MIB = 2**20


def cap():
    resource.setrlimit(resource.RLIMIT_DATA, (160 * MIB, 160 * MIB))
    resource.setrlimit(resource.RLIMIT_CPU, (10, 10))


def filled(start, unit, size):
    return start + unit * ((size - len(start)) // len(unit))


class Limits(CommandLineTest):
    def capped(self, status, *arguments):
        """Without the sanitizers, which need more than the cap for themselves."""
        done = subprocess.run([ROOT / "build/nodal", *NO_SETTINGS, *arguments], cwd=self.folder,
                              preexec_fn=cap, capture_output=True, text=True)
        self.assertEqual(done.returncode, status, done.stderr[:2000])
        self.assertLessEqual(len(done.stderr.splitlines()), 21)
        return done.stdout + done.stderr

    def test_settings(self):
        sections = "".join(f"[s{number}]\nscene = sand\n" for number in range(40000))
        for text, expected in [
            (filled("", "x\n", MIB), "more than 20 mistakes"),
            (filled("", "[", MIB), "write [section]"),
            (sections, "at most 64 sections"),
            (filled("[", "n", MIB - 20) + "]\nscene = sand", "1 to 63 bytes"),
            (filled("[show]\nplay = ", "sand ", MIB), "1 to 64 names"),
            (filled("[text]\ntitle = ", "a", MIB), "at most 1000 bytes"),
            (filled("[sand]\ngrains = ", "9", MIB), "a whole number from"),
            (filled("[show]\ndwell = ", "1s ", MIB), "a time from"),
            (filled("[power]\nhours = ", "Mon;", MIB), "16"),
            (filled("[power]\nhours = ", "1am-2am,", MIB), "12"),
            (filled("[mqtt]\ngroups = ", "a,", MIB), "at most 16 groups"),
        ]:
            with self.subTest(expected):
                self.assertIn(expected, self.capped(2, "check", "--config", self.write("a", text)))

    def test_a_key_that_is_repeated_without_end(self):
        text = filled("[show]\n", "dwell = 1m\n", MIB)
        self.assertIn("replaces", self.capped(0, "check", "--config", self.write("a", text)))

    def test_the_longest_name_of_an_item(self):
        name = "n" * 63
        config = self.write("a", f"[show]\nplay = {name}\n[{name}]\nscene = sand\n")
        self.assertIn(f"Plays {name},".encode(), self.output("check", "--config", config))

    def test_events(self):
        render = ["render", "warp", "--size", "32x32", "-o", "a.png", "--events"]
        self.capped(0, *render, self.write("a", filled("", "9 scroll 1\n", 16 * MIB)))
        self.assertIn("more than 20 mistakes",
                      self.capped(2, *render, self.write("a", filled("", "x\n", 16 * MIB))))
        self.assertIn("limit of 16 MiB", self.capped(2, *render, "/dev/zero"))

    def test_a_file_with_no_end(self):
        self.assertIn("limit of 1 MiB", self.capped(2, "check", "--config", "/dev/zero"))

    def test_pictures_and_their_folder(self):
        deep = self.folder.joinpath("pictures", *"d" * 33)
        deep.mkdir(parents=True)
        Image.new("L", (8, 8)).save(deep.parent / "deepest.jpg")
        small = (deep.parent / "deepest.jpg").read_bytes()
        self.write("pictures/vast.jpg", small.replace(bytes([8, 0, 8, 0, 8, 1]),
                                                      bytes([8, 100, 0, 100, 0, 1])))
        self.write("pictures/long.pdf", pdf_of(*[""] * 2001))
        report = self.capped(0, "check", *FOLDER)
        for expected in ("it is 25600x25600, and the limit is 500 megapixels",
                         "it has 2001 pages, and the limit is 2000", "more than 32 folders deep",
                         "1 to show, 3 skipped"):
            self.assertIn(expected, report)

    def test_a_shape_with_too_much_edge(self):
        dots = "".join(f"M{x} {y}h1v1h-1z" for x in range(0, 240, 2) for y in range(0, 240, 2))
        self.write("a.svg", "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 240 240'>"
                   f"<path d='{dots}'/></svg>")
        render = ["render", "constellation", "--size", "160x90", "--at", "3", "-o", "a.png"]
        self.assertIn("intricate", self.capped(0, *render, "--set", "constellation.shape=a.svg"))

    def test_requests_that_are_long_or_deep(self):
        self.write("nodal.conf", "[show]\nplay = warp\n")
        rig = Rig(PLAIN_RIG, self.folder)
        self.addCleanup(rig.stop)
        self.assertTrue(rig.wait_for_picture())
        resource.prlimit(rig.process.pid, resource.RLIMIT_DATA, (160 * MIB, 160 * MIB))
        deep = json.loads("[" * 500 + "]" * 500)
        for words in ["x" * 8192], ["next"] * 9, deep:
            self.assertIn("8 words", rig.ask(*words)["error"])
        self.assertEqual(rig.status()["item"], "warp")

"""What each kind of file looks like as a slide, and what is said of those that cannot be one."""
import io
import os
import shutil
import subprocess
from unittest import mock

from PIL import Image, ImageOps

from command_line import NODAL
from slide_show import (BLUE, FOLDER, GREEN, RED, WHITE, YELLOW, SlideShowTest, difference,
                        filled_page, pdf_of, quartered)

CUTS = ["--set", "slides.each=1s", "--set", "show.motion=reduced", "--rate", "4"]


class Types(SlideShowTest):
    def assert_quartered(self, frame, tolerance=12):
        for x, y in (40, 22), (120, 22), (40, 67), (120, 67):
            self.assert_colour(frame.getpixel((x, y)), quartered().getpixel((x, y)), tolerance)

    def test_each_is_known_by_its_content(self):
        for kind, options in [("JPEG", {}), ("JPEG", {"progressive": True}), ("PNG", {}),
                              ("WEBP", {}), ("GIF", {}), ("TIFF", {})]:
            with self.subTest(kind, **options):
                quartered((640, 360)).save(self.pictures / "notes.txt", kind, **options)
                self.assert_quartered(self.render())

    def test_heic_and_avif(self):
        quartered((320, 180)).save(self.folder / "a.png")
        for kind, other in ("avif", "heic"), ("heic", "avif"):
            try:
                self.vips("copy", "a.png", f"a.{kind}[effort=0]")
            except subprocess.CalledProcessError:
                self.skipTest(f"this libvips cannot write {kind}")
            shutil.copy(self.folder / f"a.{kind}", self.pictures / "a")
            self.assert_quartered(self.render("--set", f"slides.types={kind}"), 30)
            self.render("--set", f"slides.types={other}")
            self.assertIn(f"its type, {kind}, is not among slides.types", self.log)

    def test_profiles_are_applied(self):
        printable = Image.new("RGB", (160, 90), (190, 70, 60))
        printable.save(self.folder / "a.png")
        for profile in "p3", "cmyk":
            with self.subTest(profile):
                self.vips("icc_transform", "a.png", "pictures/a.jpg[Q=95]", profile,
                          "--input-profile", "srgb", "--black-point-compensation")
                with Image.open(self.pictures / "a.jpg") as raw:
                    self.assertGreater(difference(raw.convert("RGB"), printable), 8)
                self.assertLess(difference(self.render(), printable), 4)

    def test_a_broken_profile_is_ignored_and_grey_stays_grey(self):
        Image.new("L", (160, 90), 100).save(self.pictures / "a.jpg", icc_profile=b"nonsense" * 40)
        self.assertEqual(self.render().getpixel((80, 45)), (100, 100, 100))

    def test_orientation_is_applied(self):
        for orientation in 2, 6, 7:
            exif = Image.Exif()
            exif[0x112] = orientation
            quartered((90, 90)).save(self.pictures / "a.jpg", exif=exif, quality=95, subsampling=0)
            with Image.open(self.pictures / "a.jpg") as file:
                upright = ImageOps.exif_transpose(file)
            self.assertLess(difference(self.render(size=(90, 90)), upright), 1)

    def test_transparency_shows_the_paper_of_each_theme(self):
        (self.pictures / "a").write_text(
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 2 2'>"
            "<rect width='1' height='2' fill='red' opacity='.5'/></svg>")
        for theme in "dark", "light":
            frame = self.render("--set", f"show.theme={theme}")
            red, green, blue = paper = frame.getpixel((0, 0))
            self.assertEqual(green > 128, theme == "light")
            self.assertEqual(frame.getpixel((100, 45)), paper)
            self.assert_colour(frame.getpixel((50, 45)), ((red + 255) // 2, green // 2, blue // 2))

    def test_a_pdf_plays_page_by_page_on_white_and_sharp(self):
        (self.pictures / "menu").write_bytes(pdf_of("0 0 80.25 90 re f", filled_page(GREEN)))
        frame = self.render(size=(640, 360))
        self.assertEqual([frame.getpixel((x, 9)) for x in (320, 321)], [(0, 0, 0), WHITE])
        self.assert_colour(self.render(*CUTS, "--at", "1.5").getpixel((9, 9)), GREEN)
        self.assertEqual(self.render(*CUTS, "--at", "2.5").getpixel((150, 9)), WHITE)

    def test_large_photographs_shrink_as_they_load(self):
        for options, width, height in (("", "8000", "6000"), ("", "10672", "3776"),
                                       ("[interlace,subsample-mode=off]", "8000", "6000")):
            self.vips("black", f"pictures/a.jpg{options}", width, height, "--bands", "3")
            self.assertLess(self.peak_mb("--set", "slides.fit=cover", "--size", "1080x1920"), 120)


class LargeProgressive(SlideShowTest):
    """Above two megapixels, the scans of a JPEG are read side by side."""

    def setUp(self):
        super().setUp()
        grain = Image.effect_noise((1801, 1203), 20).convert("RGB")
        self.photograph = Image.blend(quartered(grain.size), grain, 0.3)
        self.file = self.pictures / "a.jpg"

    def test_it_is_the_same_picture_as_a_baseline_one(self):
        exif = Image.Exif()
        exif[0x112] = 6
        for mode, options in [("RGB", {"exif": exif}), ("RGB", {"subsampling": 1}), ("L", {}),
                              ("CMYK", {})]:
            with self.subTest(mode, **options):
                frames = []
                for progressive in False, True:
                    self.photograph.convert(mode).save(self.file, progressive=progressive,
                                                       **options)
                    frames.append(self.render(size=(1280, 720)))
                self.assertEqual(difference(*frames), 0)

    def test_profiles_and_restart_markers_survive(self):
        self.photograph.save(self.folder / "a.ppm")
        frames = []
        for options in "", "[interlace,restart-interval=7]":
            self.vips("icc_transform", "a.ppm", f"pictures/a.jpg{options}", "p3",
                      "--input-profile", "srgb")
            frames.append(self.render())
        self.assertEqual(difference(*frames), 0)

    def test_a_cut_one_is_skipped_but_a_flawed_one_shows(self):
        self.photograph.save(self.file, progressive=True)
        whole, frame = self.file.read_bytes(), self.render()
        self.file.write_bytes(whole[:-1000] + whole[-2:])
        self.assertLess(difference(self.render(), frame), 1)
        self.file.write_bytes(whole[:-1000])
        self.render("--set", "show.fallback=warp")
        self.assertIn("a.jpg: the file ends early", self.log)


class Fits(SlideShowTest):
    def setUp(self):
        super().setUp()
        picture = Image.new("RGB", (40, 80), RED)
        picture.paste(BLUE, (10, 30, 30, 50))
        picture.save(self.pictures / "a.png")

    def assert_square(self, frame, side):
        blue = frame.getchannel("B").point(lambda level: 255 * (level > 115))
        left, top, right, bottom = blue.getbbox()
        for seen, wanted in ((right - left, side), (bottom - top, side),
                             (left + right, 160), (top + bottom, 96)):
            self.assertAlmostEqual(seen, wanted, delta=4)

    def test_nothing_is_stretched(self):
        contain, cover, blur = (self.render("--set", f"slides.fit={fit}", size=(160, 96))
                                for fit in ("contain", "cover", "blur"))
        self.assert_square(contain, 24)
        self.assert_square(cover, 80)
        self.assertLess(max(contain.getpixel((0, 0))), 40)
        self.assert_colour(cover.getpixel((0, 0)), RED)
        middle = (56, 0, 104, 96)
        self.assertEqual(blur.crop(middle), contain.crop(middle))
        reds = [blur.getpixel((x, 48))[0] for x in range(56)]
        self.assertGreater(reds[0] - reds[-1], 60)
        self.assertLess(max(abs(a - b) for a, b in zip(reds, reds[1:])), 12)

    def test_a_turned_panel_shows_the_same_picture(self):
        quartered().save(self.pictures / "a.png")
        blur = ["--set", "slides.fit=blur"]
        turned = self.render(*blur, "--set", "display.rotate=90")
        self.assertEqual(turned.rotate(90, expand=True), self.render(*blur, size=(90, 160)))


class Skipping(SlideShowTest):
    def spoil(self):
        """Returns what should be said of each file."""
        causes = {"clip.jpg": "it is a video", "other.png": "not a picture of a type",
                  "way out.png": "link that leads out", "empty": "it is empty"}
        (self.pictures / "clip.jpg").write_bytes(b"\0\0\0\x18ftypmp42" + bytes(99))
        quartered().save(self.pictures / "other.png", "PPM")
        (self.pictures / "way out.png").symlink_to(self.paint("../outside.png", RED))
        (self.pictures / "empty").touch()
        for kind in "JPEG", "PNG", "WEBP", "GIF":
            whole = io.BytesIO()
            Image.effect_noise((200, 200), 60).save(whole, kind)
            (self.pictures / f"half.{kind}").write_bytes(whole.getvalue()[:whole.tell() // 2])
            causes[f"half.{kind}"] = "ends early" if kind == "JPEG" else ""
        return causes

    def test_each_bad_file_gets_one_line(self):
        causes = self.spoil()
        self.paint("y.png", BLUE)
        self.paint("z.png", YELLOW)
        self.assertEqual(self.render(*CUTS, "--at", "5.5").getpixel((9, 9)), YELLOW)
        self.assertEqual(len(self.log.splitlines()), len(causes), self.log)
        for name, cause in causes.items():
            self.assertRegex(self.log, f"pictures/{name}: .*{cause}")

    def test_check_lists_them(self):
        causes = self.spoil()
        (self.pictures / "menu.pdf").write_bytes(pdf_of("", "", ""))
        report = self.output("check", "--all", *FOLDER).decode()
        for name, cause in causes.items():
            self.assertRegex(report, f"skips {name}: .*{cause}")
        self.assertIn(f"3 to show, {len(causes)} skipped\n", report)

    def test_check_names_the_fix_for_a_home_folder(self):
        report = self.output("check", "--set", "slides.folder=/home/no one/Pictures").decode()
        self.assertIn('`ProtectHome=tmpfs` `BindReadOnlyPaths=-"/home/no one/Pictures"`', report)

    def test_with_nothing_to_show_a_scene_plays(self):
        (self.pictures / "notes").write_text("Words.")
        sand = self.render("--set", "show.fallback=sand")
        self.assertGreater(len(sand.getcolors(9999)), 2)
        self.paint("a.png", RED)
        self.assertEqual(self.render("--set", "show.fallback=sand").getpixel((9, 9)), RED)

    def log_with_decoder(self, prelude):
        """Of a render that must come to the red picture."""
        decoder = self.folder / "nodal-decode"
        real = os.path.join(os.path.dirname(NODAL), decoder.name)
        decoder.write_text(f"#!/bin/sh\n{prelude}\nexec '{real}'")
        decoder.chmod(0o700)
        with mock.patch.dict(os.environ, NODAL_COMPANIONS=str(self.folder)):
            self.assertEqual(self.render().getpixel((9, 9)), RED)
        return self.log

    def test_what_memory_cannot_hold_is_refused_by_name(self):
        self.vips("black", "pictures/vast.png[interlace]", "6000", "5000", "--bands", "3")
        self.paint("z.png", RED)
        log = self.log_with_decoder("ulimit -d 80000")
        self.assertRegex(log, r"\Anodal: pictures/vast.png: it needs more memory.*\n\Z")

    def test_a_file_that_crashes_the_decoder_is_skipped(self):
        self.paint("cursed.png", BLUE)
        self.paint("z.png", RED)
        log = self.log_with_decoder("ulimit -c 0; grep -qa cursed /dev/stdin && kill -SEGV $$")
        self.assertRegex(log, r"\Anodal: pictures/cursed.png: it crashed the decoder.*\n\Z")

    def test_the_first_of_40000_files_shows(self):
        first, other = self.paint("2.png", RED), self.paint("../other.png", BLUE)
        for number in range(10, 40009):
            os.link(other, first.with_stem(str(number)))
        self.assertEqual(self.render().getpixel((9, 9)), RED)

"""Screens that come and go, modes and faults, on a real kernel."""
import os
import re
import unittest

from appliance import (DROP_INS, SIZE, STILL_SAND, TWO_PAGES, boot, daemon_log, guest, play,
                       reload_with, rendered, restart_with, terminal_on_view, unit, wait_for_log,
                       wait_for_status, wait_to_match, wait_to_see)
from guest import wait_for
from PIL import Image
from pictures import shows_light_scene, shows_scene

MOVING_SAND = "[show]\nplay = sand\n[sand]\ngrains = 100\n"
DRIVER = "/sys/bus/virtio/drivers/virtio_gpu"

setUpModule = boot


def with_display(*lines):
    return STILL_SAND + "\n".join(("[display]", *lines, ""))


def turn_the_page():
    """The first frame comes with the mode. This one needs a flip."""
    wait_for_log("Keyboard")
    guest.press("right")
    wait_to_see("the second page", shows_light_scene)


def remove_card(test):
    """Returns what brings it back."""
    card = os.path.basename(guest.run(f"echo {DRIVER}/virtio*"))
    guest.run(f"echo {card} >{DRIVER}/unbind")
    bind = f"test -e {DRIVER}/{card} || echo {card} >{DRIVER}/bind"
    test.addCleanup(guest.run, bind)
    return lambda: guest.run(bind)


class Screens(unittest.TestCase):
    def plug(self, size):
        guest.plug_monitor(*size)
        wait_for_status("showing on Virtual-1" if any(size) else "waiting: no screen is connected")

    def wait_for_scene_at(self, size):
        wait_to_see(f"the scene at {size}", lambda p: p.size == size and shows_scene(p))

    def test_it_waits_for_a_monitor_and_follows_its_size(self):
        play(STILL_SAND)
        self.addCleanup(guest.plug_monitor, *SIZE)
        self.plug((0, 0))
        restart_with(MOVING_SAND)
        wait_for_status("waiting: no screen is connected")
        pid = unit("MainPID")
        self.plug((1366, 768))
        self.wait_for_scene_at((1366, 768))
        self.plug((3840, 2160))
        self.wait_for_scene_at((1920, 1080))
        self.plug(SIZE)
        self.wait_for_scene_at(SIZE)
        self.assertEqual(unit("MainPID"), pid)

    def test_the_show_survives_a_card_that_goes_and_returns(self):
        play(STILL_SAND)
        guest.button("wheel-down", True)
        guest.button("wheel-down", False)
        next_note = rendered(STILL_SAND, "1 scroll 1", at_s=2)
        wait_to_match(next_note)
        bring_back = remove_card(self)
        wait_for_status("waiting: no card")
        bring_back()
        wait_for_status("showing")
        wait_to_match(next_note)

    def test_it_takes_over_when_another_program_lets_go(self):
        restart_with(STILL_SAND, "stop")
        holder = guest.run("exec 3<>$(echo /dev/dri/card*); sleep 600 >/dev/null 2>&1 & echo $!")
        guest.run("systemctl start nodal")
        wait_for_status("waiting: /dev/dri/card")
        self.assertEqual(terminal_on_view(), "tty1")
        guest.run(f"kill {holder}")
        wait_to_see("the scene", shows_scene)
        self.assertEqual(daemon_log().count("another program holds the screen"), 1)

    def test_displays_describes_the_machine_and_disturbs_nothing(self):
        before = play(STILL_SAND)
        held = guest.run("nodal displays || echo status $?")
        for words in "held by another program", "Virtio Keyboard (keys)", "status 1":
            self.assertIn(words, held)
        wait_to_match(before)
        free = guest.run("systemctl stop nodal; nodal displays")
        self.assertRegex(free, r"Choice: Virtual-1 .*\n  480x270 .* preferred mode")

    def test_frames_come_no_faster_than_the_mode(self):
        restart_with(MOVING_SAND, "stop")
        pid = guest.run("nodal >/root/log 2>&1 & echo $!")
        picture = wait_to_see("the scene", shows_scene)
        for _ in range(5):
            picture = wait_to_see("another frame", picture.__ne__)
        guest.run(f"kill {pid}")
        wait_for("its end", lambda: "stopping" in guest.run("cat /root/log"))
        log = guest.run("cat /root/log")
        hertz = re.findall(r"([\d.]+) Hz", log)[0]
        ((frames, seconds),) = re.findall(r"(\d+) frames in ([\d.]+) s", log)
        self.assertGreater(int(frames), 2)
        self.assertLessEqual(int(frames), float(seconds) * float(hertz) + 2)

    def test_it_follows_the_cable_and_prefers_the_named_port(self):
        first, second = play(STILL_SAND), rendered(STILL_SAND, size=(400, 240))
        self.addCleanup(lambda: guest.watched.update(head=0))
        self.addCleanup(guest.plug_monitor, 0, 0, 1)
        self.addCleanup(guest.plug_monitor, *SIZE)
        guest.plug_monitor(0, 0)
        guest.plug_monitor(400, 240, 1)
        wait_for_status("showing on Virtual-2")
        guest.watched["head"] = 1
        wait_to_match(second)

        guest.plug_monitor(*SIZE)
        wait_for_status("showing on Virtual-1")
        reload_with(with_display("connector = Virtual-2"))
        wait_for_status("showing on Virtual-2")
        wait_to_match(second)

        guest.plug_monitor(0, 0, 1)
        wait_for_log("no screen is connected to Virtual-2")
        guest.watched["head"] = 0
        wait_to_match(first)

    def test_a_new_monitor_has_its_picture_within_two_seconds_of_the_kernels_event(self):
        play(STILL_SAND)
        self.addCleanup(guest.plug_monitor, *SIZE)
        self.plug((0, 0))
        guest.run("systemd-run -u uevents stdbuf -oL udevadm monitor -k -s drm")
        self.addCleanup(guest.run, "systemctl stop uevents")
        wait_for("the monitor", lambda: "KERNEL" in guest.run("journalctl -u uevents"))
        self.plug((640, 360))
        event = re.findall(r"KERNEL\[([\d.]+)", guest.run("journalctl -u uevents"))[0]
        log = guest.run("journalctl -o short-monotonic -u nodal")
        shown = re.findall(r"\[ *([\d.]+)\].* showing .* 640x360", log)[-1]
        self.assertLess(float(shown) - float(event), 2)


class Modes(unittest.TestCase):
    def test_a_forced_mode_margins_and_a_turn_take_effect_on_reload(self):
        play(STILL_SAND)
        reload_with(with_display("mode = 500x300@50"))
        wait_for_status("showing on Virtual-1 of /dev/dri/card0 at 500x300, 50.00 Hz")
        wait_to_match(rendered(STILL_SAND, size=(500, 300)))

        settings = with_display("margins = 10 20 30 5", "rotate = 90")
        reload_with(settings)
        framed = Image.new("RGB", SIZE)
        framed.paste(rendered(settings, size=(SIZE[0] - 40, SIZE[1] - 25)), (30, 5))
        wait_to_match(framed)


class Faults(unittest.TestCase):
    """By way of faults.so.c."""

    def setUp(self):
        guest.run(f"""mkdir -p /run/faults {DROP_INS}
            printf '[Service]\\nEnvironment=LD_PRELOAD=/usr/local/bin/faults.so' >{DROP_INS}/f.conf
            systemctl daemon-reload""")
        self.addCleanup(guest.run, f"rm -r /run/faults {DROP_INS}/f.conf; systemctl daemon-reload")
        self.addCleanup(guest.plug_monitor, *SIZE)

    def test_a_waking_tv_keeps_its_mode_and_is_probed_again_with_no_event(self):
        still = play(STILL_SAND)
        guest.plug_monitor(0, 0)
        wait_for_status("waiting: no screen")
        guest.run("touch /run/faults/no-modes")
        guest.plug_monitor(640, 360)
        wait_for_log("its last good mode")
        wait_to_match(still)
        guest.run("rm /run/faults/no-modes")
        wait_to_match(rendered(STILL_SAND, size=(640, 360)))

    def test_a_screen_that_is_plugged_in_with_no_event_is_found(self):
        guest.run("touch /run/faults/unplugged")
        restart_with(STILL_SAND)
        wait_for_status("waiting: no screen")
        guest.run("udevadm settle; sleep 5; rm /run/faults/unplugged")
        wait_to_match(rendered(STILL_SAND))
        self.assertEqual(daemon_log().count("no screen is connected"), 1)

    def test_a_bad_link_gets_a_new_modeset(self):
        still = play(STILL_SAND)
        guest.run("touch /run/faults/bad-link; udevadm trigger -s drm")
        wait_for("a modeset", lambda: daemon_log().count("atomic KMS") > 1)
        wait_to_match(still)

    def test_a_lost_flip_times_out_and_the_show_goes_on(self):
        play(TWO_PAGES)
        guest.run("touch /run/faults/lost-flips")
        turn_the_page()
        wait_for_log("timed out")
        guest.run("rm /run/faults/lost-flips")
        wait_for_status("showing")
        guest.press("left")
        wait_to_see("the first page", shows_scene)

    def test_too_little_memory_steps_down_and_says_so(self):
        guest.run("touch /run/faults/little-memory")
        guest.plug_monitor(800, 600)
        restart_with(STILL_SAND)
        wait_for_log("cannot make two 800x600 buffers")
        self.assertIn("stepping down to 640x480", daemon_log())
        wait_to_match(rendered(STILL_SAND, size=(640, 480)))

    def test_a_4k_tv_gets_4k_only_with_the_memory_and_while_nothing_moves(self):
        self.addCleanup(guest.run, "systemctl stop nodal")
        guest.plug_monitor(3840, 2160)
        restart_with(STILL_SAND + "[sand]\ngrains = 100\n")
        wait_for_log("at 1920x1080")
        guest.run("touch /run/faults/gigabyte; systemctl restart nodal")
        wait_for_log("at 3840x2160")
        reload_with(MOVING_SAND)
        wait_for_log("at 1920x1080, 60.00 Hz")

    def test_legacy_calls_serve_without_atomic_kms_and_even_without_flips(self):
        for fault in "no-atomic", "no-flips":
            guest.run(f"touch /run/faults/{fault}")
            play(TWO_PAGES)
            self.assertIn("legacy KMS", daemon_log())
            turn_the_page()
            self.assertNotIn("waiting", daemon_log())

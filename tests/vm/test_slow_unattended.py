"""Screen power where it means waiting: retries, other inputs, sensors, hotplug and the clock."""
import time
import unittest

from appliance import (SIZE, STILL_SAND, Device, boot, daemon_log, guest, play, rendered,
                       restart_with, wait_for_log, wait_for_status, wait_to_match, wait_to_see)
from guest import wait_for
from PIL import ImageChops
from television import (ASK_INPUT, SELECT, STANDBY, SWITCH_AWAY, SWITCH_BACK, VIEW_ON, Television,
                        has_signal, status, wait_for_signal)

CLOSED = STILL_SAND + "[power]\nhours = never\n"
ASK_POWER = "408f"

setUpModule = boot


class Screen(unittest.TestCase):
    def test_neither_a_reload_nor_a_new_monitor_lights_it(self):
        restart_with(CLOSED)
        wait_for_status("screen off")
        self.addCleanup(guest.plug_monitor, *SIZE)
        for size in (0, 0), (640, 360):
            guest.plug_monitor(*size)
            guest.run("udevadm settle; systemctl reload nodal; sleep 1")
            self.assertFalse(has_signal())
        self.assertEqual(status()["frames"], 0)
        guest.press("a")
        wait_to_match(rendered(STILL_SAND, size=(640, 360)))

    def test_with_no_backlight_the_night_darkens_the_picture(self):
        day = play(STILL_SAND + "theme = light\nnight_theme = light\n"
                   "[power]\nnight_brightness = 25%\n")
        guest.run("nodal ctl set show.night=always")
        half = day.point(lambda value: value // 2)
        wait_to_see("half the values", lambda picture: all(
            most <= 2 for _, most in ImageChops.difference(picture, half).getextrema()))
        guest.run("nodal ctl set power.night_brightness=100%")
        wait_to_match(day)

    def test_a_key_wakes_it_while_the_tv_looks_unplugged(self):
        guest.plug_monitor(0, 0)
        self.addCleanup(guest.plug_monitor, *SIZE)
        restart_with(CLOSED)
        wait_for("the keyboard", lambda: "Keyboard" in daemon_log())
        guest.press("a")
        wait_for("the wake", lambda: status()["screen"] == "on")

    def test_a_mouse_that_moves_as_it_starts_in_the_dark_wakes_it_and_is_read_once(self):
        play(STILL_SAND)
        mouse = Device(self, "mouse")
        restart_with(CLOSED, "stop")
        shaking = guest.run(f"""while echo move 9 9; do sleep 0.01; done >{mouse.pipe} 2>&1 &
            echo $!""")
        self.addCleanup(guest.run, f"kill {shaking}")
        guest.run("systemctl start nodal")
        wait_for_status("showing")
        wait_for_log("mouse")
        guest.run("nodal ctl status; journalctl --sync")
        self.assertEqual(daemon_log().count("Virtio Keyboard"), 1)

    def test_a_sensor_keeps_it_on_for_as_long_as_it_senses(self):
        restart_with(CLOSED + "wake = 1s\n")
        wait_for_status("screen off")
        sensor = Device(self, "sensor", "KEY_WAKEUP")
        sensor.do("KEY_WAKEUP 1")
        wait_for_signal(True)
        time.sleep(2)
        self.assertTrue(has_signal())
        sensor.do("KEY_WAKEUP 0")
        wait_for_signal(False)


class Tv(unittest.TestCase):
    def setUp(self):
        self.tv = Television()
        self.addCleanup(self.tv.remove)

    def assert_three_seconds_apart(self, message):
        first, second = self.tv.wait_to_hear(message, 2)[:2]
        self.assertGreater(second - first, 2500)

    def test_a_missed_order_is_repeated(self):
        self.tv.do("miss")
        play(STILL_SAND)
        self.assert_three_seconds_apart(VIEW_ON)
        self.assertTrue(self.tv.is_on())
        self.tv.do("miss")
        guest.run("nodal ctl screen off")
        self.assert_three_seconds_apart(STANDBY)
        self.assertFalse(self.tv.is_on())

    def test_on_another_input_it_is_left_on(self):
        play(STILL_SAND)
        self.tv.wait_to_hear(SELECT)
        self.tv.do(f"say {SWITCH_AWAY}")
        time.sleep(1)
        self.tv.forget()
        guest.run("nodal ctl screen off")
        self.tv.wait_to_hear(ASK_INPUT)
        self.tv.wait_to_hear(ASK_POWER, 3)
        self.assertEqual((self.tv.heard(STANDBY), has_signal()), ([], False))
        self.tv.do(f"say {SWITCH_BACK}")
        wait_for_signal(True)

    def test_booting_in_off_hours_turns_it_off_until_someone_turns_it_on(self):
        self.tv.do("on")
        restart_with(CLOSED + "wake = 3s\n")
        self.tv.wait_to_hear(STANDBY)
        self.assertEqual((self.tv.heard(VIEW_ON), self.tv.heard(SELECT)), ([], []))
        time.sleep(1)
        self.tv.forget()
        self.tv.do("on")
        self.tv.wait_to_hear(SELECT)
        self.tv.wait_to_hear(STANDBY)
        self.assertEqual((self.tv.heard(VIEW_ON), status()["frames"]), ([], 1))

    def test_a_busy_adapter_is_tried_again(self):
        self.tv.do("hog")
        play(STILL_SAND)
        wait_for_log("cannot control the TV")
        guest.run("udevadm settle; sleep 4")
        self.tv.forget()
        self.tv.do("hog")
        self.tv.wait_to_hear(VIEW_ON)
        self.assertEqual(daemon_log().count("cannot control the TV"), 1)

    def test_with_cec_off_it_hears_nothing(self):
        play(STILL_SAND + "[power]\ncec = no\n")
        guest.run("nodal ctl screen off; sleep 2")
        self.assertEqual(self.tv.log()[1:], [])

"""The service on a real kernel: restarts, the watchdog and the console."""
import unittest

from appliance import (STILL_SAND, boot, guest, play, restart_with, terminal_on_view, unit,
                       wait_for_log, wait_for_status, wait_to_match, wait_to_see)
from guest import wait_for
from pictures import shows_console, shows_scene

setUpModule = boot


class Service(unittest.TestCase):
    def wait_for_another_daemon(self, pid):
        wait_for("a restart", lambda: unit("MainPID") not in ("0", pid))
        wait_for_status("showing")
        wait_to_see("the scene", shows_scene)

    def test_it_returns_after_being_killed(self):
        play(STILL_SAND)
        pid = unit("MainPID")
        guest.run(f"kill -9 {pid}")
        self.wait_for_another_daemon(pid)

    def test_the_watchdog_replaces_a_hung_daemon(self):
        play(STILL_SAND)
        self.assertEqual(unit("WatchdogUSec"), "30s")
        pid = unit("MainPID")
        # Root may speak for the service, which spares the test those 30 s.
        guest.run(f"kill -STOP {pid}; NOTIFY_SOCKET=/run/systemd/notify"
                  f" systemd-notify --pid={pid} WATCHDOG_USEC=500000")
        wait_for("the watchdog", lambda: "Watchdog timeout" in guest.run("journalctl -u nodal"))
        guest.run(f"kill -CONT {pid} || true")
        self.wait_for_another_daemon(pid)


class Console(unittest.TestCase):
    def assert_usable(self):
        guest.run("rm -f /root/heard")
        wait_to_see("the console", shows_console)
        guest.type_line("touch heard")
        wait_for("the shell", lambda: "heard" in guest.run("ls /root"))

    def run_by_hand(self, command):
        restart_with(STILL_SAND, "stop")
        self.addCleanup(guest.run, "kill $(pidof nodal) || true")
        guest.run(f"chvt 1; {command} >/root/log 2>&1 &")
        wait_for("the keyboard to be taken", lambda: "showing" in guest.run("cat /root/log"))

    def test_it_is_usable_after_a_crash_of_the_service(self):
        play(STILL_SAND)
        guest.run("kill -9 $(pidof nodal); systemctl stop nodal")
        self.assert_usable()

    def test_root_can_switch_away_and_stopping_leaves_them_there(self):
        still = play(STILL_SAND)
        self.addCleanup(guest.run, "chvt 1")
        guest.run("chvt 3")
        wait_for_status("waiting: another terminal")
        guest.run("chvt 8")
        wait_to_match(still)
        guest.run("chvt 3; systemctl stop nodal")
        self.assertEqual(terminal_on_view(), "tty3")

    def test_it_gives_way_to_a_desktop_on_another_terminal_until_that_ends(self):
        still = play(STILL_SAND)
        desktop = guest.run("chvt 7; exec 3<>$(echo /dev/dri/card*);"
                            "sleep 600 >/dev/null 2>&1 & echo $!")
        wait_for_log("another program holds the screen on terminal 7")
        guest.run(f"kill {desktop}")
        wait_for("its own terminal", lambda: terminal_on_view() == "tty8")
        wait_to_match(still)

    def test_started_by_hand_it_gives_way_to_another_terminal(self):
        self.run_by_hand("nodal")
        guest.press("ctrl", "alt", "f2")
        wait_for("the second terminal", lambda: terminal_on_view() == "tty2")
        wait_to_see("the console", shows_console)
        guest.press("ctrl", "alt", "f1")
        wait_to_see("the scene", shows_scene)

    def test_with_no_right_to_the_terminal_it_gives_the_keys_back(self):
        self.run_by_hand("setpriv --reuid nodal --regid nodal --groups video,input nodal")
        guest.press("ctrl", "alt", "f2")
        self.assert_usable()
        guest.press("ctrl", "alt", "f2")
        wait_for("the second terminal", lambda: terminal_on_view() == "tty2")
        guest.press("ctrl", "alt", "f1")
        wait_to_see("the scene", shows_scene)

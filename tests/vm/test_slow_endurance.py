"""Faults that months bring, on a real kernel. After each, the picture must be back within 5 s."""
import contextlib
import io
import json
import os
import subprocess
import time
import unittest
from pathlib import Path

from appliance import (DROP_INS, ROOT, SIZE, STILL_SAND, Device, boot, daemon_log, guest, play,
                       rendered, restart_with, unit, wait_for_log, wait_for_status, wait_to_match,
                       wait_to_see)
from guest import wait_for
from PIL import Image
from pictures import count, is_bright, is_mostly, shows_light_scene, shows_scene

DRIVER = "/sys/bus/virtio/drivers/virtio_gpu"
MOVING_SAND = "[show]\nplay = sand\n[sand]\ngrains = 1000\n"
SLIDES = "[show]\nplay = slides\nfallback = sand\nmotion = reduced\n[slides]\nfit = cover\n"
GREY = (128, 128, 128)
WATCHDOG_S = 8

setUpModule = boot


def status():
    return json.loads(guest.run("nodal ctl status --json"))


def grey_jpeg(side, **options):
    data = io.BytesIO()
    Image.new("RGB", (side, side), GREY).save(data, "JPEG", **options)
    return data.getvalue()


def wait_for_grey_slide():
    wait_to_see("the slide", lambda picture: is_mostly(picture, GREY))


def unplug_and_wait():
    # The guest's driver loses an event that comes while it handles another.
    guest.run("udevadm settle")
    guest.plug_monitor(0, 0)
    wait_for_status("waiting: no screen")


class Endurance(unittest.TestCase):
    @contextlib.contextmanager
    def soon(self, what):
        """A guest that has to share its cores is given that much longer."""
        start = time.monotonic()
        yield
        taken_s = time.monotonic() - start
        crowding = os.getloadavg()[0] / len(os.sched_getaffinity(0))
        print(f"# {what}: {taken_s:.1f} s")
        self.assertLess(taken_s, 5 * max(1, crowding))

    @contextlib.contextmanager
    def one_daemon_that_does_not_grow(self):
        def measure():
            return [int(word) for word in guest.run(
                "cd /proc/$(pidof nodal); pidof nodal; ls fd | wc -l; ls task | wc -l;"
                "awk '/RssAnon/ { print $2 }' status").split()]

        before = measure()
        yield
        pid, descriptors, threads, memory_kb = measure()
        self.assertEqual(pid, before[0])
        # A job may be under way.
        self.assertLessEqual(descriptors, before[1] + 3)
        self.assertLessEqual(threads, before[2] + 1)
        self.assertLess(memory_kb, before[3] + 2048)

    def amend_unit(self, line):
        restart_with(STILL_SAND, "stop")
        self.addCleanup(guest.run, f"rm {DROP_INS}/more.conf; systemctl daemon-reload")
        guest.put(f"{DROP_INS}/more.conf", f"[Service]\n{line}\n".encode())
        guest.run("systemctl daemon-reload")

    def empty_folder_afterwards(self):
        self.addCleanup(guest.run, "rm -rf /srv/pictures/*")


class Devices(Endurance):
    def test_200_hotplugs(self):
        still = play(STILL_SAND)
        self.addCleanup(guest.plug_monitor, *SIZE)
        with self.one_daemon_that_does_not_grow():
            for number in range(200):
                size = (640, 480) if number % 3 == 1 else SIZE
                # Most come faster than the daemon can follow, as from a loose cable.
                if number % 5 == 0:
                    unplug_and_wait()
                else:
                    guest.plug_monitor(0, 0)
                guest.plug_monitor(*size)
                if number % 5 == 0:
                    wait_to_see("sand", lambda p: p.size == size and shows_scene(p))
            unplug_and_wait()
            with self.soon("after the last hotplug"):
                guest.plug_monitor(*SIZE)
                wait_to_match(still)

    def test_20_unbinds_of_the_card_while_it_flips(self):
        restart_with(MOVING_SAND)
        wait_to_see("sand", shows_scene)
        card = os.path.basename(guest.run(f"echo {DRIVER}/virtio*"))
        bind = f"test -e {DRIVER}/{card} || echo {card} >{DRIVER}/bind"
        self.addCleanup(guest.run, bind)
        with self.one_daemon_that_does_not_grow():
            for _ in range(20):
                guest.run(f"echo {card} >{DRIVER}/unbind")
                wait_for_status("waiting")
                guest.run(bind)
                with self.soon("after a bind"):
                    first = wait_to_see("sand", shows_scene)
                    wait_to_see("it to move", lambda p: shows_scene(p) and p != first)

    def test_a_flood_of_input(self):
        restart_with(MOVING_SAND)
        wait_for_status("showing")
        finger, mouse = Device(self, "touchscreen"), Device(self, "mouse")
        lines = len(daemon_log().splitlines())
        with self.one_daemon_that_does_not_grow():
            floods = guest.run(f"""
                yes 'down 100 100\ndown 900 800\nup' >{finger.pipe} 2>&1 & echo $!
                yes 'move 9 9\nmove -9 -9\nBTN_LEFT 1\nBTN_LEFT 0' >{mouse.pipe} 2>&1 & echo $!
            """).split()
            try:
                for _ in range(5):
                    time.sleep(3)
                    frames = status()["frames"]
                    wait_for("a frame", lambda: int(status()["frames"]) > int(frames))
            finally:
                guest.run(f"kill {' '.join(floods)}")
            with self.soon("after the flood"):
                first = wait_to_see("sand", shows_scene)
                wait_to_see("it to move", first.__ne__)
        self.assertLess(len(daemon_log().splitlines()), lines + 30, daemon_log()[-2000:])


class Process(Endurance):
    def play_what_a_restart_undoes(self):
        still = play(STILL_SAND)
        guest.run("nodal ctl set show.theme=light")
        wait_to_see("the light theme", shows_light_scene)
        return still

    def test_kill_9(self):
        still = self.play_what_a_restart_undoes()
        guest.run("kill -9 $(pidof nodal)")
        with self.soon("after kill -9"):
            wait_to_match(still)

    def test_a_frozen_loop(self):
        self.amend_unit(f"WatchdogSec={WATCHDOG_S}")
        still = self.play_what_a_restart_undoes()
        guest.run("kill -STOP $(pidof nodal)")
        wait_for("the watchdog", lambda: unit("Result") == "watchdog" or unit("NRestarts") != "0")
        with self.soon("after the watchdog"):
            wait_to_match(still)

    def test_the_watchdog_rests_while_the_screen_is_off_or_absent_or_a_folder_hangs(self):
        self.amend_unit(f"WatchdogSec={WATCHDOG_S}")
        self.empty_folder_afterwards()
        # A file system whose server never answers.
        server = guest.run("""modprobe fuse; exec 3<>/dev/fuse
            mount -it fuse -o fd=3,rootmode=40000,user_id=0,group_id=0,allow_other x /srv/pictures
            sleep 900 >/dev/null 2>&1 & echo $!""")
        self.addCleanup(guest.run, f"kill {server}; umount -lc /srv/pictures")
        self.addCleanup(guest.plug_monitor, *SIZE)
        restart_with(SLIDES)
        pid = unit("MainPID")
        wait_to_see("the fallback", shows_scene)
        wait_for_log("does not answer")
        for order in "reload", "screen off", "screen on":
            guest.run(f"nodal ctl {order}")
            if order == "screen on":
                guest.plug_monitor(0, 0)
            time.sleep(2 * WATCHDOG_S)
            self.assertEqual(unit("MainPID"), pid)
        with self.soon("after the screen's return"):
            guest.plug_monitor(*SIZE)
            wait_to_see("the fallback", shows_scene)
        guest.run("systemctl stop nodal")
        self.assertEqual(unit("Result"), "success")

    def test_a_killed_decoder(self):
        self.empty_folder_afterwards()
        restart_with(SLIDES)
        wait_to_see("the fallback", shows_scene)
        guest.put("/srv/a.jpg", grey_jpeg(1000))
        guest.run("""mv /srv/a.jpg /srv/pictures
            until decoder=$(pidof nodal-decode) && kill -9 $decoder; do :; done""")
        with self.soon("after the decoder was killed"):
            wait_for_grey_slide()

    def test_256_mb_at_1080p_with_a_picture_that_needs_more(self):
        self.amend_unit("MemoryMax=256M")
        self.empty_folder_afterwards()
        self.addCleanup(guest.plug_monitor, *SIZE)
        guest.plug_monitor(1920, 1080)
        # Past the cap, yet within the decoder's own limit, which would refuse it first. Only
        # without its end marker is it held whole.
        guest.put("/srv/pictures/a.jpg", grey_jpeg(6600, progressive=True, subsampling=0)[:-2])
        guest.put("/srv/pictures/b.jpg", grey_jpeg(2000))
        restart_with(SLIDES)
        pid = unit("MainPID")
        with self.soon("a picture under the cap"):
            wait_to_see("the fallback", shows_scene)
        wait_for_log("a.jpg: it needs more memory")
        wait_for_grey_slide()
        self.assertEqual(unit("MainPID"), pid)
        self.assertRegex(guest.run("cat /sys/fs/cgroup/system.slice/nodal.service/memory.events"),
                         r"oom_kill [1-9]")


class Disk(Endurance):
    def starts_and_reloads(self, spoil, mend, complaint):
        still = rendered(STILL_SAND)
        restart_with(STILL_SAND, "stop")
        self.addCleanup(guest.run, mend)
        guest.run(f"rm -f /var/lib/nodal/*; sync; {spoil}")
        with self.soon(complaint):
            guest.run("systemctl start nodal")
            wait_to_match(still)
        guest.run("systemctl reload nodal")
        wait_for("the complaint", lambda: any(
            complaint in problem["text"] for problem in status()["problems"]))
        self.assertEqual(guest.run("ls -A /var/lib/nodal"), "")

    def test_a_full_one(self):
        self.starts_and_reloads("fallocate -l 9G /ballast || true", "rm /ballast", "No space left")

    def test_one_that_the_kernel_has_made_read_only(self):
        self.starts_and_reloads("echo u >/proc/sysrq-trigger; while test -w /var; do :; done",
                                "mount -o remount,rw /dev/vda /", "Read-only file system")


class Sandbox(Endurance):
    def test_the_credential_reaches_the_broker(self):
        listener = guest.run("""mkdir -p /etc/credstore; : >/run/heard
            (umask 77; echo 'open sesame' >/etc/credstore/nodal.mqtt-password)
            systemd-socket-activate -l 127.0.0.1:1883 --inetd -a sh -c 'cat >>/run/heard' \\
                >/dev/null 2>&1 & echo $!""")
        self.addCleanup(guest.run, f"kill {listener}; rm /etc/credstore/nodal.mqtt-password")
        restart_with(STILL_SAND + "[mqtt]\nbroker = 127.0.0.1\nusername = sign\n")
        wait_for("the password", lambda: "open sesame" in guest.run("cat /run/heard"))

    def test_text_and_logos_are_drawn(self):
        font = subprocess.check_output(["fc-match", "-f", "%{file}", "DejaVu Sans"], text=True)
        guest.run("mkdir -p /usr/share/fonts /etc/fonts")
        self.addCleanup(guest.run, "rm -r /usr/share/fonts /etc/fonts /srv/logo.svg")
        guest.put("/usr/share/fonts/a.ttf", Path(font).read_bytes())
        guest.put("/etc/fonts/fonts.conf", b"<fontconfig><dir>/usr/share/fonts</dir></fontconfig>")
        guest.put("/srv/logo.svg", b'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">'
                  b'<rect width="9" height="9" fill="red"/></svg>')
        bare = count(play(STILL_SAND + "[sand]\ngrains = 100\n"), is_bright)
        restart_with(STILL_SAND + "[sand]\ngrains = 100\n[text]\ntitle = Harbour\n"
                     "logo = /srv/logo.svg\n")
        wait_to_see("the title and the logo", lambda picture: count(picture, is_bright) > bare + 200
                    and count(picture, (255, 0, 0).__eq__) > 50)
        self.assertEqual(status()["problems"], [])

    def test_the_manual_has_its_score(self):
        score = guest.run("systemd-analyze security nodal | tail -1").split(": ")[1].split()[0]
        self.assertLessEqual(float(score), 2)
        self.assertTrue(f"{score} of 10" in (ROOT / "docs/appliance.md").read_text(), score)

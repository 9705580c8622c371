"""The card image in build/image, booted under emulation."""
import hashlib
import io
import os
import random
import re
import struct
import tempfile
import time
import unittest
from pathlib import Path

from card import GIB, IMAGE, PI_3, SHELL, SIZE, VIRT, Card, Pi, host
from guest import wait_for
from PIL import Image
from pictures import count, is_accent, is_bright, is_mostly, shows_scene
from ports import free_port

HERE = Path(__file__).parent
RED, GREEN, BLUE, GREY = (200, 30, 30), (30, 160, 60), (30, 60, 200), (90, 90, 90)
# Every address but the one forwarded port is out of the guest's reach.
CLOSED_NETWORK = ["-device", "virtio-net-pci,netdev=net,romfile=", "-netdev"]
USB = ["-device", "qemu-xhci"]
# The guest's clock counts a nanosecond an instruction: one core at 1 GHz, however busy the host.
OWN_TIME = ["-icount", "shift=0"]
FOUR_CORES = ["-smp", "4"]
SLOW = 10
# Leaves the emulated processor to the boot.
STILL = "[show]\nmotion = reduced\n"


def png(colour):
    file = io.BytesIO()
    Image.new("RGB", SIZE, colour).save(file, "png")
    return file.getvalue()


class CardTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.card = Card(self.folder / "card")
        self.pi = Pi()

    def boot(self, *machine, **options):
        self.pi.boot(self.card, *machine, **options)
        self.addCleanup(self.pi.power_off)

    def each(self, *steps):
        """A boot is slow, so one failure does not hide the rest."""
        for step in steps:
            with self.subTest(step.__name__):
                step()

    def see(self, what, condition):
        try:
            wait_for(what, lambda: condition(self.pi.screenshot()), SLOW)
        finally:
            self.pi.screenshot().save(IMAGE / f"{what}.png")

    def see_colour(self, colour):
        self.see("a slide", lambda screen: is_mostly(screen, colour))

    def until(self, script):
        self.pi.run(f"""for try in $(seq 100); do if {script}; then exit; fi; sleep 2; done
            journalctl -n 40; false""")

    def make_key(self):
        host("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", self.folder / "key")
        return (self.folder / "key.pub").read_text()

    def plug(self, stick):
        self.pi.monitor.call("blockdev-add", {"driver": "file", "filename": str(stick),
                                              "node-name": "stick"})
        self.pi.monitor.call("device_add", {"driver": "usb-storage", "drive": "stick", "id": "usb"})
        self.until("udevadm info /dev/sda 2>&1 | grep -q ID_FS_TYPE")

    def unplug(self):
        self.pi.monitor.call("device_del", {"id": "usb"})
        self.until("test ! -e /dev/sda")
        self.pi.monitor.call("blockdev-del", {"node-name": "stick"})

    def blank_stick(self, *mkfs):
        stick = self.folder / mkfs[0]
        host("truncate", "-s", "64M", stick)
        host(*mkfs, stick)
        return stick


class AsFlashed(CardTest):
    def test_on_virt_to_a_picture_and_a_touch(self):
        touchscreen = self.folder / "devices"
        sysroot = IMAGE.parent / "deb/arm64/sysroot"
        host("aarch64-linux-gnu-gcc", f"--sysroot={sysroot}", "-o", touchscreen,
             f"-I{sysroot}/usr/include/libevdev-1.0", HERE.parent / "vm/devices.c", "-levdev")
        self.card.write("nodal.conf", self.card.read("nodal.conf").replace(b"# motion", b"motion"))
        self.card.write("devices", touchscreen.read_bytes())
        self.boot(*VIRT, *FOUR_CORES, *USB, *CLOSED_NETWORK, "user,id=net,restrict=on",
                  "-device", "i6300esb", "-action", "watchdog=none")
        self.boots_with_nothing_to_read()
        self.pi.wait_until_booted()
        self.each(self.answers_to_a_finger, self.is_closed_and_safe_to_unplug, self.ignores_a_stick)

    def boots_with_nothing_to_read(self):
        def scene_or_blank(screen):
            if screen.size == SIZE and not shows_scene(screen):
                self.assertEqual(len(screen.getcolors(1 << 24)), 1, "something is on the console")
            return shows_scene(screen)
        self.see("the first scene", scene_or_blank)

    def is_closed_and_safe_to_unplug(self):
        run = self.pi.run
        self.assertEqual(run("systemctl --failed --no-legend"), "")
        self.assertEqual(run("grep -rs . /run/nodal-notices || true"), "")
        self.until("ip -oneline -4 address show scope global | grep -q eth0")
        # The one port is the DHCP client's.
        self.assertEqual(run("ss -Hlnutw --vsock | grep -Ev ':(68|546|58) ' || true"), "")
        self.assertEqual(run("cut -d: -f2 /etc/shadow | grep -v '^[*!]' || true"), "")
        self.assertEqual(run("findmnt -rn -O rw -o SOURCE | grep -o '^/dev/...[0-9]' | sort -u"),
                         "/dev/vda3")
        self.assertEqual(run("cat /sys/class/watchdog/watchdog0/state"), "active")
        self.assertEqual(run("find /var/log /var/lib/nodal-card -name '*.journal'"), "")

    def answers_to_a_finger(self):
        self.pi.run("""install /etc/nodal/devices /tmp; modprobe uinput; mkfifo /run/finger
            /tmp/devices touchscreen <>/run/finger >/dev/null 2>&1 &
            nodal ctl show atlas""")
        self.until("journalctl -u nodal | grep -q touchscreen")
        self.see("Atlas", lambda screen: count(screen, is_bright, (0.55, 0, 0.9, 1)) > 500)
        self.assertEqual(count(self.pi.screenshot(), is_accent), 0)
        self.pi.run("echo down 720 550 >/run/finger")
        self.see("the halo", lambda screen: count(screen, is_accent) > 100)

    def ignores_a_stick(self):
        stick = self.blank_stick("mkfs.vfat", "-F", "32")
        host("mmd", "-i", stick, "::nodal")
        self.plug(stick)
        self.until("journalctl -u nodal-stick@sda | grep -q skipped")
        self.assertNotIn("sda", self.pi.run("cat /proc/mounts"))

    def test_on_a_pi_3_until_the_service_is_ready(self):
        self.card.write("nodal.conf", b"[card]\nclock_chip = ds3231\n")
        # QEMU's watchdog for this board resets it as soon as it is armed, and it has no VideoCore.
        self.boot(*PI_3,
                  kernel_words="systemd.debug_shell=ttyS1 module_blacklist=bcm2835_wdt,vchiq")
        self.pi.wait_for_shell()
        self.until("systemctl --quiet is-active nodal")
        self.assertIn("Raspberry Pi 3", self.pi.run("cat /proc/device-tree/model"))
        self.assertIn("mmcblk", self.pi.run("findmnt -no SOURCE /etc/nodal"))
        self.assertIn("waiting", self.pi.run("nodal ctl status"))
        self.assertIn("No ds3231", self.pi.run("cat /run/nodal-notices/card"))


class SetUpByItsOwner(CardTest):
    NETWORK, PASSWORD = 'Café "#1"', 'a "b" \\ $c #d'

    def test_every_key_and_then_a_mistake(self):
        self.port = free_port()
        settings = (f"{STILL}[card]\ntime_zone = Asia/Kathmandu\nusb_sticks = yes\n"
                    f"wifi_name = {self.NETWORK}\nwifi_password = {self.PASSWORD}\n"
                    f"wifi_country = pt\nssh_key = {self.make_key()}").replace("\n", "\r\n")
        self.card.write("nodal.conf", settings.encode())
        self.card.write("pictures/café.png", png(GREY))
        machine = [*VIRT, *OWN_TIME, *USB, *CLOSED_NETWORK,
                   f"user,id=net,restrict=on,hostfwd=tcp:127.0.0.1:{self.port}-:22"]
        self.boot(*machine)
        self.see_colour(GREY)
        self.see("a notice about Wi-Fi", lambda screen: is_mostly(screen, GREY)
                 and count(screen, is_bright) > 50)
        self.pi.wait_until_booted()
        self.assertIn("no adapter", self.pi.run("cat /run/nodal-notices/card"))
        self.assertEqual(self.pi.run("date +%z"), "+0545")
        self.each(self.reports_over_ssh, self.joins_wifi, self.sticks_stand_in,
                  self.takes_the_time_from_a_server)

        self.pi.power_off()
        self.card.write("nodal.conf", b"[card]\ntime_zone = Asia/Katmandoo\n")
        self.boot(*machine)
        self.see("a notice about the mistake", lambda screen: is_mostly(screen, GREY)
                 and count(screen, is_bright) > 50)
        self.pi.wait_until_booted()
        self.assertEqual(self.ssh("date +%z%Y", new_host="yes"), "+05452033")
        self.assertGreater(int(self.ssh("df -B1 --output=size /etc/nodal | tail -1")), 7 * GIB)

    def ssh(self, command, new_host="accept-new"):
        return host("ssh", "-F", "none", "-p", str(self.port), "-i", self.folder / "key",
                    f"-oUserKnownHostsFile={self.folder}/known", "-oBatchMode=yes",
                    f"-oStrictHostKeyChecking={new_host}", "root@127.0.0.1",
                    command).decode().strip()

    def reports_over_ssh(self):
        report = self.ssh("nodal-report")
        (IMAGE / "report.txt").write_text(report)
        self.assertIn("showing on Virtual-1", report)
        self.assertNotIn(self.PASSWORD, report)

    def joins_wifi(self):
        key = hashlib.pbkdf2_hmac("sha1", self.PASSWORD.encode(), self.NETWORK.encode(), 4096, 32)
        self.pi.run(f"""modprobe mac80211_hwsim radios=2
            printf '%s\\n' network={{ mode=2 frequency=2412 proto=RSN key_mgmt=WPA-PSK \\
                ssid={self.NETWORK.encode().hex()} psk={key.hex()} }} >/run/router
            systemd-run wpa_supplicant -i wlan1 -c /run/router""")
        self.until("grep -qx up /sys/class/net/wlan0/operstate")
        self.assertIn("alpha2=PT", self.pi.run("journalctl -u nodal-wifi"))

    def sticks_stand_in(self):
        for colour, mkfs in ((RED, ["mkfs.vfat", "-F", "32"]), (GREEN, ["mkfs.exfat"]),
                             (BLUE, ["mkfs.ntfs", "-QF"])):
            stick = self.blank_stick(*mkfs)
            self.plug(stick)
            self.until("journalctl -n 3 -u nodal-stick@sda | grep -q Deactivated")
            self.pi.run(f"""mount /dev/sda /mnt; mkdir -p /mnt/Nodal/été
                echo {png(colour).hex().upper()} | basenc -d --base16 >/mnt/Nodal/été/a.png
                echo wrong | tee /mnt/nodal.conf >/mnt/Nodal/nodal.conf; umount /mnt""")
            self.unplug()
            before = stick.read_bytes()
            self.plug(stick)
            self.see_colour(colour)
            self.pi.run("nodal check; test -f /srv/pictures/été/a.png")
            self.unplug()
            self.see_colour(GREY)
            self.assertTrue(stick.read_bytes() == before, "the stick was written")

    def takes_the_time_from_a_server(self):
        self.pi.run(f"""cat >/run/server <<'EOF'\n{(HERE / "time_server.pl").read_text()}EOF
            systemd-run perl /run/server 2000000000
            mkdir /run/systemd/timesyncd.conf.d
            printf '[Time]\\nNTP=127.0.0.1\\n' >/run/systemd/timesyncd.conf.d/test.conf
            systemctl restart systemd-timesyncd""")
        self.until("test -e /run/systemd/timesync/synchronized")
        self.assertEqual(self.pi.run("date +%Y; sync"), "2033")


class PowerCuts(CardTest):
    CUTS = int(os.environ.get("CUTS", 20))

    def flash(self):
        self.card = Card(self.card.path)
        for name, content in self.files.items():
            self.card.write(name, content)

    def is_grown(self):
        start, _ = self.card.partition(4)
        with self.card.path.open("rb") as disk:
            disk.seek(start + 32)
            return struct.unpack("<I", disk.read(4))[0] * 512 > 7 * GIB

    def boot_to_the_picture(self):
        self.boot(*VIRT, *FOUR_CORES, kernel_words="")
        self.see("the picture", shows_scene)

    def work_s(self):
        """QEMU's CPU time, which follows the boot's progress however busy this machine is."""
        fields = Path(f"/proc/{self.pi.qemu.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def test_it_boots_to_the_picture_after_each(self):
        """Each cut falls in a first boot, when the most is written, at a moment of its own."""
        chance, key = random.Random(1), self.make_key()
        self.files = {"nodal.conf": f"{STILL}play = sand\n[card]\nssh_key = {key}".encode(),
                      "pictures/red.png": png(RED), "filler": chance.randbytes(3_000_000)}
        self.flash()
        start = time.monotonic()
        self.boot_to_the_picture()
        wait_for("the partition to grow, which ends the boot", self.is_grown, SLOW)
        boot_s, boot_wall_s = self.work_s(), time.monotonic() - start
        self.pi.power_off()
        for cut in range(self.CUTS):
            self.flash()
            self.boot(*VIRT, *FOUR_CORES, kernel_words="")
            # Nothing is written while the kernel starts.
            moment_s = chance.uniform(0.15, 1.05) * boot_s
            # A boot that has ended does no more work, so a late moment may never come.
            deadline = time.monotonic() + boot_wall_s
            while self.work_s() < moment_s and time.monotonic() < deadline:
                time.sleep(0.01)
            self.pi.power_off()
            print(f"\n  cut {cut + 1} at {moment_s:.1f} s of {boot_s:.1f} s,"
                  f" {'after' if self.is_grown() else 'before'} growing", end=" ", flush=True)
            self.boot_to_the_picture()
            self.pi.power_off()
            for name, content in self.files.items():
                self.assertTrue(self.card.read(name) == content, name)


class BootTime(CardTest):
    def moment_of(self, journal, pattern):
        return float(re.search(rf"^\[ *([\d.]+)\].*{pattern}", journal, re.MULTILINE)[1])

    def test_the_first_frame_follows_the_display_device_within_a_second(self):
        machine = [*VIRT, *OWN_TIME]
        self.boot(*machine)
        self.see("the first scene", shows_scene)
        self.pi.wait_until_booted()
        journal = self.pi.run("journalctl -o short-monotonic | grep -E 'drm|nodal'")
        device = self.moment_of(journal, "Initialized virtio_gpu")
        frame = self.moment_of(journal, "showing on")
        self.pi.power_off()

        self.boot(*machine, kernel_words=f"{SHELL} systemd.mask=nodal.service"
                  " systemd.wants=getty@tty3.service")
        self.pi.wait_for_shell()
        self.until("grep -q login: /dev/vcs3")
        login = int(self.pi.run("systemctl show --value"
                                " -p ExecMainHandoffTimestampMonotonic getty@tty3")) / 1e6
        print(f"\n  display device {device:.2f} s, first frame {frame:.2f} s;"
              f" without nodal, login prompt {login:.2f} s", end=" ", flush=True)
        self.assertLess(frame - device, 1)

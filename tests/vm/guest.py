"""A throwaway machine under QEMU's software emulation: no network, a card with two ports."""
import base64
import json
import socket
import struct
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from PIL import Image

# Only a failing test waits this long.
PATIENCE_S = 120
BOOT_PATIENCE_S = 600
POLL_S = 0.1
TABLET_MAX = 32767
PUT_BYTES = 1 << 20


def wait_for(what: str, condition: Callable[[], Any], slowness: int = 1) -> Any:
    """For something slow it waits longer, and looks less often."""
    deadline = time.monotonic() + PATIENCE_S * slowness
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting for {what}")
        time.sleep(POLL_S * slowness)
    return result


class Channel:
    """One JSON object a line: QEMU's monitor, or the agent in the guest."""

    def __init__(self) -> None:
        self.ours, self.theirs = socket.socketpair()
        self.ours.settimeout(BOOT_PATIENCE_S)
        self.lines = self.ours.makefile("rb")

    def call(self, command: str, arguments: dict[str, Any] | None = None) -> Any:
        request = {"execute": command, "arguments": arguments or {}}
        self.ours.sendall(json.dumps(request).encode() + b"\n")
        for line in self.lines:
            reply = json.loads(line)
            if "error" in reply:
                raise RuntimeError(f"{command}: {reply['error']['desc']}")
            if "return" in reply:
                return reply["return"]
        raise ConnectionError("the guest went away")

    def close(self) -> None:
        self.lines.close()
        self.ours.close()


class Guest:
    def power_on(self, image: Path, tree: Path, size: tuple[int, int], folder: Path,
                 devices: tuple[str, ...] = (), boot_line: str = "") -> None:
        """Boots `image` with the tar file `tree` unpacked over it. `folder` is for scratch."""
        self.folder = folder
        self.watched = {"device": "gpu", "head": 0}
        self.monitor, self.agent = Channel(), Channel()
        monitor_fd, agent_fd = self.monitor.theirs.fileno(), self.agent.theirs.fileno()
        self.qemu = subprocess.Popen([
            "qemu-system-x86_64", "-accel", "tcg", "-M", "pc,i8042=off,vmport=off", "-m", "512",
            "-smp", "2", "-nodefaults", "-nic", "none", "-vga", "none", "-display", "none",
            "-no-reboot",
            "-kernel", f"{image}/kernel", "-initrd", f"{image}/initrd",
            "-append", "root=/dev/vda rw init=/install-and-boot console=ttyS0 quiet panic=-1"
                       f" mitigations=off cryptomgr.notests {boot_line}",
            "-drive", f"file={image}/disk,format=raw,if=virtio,snapshot=on",
            "-drive", f"file={tree},format=raw,if=virtio,readonly=on",
            "-device", f"virtio-gpu-pci,id=gpu,max_outputs=2,xres={size[0]},yres={size[1]}",
            "-device", "virtio-tablet-pci", "-device", "virtio-keyboard-pci",
            *(word for device in devices for word in ("-device", device)),
            "-vnc", f"unix:{folder}/vnc0,display=gpu,head=0,id=head0",
            "-vnc", f"unix:{folder}/vnc1,display=gpu,head=1,id=head1",
            "-serial", f"file:{folder}/console.log",
            "-chardev", f"socket,id=monitor,fd={monitor_fd}", "-mon", "monitor,mode=control",
            "-chardev", f"socket,id=agent,fd={agent_fd}", "-device", "virtio-serial-pci",
            "-device", "virtserialport,chardev=agent,name=org.qemu.guest_agent.0",
        ], pass_fds=(monitor_fd, agent_fd), stdin=subprocess.DEVNULL)
        self.monitor.theirs.close()
        self.agent.theirs.close()

    def wait_until_booted(self) -> None:
        try:
            self.monitor.call("qmp_capabilities")
            self.agent.call("guest-ping")
        except OSError as error:
            console = (self.folder / "console.log").read_text(errors="replace")
            raise AssertionError(f"the guest did not boot:\n{console}") from error
        wait_for("the boot to end", lambda: "starting" not in self.run(
            "systemctl is-system-running || true"), slowness=5)

    def power_off(self) -> None:
        self.qemu.kill()
        self.qemu.wait()
        self.monitor.close()
        self.agent.close()

    def start(self, script: str) -> Any:
        """Starts shell commands as root, and does not wait for them."""
        return self.agent.call("guest-exec", {"path": "/bin/sh", "arg": ["-ec", script],
                                              "capture-output": True})

    def run(self, script: str) -> str:
        """Returns the commands' output. They must all succeed."""
        job = self.start(script)

        def outcome() -> Any:
            status = self.agent.call("guest-exec-status", job)
            return status["exited"] and status

        status: Any = wait_for(f"the end of: {script}", outcome)
        output, errors = (base64.b64decode(status.get(stream, "")).decode(errors="replace")
                          for stream in ("out-data", "err-data"))
        if status.get("exitcode") != 0:
            raise AssertionError(f"failed in the guest: {script}\n{output}{errors}")
        return output.strip()

    def put(self, path: str, data: bytes) -> None:
        """Writes a file that everyone may read."""
        handle = self.agent.call("guest-file-open", {"path": path, "mode": "w"})
        for start in range(0, len(data), PUT_BYTES):
            part = base64.b64encode(data[start:start + PUT_BYTES]).decode()
            self.agent.call("guest-file-write", {"handle": handle, "buf-b64": part})
        self.agent.call("guest-file-close", {"handle": handle})

    def screenshot(self) -> Image.Image:
        """Of the card and head in `watched`."""
        path = self.folder / "screen.png"
        self.monitor.call("screendump", {"filename": str(path), "format": "png", **self.watched})
        with Image.open(path) as picture:
            return picture.convert("RGB")

    def plug_monitor(self, width: int, height: int, head: int = 0) -> None:
        """0x0 unplugs it. VNC's request for a new size gives the guest a true interrupt."""
        with socket.socket(socket.AF_UNIX) as vnc:
            vnc.connect(str(self.folder / f"vnc{head}"))
            # The protocol's version, no authentication, a shared screen.
            for expected_bytes, answer in (12, b"RFB 003.008\n"), (2, b"\1"), (4, b"\1"):
                vnc.recv(expected_bytes, socket.MSG_WAITALL)
                vnc.sendall(answer)
            # QEMU ignores a size equal to the last, which at first is 0x0. Both go at once, as the
            # guest's driver loses an event that comes while it handles another.
            vnc.sendall(b"".join(
                struct.pack(">BxHHBxIHHHHI", 251, w, height, 1, 0, 0, 0, w, height, 0)
                for w in (width + 1, width)))
            vnc.shutdown(socket.SHUT_WR)
            while vnc.recv(4096):
                pass

    def _send(self, kind: str, *events: dict[str, Any]) -> None:
        self.monitor.call("input-send-event",
                          {"events": [{"type": kind, "data": event} for event in events]})

    def point_at(self, x: float, y: float) -> None:
        """Moves the absolute mouse, to fractions of the panel."""
        self._send("abs", {"axis": "x", "value": round(x * TABLET_MAX)},
                   {"axis": "y", "value": round(y * TABLET_MAX)})

    def button(self, name: str, down: bool) -> None:
        self._send("btn", {"button": name, "down": down})

    def press(self, *keys: str) -> None:
        """Presses keys together, by QEMU's names for them."""
        for down in True, False:
            self._send("key", *({"key": {"type": "qcode", "data": key}, "down": down}
                                for key in keys))

    def press_power_button(self) -> None:
        self.monitor.call("system_powerdown")

    def type_line(self, text: str) -> None:
        """Only small letters and spaces."""
        for letter in text:
            self.press("spc" if letter == " " else letter)
            # QEMU drops what does not fit the keyboard's short queue, so let the guest run.
            self.agent.call("guest-ping")
        self.press("ret")

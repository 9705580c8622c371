"""Mosquitto on loopback, with TLS and a password, and a client that hears everything on it."""
import atexit
import getpass
import json
import os
import shutil
import subprocess
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import paho.mqtt.client as paho

from command_line import NO_SETTINGS, NODAL
from ports import free_port
from running import PATIENCE_S, STILL, in_memory

MOSQUITTO = shutil.which("mosquitto", path=os.environ["PATH"] + ":/usr/sbin")
PASSWORD = "s3cret ; with spaces"


def make_certificate(folder: Path, name: str) -> None:
    subprocess.run(["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt",
                    "ec_paramgen_curve:prime256v1", "-nodes", "-subj", "/CN=localhost", "-addext",
                    "subjectAltName=DNS:localhost", "-keyout", f"{name}.key", "-out",
                    f"{name}.pem"], cwd=folder, check=True, capture_output=True)


class Broker:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.port = self.plain_port = free_port()
        while self.plain_port == self.port:
            self.plain_port = free_port()
        self.changed = threading.Condition()
        make_certificate(folder, "broker")
        subprocess.run(["mosquitto_passwd", "-c", "-b", "users", "sign", PASSWORD], cwd=folder,
                       check=True, capture_output=True)
        # As Notepad saves it.
        (folder / "password").write_bytes(f"\ufeff{PASSWORD}\r\n".encode())
        (folder / "mosquitto.conf").write_text(
            f"user {getpass.getuser()}\npassword_file users\nset_tcp_nodelay true\n"
            f"listener {self.plain_port} 127.0.0.1\n"
            f"listener {self.port} 127.0.0.1\ncertfile broker.pem\nkeyfile broker.key\n")
        self.start()

    def settings(self, name: str, **more: str) -> list[str]:
        """Options for a daemon that is to join."""
        values = {"broker": f"localhost:{self.port}", "ca_file": "broker.pem", "username": "sign",
                  "password_file": "password", "name": name} | more
        return [word for key in values for word in ("--set", f"mqtt.{key}={values[key]}")]

    def start(self) -> None:
        self.process = subprocess.Popen([str(MOSQUITTO), "-c", "mosquitto.conf"], cwd=self.folder,
                                        stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        atexit.register(self.process.kill)
        self.listen()

    def listen(self) -> None:
        """With a new client, which hears first what is retained."""
        self.heard: list[Any] = []
        versions = getattr(paho, "CallbackAPIVersion", None)
        self.client = paho.Client(versions.VERSION2) if versions else paho.Client()
        self.client.username_pw_set("sign", PASSWORD)
        self.client.on_message = self.hear
        # The client connects again by itself if a broker that is still starting drops it.
        self.client.reconnect_delay_set(1, 1)
        self.client.on_connect = lambda client, *_: client.subscribe("#")
        self.client.on_subscribe = lambda client, *_: client.publish("listening", "yes")
        while self.process.poll() is None:
            try:
                self.client.connect("127.0.0.1", self.plain_port)
                break
            except ConnectionRefusedError:
                time.sleep(0.02)
        self.client.loop_start()
        self.take("listening")

    def stop(self) -> None:
        self.client.disconnect()
        self.client.loop_stop()
        self.process.kill()
        self.process.wait()

    def hear(self, client: Any, data: Any, message: Any) -> None:
        with self.changed:
            self.heard.append(message)
            self.changed.notify_all()

    def send(self, topic: str, payload: str | bytes, retain: bool = False) -> None:
        self.client.publish(topic, payload, retain=retain)

    def take(self, topic: str, wanted: Callable[[bytes], bool] = lambda _: True) -> bytes:
        """Waits for the first such payload that has not been taken."""
        with self.changed:
            found = self.changed.wait_for(
                lambda: [m for m in self.heard if m.topic == topic and wanted(m.payload)],
                PATIENCE_S)
            assert found, f"nothing suitable came on {topic}"
            # Messages count as equal when their IDs are, and most have none.
            self.heard = [message for message in self.heard if message is not found[0]]
            return bytes(found[0].payload)

    def status(self, name: str, **wanted: object) -> Any:
        return json.loads(self.take(f"nodal/{name}/status",
                                    lambda text: wanted.items() <= dict(json.loads(text)).items()))

    def move_fleet(self, count: int) -> float:
        """Starts daemons, moves them with one publish, and returns the seconds that that took."""
        names = [f"sign{i}" for i in range(count)]
        daemons = [subprocess.Popen(
            [NODAL, *NO_SETTINGS, "--socket", name, "--threads", "1", *STILL, *in_memory(),
             "--set", "show.play=sand,warp", *self.settings(name, groups="hall, lobby")],
            cwd=self.folder, stderr=subprocess.DEVNULL) for name in names]
        try:
            for name in names:
                self.status(name, item="sand")
            start = time.monotonic()
            self.send("nodal/group/lobby/command", "next")
            for name in names:
                self.status(name, item="warp")
            return time.monotonic() - start
        finally:
            for daemon in daemons:
                daemon.kill()
                daemon.wait()

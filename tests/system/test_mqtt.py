"""The daemon on a real broker."""
import io
import json
import re
import socket
import time
import unittest
from contextlib import suppress
from pathlib import Path

import jinja2
from PIL import Image

from broker import MOSQUITTO, PASSWORD, Broker, make_certificate
from ports import free_port
from running import PATIENCE_S, STILL, RunningTest, in_memory

SHOW = "[show]\nplay = sand, Café {{ 1 }}\ndwell = 1h\n[Café {{ 1 }}]\nscene = warp\n"
OWN_ITEM = "Café {{ 1 }}"
# MQTT's numbers.
CONNACK, PUBLISH, SUBACK, MAXIMUM_PACKET_SIZE, NOT_AUTHORIZED = 0x20, 0x30, 0x90, 0x27, 0x87

# From Home Assistant's documentation of each MQTT component: what it needs, then what it takes.
EVERY_COMPONENT = {"availability_topic", "device", "entity_category", "name", "unique_id"}
COMPONENTS = {
    "switch": ({"command_topic"}, {"state_topic", "value_template", "payload_on", "payload_off",
                                   "state_on", "state_off"}),
    "select": ({"command_topic", "options"}, {"command_template", "state_topic", "value_template"}),
    "button": ({"command_topic"}, {"payload_press"}),
    "sensor": ({"state_topic"}, {"value_template", "device_class", "state_class",
                                 "unit_of_measurement"}),
}


class JoiningTest(RunningTest):
    def play(self, *arguments, **variables):
        self.write("nodal.conf", SHOW)
        self.start("--config", "nodal.conf", "--threads", "1", *STILL, *in_memory(), *arguments,
                   **variables)

    def problem(self):
        self.wait_for(lambda: self.status()["problems"])
        return self.status()["problems"][0]["text"]


class WithoutBroker(JoiningTest):
    def test_by_default_it_has_no_network_socket(self):
        self.play()
        self.status()
        own = {str(fd.readlink()) for fd in Path(f"/proc/{self.daemon.pid}/fd").iterdir()
               if fd.exists()}
        for table in Path("/proc/net").glob("[tu][cd]p*"):
            for line in table.read_text().splitlines()[1:]:
                self.assertNotIn(f"socket:[{line.split()[9]}]", own)

    def test_one_that_is_down_is_logged_once(self):
        with socket.create_server(("127.0.0.1", 0)) as rude:
            self.play("--set", f"mqtt.broker=127.0.0.1:{rude.getsockname()[1]}")
            for _ in range(3):
                with rude.accept()[0] as caller:
                    caller.recv(4096)
        self.assertEqual(self.stop().count("MQTT broker"), 1)

    def test_one_that_never_answers_holds_nothing_up(self):
        with socket.create_server(("127.0.0.1", 0)) as mute:
            self.play("--set", f"mqtt.broker=mqtts://127.0.0.1:{mute.getsockname()[1]}")
            with mute.accept()[0]:
                self.ctl("next")
                self.wait_for_status(item=OWN_ITEM)
                self.wait_for(self.is_asleep)
                self.stop()

    def is_asleep(self):
        """Every thread, twenty times running."""
        threads = list(Path(f"/proc/{self.daemon.pid}/task").iterdir())
        with suppress(OSError):
            return all((thread / "stat").read_text().split()[2] == "S" for thread in threads * 20)

    def accept_with(self, properties):
        """Plays a broker. Returns the connection, and the ID of the first subscription."""
        with socket.create_server(("127.0.0.1", 0)) as server:
            self.play("--set", f"mqtt.broker=127.0.0.1:{server.getsockname()[1]}",
                      "--set", "mqtt.allow_screenshot=yes")
            caller = self.enterContext(server.accept()[0])
        caller.settimeout(PATIENCE_S)
        caller.recv(4096)
        caller.sendall(bytes([CONNACK, 3 + len(properties), 0, 0, len(properties), *properties]))
        return caller, caller.recv(4096)[2:4]

    def test_a_refused_subscription_is_explained(self):
        caller, packet_id = self.accept_with([])
        caller.sendall(bytes([SUBACK, 4, *packet_id, 0, NOT_AUTHORIZED]))
        self.assertIn("let this user subscribe to nodal/#", self.problem())

    def test_a_screenshot_past_the_brokers_limit_is_explained(self):
        caller, _ = self.accept_with([MAXIMUM_PACKET_SIZE, *(2000).to_bytes(4)])
        caller.sendall(bytes([PUBLISH, 14, 0, 1]) + b"t\0screenshot")
        self.assertIn("larger than its largest packet", self.problem())

    def test_an_unreadable_password_is_named(self):
        self.play("--set", f"mqtt.broker=127.0.0.1:{free_port()}", "--set", "mqtt.password_file=no")
        self.assertIn("cannot read no", self.problem())

    def test_a_password_past_the_limit_is_refused(self):
        self.play("--set", f"mqtt.broker=127.0.0.1:{free_port()}",
                  "--set", "mqtt.password_file=" + self.write("long", "x" * 4001))
        self.assertIn("at most 4000 bytes", self.problem())

    def test_empty_quotes_name_no_group(self):
        self.assertEqual(self.output("get", "mqtt.groups", "--set", 'mqtt.groups=a, "", b'),
                         b"a, b\n")

    def test_addresses(self):
        for typed, meant in (("mqtt://a.lan:1884/", "a.lan:1884"), ("[::1]:1", "[::1]:1"),
                             ("mqtts://a", "mqtts://a")):
            self.assertIn(f"broker = {meant}\n",
                          self.output("check", "--set", f"mqtt.broker={typed}").decode())
        for typed in "a:0", "a:65536", "a:", "http://a", "a b", "[::1":
            self.assertIn("write HOST", self.complaint("check", "--set", f"mqtt.broker={typed}"))
        for typed in "broker=mqtt://me:hunter2@a", "password=hunter2":
            complaint = self.complaint("check", "--set", f"mqtt.{typed}")
            self.assertIn("password_file", complaint)
            self.assertNotIn("hunter2", complaint)


@unittest.skipUnless(MOSQUITTO, "mosquitto is not installed")
class OnBroker(JoiningTest):
    def setUp(self):
        super().setUp()
        self.broker = Broker(self.folder)
        self.addCleanup(self.broker.stop)

    def join(self, **settings):
        self.play(*self.broker.settings("one", **settings))
        self.broker.status("one", item="sand")

    def order(self, payload):
        self.catch_up()
        self.broker.send("nodal/one/command", payload)
        return json.loads(self.broker.take("nodal/one/reply")).get("error", "")

    def test_commands_change_the_status_and_a_death_is_marked(self):
        self.join()
        self.assertEqual(self.broker.take("nodal/one/availability"), b"online")
        self.assertEqual(self.order("Next\n"), "")
        self.broker.status("one", item=OWN_ITEM)
        self.assertEqual(self.order('["show", "constellation"]'), "")
        self.broker.status("one", item="constellation", pinned=True)
        self.daemon.kill()
        self.assertEqual(self.broker.take("nodal/one/availability"), b"offline")

    def test_it_returns_when_the_broker_does(self):
        self.join()
        self.broker.stop()
        self.broker.start()
        self.broker.status("one", item="sand")
        self.assertEqual(self.order("next"), "")
        self.assertNotIn(PASSWORD, self.stop())
        self.broker.take("nodal/one/availability", lambda text: text == b"offline")

    def test_a_retained_command_is_not_replayed(self):
        self.broker.send("nodal/one/command", "pause", retain=True)
        self.broker.take("nodal/one/command")
        self.join()
        self.assertIn("unknown command", self.order("marker"))
        self.assertFalse(self.status()["paused"])

    def test_three_commands_are_off_until_allowed(self):
        self.join()
        for command in "screenshot", "message Hello", "SET show.theme=light":
            self.assertIn("mqtt.allow_" + command.split()[0].lower(), self.order(command))

    def test_set_never_reaches_a_path_the_lock_or_a_credential(self):
        self.join(allow_set="yes")
        self.assertEqual(self.order("set show.theme = light"), "")
        for assignment in ("show.lock=no", " SHOW . 'Lock'=off", "slides.folder=/etc",
                           "mqtt.username=x", "mqtt.allow_screenshot=yes", "display.output=screen"):
            self.assertIn("MQTT may not", self.order(f"set {assignment}"))
        self.assertEqual(self.order("set mine.scene=slides"), "")
        self.assertIn("MQTT may not", self.order("set mine.folder=/etc"))
        self.stop()

    def test_a_screenshot_is_a_png_and_is_not_retained(self):
        self.join(allow_screenshot="yes")
        self.assertEqual(self.order("screenshot"), "")
        sent = Image.open(io.BytesIO(self.broker.take("nodal/one/screenshot")))
        self.assertEqual(sent.tobytes(), self.picture().tobytes())
        self.broker.client.disconnect()
        self.broker.listen()
        self.assertNotIn("nodal/one/screenshot", [message.topic for message in self.broker.heard])
        self.stop()

    def test_oversized_and_malformed_payloads_are_refused(self):
        self.join()
        self.broker.send("nodal/one/command", "x" * 5_000_000)
        for payload in "next" + " " * 9000, b"next\0", b"\xff\xfe", "[", "[1]", "{}", " ", "next 1":
            self.assertTrue(self.order(payload), payload)
        self.assertEqual(self.status()["item"], "sand")
        self.stop()

    def test_a_flood_of_commands_is_cut_to_twenty_a_second(self):
        self.join()
        start = time.monotonic()
        for _ in range(500):
            self.broker.send("nodal/one/command", "pause")

        def replies():
            return [m.payload for m in self.broker.heard if m.topic == "nodal/one/reply"]

        self.wait_for(lambda: self.broker.send("nodal/one/command", "marker")
                      or any(b"marker" in reply for reply in replies()))
        obeyed = sum(b"marker" not in reply for reply in replies())
        self.assertTrue(20 <= obeyed <= 20 * (int(time.monotonic() - start) + 2), obeyed)

    def test_home_assistant_can_read_and_work_each_entity(self):
        self.join()
        status, components, unique_ids = self.status(), set(), set()
        for message in [m for m in self.broker.heard if m.topic.startswith("homeassistant/")]:
            (component,) = re.findall(r"^homeassistant/(\w+)/[\w-]+/[\w-]+/config$", message.topic)
            config, (needs, takes) = json.loads(message.payload), COMPONENTS[component]
            self.assertTrue(needs <= config.keys() <= needs | takes | EVERY_COMPONENT, config)
            self.assertNotIn(config["unique_id"], unique_ids)
            unique_ids.add(config["unique_id"])
            components.add(component)
            state = jinja2.Template(config.get("value_template", ""),
                                    undefined=jinja2.StrictUndefined).render(value_json=status)
            if component == "sensor":
                self.assertRegex(state, r"^(None|[\d.]+)$")
            elif component == "switch":
                self.assertEqual(state, config["state_on"])
                for side in "off", "on":
                    self.assertEqual(self.order(config[f"payload_{side}"]), "")
                    self.broker.status("one", screen=config[f"state_{side}"])
            elif component == "select":
                self.assertIn(state, config["options"])
                self.order(jinja2.Template(config["command_template"]).render(value=OWN_ITEM))
                self.broker.status("one", item=OWN_ITEM)
            else:
                self.assertEqual(self.order(config["payload_press"]), "")
        self.assertEqual(components, set(COMPONENTS))

    def test_tls_refuses_a_stranger_and_a_wrong_name(self):
        make_certificate(self.folder, "other")
        for settings, cause in (({"ca_file": "other.pem"}, "verify failed"),
                                ({"ca_file": "", "tls": "yes"}, "verify failed"),
                                ({"broker": f"127.0.0.1:{self.broker.port}"}, "host name")):
            self.play(*self.broker.settings("one", **settings))
            self.assertIn(cause, self.problem())
            self.stop()

    def test_the_systems_certificates_and_a_systemd_credential_serve(self):
        self.write("nodal.mqtt-password", PASSWORD)
        self.play(*self.broker.settings("one", ca_file="", tls="yes", password_file=""),
                  CREDENTIALS_DIRECTORY=".", SSL_CERT_FILE="broker.pem")
        self.broker.status("one", item="sand")

    def test_a_wrong_password_is_explained_but_not_shown(self):
        self.write("password", "hunter2")
        self.play(*self.broker.settings("one"))
        self.assertIn("Not authorized", self.problem())
        self.assertNotIn("hunter2", self.stop())

    def test_one_publish_moves_twenty_screens(self):
        self.assertGreater(self.broker.move_fleet(20), 0)

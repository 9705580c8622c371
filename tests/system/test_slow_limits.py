"""The limits that take long to reach."""
import os
import socket

from running import PATIENCE_S, STILL, RunningTest, in_memory
from slide_show import RED, SlideShowTest


class Folder(SlideShowTest):
    def test_files_past_the_limit_are_left_out(self):
        for number in range(200_010):
            # A file can have only so many names.
            if number % 50_000 == 0:
                picture = self.paint(f"../{number}.png", RED)
            os.link(picture, self.pictures / str(number))
        self.assertEqual(self.render().getpixel((9, 9)), RED)
        self.assertIn("more than 200000 files", self.log)


class Silence(RunningTest):
    def test_a_client_that_never_ends_its_request_is_dropped(self):
        self.start("warp", *STILL, *in_memory())
        with socket.socket(socket.AF_UNIX) as client:
            client.settimeout(PATIENCE_S)
            client.connect(str(self.folder / "control"))
            client.sendall(b'["sta')
            self.assertEqual(client.recv(1), b"")

    def test_a_broker_that_never_answers_is_given_up(self):
        with socket.create_server(("127.0.0.1", 0)) as mute:
            self.start("warp", *STILL, *in_memory(),
                       "--set", f"mqtt.broker=127.0.0.1:{mute.getsockname()[1]}")
            with mute.accept()[0], mute.accept()[0]:
                self.assertIn("it does not answer", self.stop())

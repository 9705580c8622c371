"""Every scene and feature, with each call failed once for each way of reaching it."""
from PIL import Image, ImageDraw

from command_line import scenes
from faults import FaultTest
from ports import free_port

TEXT = "[text]\ntitle = Café\nsubtitle = Open\nclock = yes\nlogo = pictures/logo.png\n"
SHAPES = "shape = pictures/logo.png\n"


def playing(*items):
    return f"[show]\nplay = {', '.join(items)}\nfallback = warp\ntrust_clock = always\n"


class Faults(FaultTest):
    def test_each_call(self):
        (self.folder / "pictures").mkdir()
        logo = Image.new("RGB", (64, 64), "white")
        ImageDraw.Draw(logo).ellipse((8, 8, 56, 56), outline="black", width=10)
        logo.save(self.folder / "pictures/logo.png")
        known = set()
        for settings in [
            playing("warp") + TEXT,
            playing("sand") + "[sand]\nclock = 24h\n" + SHAPES,
            playing("constellation") + "[constellation]\n" + SHAPES,
            playing("slides", "mine") + "[mine]\nscene = warp\ndwell = 1m\n",
            playing("warp") + f"[mqtt]\nbroker = 127.0.0.1:{free_port()}\n",
            *(playing(scene) for scene in sorted(scenes(), reverse=True)),
        ]:
            self.fail_each(settings, depth=3, known=known)

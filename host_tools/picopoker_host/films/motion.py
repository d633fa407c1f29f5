"""The page's own motion detector, in Node.js."""

import base64
import json
import subprocess
from pathlib import Path

from PIL import Image

from picopoker_host import paths

_GREY = (0.25, 0.5, 0.25, 0)  # the page's weights of red, green and blue


class Motion:
    def __init__(self, node: str) -> None:
        command = [node, str(Path(__file__).with_name("motion.mjs")), str(paths.PAGE / "watching/motion.js")]
        self._node = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.thumbnail_width = int(self._answer())
        self.picture, self.is_at_rest, self.is_covered = 0, False, False

    def _answer(self) -> str:
        assert self._node.stdout
        return self._node.stdout.readline()

    def see(self, thumbnail: Image.Image, ms: float) -> None:
        grey = base64.b64encode(thumbnail.convert("L", _GREY).tobytes()).decode()
        line = json.dumps({"grey": grey, "width": thumbnail.width, "height": thumbnail.height, "ms": ms})
        print(line, file=self._node.stdin, flush=True)
        self.picture, self.is_at_rest, self.is_covered = json.loads(self._answer())

    def close(self) -> None:
        self._node.communicate()

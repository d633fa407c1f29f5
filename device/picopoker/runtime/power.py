"""What tells this power-on from the last. A game's own modules cannot, as they come and go."""

import os

MARK = int.from_bytes(os.urandom(3), "big") + 1

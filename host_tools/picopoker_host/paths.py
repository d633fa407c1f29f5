"""Where the project's files are, in a checkout and in an installed wheel alike."""

from pathlib import Path

import platformdirs

import picopoker

HOST = Path(__file__).resolve().parent
DEVICE = Path(picopoker.__file__).resolve().parent
SAMPLES = HOST / "samples"
CACHE = platformdirs.user_cache_path("picopoker")

# A wheel has no top-level files, so it carries these inside the host package: see pyproject.toml.
_SHIPPED = HOST / "shipped"
_IN_WHEEL = _SHIPPED.is_dir()
MAIN = _SHIPPED / "main.py" if _IN_WHEEL else DEVICE.parent / "main.py"
PAGE = (_SHIPPED if _IN_WHEEL else DEVICE.parent) / "page"
PACK = (_SHIPPED if _IN_WHEEL else HOST.parents[1] / "templates_packed") / "default.pack"

from picopoker_host import paths
from picopoker_host.balatro_words import reference

(paths.DEVICE.parent.parent / "docs/balatro-words.md").write_text(reference.page(), "utf-8")

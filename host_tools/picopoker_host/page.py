"""Join the phone page's files into one, since the board has too few connections to serve several.

Every script and style sheet under the page's folder is taken, so a new game needs only a folder of its own.
"""

import json
import posixpath
import re
from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path

from rcssmin import cssmin
from rjsmin import jsmin

from picopoker_host import paths

SOURCES = paths.PAGE
GAMES = paths.DEVICE / "games"

_IMPORT = re.compile(r'^import (\{[\w\s,]*\}) from "(\.[\w./]+\.js)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async function|function|const|class) (\w+))", re.MULTILINE)
_LEFT_OVER = re.compile(r"^(?:import|export)\b.*", re.MULTILINE)
_TABLE = re.compile(r'"rows of ([\w/]+\.txt)"')


def _rows(match: re.Match[str]) -> str:
    """A game's table as a string, with only the first, second and last field of each row."""
    rows = [line.split("|") for line in (GAMES / match[1]).read_text("utf-8").splitlines()]
    return json.dumps("\n".join("|".join((*row[:2], row[-1])) for row in rows if not row[0].startswith("#")))


def _imported(importer: str, address: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), address))


def _constant(module: str) -> str:
    return "$" + module.removesuffix(".js").replace("/", "$")


def _exports(source: str) -> list[str]:
    return [match[2] for match in _EXPORT.finditer(source)]


def _scoped(module: str, source: str, unique: set[str]) -> str:
    """An ES module as a function that returns its exports, so that its other names stay its own.

    An export whose name is `unique` is declared for all modules at once, which spares their imports.
    """

    def imports(match: re.Match[str]) -> str:
        names = ",".join(name for name in re.findall(r"\w+", match[1]) if name not in unique)
        return f"const {{{names}}} = {_constant(_imported(module, match[2]))};" if names else ""

    body = _TABLE.sub(_rows, _EXPORT.sub(r"\1", _IMPORT.sub(imports, source)))
    if unsupported := _LEFT_OVER.search(body):
        raise ValueError(f"{module}: only named imports and exported declarations link: {unsupported[0]}")
    exports = _exports(source)
    shared = [name for name in exports if name in unique]
    targets = ",".join(shared + [f"...{_constant(module)}"] * (shared != exports))
    return f"const {{{targets}}} = (() => {{\n{body}\nreturn {{{','.join(exports)}}};\n}})();\n"


def _script(folder: Path) -> str:
    files = sorted(folder.rglob("*.js"))
    modules = {path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in files}
    imports = {
        module: [_imported(module, match[2]) for match in _IMPORT.finditer(source)]
        for module, source in modules.items()
    }
    counts = Counter(name for source in modules.values() for name in _exports(source))
    unique = {name for name, count in counts.items() if count == 1}
    order = TopologicalSorter(imports).static_order()
    return str(jsmin("".join(_scoped(module, modules[module], unique) for module in order)))


def _style(folder: Path) -> str:
    general_first = sorted(
        folder.rglob("*.css"), key=lambda path: (len(path.parts), path.stem != "style", path)
    )
    return str(cssmin("".join(path.read_text("utf-8") for path in general_first)))


def build(folder: Path = SOURCES, games: Path = GAMES) -> bytes:
    """The self-contained page, as HTML, with a tab for each game in `games`."""
    html = re.sub(r"\n\s*", "", (folder / "index.html").read_text("utf-8"))
    names = " ".join(sorted(front.parent.name for front in games.glob("*/game.py")))
    html = html.replace('data-games=""', f'data-games="{names}"')
    html = html.replace("</style>", _style(folder) + "</style>")
    return html.replace("</script>", _script(folder) + "</script>").encode()

"""Join the phone page's files into one, since the board has too few connections to serve several."""

import re
from graphlib import TopologicalSorter
from pathlib import Path

from rcssmin import cssmin
from rjsmin import jsmin

import picopoker

SOURCES = Path(picopoker.__file__).parent / "web" / "page"

_IMPORT = re.compile(r'^import (\{[\w\s,]*\}) from "\./(\w+)\.js";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async function|function|const|class) (\w+))", re.MULTILINE)
_LEFT_OVER = re.compile(r"^(?:import|export)\b.*", re.MULTILINE)


def _scoped(name: str, source: str) -> str:
    """An ES module as a constant that holds its exports, so that its other names stay its own."""
    exports = ",".join(match[2] for match in _EXPORT.finditer(source))
    body = _EXPORT.sub(r"\1", _IMPORT.sub(r"const \1 = $\2;", source))
    if unsupported := _LEFT_OVER.search(body):
        raise ValueError(f"{name}.js: only named imports and exported declarations link: {unsupported[0]}")
    return f"const ${name} = (() => {{\n{body}\nreturn {{{exports}}};\n}})();\n"


def _script(folder: Path) -> str:
    modules = {path.stem: path.read_text("utf-8") for path in sorted(folder.glob("*.js"))}
    imports = {name: [match[2] for match in _IMPORT.finditer(source)] for name, source in modules.items()}
    order = TopologicalSorter(imports).static_order()
    return str(jsmin("".join(_scoped(name, modules[name]) for name in order)))


def _style(folder: Path) -> str:
    shared_first = sorted(folder.glob("*.css"), key=lambda path: (path.stem != "style", path))
    return str(cssmin("".join(path.read_text("utf-8") for path in shared_first)))


def build(folder: Path = SOURCES) -> bytes:
    """The self-contained page, as HTML."""
    html = re.sub(r"\n\s*", "", (folder / "index.html").read_text("utf-8"))
    html = html.replace("</style>", _style(folder) + "</style>")
    return html.replace("</script>", _script(folder) + "</script>").encode()

import gzip
import re
import shutil
import subprocess

import pytest

from picopoker_host import page


def build_from(folder, **modules):
    shutil.copy(page.SOURCES / "index.html", folder)
    for name, source in modules.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / f"{name}.js").write_text(source)
    return page.build(folder).decode()


def test_the_page_is_small_and_needs_no_other_file():
    html = page.build()
    assert len(gzip.compress(html)) < 75_000
    addresses = re.findall(rb'(?:href=|src=|url\()"([^"]*)', html)
    assert addresses
    assert all(address.startswith((b"#", b"data:")) for address in addresses)


def test_modules_run_after_their_imports_and_keep_their_own_names(node, tmp_path):
    html = build_from(
        tmp_path,
        first='import {\n  greet,\n} from "./second.js";\nconst word = "board";\nconsole.log(greet(word));\n',
        second='const word = "hello";\nexport function greet(whom) {\n  return `${word}  ${whom}`;\n}\n',
    )
    script = re.search(r"<script[^>]*>(.*)</script>", html, re.DOTALL)[1]
    assert subprocess.check_output([node, "-e", script], text=True) == "hello  board\n"


def test_a_games_folder_is_found_and_may_reuse_a_file_name(node, tmp_path):
    modules = {
        "dom": 'export const word = "shared";\n',
        "rummy/dom": 'export const own = "own";\n',
        "rummy/rummy": 'import { word } from "../dom.js";\nimport { own } from "./dom.js";\n'
        "console.log(word, own);\n",
    }
    script = re.search(r"<script[^>]*>(.*)</script>", build_from(tmp_path, **modules), re.DOTALL)[1]
    assert subprocess.check_output([node, "-e", script], text=True) == "shared own\n"


def test_an_export_that_cannot_be_linked_is_refused(tmp_path):
    with pytest.raises(ValueError, match=r"odd\.js.*export default"):
        build_from(tmp_path, odd="export default 1;\n")

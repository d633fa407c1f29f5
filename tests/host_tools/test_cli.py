import io
import subprocess
import sys
from types import SimpleNamespace

import pytest

from picopoker_host import cli
from tests.support import ROOT


@pytest.mark.parametrize("command", cli.COMMANDS)
def test_every_command_has_help_and_a_line_in_the_docs(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        cli.main([command, "--help"])
    help_text, docs = capsys.readouterr().out, (ROOT / "docs/commands.md").read_text()
    row = next(line for line in docs.splitlines() if line.startswith(f"| `{command}"))
    flags = {
        word.strip("[],") for word in help_text.split("\n\n")[0].split() if word.lstrip("[").startswith("--")
    }
    assert {flag for flag in flags if flag not in row} == set()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([], "COMMAND"),
        (["deal"], "invalid choice"),
        (["score", "KH", "--loud"], "--loud"),
        (["score", "KX"], "X"),
    ],
)
def test_a_mistake_is_one_line_and_status_2(words, cause, capsys):
    assert cli.main(words) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line


def test_a_closed_pipe_is_no_traceback():
    command = [sys.executable, "-m", "picopoker_host", "score", "KH"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == cli.PIPE_CLOSED


def test_on_windows_wildcards_are_expanded_and_any_file_name_can_be_printed(monkeypatch, tmp_path):
    """Its shells pass `*` on as it is, and redirected output has only a code page's letters."""
    (tmp_path / "♠.jpg").write_bytes((ROOT / "tests/fixtures/scenes/one.jpg").read_bytes())
    output = io.TextIOWrapper(io.BytesIO(), "cp1252")
    monkeypatch.setattr(
        cli, "sys", SimpleNamespace(platform="win32", argv=["", "read", "*.jpg"], stdout=output)
    )
    monkeypatch.setattr(sys, "stdout", output)
    monkeypatch.chdir(tmp_path)
    assert cli.main() == 0
    output.seek(0)
    assert "\\u2660.jpg" in output.read()

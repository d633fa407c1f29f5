"""`picopoker sim` as a user starts it."""

import contextlib
import signal
import subprocess
import sys

from tests.support.board import PATIENCE, free_port


def _heed_ctrl_c():
    """A shell's background job ignores it, and so would its children."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


@contextlib.contextmanager
def simulator(*options):
    """Gives its address. It must stop cleanly on Ctrl-C."""
    port = free_port()
    command = [sys.executable, "-m", "picopoker_host", "sim", "--port", str(port), *map(str, options)]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, preexec_fn=_heed_ctrl_c
    ) as process:
        try:
            assert any(f"http://127.0.0.1:{port}/sim" in line for line in process.stdout)
            yield f"127.0.0.1:{port}"
            process.send_signal(signal.SIGINT)
            output, _ = process.communicate(timeout=PATIENCE)
            assert process.returncode == 0, output
            assert all(line.startswith("picopoker: ") for line in output.splitlines()), output
        finally:
            process.kill()

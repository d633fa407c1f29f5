"""Repairs a corrupt filesystem: rescues the owner's files, formats it, and puts them back.

Stopped at any point, it can simply be run again.
"""

from collections.abc import Mapping

from picopoker_host.usb import installer, rescue
from picopoker_host.usb.connection import CORRUPT, Board, BoardError

# As the firmware's own _boot.py sets a new board up.
_FORMAT = """\
import rp2, vfs
vfs.umount("/")
vfs.VfsLfs2.mkfs(rp2.Flash(), progsize=256)
vfs.mount(vfs.VfsLfs2(rp2.Flash(), progsize=256), "/")
"""
_ERASED_DATA = b"\xff" * 4000  # about a block, less its pointers


def _has_broken_chain(board: Board) -> bool:
    """To count the free blocks littlefs follows every file's chain, as it must before any write."""
    try:
        board.space()
    except BoardError as error:
        if error.errno != CORRUPT:
            raise
        return True
    return False


def _rescue_if_corrupt(board: Board, board_id: str, bundle: Mapping[str, bytes]) -> None:
    """Only littlefs's own word counts as corruption: no other failure may lead to a format."""
    readable, errors = board.evaluate("condition()")
    if CORRUPT not in errors.values() and not _has_broken_chain(board):
        return
    print("The board's filesystem is corrupt. Copying its files to this computer.", flush=True)
    ours = installer.replaceable(readable | errors, bundle)
    contents = {
        path: None if readable[path] is None else board.read(path) for path in sorted(readable.keys() - ours)
    }
    if installer.is_our_main(contents.get(installer.MAIN) or b""):
        del contents[installer.MAIN]
    saved = rescue.save(board_id, contents, sorted(errors.keys() - ours))
    print(f"They are in {saved.folder}. Formatting; if this is interrupted, run it again.", flush=True)
    board.run(_FORMAT)


def _put_back(board: Board, saved: rescue.Rescue) -> None:
    """What the board already has stays: it is either back already, or newer."""
    present = board.sizes()
    outcomes: dict[str, list[str]] = {}
    for path, content in sorted(saved.contents.items()):
        if content is None:
            if path not in present:
                board.make_folder(path)
            continue
        if path not in present:
            board.write(path, content)
        if path in present and not board.holds(path, content):
            outcome = "Rescued, but not put back, as the board has a newer one"
        elif content and _ERASED_DATA[: len(content)] in content:  # littlefs does not check a file's data
            outcome = "Put back, but damaged"
        else:
            outcome = "Rescued and put back"
        outcomes.setdefault(outcome, []).append(path)
    for outcome, paths in outcomes.items():
        print(f"{outcome}: {', '.join(paths)}")
    print(f"Lost: {', '.join(saved.lost) or 'none of the files that the board listed'}")
    print(f"The rescued files stay in {saved.folder}", flush=True)
    saved.finish()


def recover(board: Board, bundle: Mapping[str, bytes]) -> None:
    """Does nothing to a sound board. It precedes installing, so the app never starts without its saves."""
    board.run("import machine")
    board_id = board.evaluate("machine.unique_id()").hex()
    _rescue_if_corrupt(board, board_id, bundle)
    for saved in rescue.unfinished(board_id):
        _put_back(board, saved)

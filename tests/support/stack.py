"""The C stack's budget. The emulator follows the stack pointer, so no wipe can hide a peak."""

from picopoker.runtime.stack import GUARD_BYTES, STACK_BYTES

APP_BYTES = 7680  # MicroPython raises an error at 7,936
INTERRUPT_BYTES = STACK_BYTES + GUARD_BYTES - APP_BYTES


def assert_within_budget(board):
    """Gives the peaks since the last call. Within these, an interrupt may come at the app's deepest."""
    peaks = board.command("stack")
    print("stack:", peaks)
    assert 0 < peaks["app"] <= APP_BYTES
    assert peaks["interrupts"] <= INTERRUPT_BYTES
    return peaks

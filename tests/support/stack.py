"""The C stack's budget. The emulator follows the stack pointer, so no wipe can hide a peak."""

from picopoker.runtime.stack import STACK_BYTES, guard_bytes

INTERRUPT_BYTES = 1792


def assert_within_budget(board, firmware):
    """Gives the peaks since the last call. Within these, an interrupt may come at the app's deepest."""
    peaks = board.command("stack")
    print("stack:", peaks)
    assert 0 < peaks["app"] <= STACK_BYTES + guard_bytes(firmware.version) - INTERRUPT_BYTES
    assert peaks["interrupts"] <= INTERRUPT_BYTES
    return peaks

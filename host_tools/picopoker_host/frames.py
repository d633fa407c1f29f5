"""Keeps a running function from holding its neighbour in the heap.

py/vm.c keeps a pointer to a frame's exception stack, which follows its slots. In a function with no `try` or
`with`, that is the frame's end. If the frame fills its last block, the pointer is to the next object, and the
collector keeps that and all that it leads to. For a request's coroutine, that can be a whole unloaded scene.
"""

import dataclasses

from picopoker_host import mpy

_WORDS_A_BLOCK = 4
_HEAD_WORDS = 5  # of mp_code_state_t
_GENERATOR_HEAD_WORDS = 7
_MOST_SLOTS_ON_THE_STACK = 11  # a plain function with more has its frame in the heap
# A signature is xSSSSEAA, and then xFSSKAED while x is set. S is the slots less one, and E the handlers.
_MORE = 0x80
_FIRST_SLOTS, _LATER_SLOTS, _ONE_SLOT = 0x78, 0x30, 0x08
_FIRST_HANDLERS, _LATER_HANDLERS = 0x04, 0x02


def _fills_its_last_block(function: mpy.Function) -> bool:
    code, at = function.code, 0
    slots, handlers = 1 + (code[0] & _FIRST_SLOTS) // _ONE_SLOT, code[0] & _FIRST_HANDLERS
    while code[at] & _MORE:
        slots += (code[at + 1] & _LATER_SLOTS) << 2 * at
        handlers |= code[at + 1] & _LATER_HANDLERS
        at += 1
    is_in_the_heap = function.is_generator or slots > _MOST_SLOTS_ON_THE_STACK
    words = slots + (_GENERATOR_HEAD_WORDS if function.is_generator else _HEAD_WORDS)
    return is_in_the_heap and not handlers and words % _WORDS_A_BLOCK == 0


def padded(compiled: bytes) -> bytes:
    """The .mpy, with a spare slot in each such frame. Its S is even, so one bit adds that."""
    module = mpy.Module.read(compiled)
    code = bytearray(module.code)
    for function in module.body.descendants():
        if function.kind == mpy.Kind.BYTECODE and _fills_its_last_block(function):
            code[function.start] |= _ONE_SLOT
    return bytes(dataclasses.replace(module, code=bytes(code)))

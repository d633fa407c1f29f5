"""The one thing that Python cannot do for `stack`."""

import micropython


@micropython.asm_thumb
def zero_beyond(r0):
    """That many words of the stack, beyond the caller's."""
    mov(r1, sp)
    mov(r2, 0)
    label(next_word)
    sub(r1, 4)
    str(r2, [r1, 0])
    sub(r0, 1)
    bgt(next_word)

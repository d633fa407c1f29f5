"""`kernels_plain` in Thumb assembly."""

import micropython
from micropython import const

_FILLED = const(16)  # as in kernels_plain
_TABLE = const(20)


@micropython.asm_thumb
def mix(r0, r1, r2):  # text, keystream, count
    b(test)
    label(byte)
    ldrb(r3, [r0, 0])
    ldrb(r4, [r1, 0])
    eor(r3, r4)
    strb(r3, [r0, 0])
    add(r0, 1)
    add(r1, 1)
    label(test)
    sub(r2, 1)
    bpl(byte)


@micropython.asm_thumb
def absorb(r0, r1, r2):  # state, text, count
    add(r2, r2, r1)
    ldrb(r3, [r0, _FILLED])
    label(byte)
    cmp(r1, r2)
    bcs(done)
    sub(r4, r0, r3)  # the sum is little-endian, so a block fills it from its end
    ldrb(r5, [r4, 15])
    ldrb(r6, [r1, 0])
    eor(r5, r6)
    strb(r5, [r4, 15])
    add(r1, 1)
    add(r3, 1)
    cmp(r3, 16)
    bcc(byte)

    # Multiply the sum by the key. The product grows in r4 to r7, lowest word first.
    push({r1, r2})
    mov(r4, 0)
    mov(r5, 0)
    mov(r6, 0)
    mov(r7, 0)
    mov(r1, 0)
    label(nibble)
    lsl(r2, r4, 28)  # what is shifted out
    lsr(r4, r4, 4)
    lsl(r3, r5, 28)
    orr(r4, r3)
    lsr(r5, r5, 4)
    lsl(r3, r6, 28)
    orr(r5, r3)
    lsr(r6, r6, 4)
    lsl(r3, r7, 28)
    orr(r6, r3)
    lsr(r7, r7, 4)
    eor(r7, r2)  # and comes back, times the field's polynomial
    lsr(r2, r2, 1)
    eor(r7, r2)
    lsr(r2, r2, 1)
    eor(r7, r2)
    lsr(r2, r2, 5)
    eor(r7, r2)
    lsr(r2, r1, 1)
    bcs(high)
    add(r2, r2, r0)
    ldrb(r2, [r2, 0])
    lsl(r2, r2, 28)
    lsr(r2, r2, 24)
    b(look_up)
    label(high)
    add(r2, r2, r0)
    ldrb(r2, [r2, 0])
    lsr(r2, r2, 4)
    lsl(r2, r2, 4)
    label(look_up)
    add(r2, r2, r0)
    ldr(r3, [r2, _TABLE])
    eor(r4, r3)
    ldr(r3, [r2, _TABLE + 4])
    eor(r5, r3)
    ldr(r3, [r2, _TABLE + 8])
    eor(r6, r3)
    ldr(r3, [r2, _TABLE + 12])
    eor(r7, r3)
    add(r1, 1)
    cmp(r1, 32)
    bcc(nibble)
    str(r4, [r0, 0])
    str(r5, [r0, 4])
    str(r6, [r0, 8])
    str(r7, [r0, 12])
    pop({r1, r2})
    mov(r3, 0)
    b(byte)

    label(done)
    strb(r3, [r0, _FILLED])

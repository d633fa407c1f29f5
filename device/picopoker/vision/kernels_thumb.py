"""`kernels_viper` in Thumb assembly, and `gather`, which only a board with its flash in memory can use."""

import micropython
from micropython import const

# Instructions that MicroPython's assembler lacks, as opcodes.
_STORE_FOUR = const(0xC0F0)  # stmia r0!, {r4, r5, r6, r7}
_LOAD_FOUR = const(0xC9F0)  # ldmia r1!, {r4, r5, r6, r7}
_STORE_TWO = const(0xC030)  # stmia r0!, {r4, r5}
_LOAD_ONE = const(0xC910)  # ldmia r1!, {r4}
_STORE_ONE = const(0xC010)  # stmia r0!, {r4}


@micropython.asm_thumb
def clear(r0, r1, r2):  # arena, at, end
    add(r2, r2, r0)
    add(r0, r0, r1)
    mov(r4, 0)
    mov(r5, 0)
    label(pair)
    data(2, _STORE_TWO, _STORE_TWO)
    cmp(r0, r2)
    bcc(pair)


@micropython.asm_thumb
def widen(r0, r1, r2, r3):  # arena, at, end, gain
    add(r2, r2, r0)
    add(r0, r0, r1)
    add(r1, r0, r2)
    lsr(r1, r1, 1)
    mov(r6, 255)
    lsl(r4, r6, 16)
    orr(r6, r4)  # the lanes
    mov(r7, 128)
    lsl(r4, r7, 16)
    orr(r7, r4)  # their zeros
    label(four)
    data(2, _LOAD_ONE)
    lsr(r5, r4, 8)
    and_(r4, r6)
    and_(r5, r6)
    sub(r4, r4, r7)
    sub(r5, r5, r7)
    mul(r4, r3)
    mul(r5, r3)
    data(2, _STORE_TWO)
    cmp(r1, r2)
    bcc(four)


@micropython.asm_thumb
def hottest(r0, r1, r2):  # arena, at, end
    add(r1, r1, r0)
    add(r2, r2, r0)
    label(hotter)
    mov(r3, r1)
    ldrb(r4, [r1, 0])
    label(next_place)
    add(r1, 16)
    cmp(r1, r2)
    bcs(done)
    ldrb(r5, [r1, 0])
    cmp(r5, r4)
    bls(next_place)
    b(hotter)
    label(done)
    sub(r0, r3, r0)


@micropython.asm_thumb
def rescale(r0, r1, r2, r3):  # arena, at, gain, offset
    add(r0, r0, r1)
    mov(r1, 9)
    lsl(r1, r1, 8)
    add(r1, r1, r0)
    label(cell)
    ldrb(r4, [r0, 0])
    mul(r4, r2)
    add(r4, r4, r3)
    asr(r4, r4, 8)
    asr(r5, r4, 7)
    beq(in_range)
    mvn(r4, r4)
    asr(r4, r4, 31)
    lsr(r4, r4, 25)
    label(in_range)
    strb(r4, [r0, 0])
    add(r0, 6)
    cmp(r0, r1)
    bcc(cell)


@micropython.asm_thumb
def gather(r0, r1, r2, r3):  # an address, a file's extents, a start in the file, a size: multiples of four
    # An extent is two words: where it ends in the file, and what makes an address of a place in it.
    label(extent)
    ldr(r4, [r1, 0])
    add(r1, 8)
    sub(r4, r4, r2)
    ble(extent)
    cmp(r4, r3)
    ble(measured)
    mov(r4, r3)
    label(measured)
    sub(r3, r3, r4)
    add(r5, r2, r4)
    push({r1, r3, r5})
    sub(r1, 4)
    ldr(r1, [r1, 0])
    add(r1, r1, r2)
    mov(r2, r4)
    b(test_four)
    label(four)
    data(2, _LOAD_FOUR, _STORE_FOUR)
    label(test_four)
    sub(r2, 16)
    bge(four)
    add(r2, 16)
    b(test_one)
    label(one)
    data(2, _LOAD_ONE, _STORE_ONE)
    label(test_one)
    sub(r2, 4)
    bge(one)
    pop({r1, r3, r5})
    mov(r2, r5)
    cmp(r3, 0)
    bne(extent)

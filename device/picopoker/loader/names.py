"""Flashing fills this module's table with every name (qstr) in the linked code.

MicroPython never frees a name. Interned at the start, they lie together. Met one scene at a time, they would
be strewn through the heap, and their pool would have to double when no block is large enough.
"""

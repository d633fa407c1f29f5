"""MicroPython that the host tools send to a board for a moment. None of it is part of the product."""

"""What MicroPython has built in and CPython lacks."""

"""Pins, parts, Wi-Fi and files: the only code that touches `machine` and `network`."""

"""Stand-ins for MicroPython's hardware modules. `machine` and `network` also run on its Unix port."""

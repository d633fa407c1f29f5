"""Beginning a run, and opening a saved one."""

"""Living in a small heap: code that comes and goes, the C stack, JSON in pieces and tables in flash."""

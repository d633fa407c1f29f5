"""Texas hold'em. From the REPL, use `calculator`."""

"""Hold'em's calculator."""

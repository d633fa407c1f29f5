"""Hold'em under a camera: a street is dealt when exactly its cards have come, and a button does the rest."""

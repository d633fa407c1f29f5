"""Who is ahead, and by how much: the evaluator, showdowns, equity and the chances at an all-in."""

"""What every move needs: the tables, the run and its cards, and the engine that runs jokers' rows."""

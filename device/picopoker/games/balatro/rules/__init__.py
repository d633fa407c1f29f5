"""What every move needs: the tables and their vocabulary, the cards, and the engine that runs jokers."""

"""What the adviser, the table and the bot share: the betting, and the cards as they are dealt."""

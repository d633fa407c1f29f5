"""What the adviser, the table and the board's seat share: the betting, and the cards as they are dealt."""

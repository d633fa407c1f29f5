"""What is kept in flash: small atomic files, the games' versioned saves, and the players' choices."""

"""What is written after each move: the page's view, the resting displays and the buttons' menu."""

"""Takes a request, and sends it to the scene that makes its move."""

"""The one error that players are meant to see."""


class InputError(ValueError):
    """Something that the player gave cannot be used. The message is one line and names the cause."""

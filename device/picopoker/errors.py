"""The errors that players are meant to see. Clients branch on their `code`, never on their words."""


class InputError(ValueError):
    """Something that the player gave cannot be used. The message is one line and names the cause."""

    status = 400

    def __init__(self, message: str, code: str = "bad_input", **details: object) -> None:
        super().__init__(message)
        self.code, self.details = code, details


class Refusal(InputError):
    """The board will not do this, or not now. `status` is HTTP's word for why."""

    def __init__(self, status: int, code: str, message: str) -> None:
        super().__init__(message, code)
        self.status = status

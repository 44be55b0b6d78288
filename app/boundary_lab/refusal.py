"""The one exception for input that cannot be answered."""


class Refusal(Exception):
    """Names the field at fault and the cause, in words meant for the user."""

    def __init__(self, field: str, cause: str) -> None:
        super().__init__(f"{field}: {cause}")
        self.field, self.cause = field, cause


class NotFound(Refusal):
    """There is no example or data set of that name."""


def as_cause(message: str) -> str:
    """One of pydantic's messages, in the words of a refusal."""
    return message.removeprefix("Value error, ").replace("Input should", "it must")

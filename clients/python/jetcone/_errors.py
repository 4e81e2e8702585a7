"""Failures, with the API's codes."""

from typing import Any


class Error(Exception):
    """`code` is the API's, such as "no_route", and `details` has the rest, such as "remedies"."""

    def __init__(self, code: str, message: str, details: dict[str, Any] | None = None) -> None:
        super().__init__(code, message, details)
        self.code = code
        self.message = message
        self.details = details or {}

    def __str__(self) -> str:
        return f"{self.code}: {self.message}"


class Unreachable(Error):
    """The server gave no answer, or only part of one. The code is "io_error"."""


def refusal(reply: Any) -> Error:
    """From the body of the API's error."""
    details = dict(reply["error"])
    return Error(details.pop("code"), details.pop("message"), details)

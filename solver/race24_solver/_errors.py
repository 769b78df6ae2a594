"""What can go wrong: the question, the answer, or the time."""


class _Refusal(ValueError):
    """A `code` for programs, and a message for people."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)  # Both go in `args`, so that both survive pickling.
        self.code = code
        self._message = message

    def __str__(self) -> str:
        return self._message


class BadInput(_Refusal):
    """Cards (code `bad_cards`) or rules (code `bad_settings`) that cannot be played."""


class WrongAnswer(_Refusal):
    """Merges that break a rule or miss the target. `code` says which."""


class OutOfTime(Exception):
    """A search ran past its `time_limit`."""

    code = "out_of_time"

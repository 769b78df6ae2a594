"""The exceptions with which a request is refused."""


class Refusal(Exception):
    """A request was refused. `code` is for programs, and `message` is for people.

    Every code is listed with its meaning in `protocol/codes.py`.
    """

    setting: str | None = None
    name: str | None = None  # the name in a list that was refused

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


class BadSetting(Refusal):
    """A setting was refused. It is named in a field, so that a client can translate the error."""

    def __init__(self, setting: str, fault: str) -> None:
        super().__init__("bad_settings", f"{setting}: {fault}")
        self.setting = setting
        self.args = (setting, fault)  # Unpickling calls the constructor with these.


class Verdict(Refusal):
    """An answer does not count, and no newer state of the room could change that."""


class Wrong(Verdict):
    """An answer breaks a rule, or misses the target."""


class Late(Verdict):
    """An answer is right, but came after its round was over."""

    def __init__(self) -> None:
        super().__init__("late", "That is right, but the round was over.")

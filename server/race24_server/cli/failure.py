"""How a command fails: with one clear line, and no traceback."""


class Failure(Exception):
    exit_code = 1


class Misuse(Failure):
    """The command was given a wrong flag or variable."""

    exit_code = 2

"""The Lua scripts beside this file."""

import hashlib
from importlib.resources import files


class Script:
    def __init__(self, name: str) -> None:
        self.source = files(__package__).joinpath(name).read_text("utf-8").encode()
        self.sha = hashlib.sha1(self.source, usedforsecurity=False).hexdigest().encode()


APPEND, READ, LOAD = Script("append.lua"), Script("read.lua"), Script("load.lua")
ECHO, MARK = Script("echo.lua"), Script("mark.lua")
PROBE, RIGHTS, UPGRADE = Script("probe.lua"), Script("rights.lua"), Script("upgrade.lua")

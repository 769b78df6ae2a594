"""The Lua scripts beside this file."""

import hashlib
from importlib.resources import files


class Script:
    """A script's source, and the hash by which Redis knows it."""

    def __init__(self, name: str) -> None:
        self.source = files(__package__).joinpath(name).read_text("utf-8").encode()
        self.sha = hashlib.sha1(self.source, usedforsecurity=False).hexdigest().encode()


APPEND = Script("append.lua")
READ = Script("read.lua")
LOAD = Script("load.lua")
ECHO = Script("echo.lua")
MARK = Script("mark.lua")
PROBE = Script("probe.lua")
RIGHTS = Script("rights.lua")
UPGRADE = Script("upgrade.lua")

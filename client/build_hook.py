"""Has hatchling build the page whenever it builds the package."""

from pathlib import Path
from runpy import run_path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_page = run_path(str(Path(__file__).with_name("build_page.py")))


class PageHook(BuildHookInterface[Any]):
    def dependencies(self) -> list[str]:
        """A source archive carries its page, and so needs no Node."""
        return [] if _page["is_up_to_date"]() else self.metadata.core.optional_dependencies["page"]

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        _page["build"]()

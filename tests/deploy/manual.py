"""Commands as the manual prints them."""

import re

from tests.deploy.proxies import ROOT


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def blocks(name, heading):
    """The shell blocks under a heading."""
    (section,) = (part for part in page(name).split("\n## ") if part.startswith(heading + "\n"))
    return re.findall(r"^```sh\n(.*?)^```", section, re.DOTALL | re.MULTILINE)

"""Copies of the client, to change and then to check or build."""

import shutil

from tests.browser.modules import CLIENT, run_node


class ClientCopy:
    def __init__(self, folder):
        self.folder = folder / "client"
        unwanted = shutil.ignore_patterns("node_modules", "page", "tests")
        shutil.copytree(CLIENT, self.folder, ignore=unwanted)
        (self.folder / "node_modules").symlink_to(CLIENT / "node_modules")

    def path(self, name):
        return self.folder / "src" / name

    def replace(self, name, old, new):
        text = self.path(name).read_text("utf-8")
        assert old in text
        self.path(name).write_text(text.replace(old, new, 1), "utf-8")

    def type_errors(self):
        return run_node("node_modules/typescript/bin/tsc", cwd=self.folder).stdout

    def build(self):
        """Return the variables with which a server serves this copy."""
        done = run_node("node_modules/vite/bin/vite.js", "build", cwd=self.folder)
        assert done.returncode == 0, done.stdout + done.stderr
        return {"PYTHONPATH": str(self.folder)}

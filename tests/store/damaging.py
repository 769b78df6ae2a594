"""Real SQLite files, and real damage to them."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path

from race24_server import tokens
from race24_server.store.sqlite.store import FILE_NAME

PAGE = 4096
_SAMPLE = Path(__file__).parent.parent / "data/format2" / FILE_NAME


def sql(folder, statement, *values):
    with closing(sqlite3.connect(folder / FILE_NAME)) as db, db:
        return db.execute(statement, values).fetchall()


def many_rooms(folder, copies):
    """Fill a store with the sample's rooms and `copies` copies of each. Return all the codes."""
    folder.mkdir(exist_ok=True)
    shutil.copyfile(_SAMPLE, folder / FILE_NAME)
    letters = tokens.ALPHABET
    with closing(sqlite3.connect(folder / FILE_NAME)) as db, db:
        for table in ("rooms", "snapshots", "log", "records", "boards"):
            rows = db.execute(f"SELECT * FROM {table}").fetchall()
            for copy in range(copies):
                for old, *rest in rows:
                    new = (
                        old[:3] + "Z" + letters[copy // len(letters)] + letters[copy % len(letters)]
                    )
                    if table == "snapshots":
                        rest[-1] = rest[-1].replace(old.encode(), new.encode())
                    db.execute(f"INSERT INTO {table} VALUES (?{', ?' * len(rest)})", (new, *rest))
    return [code for (code,) in sql(folder, "SELECT code FROM rooms")]


def pages(folder):
    return range(1, (folder / FILE_NAME).stat().st_size // PAGE + 1)


def root_page(folder, name):
    return sql(folder, "SELECT rootpage FROM sqlite_schema WHERE name = ?", name)[0][0]


def page_holding(folder, content):
    return (folder / FILE_NAME).read_bytes().index(content) // PAGE + 1


def damage(folder, page, content=bytes(PAGE)):
    with (folder / FILE_NAME).open("r+b") as file:
        file.seek((page - 1) * PAGE)
        file.write(content)


def files_holding(folder, text):
    """List the files that hold `text`.

    Another process searches them, as closing a file would drop this one's SQLite locks on it.
    """
    search = "import pathlib, sys\nfor file in pathlib.Path(sys.argv[1]).rglob('*'):\n"
    search += " try: sys.argv[2].encode() in file.read_bytes() and print(file.name)\n"
    search += " except OSError: pass"
    words = [sys.executable, "-S", "-c", search, folder, text]
    return subprocess.run(words, capture_output=True, text=True, check=True).stdout.split()


@contextmanager
def another_reader(folder):
    with closing(sqlite3.connect(folder / FILE_NAME, isolation_level=None)) as db:
        db.execute("BEGIN")
        db.execute("SELECT * FROM snapshots").fetchall()
        yield

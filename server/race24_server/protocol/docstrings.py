"""Reading the strings that stand under a class's fields, which Python does not keep."""

import ast
import inspect
import sys
from functools import cache
from itertools import pairwise


def of_class(cls: type) -> str:
    """Return the class's own docstring, or an empty string. A base's does not count."""
    return inspect.cleandoc(cls.__doc__ or "")


def of_field(cls: type, name: str) -> str:
    """Return the docstring of a field, inherited or not, on one line, or an empty string."""
    for base in cls.__mro__:
        if base.__module__.startswith("race24_") and (text := _of_fields(base).get(name)):
            return " ".join(text.split())
    return ""


@cache
def _of_fields(cls: type) -> dict[str, str]:
    found = {}
    for statement, following in pairwise(_classes_in(cls.__module__)[cls.__name__].body):
        match statement, following:
            case (
                ast.AnnAssign(target=ast.Name(name)) | ast.Assign(targets=[ast.Name(name)]),
                ast.Expr(ast.Constant(str(text))),
            ):
                found[name] = text
    return found


@cache
def _classes_in(module: str) -> dict[str, ast.ClassDef]:
    tree = ast.parse(inspect.getsource(sys.modules[module]))
    return {node.name: node for node in tree.body if isinstance(node, ast.ClassDef)}

"""What both generators do to names and comments."""
import re
import textwrap

from model import Function, Role

BANNER = "// Generated from include/wend by scripts/bindings/generate.py. Do not edit."
WIDTH = 120


def bare(name: str) -> str:
    return name.lower().removeprefix("wend_")


def translate(doc: str, names: dict[str, str]) -> str:
    """A comment with a language's own names in place of C's."""
    return re.sub(r"\b(?:wend_|WEND_)\w+|\b\w+\.h\b|\bNULL\b", lambda each: names.get(each[0], each[0]), doc)


def name_lengths(function: Function, length: str) -> str:
    """A function's comment, where an array's length is `length` with the array's name in it, and not a parameter."""
    doc = function.doc
    for each in function.with_role(Role.LENGTH):
        doc = doc.replace(f"`{each.name}`", f"`{length.format(each.partner)}`")
    return doc


def comment(doc: str, mark: str, indent: str = "") -> list[str]:
    width = WIDTH - len(f"{indent}{mark} ".expandtabs(4))
    lines = [line for paragraph in doc.splitlines()
             for line in textwrap.wrap(paragraph, width, break_on_hyphens=False) or [""]]
    return [f"{indent}{mark} {line}".rstrip() for line in lines]


def join_blocks(blocks: list[list[str]]) -> list[str]:
    """The lines of the blocks, with an empty line between each two."""
    return [line for block in blocks if block for line in ["", *block]][1:]

"""Reads the public headers: their declarations from clang's syntax tree, and their comments from the text."""
import json
import re
import subprocess
from pathlib import Path
from typing import Any

from model import (Alias, Api, Constant, CType, Declaration, Enumeration, Field, Function, Header, Layout, Library,
                   Opaque, Parameter, Signature, Struct)

Node = dict[str, Any]

INCLUDES = "#include <wend/wend.h>\n#include <wend/io.h>\n"
# By the bytes of a pointer.
TARGETS = {8: "x86_64-linux-gnu", 4: "wasm32"}


def clang(include: Path, source: str, *flags: str) -> bytes:
    command = ["clang", "-std=c17", "-ffreestanding", "-w", f"-I{include}", *flags, "-x", "c", "-"]
    return subprocess.run(command, input=source.encode(), stdout=subprocess.PIPE, check=True).stdout


def syntax_tree(include: Path, source: str, *flags: str) -> list[Node]:
    dump = clang(include, source, "-fsyntax-only", "-Xclang", "-ast-dump=json", *flags)
    nodes: list[Node] = json.loads(dump)["inner"]
    return nodes


def children(node: Node, kind: str) -> list[Node]:
    return [each for each in node.get("inner", []) if each.get("kind") == kind]


def value_of(node: Node) -> int:
    """The value of an enumerator, which clang has worked out."""
    return int(node["value"]) if node["kind"] == "ConstantExpr" else value_of(node["inner"][0])


def evaluate(include: Path, expressions: list[str], target: str) -> list[int]:
    probe = "".join(f"enum : long long {{ probe_{i} = {each} }};\n" for i, each in enumerate(expressions))
    nodes = syntax_tree(include, INCLUDES + probe, f"--target={target}")
    return [value_of(children(node, "EnumConstantDecl")[0]) for node in nodes[-len(expressions):]]


def parse_type(spelling: str) -> CType:
    match = re.fullmatch(r"(const )?(?:struct )?(\w+) ?([* const]*?) ?(?:\[(\d+)\])?", spelling.strip())
    if match is None:
        raise ValueError(f"the bindings have no rule for the type '{spelling}'")
    return CType(match[2].replace("_Bool", "bool"), bool(match[1]), match[3].count("*"),
                 int(match[4]) if match[4] else None)


def parse_hook(text: str) -> CType:
    """A function's type from its declaration, since the tree lacks the names of its parameters."""
    match = re.fullmatch(r"(?:typedef )?(.*?) (?:\(\*\w+\)|\w+)\((.*)\)", " ".join(text.split()))
    assert match is not None, text
    pairs = (each.rpartition(" ") for each in match[2].split(", "))
    parameters = [Parameter(name, parse_type(spelling)) for spelling, _, name in pairs]
    return CType("", hook=Signature(parse_type(match[1]), parameters))


def paragraphs(lines: list[str]) -> str:
    """Comment lines as text, with a line for each paragraph and for each indented line."""
    text = ""
    for line in lines:
        joins = line.strip() and not line.startswith("  ") and text and not text.endswith("\n")
        text += " " + line.strip() if joins else (line[1:] + "\n" if line.startswith("  ") else line.strip() or "\n\n")
    return re.sub(r"\n{3,}", "\n\n", text).strip()


class Reader:
    """All the headers as one text, in which the tree's offsets count."""

    def __init__(self, include: Path) -> None:
        self.include = include
        self.text = clang(include, INCLUDES, "-E", "-C")
        self.markers = [(each.start(), Path(each[1].decode()))
                        for each in re.finditer(rb'(?m)^# \d+ "(.*)"', self.text)]
        io_names = re.findall(r'#include "(\w+)\.h"', (include / "wend/io.h").read_text()) + ["io"]
        self.headers: dict[str, Header] = {}
        for path in sorted((include / "wend").glob("*.h")):
            intro = [line[2:] for line in path.read_text().partition("#ifndef")[0].splitlines()]
            self.headers[path.stem] = Header(path.stem, Library.IO if path.stem in io_names else Library.CORE,
                                             paragraphs(intro))

    def header_of(self, node: Node) -> Header | None:
        offset = node["loc"].get("offset", 0)
        path = [path for start, path in self.markers if start <= offset][-1]
        return self.headers[path.stem] if path.parent.name == "wend" else None

    def doc_of(self, node: Node) -> str:
        """The comment above a declaration, or else the one after it."""
        start = self.text.rfind(b"\n", 0, node["range"]["begin"]["offset"])
        above = re.search(rb"(\n *///(?!<).*)*\Z", self.text[max(0, start - 4000):start])
        after = re.match(rb".*?(///<.*(\n *///<.*)*)", self.text[node["range"]["end"]["offset"]:][:1000])
        assert above is not None
        comment = above[0] or (after[1] if after else b"")
        return paragraphs(re.findall(r"///<?(.*)", comment.decode()))

    def type_of(self, node: Node) -> CType:
        if "(" not in node["type"]["qualType"]:
            return parse_type(node["type"]["qualType"])
        return parse_hook(self.text[node["range"]["begin"]["offset"]:node["range"]["end"]["offset"] + 1].decode())

    def declarations_of(self, node: Node, header: Header) -> list[Declaration]:
        name, doc = node.get("name", ""), self.doc_of(node)
        if node["kind"] == "FunctionDecl":
            parameters = [Parameter(each["name"], self.type_of(each)) for each in children(node, "ParmVarDecl")]
            result = parse_type(node["type"]["qualType"].partition("(")[0])
            return [Function(name, doc, header, Signature(result, parameters))]
        if node["kind"] == "RecordDecl":
            fields = [Field(each["name"], self.type_of(each), self.doc_of(each))
                      for each in children(node, "FieldDecl")]
            return [Struct(name, doc, header, fields) if fields else Opaque(name, doc, header)]
        if node["kind"] == "EnumDecl":
            members = [Constant(each["name"], self.doc_of(each), header, value_of(each))
                       for each in children(node, "EnumConstantDecl")]
            return [Enumeration(name, doc, header, members)] if name else list(members)
        is_alias = node["kind"] == "TypedefDecl" and not node["type"]["qualType"].startswith(("struct ", "enum "))
        return [Alias(name, doc, header, self.type_of(node))] if is_alias else []

    def read_macros(self) -> None:
        found = [(header, match) for header in self.headers.values() for match in re.finditer(
            r"((?:///.*\n)*)#define (WEND_(?!API|LINKAGE)\w+) ", (self.include / f"wend/{header.name}.h").read_text())]
        for (header, match), value in zip(found, evaluate(self.include, [each[2] for _, each in found], TARGETS[8])):
            header.declarations.append(Constant(match[2], paragraphs(re.findall("///(.*)", match[1])), header, value))


def measure(include: Path, api: Api) -> None:
    expressions = [expression for struct in api.structs for expression in [
        f"sizeof({struct.name})", *(f"offsetof({struct.name}, {each.name})" for each in struct.fields)]]
    for pointer_size, target in TARGETS.items():
        values = iter(evaluate(include, expressions, target))
        for struct in api.structs:
            struct.layouts[pointer_size] = Layout(next(values), {each.name: next(values) for each in struct.fields})


def read_api(include: Path) -> Api:
    reader = Reader(include)
    reader.read_macros()
    for node in syntax_tree(include, reader.text.decode()):
        header = reader.header_of(node)
        if header is not None:
            header.declarations += reader.declarations_of(node, header)
    api = Api(list(reader.headers.values()))
    measure(include, api)
    return api

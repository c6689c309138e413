"""The values that the `_default()` functions give, read from the built libraries."""
import ctypes
import struct as packing
from pathlib import Path
from typing import Union

from model import Alias, Api, CType, Library, Shape, Struct

Value = Union[int, float, list["Value"], dict[str, "Value"]]

FORMATS = {"bool": "?", "char": "B", "uint8_t": "B", "uint32_t": "I", "uint64_t": "Q", "int64_t": "q", "float": "f",
           "double": "d"}
POINTER_SIZE = ctypes.sizeof(ctypes.c_void_p)


def shortest_float(value: float) -> float:
    """The number with the fewest digits that is the same float."""
    bits = packing.pack("f", value)
    candidates = (float(f"{value:.{digits}g}") for digits in range(1, 10))
    return next((each for each in candidates if ctypes.c_float(each).value == value), packing.unpack("f", bits)[0])


def decode(api: Api, kind: CType, data: bytes) -> Value:
    named = api.by_name.get(kind.base)
    if kind.pointers or kind.hook:
        return 0
    if isinstance(named, Alias):
        return decode(api, named.type, data)
    if isinstance(named, Struct):
        offsets = named.layouts[POINTER_SIZE].offsets
        return {each.name: decode(api, each.type, data[offsets[each.name]:]) for each in named.fields}
    values = packing.unpack_from(f"{kind.length or 1}{FORMATS.get(kind.base, 'I')}", data)
    items: list[Value] = [shortest_float(each) if kind.base == "float" else each for each in values]
    return items if kind.length else items[0]


def read_defaults(api: Api, folder: Path) -> dict[str, dict[str, Value]]:
    """The defaults of each struct that callers fill in.

    A struct without such a function starts as it does within a definition that has one, or else from zero.
    """
    libraries = {each: ctypes.CDLL(str(folder.resolve() / f"lib{each.value}.so")) for each in Library}
    found: dict[str, Value] = {}
    for each in api.structs:
        if f"{each.name}_default" in api.by_name:
            fields = [("bytes", ctypes.c_uint64 * (each.layouts[POINTER_SIZE].size // 8))]
            function = libraries[each.header.library][f"{each.name}_default"]
            function.restype = type("Result", (ctypes.Structure,), {"_fields_": fields})
            found[each.name] = decode(api, CType(each.name), bytes(function()))
    for name, values in list(found.items()):
        whole = api.struct(name)
        assert whole is not None and isinstance(values, dict)
        for part in whole.fields:
            if part.type.pointers == 0 and api.shape(part.type.base) in (Shape.PLAIN, Shape.TWIN):
                inner = api.struct(part.type.base)
                if inner is not None and any(each.is_filler for each in inner.fields):
                    found.setdefault(inner.name, values[part.name])
    defaults = {}
    for each in api.structs:
        values = found.get(each.name) or decode(api, CType(each.name), bytes(each.layouts[POINTER_SIZE].size))
        assert isinstance(values, dict)
        defaults[each.name] = values
    return defaults

"""Works out what C leaves unsaid: which pointers are arrays, results or optional, and which numbers are masks.

The rules follow the headers' habits of naming. The tables hold the exceptions. A pointer that fits no rule is an error.
"""
import re

from model import Alias, Api, Constant, Enumeration, Field, Function, Parameter, Role, Shape, Struct

# Arrays in structs whose length is not named after them.
COUNTS = {
    "wend_path.links": "waypoint_count",
    "wend_route_info.links": "waypoint_count",
    "wend_scene_area.handles": "part_count",
    "wend_scene_route.stop_sources": "def.stop_count",
}
# Structs whose arrays stay pointers. A mesh takes a renderer's own arrays, and queries are written in place.
RAW_ARRAYS = {"wend_mesh", "wend_find"}
# Parameters that a call both reads and writes.
UPDATED = {"seed", "suggestion"}
# Arrays that are as long as another parameter.
SAME_LENGTH = {"wend_search_distances.distances": "count"}
OPTIONAL_OBJECTS = {"wend_world_get_navgrid.navgrid", "wend_link_get_way.navgrid"}
NEVER_NULL = {"wend_version", "wend_navgrid_get_level"}
ALWAYS_WRITES = {"wend_navgrid_walk_straight", "wend_navgrid_walk_straight_filtered"}
CONSTANT_TYPES = {"WEND_ALL_EVENTS": "wend_event_kinds", "WEND_KNOWN_EVENTS": "wend_event_kinds"}

MAY_BE_NULL = re.compile(r" ?(?:`\w+`(?:, | and )?)+ may be null\.")


def count_of(struct: Struct, array: Field) -> str:
    singular = re.sub("ies$", "y", array.name)
    names = [f"{stem}_count" for stem in (singular, singular[:-1], singular[:-2])] + ["count"]
    found = [each.name for each in struct.fields if each.name in names]
    return COUNTS.get(f"{struct.name}.{array.name}", found[0] if found else "")


def pair_arrays(api: Api, struct: Struct) -> None:
    for array in struct.fields:
        base = array.type.base
        is_single = api.is_opaque(base) or isinstance(api.by_name.get(base), Alias) or base in ("void", "char")
        if array.type.pointers == 0 or (is_single and array.type.pointers == 1):
            continue
        array.is_array = struct.name in RAW_ARRAYS or bool(count_of(struct, array))
        if struct.name in RAW_ARRAYS:
            continue
        array.count = count_of(struct, array)
        if not array.count and array.name.endswith("s"):
            raise ValueError(f"{struct.name}.{array.name} has no count: add it to COUNTS")
        for length in struct.fields:
            if length.name == array.count and not length.counts:
                length.counts = array.name
                array.doc = f"{array.doc} {length.doc}".strip()


def shape_of(api: Api, struct: Struct) -> Shape:
    names = [each.name for each in struct.fields]
    if names in (["x", "y", "z"], ["r", "g", "b", "a"]):
        return Shape.VECTOR
    if names == ["id"]:
        return Shape.HANDLE
    if names == ["items", "count"]:
        return Shape.LIST
    parts = [api.struct(each.type.base) for each in struct.fields if each.type.pointers == 0]
    differs = (struct.has_allocator or any(each.count for each in struct.fields)
               or any(part is not None and shape_of(api, part) is Shape.TWIN for part in parts))
    return Shape.TWIN if differs else Shape.PLAIN


def mark_input(api: Api, name: str) -> None:
    struct = api.struct(name)
    if struct is not None and not struct.is_input:
        struct.is_input = True
        for each in struct.fields:
            mark_input(api, each.type.base)


def length_of(function: Function, index: int) -> Parameter | None:
    parameters = function.signature.parameters
    array = parameters[index]
    names = {"count", "capacity", "size", "length", f"{array.name[:-1]}_count"}
    same = SAME_LENGTH.get(f"{function.name}.{array.name}", "count" if array.name == "out" else "")
    found = [each for each in parameters[index + 1:index + 2] if each.name in names and each.type.pointers == 0]
    return next(iter(found + [each for each in parameters if each.name == same]), None)


def role_of(api: Api, parameter: Parameter) -> Role:
    kind = parameter.type
    if kind.pointers == 0 or kind.base == "char":
        return Role.VALUE
    if kind.base in ("wend_error", "wend_allocator"):
        return Role.ERROR if kind.base == "wend_error" else Role.ALLOCATOR
    if (api.is_opaque(kind.base) and kind.pointers == 1) or parameter.name in UPDATED:
        return Role.POINTER
    return Role.INPUT if kind.const else Role.OUTPUT


def assign_roles(api: Api, function: Function) -> None:
    optional = re.findall(r"`(\w+)`", "".join(MAY_BE_NULL.findall(function.doc)))
    for index, parameter in enumerate(function.signature.parameters):
        is_array = parameter.type.pointers == 1 and not api.is_opaque(parameter.type.base)
        length = length_of(function, index) if is_array else None
        if length is not None:
            parameter.role, parameter.partner = Role.SLICE, length.name
            length.role, length.partner = Role.LENGTH, length.partner or parameter.name
        elif parameter.role is not Role.LENGTH:
            parameter.role = role_of(api, parameter)
        parameter.optional = (f"{function.name}.{parameter.name}" in OPTIONAL_OBJECTS or (
            parameter.role is Role.INPUT and (parameter.name in optional or parameter.name == "options")))
        if parameter.role in (Role.VALUE, Role.POINTER, Role.INPUT) or (
                parameter.type.const or parameter.name == "finds"):
            mark_input(api, parameter.type.base)


def describe_result(function: Function) -> None:
    written = next((each for each in function.with_role(Role.SLICE) if not each.type.const), None)
    if written is not None and written.type.base == "void":
        function.buffer = written
    elif written is not None and function.signature.result.base == "uint32_t":
        function.filled = written if written.partner == "count" or "how many it wrote" in function.doc else None
    function.may_give_null = function.name not in NEVER_NULL and "null" in function.doc.lower()
    function.always_writes = function.name in ALWAYS_WRITES
    function.doc = re.sub(r", or does nothing for null|(?<=\.) 0 for null\.", "", MAY_BE_NULL.sub("", function.doc))


def interpret(api: Api) -> None:
    for struct in api.structs:
        pair_arrays(api, struct)
    for struct in api.structs:
        struct.shape = shape_of(api, struct)
    for function in api.functions:
        assign_roles(api, function)
        describe_result(function)
    used = {each.type.base for struct in api.structs for each in struct.fields}
    used |= {each.type.base for function in api.functions for each in function.signature.parameters}
    for each in api.by_name.values():
        bits = api.by_name.get(each.name[:-1])
        if isinstance(each, Alias) and isinstance(bits, Enumeration):
            each.mask_of, bits.has_mask, bits.is_used_alone = bits, True, bits.name in used
        if isinstance(each, Constant):
            each.type = CONSTANT_TYPES.get(each.name, "")

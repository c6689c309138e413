"""Writes the Odin packages: a file for each header, and beside them the raw calls and the checks of layout."""
from model import (Alias, Api, Constant, CType, Declaration, Enumeration, Field, Function, Header, Library, Parameter,
                   Role, Shape, Struct)
from text import BANNER, bare, comment, join_blocks, name_lengths, translate

SCALARS = {"bool": "bool", "char": "u8", "uint8_t": "u8", "uint16_t": "u16", "uint32_t": "u32", "uint64_t": "u64",
           "int64_t": "i64", "size_t": "int", "float": "f32", "double": "f64", "void": "byte"}
# Odin's keywords, and names that it has built in.
RENAMED = {"context": "user_data", "map": "wall_map"}
FOLDERS = {Library.CORE: "wend", Library.IO: "wend/io"}


def ada_case(name: str) -> str:
    return "_".join(word.capitalize() for word in bare(name).split("_"))


def local(name: str) -> str:
    return RENAMED.get(name, name)


def members(name: str, kind: str, rows: list[tuple[str, str]]) -> list[str]:
    """A struct or an enum. Each row is its text and its comment, which goes above it."""
    lines = [line for text, doc in rows for line in [*comment(doc, "//", "\t"), f"\t{text},"]]
    return [f"{name} :: {kind} {{", *lines, "}"] if rows else [f"{name} :: {kind} {{}}"]


class Odin:
    def __init__(self, api: Api, library: Library) -> None:
        self.api = api
        self.library = library
        self.core = "" if library is Library.CORE else "wend."
        self.names = {f"{each.name}.h": f"{each.name}.odin" for each in api.headers} | {"NULL": "nil"}
        for each in api.by_name.values():
            plain = bare(each.name)
            self.names[each.name] = self.prefix(each.name) + (
                plain if isinstance(each, Function) else
                plain.upper() if isinstance(each, Constant) else ada_case(plain))
        for kind in api.enumerations:
            self.names |= {each.name: f".{ada_case(kind.short_name(each))}" for each in kind.members}

    def prefix(self, name: str) -> str:
        return self.core if self.api.by_name[name].header.library is Library.CORE else ""

    def doc(self, text: str) -> list[str]:
        return comment(translate(text, self.names), "//")

    def base(self, name: str, raw: bool) -> str:
        """A type by its name. With `raw`, as C lays it out."""
        struct = self.api.struct(name)
        if struct is not None and (struct.shape in (Shape.TWIN, Shape.LIST) and raw or name == "wend_allocator"):
            return f"{self.prefix(name)}Raw_{ada_case(name)}"
        if struct is not None and struct.shape is Shape.LIST:
            return "[]" + self.base(struct.fields[0].type.base, True)
        return SCALARS.get(name) or self.names[name]

    def spell(self, kind: CType, raw: bool = True, many: bool = False) -> str:
        named = self.api.by_name.get(kind.base)
        if kind.hook is not None:
            parameters = ", ".join(f"{local(each.name)}: {self.spell(each.type, many=each.type.const)}"
                                   for each in kind.hook.parameters)
            return f'proc "c" ({parameters}){self.arrow(kind.hook.result)}'
        if kind.pointers == 0 or (isinstance(named, Alias) and named.type.hook):
            return (f"[{kind.length}]" if kind.length else "") + self.base(kind.base, raw)
        if kind.base == "void" or (kind.base == "char" and kind.const):
            return "[^]" * (kind.pointers - 1) + ("rawptr" if kind.base == "void" else "cstring")
        return ("[^]" if many else "^" * kind.pointers) + self.base(kind.base, True)

    def arrow(self, result: CType) -> str:
        return "" if result == CType("void") else f" -> {self.spell(result)}"

    def slice(self, kind: CType) -> str:
        return "[]cstring" if kind.pointers == 2 else f"[]{self.base(kind.base, True)}"

    def convert(self, name: str, value: str, direction: str) -> str:
        """A value of a type that is turned `to` or `from` its raw form, if it has one."""
        if self.api.shape(name) is Shape.LIST:
            return f"{value}.items[:{value}.count]"
        is_twin = self.api.shape(name) is Shape.TWIN
        return f"{self.prefix(name)}{bare(name)}_{direction}_raw({value})" if is_twin else value

    def raw_fields(self, struct: Struct, documented: bool) -> list[tuple[str, str]]:
        return [(f"{'_' if each.is_filler else local(each.name)}: {self.spell(each.type, many=each.is_array)}",
                 translate(each.doc, self.names) if documented else "") for each in struct.fields]

    def struct(self, struct: Struct) -> list[str]:
        name = ada_case(struct.name)
        if struct.shape is Shape.VECTOR:
            return [f"{name} :: [{len(struct.fields)}]{self.spell(struct.fields[0].type)}"]
        if struct.shape is Shape.HANDLE:
            return [f"{name} :: distinct u64"]
        if struct.shape is Shape.PLAIN:
            return members(name, "struct", self.raw_fields(struct, True))
        return members(name, "struct", [
            (f"{local(each.name)}: {self.slice(each.type) if each.count else self.spell(each.type, raw=False)}",
             translate(each.doc, self.names)) for each in struct.native_fields])

    def enumeration(self, kind: Enumeration, as_bits: bool) -> list[str]:
        """An enum with C's values or, for a bit_set, with the numbers of their bits."""
        name = ada_case(kind.name) + ("_Bit" if as_bits and kind.is_used_alone else "")
        return members(name, "enum u32", [
            (f"{ada_case(kind.short_name(each))} = {each.value.bit_length() - 1 if as_bits else each.value}",
             "" if name.endswith("_Bit") else translate(each.doc, self.names))
            for each in (kind.bits if as_bits else kind.members)])

    def alias(self, alias: Alias) -> list[str]:
        name, kind = ada_case(alias.name), alias.mask_of
        if kind is None:
            return [*self.doc(alias.doc), f"{name} :: {'#type ' if alias.type.hook else ''}{self.spell(alias.type)}"]
        element = ada_case(kind.name) + ("_Bit" if kind.is_used_alone else "")
        return [f"{name} :: bit_set[{element}; {self.spell(alias.type)}]",
                *(["", *self.enumeration(kind, True)] if kind.is_used_alone else [])]

    def constant(self, constant: Constant) -> str:
        value = f"transmute({self.names[constant.type]})u32({constant.value})" if constant.type else constant.value
        return f"{bare(constant.name).upper()} :: {value}"

    def parameter(self, each: Parameter) -> str:
        if each.role is Role.SLICE:
            spelling = "string" if each.type.base == "char" and each.type.const else self.slice(each.type)
        elif each.role is Role.INPUT:
            spelling = self.base(each.type.base, False)
            spelling = f"Maybe({spelling})" if each.optional else spelling
        else:
            spelling = self.spell(each.type)
        return f"{local(each.name)}: {spelling}{' = nil' if each.optional else ''}"

    def argument(self, each: Parameter, before: list[str], after: list[str]) -> str:
        """What is passed to C. It adds the statements that this needs before the call, and after it."""
        name, base = local(each.name), each.type.base
        if each.role is Role.INPUT:
            fallback = f"{self.names[f'{base}_default']}()" if f"{base}_default" in self.names else "{}"
            value = self.convert(base, f"{name}.? or_else {fallback}" if each.optional else name, "to")
            before += [f"raw_{name} := {value}"] + [f"raw_{name}.allocator = loan"] * self.api.takes_allocator(each)
            return f"&raw_{name}"
        if each.role is Role.OUTPUT and self.api.shape(base) in (Shape.TWIN, Shape.LIST):
            before.append(f"raw_{name}: {self.base(base, True)}")
            after.append(f"{name} = {self.convert(base, f'raw_{name}', 'from')}")
            return f"&raw_{name}"
        if each.role is Role.LENGTH:
            return f"len({each.partner})" if base == "size_t" else f"u32(len({each.partner}))"
        return {Role.SLICE: f"raw_data({name})", Role.OUTPUT: f"&{name}", Role.ALLOCATOR: "&loan",
                Role.ERROR: f"&{self.core}last_error"}.get(each.role, name)

    def call(self, function: Function, call: str) -> tuple[list[str], list[str]]:
        """The results that come of C's own, and the statements that make the call."""
        result = function.signature.result
        if result == CType("void"):
            return [], [call]
        if function.filled is not None:
            return [f"written: {self.slice(function.filled.type)}"], [f"written = {function.filled.name}[:{call}]"]
        if result.pointers and self.api.struct(result.base) is not None:
            return ([f"result: {self.base(result.base, False)}", "ok: bool"],
                    [f"if found := {call}; found != nil {{",
                     f"\tresult, ok = {self.convert(result.base, 'found^', 'from')}, true", "}"])
        if self.api.shape(result.base) is Shape.LIST:
            return [f"result: {self.base(result.base, False)}"], [
                f"list := {call}", f"result = {self.convert(result.base, 'list', 'from')}"]
        name = {"wend_status": "status", "bool": "ok"}.get(result.base, "result")
        return [f"{name}: {self.spell(result, raw=False)}"], [f"{name} = {self.convert(result.base, call, 'from')}"]

    def inputs(self, function: Function) -> list[Parameter]:
        return [each for each in function.signature.parameters
                if each.role in (Role.VALUE, Role.POINTER, Role.INPUT, Role.SLICE)]

    def function(self, function: Function) -> list[str]:
        parameters = [self.parameter(each) for each in self.inputs(function)]
        before = [f"assert(len({each.name}) == len({length.partner}))" for each in function.with_role(Role.SLICE)
                  for length in function.with_role(Role.LENGTH)
                  if length.name == each.partner and length.partner != each.name]
        if any(self.api.takes_allocator(each) for each in function.signature.parameters):
            parameters.append("allocator := context.allocator")
            before += [f"loan := {self.core}lend(allocator) or_return", f"defer {self.core}end_loan(loan)"]
        after: list[str] = []
        arguments = ", ".join([self.argument(each, before, after) for each in function.signature.parameters])
        own, statements = self.call(function, f"{function.name}({arguments})")
        results = [f"{each.name}: {'^' * (each.type.pointers - 1)}{self.base(each.type.base, False)}"
                   for each in function.with_role(Role.OUTPUT)] + own
        body, arrow = [*before, *statements, *after, *["return"] * bool(results)], f" -> ({', '.join(results)})"
        if len(results) == 1 and own and len(statements) == 1:
            body, arrow = [*before, "return " + statements[0].partition(" = ")[2]], " -> " + own[0].partition(": ")[2]
        return [*self.doc(name_lengths(function, "len({})")),
                f"{bare(function.name)} :: proc({', '.join(parameters)}){arrow if results else ''} {{",
                *(f"\t{line}" for line in body), "}", *self.allocating(function)]

    def allocating(self, function: Function) -> list[str]:
        if function.buffer is None:
            return []
        name, inputs = bare(function.name), self.inputs(function)[:-1]
        arguments = ", ".join(each.name for each in inputs)
        return ["", f"// As {name}, into bytes that the caller must delete.",
                f"{name}_alloc :: proc({', '.join(map(self.parameter, inputs))}, allocator := context.allocator)"
                " -> (data: []byte, status: Status) {",
                f"\tdata = allocate_bytes({name}({arguments}, nil), allocator) or_return",
                f"\t{name}({arguments}, data)", "\treturn", "}"]

    def declaration(self, each: Declaration) -> list[str]:
        if isinstance(each, Function):
            return self.function(each)
        if isinstance(each, Alias):
            return self.alias(each)
        if isinstance(each, Struct):
            is_hidden = each.shape is Shape.LIST or each.name == "wend_allocator"
            return [] if is_hidden else self.doc(each.doc) + self.struct(each)
        if isinstance(each, Enumeration):
            return self.doc(each.doc) + self.enumeration(each, each.has_mask and not each.is_used_alone)
        return self.doc(each.doc) + [self.constant(each) if isinstance(each, Constant)
                                     else f"{ada_case(each.name)} :: struct {{}}"]

    def raw_value(self, each: Field) -> str:
        if each.counts:
            return f"u32(len(value.{each.counts}))"
        if each.count:
            return f"{self.core}pointer_to(value.{each.name})"
        return self.convert("" if each.type.pointers else each.type.base, f"value.{local(each.name)}", "to")

    def native_value(self, each: Field) -> str:
        if each.count:
            return f"{self.core}slice_of(raw.{each.name}, raw.{each.count})"
        return self.convert("" if each.type.pointers else each.type.base, f"raw.{local(each.name)}", "from")

    def raw_struct(self, struct: Struct) -> list[list[str]]:
        name = ada_case(struct.name)
        blocks = [members(f"Raw_{name}", "struct", self.raw_fields(struct, False))]
        if struct.shape is Shape.TWIN:
            given = [each for each in struct.fields if each.counts or each in struct.native_fields]
            for head, rows in (
                    (f"to_raw :: proc(value: {name}) -> Raw_{name}", [(each, self.raw_value(each)) for each in given]),
                    (f"from_raw :: proc(raw: Raw_{name}) -> {name}",
                     [(each, self.native_value(each)) for each in struct.native_fields])):
                blocks.append([f"{bare(struct.name)}_{head} {{", "\treturn {",
                               *(f"\t\t{local(each.name)} = {value}," for each, value in rows), "\t}", "}"])
        return blocks

    def foreign(self, function: Function) -> str:
        parameters = ", ".join(
            f"{local(each.name)}: " + ("[^]u8" if each.role is Role.SLICE and each.type.base == "char"
                                       else self.spell(each.type, many=each.role is Role.SLICE))
            for each in function.signature.parameters)
        return f"\t{function.name} :: proc({parameters}){self.arrow(function.signature.result)} ---"

    def raw_file(self) -> list[list[str]]:
        declarations = self.api.of(self.library)
        structs = [each for each in declarations if isinstance(each, Struct)
                   and (each.shape in (Shape.TWIN, Shape.LIST) or each.name == "wend_allocator")]
        setting = f"{self.library.value.upper()}_LIB"
        return [["// The library to link: its name after `system:`, or its path from this folder.",
                 f'{setting} :: #config({setting}, "system:{self.library.value}")'],
                [f"foreign import library {{{setting}}}"],
                *(block for each in structs for block in self.raw_struct(each)),
                ['@(private, default_calling_convention = "c")', "foreign library {",
                 *(self.foreign(each) for each in declarations if isinstance(each, Function)), "}"]]

    def checks(self, struct: Struct) -> list[str]:
        def pick(wide: int, narrow: int) -> str:
            return str(wide) if wide == narrow else f"({wide} when size_of(rawptr) == 8 else {narrow})"

        name, wide, narrow = self.base(struct.name, True), struct.layouts[8], struct.layouts[4]
        fields = [] if struct.shape in (Shape.VECTOR, Shape.HANDLE) else struct.fields
        return [f"#assert(size_of({name}) == {pick(wide.size, narrow.size)})",
                *(f"#assert(offset_of({name}, {local(each.name)}) == "
                  f"{pick(wide.offsets[each.name], narrow.offsets[each.name])})"
                  for each in fields if not each.is_filler)]

    def file(self, intro: str, blocks: list[list[str]]) -> str:
        body = join_blocks(blocks)
        uses_core = self.core and any(self.core in line for line in body if not line.lstrip().startswith("//"))
        head = [[BANNER], [*self.doc(intro), f"package {self.library.value}"], ['import wend ".."'] * bool(uses_core)]
        return "\n".join(join_blocks([*head, body])) + "\n"

    def header_file(self, header: Header) -> str:
        return self.file(header.intro, [self.declaration(each) for each in header.declarations])

    def files(self) -> dict[str, str]:
        files = {each.name: self.header_file(each) for each in self.api.headers if each.library is self.library}
        files["raw"] = self.file("The C functions, and the structs that have slices in Odin as C lays them out.",
                                 self.raw_file())
        files["layout"] = self.file("Each struct's size and offsets are those that a C compiler gives it.", [
            self.checks(each) for each in self.api.of(self.library) if isinstance(each, Struct)])
        return {f"odin/{FOLDERS[self.library]}/{name}.odin": text for name, text in files.items()}

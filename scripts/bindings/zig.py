"""Writes the Zig modules. A function becomes a method of the type that its name starts with."""
import math

from defaults import Value
from model import (Alias, Api, Constant, CType, Declaration, Enumeration, Field, Function, Library, Parameter, Role,
                   Shape, Struct)
from text import BANNER, bare, comment, join_blocks, name_lengths, translate

SCALARS = {"bool": "bool", "char": "u8", "uint8_t": "u8", "uint16_t": "u16", "uint32_t": "u32", "uint64_t": "u64",
           "int64_t": "i64", "size_t": "usize", "float": "f32", "double": "f64", "void": "u8"}
# Zig's keywords, and names that mean something else there.
RENAMED = {"wend_entity_return": "goBack", "wend_entity_resume": "unpause", "wend_entity_export": "save",
           "wend_entity_import": "load", "wend_error": "Diagnostic", "wend_allocator": "RawAllocator",
           "unreachable": '@"unreachable"', "WEND_ERROR_MEMORY": "OutOfMemory"}
FILES = {Library.CORE: "wend", Library.IO: "io"}
TAB = "    "


def title_case(name: str) -> str:
    return RENAMED.get(name) or bare(name).title().replace("_", "")


def camel_case(name: str) -> str:
    words = name.split("_")
    return words[0] + "".join(word.capitalize() for word in words[1:])


def indent(lines: list[str]) -> list[str]:
    return [TAB + line if line else "" for line in lines]


def container(head: str, blocks: list[list[str]]) -> list[str]:
    return [f"{head} {{", *indent(join_blocks(blocks)), "};"]


class Zig:
    def __init__(self, api: Api, library: Library, defaults: dict[str, dict[str, Value]]) -> None:
        self.api = api
        self.library = library
        self.defaults = defaults
        self.core = "" if library is Library.CORE else "wend."
        self.names = {"NULL": "null"}
        for each in api.by_name.values():
            self.names[each.name] = self.prefix(each.name) + (
                bare(each.name) if isinstance(each, Constant) else title_case(each.name))
        self.methods: dict[str, list[Function]] = {}
        for function in api.functions:
            owner = self.owner(function)
            self.names[function.name] = (f"{self.names[owner]}." if owner else "") + self.function_name(function)
            if not function.name.endswith("_default") and function.header.library is library:
                self.methods.setdefault(owner, []).append(function)
        for kind in api.enumerations:
            self.names |= {each.name: f"error.{self.error_name(kind, each)}" if each.name.startswith("WEND_ERROR_")
                           else f".{self.member_name(kind, each)}" for each in kind.members}

    def prefix(self, name: str) -> str:
        return self.core if self.api.by_name[name].header.library is Library.CORE else ""

    def owner(self, function: Function) -> str:
        return max((each.name for each in self.api.of(function.header.library)
                    if not isinstance(each, (Function, Alias)) and function.name.startswith(f"{each.name}_")),
                   key=len, default="")

    def function_name(self, function: Function) -> str:
        owner = self.owner(function) or "wend"
        return RENAMED.get(function.name) or camel_case(function.name.removeprefix(f"{owner}_"))

    def member_name(self, kind: Enumeration, member: Constant) -> str:
        return RENAMED.get(kind.short_name(member), kind.short_name(member))

    def error_name(self, kind: Enumeration, member: Constant) -> str:
        return RENAMED.get(member.name) or title_case(kind.short_name(member))

    def doc(self, text: str, depth: int = 0) -> list[str]:
        return [line.lstrip() for line in comment(translate(text, self.names), "///", TAB * depth)]

    def base(self, name: str, raw: bool) -> str:
        """A type by its name. With `raw`, as C lays it out."""
        struct = self.api.struct(name)
        if struct is not None and struct.shape is Shape.LIST:
            item = self.base(struct.fields[0].type.base, True)
            return f"support.List({item})" if raw else f"[]const {item}"
        return SCALARS.get(name) or self.names[name] + (".Raw" if raw and self.api.shape(name) is Shape.TWIN else "")

    def spell(self, kind: CType, raw: bool = True, many: bool = False) -> str:
        """A type, which is not optional if it is a pointer."""
        const = "const " if kind.const else ""
        named = self.api.by_name.get(kind.base)
        if kind.hook is not None:
            parameters = ", ".join(f"{each.name}: {self.nullable(each.type, each.type.const, each.type.base == 'void')}"
                                   for each in kind.hook.parameters)
            result = kind.hook.result
            return f"*const fn ({parameters}) callconv(.c) {self.nullable(result, False, result.pointers > 0)}"
        if kind == CType("void"):
            return "void"
        if kind.pointers == 0 or (isinstance(named, Alias) and named.type.hook):
            length = f"[{kind.length - 1}:0]" if kind.length and kind.base == "char" else f"[{kind.length}]"
            return (length if kind.length else "") + self.base(kind.base, raw)
        if kind.base == "char" and kind.const and not (many and kind.pointers == 1):
            return "[*]const " * (kind.pointers - 1) + "[*:0]const u8"
        if kind.base == "void" and not many:
            return f"*{const}anyopaque"
        return ("[*]" if many else "*" * kind.pointers) + const + self.base(kind.base, True)

    def nullable(self, kind: CType, many: bool, optional: bool) -> str:
        return "?" * optional + self.spell(kind, many=many)

    def slice(self, kind: CType) -> str:
        return "[]" + self.spell(kind, many=True).removeprefix("[*]")

    def convert(self, name: str, value: str, to_raw: bool) -> str:
        if self.api.shape(name) is Shape.LIST:
            return f"{value}.slice()"
        if self.api.shape(name) is Shape.TWIN:
            return f"{value}.toRaw()" if to_raw else f"{value}.toNative()"
        return value

    def literal(self, kind: CType, value: Value) -> str:
        named = self.api.by_name.get(kind.base)
        if kind.pointers or kind.hook:
            return "null"
        if isinstance(value, list):
            assert all(each == value[0] for each in value)
            return f"@splat({self.literal(CType(kind.base), value[0])})"
        if isinstance(value, dict):
            assert isinstance(named, Struct)
            usual = self.defaults[named.name]
            parts = [f".{each.name} = {self.literal(each.type, value[each.name])}" for each in named.fields
                     if repr(value[each.name]) != repr(usual[each.name])]
            return ".none" if named.shape is Shape.HANDLE else f".{{ {', '.join(parts)} }}" if parts else ".{}"
        if isinstance(named, Enumeration):
            return next(f".{self.member_name(named, each)}" for each in named.members if each.value == value)
        if isinstance(named, Alias) and named.mask_of is not None:
            bits = [f".{named.mask_of.short_name(each)} = true"
                    for each in named.mask_of.bits if each.value & int(value)]
            return f".{{ {', '.join(bits)} }}" if bits else ".{}"
        if not math.isfinite(value):
            return f"{'-' * (value < 0)}std.math.{'nan' if math.isnan(value) else 'inf'}({self.spell(kind)})"
        return str(value).lower().removesuffix(".0")

    def field(self, struct: Struct, each: Field, raw: bool) -> str:
        kind = each.type
        if each.count and not raw:
            return f"{each.name}: {self.slice(kind)} = &.{{}},"
        is_text = kind.base == "char" and kind.pointers == 1
        is_certain = is_text and not struct.is_input and (each.name == "name" or "Never null" in each.doc)
        spelling = "?" * bool(kind.hook or (kind.pointers and not is_certain)) + self.spell(kind, raw, each.is_array)
        has_default = struct.is_input or each.is_filler or struct.shape is Shape.VECTOR
        if has_default and not (raw and kind.pointers == 0 and self.api.shape(kind.base) is Shape.TWIN):
            spelling += f" = {self.literal(kind, self.defaults[struct.name][each.name])}"
        return f"{each.name}: {spelling},"

    def fields(self, struct: Struct, fields: list[Field], raw: bool) -> list[str]:
        return [line for each in fields for line in [*self.doc(each.doc, 1), self.field(struct, each, raw)]]

    def conversion(self, head: str, rows: list[tuple[str, str]]) -> list[str]:
        body = ["return .{", *(f"{TAB}.{name} = {value}," for name, value in rows), "};"]
        return [f"pub fn {head} {{", *indent(body if rows else ["_ = self;", "return .{};"]), "}"]

    def twin(self, struct: Struct) -> list[list[str]]:
        def plain(each: Field, to_raw: bool) -> str:
            return self.convert("" if each.type.pointers else each.type.base, f"self.{each.name}", to_raw)

        name = title_case(struct.name)
        to_raw = [(each.name, f"@intCast(self.{each.counts}.len)" if each.counts else
                   f"support.pointerTo(self.{each.name})" if each.count else plain(each, True))
                  for each in struct.fields if each.counts or each in struct.native_fields]
        to_native = [(each.name, f"support.sliceOf(self.{each.name}, self.{each.count})" if each.count else
                      plain(each, False)) for each in struct.native_fields]
        return [self.fields(struct, struct.native_fields, False),
                self.conversion(f"toRaw(self: {name}) Raw", to_raw),
                container("pub const Raw = extern struct", [
                    [self.field(struct, each, True) for each in struct.fields],
                    self.conversion(f"toNative(self: Raw) {name}", to_native)])]

    def mask(self, alias: Alias, kind: Enumeration) -> list[str]:
        assert [each.value for each in kind.bits] == [1 << i for i in range(len(kind.bits))]
        whole = self.spell(alias.type)
        bits = [line for each in kind.bits
                for line in [*self.doc(each.doc, 1), f"{kind.short_name(each)}: bool = false,"]]
        return container(f"pub const {title_case(alias.name)} = packed struct({whole})",
                         [[*bits, f"reserved: u{int(whole[1:]) - len(kind.bits)} = 0,"]])

    def status(self, kind: Enumeration) -> list[str]:
        failures = kind.members[1:]
        errors = [line for each in failures for line in [*self.doc(each.doc, 1), f"{self.error_name(kind, each)},"]]
        cases = [f".{kind.short_name(each)} => error.{self.error_name(kind, each)}," for each in failures]
        return ["", "/// Why a call failed. `errorMessage` says more.",
                "pub const Error = error{", *indent(errors), "};",
                "", "pub fn toError(status: Status) Error!void {", f"{TAB}return switch (status) {{",
                *indent(indent([".ok => {},", *cases, "_ => error.Invalid,"])), f"{TAB}}};", "}"]

    def declaration(self, each: Declaration) -> list[str]:
        head = f"pub const {title_case(each.name)} ="
        methods = [self.function(function, 1) for function in self.methods.get(each.name, [])]
        if isinstance(each, Function):
            return self.function(each, 0) if each in self.methods[""] else []
        if isinstance(each, Constant):
            value = f": {self.names[each.type]} = @bitCast(@as(u32, {each.value}))" if each.type else f" = {each.value}"
            return [*self.doc(each.doc), f"pub const {bare(each.name)}{value};"]
        if isinstance(each, Alias):
            if each.mask_of is not None:
                return self.doc(each.mask_of.doc) + self.mask(each, each.mask_of)
            return [*self.doc(each.doc), f"{head} {self.spell(each.type)};"]
        if isinstance(each, Enumeration):
            rows = [line for member in each.members for line in [
                *self.doc(member.doc * (not each.has_mask), 1), f"{self.member_name(each, member)} = {member.value},"]]
            lines = self.doc(each.doc) + container(f"{head} enum(u32)", [[*rows, "_,"], *methods])
            return [] if each.has_mask and not each.is_used_alone else (
                lines + self.status(each) if each.name == "wend_status" else lines)
        if not isinstance(each, Struct):
            return self.doc(each.doc) + container(f"{head} opaque", methods)
        kind, blocks = {
            Shape.HANDLE: ("enum(u64)", [["none = 0,", "_,"]]),
            Shape.TWIN: ("struct", self.twin(each) if each.shape is Shape.TWIN else []),
        }.get(each.shape, ("extern struct", [self.fields(each, each.fields, True)]))
        return [] if each.shape is Shape.LIST else self.doc(each.doc) + container(f"{head} {kind}", blocks + methods)

    def local(self, function: Function, name: str) -> str:
        """A parameter's name, which may not be that of a function in scope."""
        near = self.methods.get(self.owner(function), []) + self.methods[""]
        return f"{name}_" if name in map(self.function_name, near) else name

    def parameter(self, function: Function, each: Parameter) -> str:
        is_text = each.role is Role.VALUE and each.type.base == "char"
        spelling = (self.slice(each.type) if each.role is Role.SLICE else
                    self.base(each.type.base, False) if each.role is Role.INPUT else
                    "[:0]const u8" if is_text else self.nullable(each.type, False, each.optional))
        return f"{self.local(function, each.name)}: {spelling}"

    def argument(self, function: Function, each: Parameter, before: list[str]) -> str:
        """What is passed to C. It adds the statements that this needs before the call."""
        name, base = self.local(function, each.name), each.type.base
        if each.role is Role.INPUT and self.api.takes_allocator(each):
            before += [f"var raw_{name} = {name}.toRaw();", f"raw_{name}.allocator = loan;"]
            return f"&raw_{name}"
        if each.role is Role.OUTPUT:
            start = ".{}" if base == "wend_vec3" else "undefined"
            start = f"std.mem.zeroes({self.base(base, True)})" if function.always_writes else start
            before.append(f"var {name}: {'*' * (each.type.pointers - 1)}{self.base(base, True)} = {start};")
        if each.role is Role.LENGTH:
            length = f"{self.local(function, each.partner)}.len"
            return length if base == "size_t" else f"@intCast({length})"
        return {Role.INPUT: f"&{self.convert(base, name, True)}", Role.SLICE: f"{name}.ptr", Role.OUTPUT: f"&{name}",
                Role.ALLOCATOR: "&loan", Role.ERROR: "&support.last_error"}.get(each.role, name)

    def call(self, function: Function, call: str) -> tuple[str, list[str]]:
        """The type of the result, and the statements that make the call and return."""
        result = function.signature.result
        outputs = [(each.name, "*" * (each.type.pointers - 1) + self.base(each.type.base, False),
                    self.convert(each.type.base, self.local(function, each.name), False))
                   for each in function.with_role(Role.OUTPUT)]
        outputs += [("is_clear", "bool", "is_clear")] * function.always_writes
        kind, value = outputs[0][1:] if len(outputs) == 1 else (
            f"struct {{ {', '.join(f'{name}: {kind}' for name, kind, _ in outputs)} }}",
            f".{{ {', '.join(f'.{name} = {value}' for name, _, value in outputs)} }}")
        if result.base == "wend_status":
            attempt = f"{self.core}toError({call});"
            return (f"{self.core}Error!{kind if outputs else 'void'}",
                    [f"try {attempt}", f"return {value};"] if outputs else [f"return {attempt}"])
        if function.always_writes:
            return kind, [f"const is_clear = {call};", f"return {value};"]
        if outputs:
            return f"?{kind}", [f"return if ({call}) {value} else null;"]
        if function.filled is not None:
            return self.slice(function.filled.type), [f"return {function.filled.name}[0..{call}];"]
        optional = "?" * bool(result.pointers and function.may_give_null)
        if result.base == "char":
            return f"{optional}[:0]const u8", [f"return std.mem.span({call});"]
        if result.pointers and not self.api.is_opaque(result.base):
            value = self.convert(result.base, "found", False)
            return f"?{self.base(result.base, False)}", [
                f"const found = {call} orelse return null;", f"return {'found.*' if value == 'found' else value};"]
        return optional + self.spell(result, raw=False), [f"return {self.convert(result.base, call, False)};"]

    def inputs(self, function: Function) -> list[Parameter]:
        """The parameters that a caller gives, with the method's object first."""
        given = [each for each in function.signature.parameters
                 if each.role in (Role.VALUE, Role.POINTER, Role.INPUT, Role.SLICE)]
        receiver = [each for each in given if each.type.base == self.owner(function)][:1]
        return receiver + [each for each in given if each not in receiver]

    def function(self, function: Function, depth: int) -> list[str]:
        parameters = [self.parameter(function, each) for each in self.inputs(function)]
        before = [f"std.debug.assert({self.local(function, each.name)}.len == {length.partner}.len);"
                  for each in function.with_role(Role.SLICE) for length in function.with_role(Role.LENGTH)
                  if length.name == each.partner and length.partner != each.name]
        if any(self.api.takes_allocator(each) for each in function.signature.parameters):
            parameters.insert(0, "allocator: std.mem.Allocator")
            before += ["const loan = try support.lend(allocator);", "defer support.endLoan(loan);"]
        arguments = ", ".join([self.argument(function, each, before) for each in function.signature.parameters])
        result, statements = self.call(function, f"c.{function.name}({arguments})")
        return [*self.doc(name_lengths(function, "{}.len"), depth),
                f"pub fn {self.function_name(function)}({', '.join(parameters)}) {result} {{",
                *indent(before + statements), "}", *self.allocating(function)]

    def allocating(self, function: Function) -> list[str]:
        if function.buffer is None:
            return []
        name, inputs = self.function_name(function), self.inputs(function)[:-1]
        parameters = ", ".join(self.parameter(function, each) for each in inputs)
        arguments = ", ".join(self.local(function, each.name) for each in inputs)
        return ["", f"/// As `{name}`, into bytes that the caller must free.",
                f"pub fn {name}Alloc({parameters}, allocator: std.mem.Allocator) std.mem.Allocator.Error![]u8 {{",
                *indent([f"const data = try allocator.alloc(u8, {name}({arguments}, &.{{}}));",
                         f"_ = {name}({arguments}, data);", "return data;"]), "}"]

    def extern(self, function: Function) -> str:
        parameters = ", ".join(self.nullable(each.type, each.role is Role.SLICE,
                                             each.optional and each.role is Role.POINTER)
                               for each in function.signature.parameters)
        result = function.signature.result
        optional = bool(result.pointers) and function.may_give_null
        return f"extern fn {function.name}({parameters}) {self.nullable(result, False, optional)};"

    def check(self, struct: Struct) -> str:
        wide, narrow = (", ".join(map(str, [*each.offsets.values(), each.size])) for each in struct.layouts.values())
        return f"support.checkLayout({self.base(struct.name, True)}, &.{{ {wide} }}, &.{{ {narrow} }});"

    def files(self) -> dict[str, str]:
        headers = [each for each in self.api.headers if each.library is self.library]
        declarations = self.api.of(self.library)
        intro = next(each.intro for each in headers if each.name == FILES[self.library])
        imports = (['pub const support = @import("support.zig");', "pub const errorMessage = support.errorMessage;"]
                   if self.library is Library.CORE
                   else ['const wend = @import("wend");', "const support = wend.support;"])
        blocks = [comment(intro, "//!"), [BANNER], ['const std = @import("std");', *imports]]
        for header in headers:
            lines = [self.declaration(each) for each in header.declarations]
            blocks += [comment(translate(f"{header.name}.h: {header.intro}", self.names), "//") * bool(lines), *lines]
        blocks.append(container("const c = struct", [[self.extern(each) for each in declarations
                                                      if isinstance(each, Function)
                                                      and not each.name.endswith("_default")]]))
        blocks.append(["comptime {", *indent([self.check(each) for each in declarations if isinstance(each, Struct)]),
                       "}"])
        return {f"zig/{FILES[self.library]}.zig": "\n".join(join_blocks(blocks)) + "\n"}

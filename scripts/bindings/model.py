"""The C API, as the generators of the bindings see it."""
from __future__ import annotations

from dataclasses import dataclass, field
from enum import Enum, auto


class Library(Enum):
    CORE = "wend"
    IO = "wend_io"


@dataclass
class CType:
    base: str  # Such as "float" or "wend_stop". Empty for a pointer to a function.
    const: bool = False
    pointers: int = 0
    length: int | None = None  # Of an array.
    hook: Signature | None = None  # Of a pointer to a function.


class Role(Enum):
    """What a parameter is to a caller."""
    VALUE = auto()
    POINTER = auto()    # An object, or something that the call both reads and writes.
    INPUT = auto()      # A struct that the call only reads.
    OUTPUT = auto()     # Becomes a result.
    SLICE = auto()      # An array, whose length is the parameter `partner`.
    LENGTH = auto()     # The length of the parameter `partner`.
    ALLOCATOR = auto()
    ERROR = auto()


@dataclass
class Parameter:
    name: str
    type: CType
    role: Role = Role.VALUE
    partner: str = ""
    optional: bool = False


@dataclass
class Signature:
    result: CType
    parameters: list[Parameter]


@dataclass
class Declaration:
    name: str
    doc: str
    header: Header


@dataclass
class Function(Declaration):
    signature: Signature
    filled: Parameter | None = None  # The array of which the result says how much was written.
    buffer: Parameter | None = None  # The bytes that the call writes, if they are as many as its result.
    may_give_null: bool = False
    always_writes: bool = False  # Its output means something even when it returns false.

    def with_role(self, role: Role) -> list[Parameter]:
        return [each for each in self.signature.parameters if each.role is role]


@dataclass
class Field:
    name: str
    type: CType
    doc: str
    is_array: bool = False  # Of a pointer.
    count: str = ""  # Of a pointer to an array: the field that has its length.
    counts: str = ""  # Of such a length: the first array that has it.

    @property
    def is_filler(self) -> bool:
        return self.name in ("reserved", "padding")


class Shape(Enum):
    """What a struct becomes."""
    PLAIN = auto()   # The same struct.
    VECTOR = auto()  # An array of its fields, where the language has arithmetic on arrays.
    HANDLE = auto()  # A number with a type of its own.
    LIST = auto()    # A slice.
    TWIN = auto()    # A struct with slices and without its allocator, beside a raw one that is laid out as in C.


@dataclass
class Layout:
    size: int
    offsets: dict[str, int]


@dataclass
class Struct(Declaration):
    fields: list[Field]
    shape: Shape = Shape.PLAIN
    is_input: bool = False
    layouts: dict[int, Layout] = field(default_factory=dict)  # By the bytes of a pointer.

    @property
    def has_allocator(self) -> bool:
        return any(each.type.base == "wend_allocator" for each in self.fields)

    @property
    def native_fields(self) -> list[Field]:
        """The fields of its twin."""
        return [each for each in self.fields
                if not each.is_filler and not each.counts and each.type.base != "wend_allocator"]


@dataclass
class Opaque(Declaration):
    pass


@dataclass
class Constant(Declaration):
    value: int
    type: str = ""  # A mask or an alias, where the constant is not a plain number.


@dataclass
class Enumeration(Declaration):
    members: list[Constant]
    has_mask: bool = False
    is_used_alone: bool = False  # Some field or parameter is one member, and not a mask.

    def short_name(self, member: Constant) -> str:
        """A member's name without the words that they all start with."""
        words = [each.name.split("_") for each in self.members]
        shared = 0
        while all(len(each) > shared + 1 and each[shared] == words[0][shared] for each in words):
            shared += 1
        return "_".join(member.name.split("_")[shared:]).removeprefix("ERROR_").lower()

    @property
    def bits(self) -> list[Constant]:
        return [each for each in self.members if each.value.bit_count() == 1]


@dataclass
class Alias(Declaration):
    type: CType
    mask_of: Enumeration | None = None


@dataclass
class Header:
    name: str  # Such as "route".
    library: Library
    intro: str
    declarations: list[Declaration] = field(default_factory=list, repr=False)


class Api:
    def __init__(self, headers: list[Header]) -> None:
        self.headers = headers
        self.by_name = {each.name: each for header in headers for each in header.declarations}
        self.structs = [each for each in self.by_name.values() if isinstance(each, Struct)]
        self.functions = [each for each in self.by_name.values() if isinstance(each, Function)]
        self.enumerations = [each for each in self.by_name.values() if isinstance(each, Enumeration)]

    def of(self, library: Library) -> list[Declaration]:
        return [each for each in self.by_name.values() if each.header.library is library]

    def struct(self, name: str) -> Struct | None:
        found = self.by_name.get(name)
        return found if isinstance(found, Struct) else None

    def shape(self, name: str) -> Shape | None:
        found = self.struct(name)
        return found.shape if found else None

    def is_opaque(self, name: str) -> bool:
        return isinstance(self.by_name.get(name), Opaque)

    def takes_allocator(self, parameter: Parameter) -> bool:
        found = self.struct(parameter.type.base)
        return parameter.role is Role.ALLOCATOR or (found is not None and found.has_allocator)

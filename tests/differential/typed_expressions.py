"""Random Level B expressions and places, by kind. A kind is a type and a habit: a `small` int is
kept small, so that it can be an index, and a `wide` one goes to the edge of overflow."""

from dataclasses import dataclass

from writer import Writer

KINDS = {
    "sum": ".int", "small": ".int", "wide": ".int", "float": ".float", "flag": ".boolean",
    "text": ".string", "decimal": ".decimal", "ints": ".int[]", "fixed": ".int[-7 to 8]",
    "grid": ".int[4, *]", "floats": ".float[]", "flags": ".boolean[]", "texts": ".string[]",
    "bytes": ".binary", "cell": ".cell", "cells": ".cell[]", "shape": ".shape",
    "shapes": ".shape[]", "link": "reference .int",
}
SCALAR_KINDS = ["sum", "small", "wide", "float", "flag", "text", "decimal"]
ITEM_KINDS = {"ints": "small", "fixed": "small", "grid": "wide", "floats": "float",
              "flags": "flag", "texts": "text", "cells": "cell", "shapes": "shape"}

# A binary's fields, each with a mask that makes an int fit.
FIELDS = {"u8": 255, "i8": 127, "u16": 65535, "i16": 32767, "u32": 2**32 - 1, "i32": 2**31 - 1,
          "i64": -1, "f32": 0, "f64": 0}
EDGES = [2**31, 2**32, 2**53, 2**61, 2**62, 2**63 - 2, 2**63 - 2, 3037000500, 1000]
DIVISORS = [1, 2, 3, 7, 8, 10, 1000, 65536, 1000000007, 2**32 - 1, 2**32, 2**40 + 1, -1, -2, -7]
FLOATS = ["0.0", "0.5", "1.0", "2.0", "-1.5", "0.1", "3.25", "1e-3", "7.0"]
ODD_FLOATS = ["1e308", "1e-320", "9.3e18", "(0.0 / 0.0)", "(1.0 / 0.0)", "(-1.0 / 0.0)",
              "(-1.0 * 0.0)"]
STRINGS = ['""', '"a"', '"b"', '"ab "', '"12"', '" 7"', '"1.0"', '"é"', '"Zoë€𝄞"', '"seven77"',
           '"eight888"', '"one two three"', '"a string that is naïvely long"']
RELATIONS = ["<", "=", "<=", ">", "<>", ">="]


@dataclass
class Parameter:
    name: str
    kind: str
    is_exposed: bool


@dataclass
class Routine:
    name: str
    parameters: list[Parameter]
    result: str | None
    receiver: str | None
    is_recursive: bool = False
    cost: int = 0


class Expressions(Writer):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.kinds: list[str] = []  # Those that have been defined so far.
        self.classes: list[str] = []  # Those that implement `.shape`.
        self.routines: list[Routine] = []
        self.scope: dict[str, list[str]] = {}
        self.habits: list[str] = []

    def choose_habits(self) -> None:
        """What the expressions of the next body may use, besides ints in variables."""
        self.habits = self.some(["globals", "elements", "elements", "floats", "texts", "bytes",
                                 "objects", "objects", "calls", "bits", "bits"],
                                0, self.pick(3, 6, 11))

    def uses(self, habit: str, probability: float) -> bool:
        return habit in self.habits and self.chance(probability)

    # Places

    def variable(self, kind: str) -> str:
        if not self.scope[kind] or self.uses("globals", 0.3):
            return f"g_{kind}"
        return self.pick(*self.scope[kind])

    def index(self, size: int) -> str:
        """From 1 to `size`, unless a remainder is negative or it is meant to stray."""
        seed = self.pick("t", self.variable("small"), *self.counters)
        if self.is_wild():
            return self.pick(f"{seed} % {size} + 1", f"{seed} % {size + 2}",
                             f"t / {self.late_trip()} * {size} + 1")
        return self.pick(f"({seed} <and> {size - 1}) + 1", f"t % {size} + 1",
                         f"({seed} * {seed}) % {size} + 1", str(self.between(1, size)))

    def offset(self) -> str:
        return self.pick(self.index(16), self.index(16), "0", "24")

    def element_of(self, name: str, kind: str) -> str:
        if kind == "grid":
            return f"{name}[{self.index(4)}, {self.index(4)}]"
        if kind == "fixed":
            return f"{name}[{self.variable('small')} % 8]"
        if kind in ("cells", "shapes"):
            return f"{name}[{self.index(4)}]"
        return f"{name}[{self.pick(self.index(4), self.index(16), 't / 8 + 1')}]"

    def element(self, kind: str) -> str:
        array = self.pick(*[array for array, item in ITEM_KINDS.items() if item == kind])
        return self.element_of(self.variable(array), array)

    def place(self, kind: str) -> str:
        if kind in ("cell", "shape") and self.chance(0.4):
            return self.element(kind)
        if kind in ("small", "wide", "float", "text", "flag") and self.uses("elements", 0.3):
            return self.element(kind)
        return self.variable(kind)

    # Values

    def literal(self, kind: str) -> str:
        if kind == "wide":
            return self.pick("1", "-3", "77", f"({self.near(EDGES)})", f"({self.near(EDGES)})",
                             "(-9223372036854775807 - 1)" if self.is_wild() else "12345")
        if kind == "float":
            return self.pick(*ODD_FLOATS) if self.chance(0.15) else f"({self.pick(*FLOATS)})"
        if kind == "text":
            return self.pick(*STRINGS)
        return str(self.between(0, 1 if kind == "flag" else 9))

    def made(self, kind: str, argument: str) -> str:
        name = "cell" if kind == "cell" else self.pick("shape", *self.classes, *self.classes)
        return f".{name}({argument})"

    def value(self, kind: str) -> str:
        if kind == "small":
            return f"{self.small()} % {self.pick(4, 5, 8, 13, 16, 37)}"
        if kind in ("cell", "shape") and self.chance(0.5):
            return self.made(kind, self.small(0))
        makers = {"wide": self.wide, "float": self.real, "flag": self.test}
        if kind in makers:
            return f"({makers[kind](2)})"
        return f"left({self.text(1)}, t % 12)" if kind == "text" else self.place(kind)

    def affordable(self) -> list[Routine]:
        return [routine for routine in self.routines if self.can_afford(routine.cost + 5)]

    def call_of(self, routine: Routine, depth: str = "t % 4") -> str:
        self.cost += self.repeats * (routine.cost + 5)
        arguments = ["t"] + [depth] * routine.is_recursive
        for parameter in routine.parameters:
            maker = self.place if parameter.is_exposed or self.chance(0.6) else self.value
            if parameter.kind in ITEM_KINDS.values() and self.chance(0.3):
                maker = self.element
            arguments.append(maker(parameter.kind))
        receiver = self.place(routine.receiver) + "." if routine.receiver else ""
        return f"{receiver}{routine.name}({', '.join(arguments)})"

    def result_of(self, kind: str) -> str | None:
        """Sometimes a call in the middle of an expression, where temporaries are live."""
        receivers = [name for name in ("cell", "shape") if name in self.kinds]
        if receivers and kind in ("small", "text") and self.uses("objects", 0.2):
            receiver = self.pick(*receivers)
            getter = self.pick("size", "twice") if receiver == "shape" else "size"
            return f"{self.place(receiver)}.{getter if kind == 'small' else 'label'}()"
        routines = [routine for routine in self.affordable() if routine.result == kind]
        return self.call_of(self.pick(*routines)) if routines and self.uses("calls", 0.2) else None

    def divisor(self) -> str:
        if self.is_wild():
            return self.pick(self.variable("small"), f"(t - {self.late_trip()})", "0")
        return self.pick(f"({self.pick(*DIVISORS)})", f"({self.pick(*DIVISORS)})", "t",
                         "(t % 2 * 3 - 1)")

    def small_atom(self) -> str:
        if self.uses("texts", 0.2):
            text = self.place("text")
            return self.pick(f"length({text})", f'c2d(substr({text} || "é!", t % 2 + 1, 1))',
                             f'pos("a", {text})', f"words({text})", "((t || 1) as .int)",
                             f"({text} as .int)" if self.is_wild() else f"length({text})")
        if self.uses("bytes", 0.2):
            field = self.pick("u8", "i8", "u16", "i16")
            return f"(<at..{field}>({self.offset()}) {self.variable('bytes')})"
        if self.uses("elements", 0.1):
            return f"{self.variable(self.pick('ints', 'texts', 'flags'))}[0]"
        return self.result_of("small") or self.pick(
            self.place("small"), self.place("small"), "t", str(self.between(1, 9)), *self.counters)

    def small(self, depth: int = 2) -> str:
        if depth == 0 or self.chance(0.25):
            return self.small_atom()
        left = self.small(depth - 1)
        return self.either(
            lambda: f"({left} {self.pick('+', '-')} {self.small(depth - 1)})",
            lambda: f"({left} {self.pick('+', '-', '*')} {self.small_atom()})",
            lambda: f"({left} {self.pick('/', '%')} {self.divisor()})",
            lambda: f"({self.wide(depth - 1)} % {self.pick(7, 16, 1000)})",
            lambda: self.pick(f"(-{left})", f"(5 - {left})", f"({left} + ({self.test(0)}))"))

    def wide_atom(self) -> str:
        if self.uses("bytes", 0.2):
            field = self.pick("u32", "i32", "i64")
            return f"(<at..{field}>({self.offset()}) {self.variable('bytes')})"
        if self.uses("floats", 0.15):
            real = self.place("float")
            return f"({real if self.is_wild() else f'floor({real})'} as .int)"
        if self.chance(0.1):
            return self.literal("wide")
        return self.result_of("wide") or self.pick(self.place("wide"), self.place("wide"), "t")

    def wide(self, depth: int = 2) -> str:
        if depth == 0 or self.chance(0.2):
            return self.wide_atom()
        left = self.wide(depth - 1)
        if self.uses("bits", 0.5) or self.chance(0.1):
            count = self.pick("1", "7", "31", "32", "63", "(t % 64)", f"({self.index(32)})",
                              self.pick("t", "64", "(-1)") if self.is_wild() else "3")
            return self.pick(f"({left} {self.pick('<shl>', '<shr>')} {count})",
                             f"({left} {self.pick('<and>', '<or>', '<xor>', '<xor>', '<clear>')} "
                             f"{self.pick(self.wide_atom(), self.literal('wide'))})")
        return self.either(
            lambda: f"({left} {self.pick('+', '-')} {self.wide(depth - 1)})",
            lambda: f"({left} {self.pick('+', '-', '*')} {self.small_atom()})",
            lambda: f"({left} {self.pick('/', '%')} {self.divisor()})",
            lambda: f"({left} {self.pick('/', '%')} {self.divisor()})",
            lambda: self.pick(f"(-{left})", f"({left} * 3)", f"({self.small_atom()} ** 3)"))

    def real(self, depth: int = 2) -> str:
        if depth == 0 or self.chance(0.2):
            if self.uses("bytes", 0.2):
                field = self.pick("f32", "f64")
                return f"(<at..{field}>({self.offset()}) {self.variable('bytes')})"
            return self.result_of("float") or self.pick(
                self.place("float"), self.place("float"), self.literal("float"),
                f"({self.pick('t', self.variable('wide'))} as .float)")
        left = self.real(depth - 1)
        return self.either(
            lambda: f"({left} {self.pick('+', '-', '*', '/')} {self.real(depth - 1)})",
            lambda: f"({left} {self.pick('+', '-', '*', '/')} {self.literal('float')})",
            lambda: f"({self.literal('float')} {self.pick('-', '/')} {left})",
            lambda: f"({left} {self.pick('+', '*', '/', '%')} {self.small_atom()})",
            lambda: f"({self.pick('-', 'sqrt', 'sqrt', 'fabs', 'floor')}({left}))")

    def text(self, depth: int = 2) -> str:
        if depth == 0 or self.chance(0.3):
            return self.result_of("text") or self.pick(
                self.place("text"), self.place("text"), self.literal("text"),
                f"({self.variable(self.pick('small', 'wide', 'float'))} as .string)")
        left = self.text(depth - 1)
        start = self.variable("small") if self.is_wild() else self.index(8)
        return self.either(
            lambda: f"({left} || {self.text(0)})",
            lambda: f"({left} t || {self.small_atom()})",
            lambda: f"substr({left}, {start}, {self.pick(1, 1, 3)})",
            lambda: f"{self.pick('upper', 'reverse', 'strip')}({left})",
            lambda: self.pick(f"word({left}, 2)", f"right({left}, t % 10)", "d2c(t * 3 + 40)"))

    def test(self, depth: int = 1) -> str:
        if depth > 0 and self.chance(0.2):
            left, right = self.test(depth - 1), self.test(depth - 1)
            return self.pick(f"({left}) & ({right})", f"({left}) | ({right})",
                             f"({left}) && ({right})", f"\\({left})")
        relation = self.pick(*RELATIONS)
        if self.uses("floats", 0.4):
            return f"{self.real(min(depth, 1))} {relation} {self.real(0)}"
        if self.uses("texts", 0.4):
            return f"{self.text(0)} {self.pick(relation, '==', '<<')} {self.text(0)}"
        if "shape" in self.kinds and self.uses("objects", 0.2):
            return f"{self.place('shape')} is .{self.pick(*self.classes)}"
        return self.either(
            lambda: f"{self.small(min(depth, 1))} {relation} {self.between(0, 5)}",
            lambda: f"{self.small(min(depth, 1))} {relation} {self.small_atom()}",
            lambda: f"{self.wide(min(depth, 1))} {relation} {self.wide_atom()}",
            lambda: self.result_of("flag") or self.pick(self.place("flag"), self.late()))

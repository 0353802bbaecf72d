"""Random Classic programs that end, and that are hard on a compiler which speculates.

A variable's name says what it usually holds, and late statements break that habit. A trap shows
the variables, mends them, and goes on with the next trip or returns from the routine. A routine
calls only those that were written before it, or itself with a smaller depth.
"""

from dataclasses import dataclass, field

from writer import Program, Statement, Writer

WHOLES = ["a", "b", "c", "d"]  # Small whole numbers.
NUMBERS = ["x", "y", "z"]  # Any numbers.
TEXTS = ["s", "u"]
STEMS = ["n.", "m.", "g."]  # Of small whole numbers. `v.` holds anything, and `seen.` a record.
SCALARS = WHOLES + NUMBERS + TEXTS

EDGES = [10**4, 10**9, 10**9, 10**18, 10**19, 10**20, 2**31, 2**32, 2**61, 2**62, 2**63,
         31623, 46341, 3037000500]
DIGITS = [4, 5, 8, 9, 9, 10, 12, 17, 18, 18, 19, 20, 30]
DECIMALS = ["0.5", "1.25", "0.1", "2.50", "3.0", "0.001", "99.99", "1e3", "1.5e-7", "12345.6789"]
ODD_NUMBERS = ["'01'", "' 5'", "'7 '", "'+3'", "'-0'", "'1.0'", "'1e1'", "'- 2'", "'00'", "'4.'"]
STRINGS = ["''", "' '", "'a'", "'b'", "'ab'", "'ab '", "' a'", "'Z'", "'seven77'", "'eight888'",
           "'one two three'", "'12'", "'k,9,x y'", "'a string that is kept on the heap'"]
RELATIONS = ["<", "=", "<=", ">", "\\=", ">="]
STRICT_RELATIONS = ["==", "\\==", "<<", ">>="]

RECURSIONS = """\
climb: procedure
  if arg(1) < 1 then return 0
  return climb(arg(1) - 1) + 1
descend: procedure
  return descend(arg(1) + 1) + 1
"""


@dataclass
class Routine:
    name: str
    needs: list[str]  # The variables that it shares with its caller.
    cost: int
    is_recursive: bool = False


@dataclass
class Scope:
    names: list[str]
    is_routine: bool = False
    routines: list[Routine] = field(default_factory=list)


class Classic(Writer):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.digits = self.pick(9, 9, 9, *DIGITS)
        self.edges = [10**self.digits, 10**self.digits] + self.some(EDGES, 1, 3)
        self.routines: list[Routine] = []
        self.scope = Scope([])
        self.has_builtins = False
        # A program without traps is translated differently, and ends at its first error.
        self.has_traps = self.chance(0.75)
        self.label = ""  # Of the outer loop.
        self.slots = 0  # The values that `seen.` holds for each trip.

    # Expressions

    def variable(self, kind: list[str]) -> str:
        """Every scope has `a`, which stands in for a kind that it lacks."""
        return self.pick(*[name for name in kind if name in self.scope.names] or ["a"])

    def has(self, kind: list[str]) -> bool:
        return any(name in self.scope.names for name in kind)

    def tail(self) -> str:
        if self.chance(0.1):
            return self.pick("0", "1", "7", "01", self.variable(SCALARS))
        return self.pick(self.variable(WHOLES), self.variable(WHOLES), "t", *self.counters)

    def element(self) -> str:
        stem = self.variable(STEMS)
        if stem not in STEMS:
            return stem
        count = self.pick(2, 2, 2, 3) if stem == "g." else 1
        return stem + ".".join(self.tail() for _ in range(count))

    def whole_atom(self) -> str:
        if self.chance(0.25):
            return str(self.pick(0, 1, 1, 2, 3, 7, 10, 31, -1, -5))
        if self.chance(0.2):
            return self.element()
        return self.pick(self.variable(WHOLES), self.variable(WHOLES), "t", *self.counters)

    def divisor(self) -> str:
        if self.is_wild():
            return self.pick(self.whole_atom(), f"(t - {self.late_trip()})")
        return self.pick("2", "3", "7", "8", "10", "-3", "1", "-1", "97", "t", "(-t)")

    def whole(self, depth: int = 2) -> str:
        if depth == 0 or self.chance(0.25):
            return self.whole_atom()
        left = self.whole(depth - 1)
        if self.has_builtins and self.chance(0.3):
            return self.whole_builtin(left)
        return self.either(
            lambda: f"({left} {self.pick('+', '-')} {self.whole(depth - 1)})",
            lambda: f"({left} {self.pick('+', '-', '*')} {self.whole_atom()})",
            lambda: f"({left} {self.pick('%', '//', '//')} {self.divisor()})",
            lambda: f"({self.between(1, 99)} {self.pick('%', '//', '-')} {self.divisor()})",
            lambda: self.pick(f"(- {left})", f"(+{left})", f"abs({left})"),
            lambda: f"{self.pick('min', 'max')}({left}, {self.whole_atom()})",
            lambda: f"({self.test(depth - 1)})")

    def whole_builtin(self, whole: str) -> str:
        text = self.text(1)
        return self.pick(
            f"length({text})", f"length({whole})", f"words({text})", f"pos('a', {text})",
            f"c2d(right({text}, 1))", f"sign({self.number(1)})", f"trunc({whole} / 3)",
            f"datatype({text}, 'W')", f"verify({text}, 'ab 1')", f"max({whole}, t, 3)",
            f"substr(abs({whole}), 1, 1)", f"right({whole}, 1)", "digits()", "arg()",
            f"arg({self.between(1, 3)}, 'E')", f"value('{self.variable(WHOLES)}')",
            f"(symbol('{self.variable(SCALARS)}') == 'VAR')", "queued()")

    def small(self) -> str:
        modulus = self.pick(4, 5, 8, 13, 16, 37)
        whole = self.whole()
        return self.pick(f"{whole} // {modulus}", f"abs({whole}) // {modulus}",
                         f"(t + {self.whole_atom()}) // {modulus} + 1")

    def number(self, depth: int = 2) -> str:
        if depth == 0 or self.chance(0.2):
            if self.chance(0.15):
                return self.pick(str(self.near(self.edges)), self.pick(*DECIMALS))
            return self.pick(self.variable(NUMBERS), self.variable(NUMBERS), self.whole_atom())
        left = self.number(depth - 1)
        return self.either(
            lambda: f"({left} {self.pick('+', '-')} {self.number(depth - 1)})",
            lambda: f"({left} {self.pick('+', '-', '*')} {self.whole_atom()})",
            lambda: f"({left} * {self.number(0)})",
            lambda: f"({self.number(0)} {self.pick('%', '//', '/')} {self.divisor()})",
            lambda: f"({self.number(0)} {self.pick('%', '//')} {abs(self.near(self.edges))})",
            lambda: self.pick(f"(- {left})", f"abs({left})", f"({left} ** {self.pick(2, 2, 3)})"),
            lambda: f"{self.pick('min', 'max')}({left}, {self.number(0)})")

    def atom(self) -> str:
        if "v." in self.scope.names and self.chance(0.15):
            return self.pick(f"v.{self.tail()}", f"v.{self.tail()}", "v.")
        return self.pick(self.variable(TEXTS), self.variable(TEXTS), self.variable(SCALARS),
                         self.pick(*STRINGS))

    def text(self, depth: int = 2) -> str:
        if depth == 0 or self.chance(0.3):
            return self.atom()
        left = self.text(depth - 1)
        place = self.pick("t // 9 + 1", "1", "2", f"abs({self.variable(WHOLES)}) + 1")
        return self.pick(
            f"({left} || {self.atom()})", f"({left} {self.atom()} || {self.whole_atom()})",
            f"substr({left}, {place}, 1)", f"substr({self.atom()}, {place}, 1)",
            f"substr({left}, {place})", f"{self.pick('left', 'right')}({left}, t // 11)",
            f"{self.pick('reverse', 'strip', 'translate', 'space')}({left})",
            f"word({left}, {place})", f"overlay('x', {left}, t // 5 + 1, 2, '.')",
            "d2c(t // 75 + 48)")

    def test(self, depth: int = 1) -> str:
        if depth > 0 and self.chance(0.2):
            left, right = self.test(depth - 1), self.test(depth - 1)
            return self.pick(f"({left}) & ({right})", f"({left}) | ({right})",
                             f"({left}) && ({right})", f"\\({left})")
        relation = self.pick(*RELATIONS)
        any_relation = self.pick("=", "\\=", "==", *RELATIONS, *STRICT_RELATIONS)
        return self.either(
            lambda: f"{self.whole(depth)} {relation} {self.whole_atom()}",
            lambda: f"{self.between(-2, 9)} {relation} {self.variable(WHOLES)}",
            lambda: f"{self.variable(WHOLES)} {relation} {self.between(-2, 9)}",
            lambda: f"{self.variable(SCALARS)} {relation} {self.pick(*DECIMALS)}",
            lambda: f"{self.number(depth)} {relation} {self.number(0)}",
            lambda: f"{self.variable(SCALARS)} {any_relation} {self.atom()}",
            lambda: f"{self.variable(TEXTS)} {self.pick('=', '==')} {self.pick(*STRINGS)}",
            lambda: self.pick(self.late(), "t // 2", "t // 3 = 1"))

    def oddity(self) -> str:
        """A value that is seldom of the type that was seen so far."""
        if self.chance(0.15):
            return self.pick(*STRINGS)
        return self.pick(self.pick(*DECIMALS), self.pick(*ODD_NUMBERS), self.pick(*ODD_NUMBERS),
                         str(self.near(self.edges)), str(self.between(-9, -1)))

    def initial(self, name: str) -> str:
        if name in NUMBERS:
            return self.pick("1", "3", str(self.near(self.edges)), str(self.near(self.edges)),
                             self.pick(*DECIMALS))
        return self.pick(*STRINGS) if name in TEXTS else str(self.between(0, 9))

    # Statements

    def assign_whole(self) -> None:
        name = self.variable(WHOLES)
        self.line(self.pick(f"{name} = {self.small()}", f"{name} = {self.small()}",
                            f"{name} = {self.whole_atom()}", f"{name} = {self.test()}",
                            f"{name} = ({name} + 1) // {self.between(3, 20)}"))
        self.record(name)

    def assign_number(self) -> None:
        if not self.has(NUMBERS):
            return self.assign_whole()
        name = self.variable(NUMBERS)
        if self.chance(0.3):
            return self.line(f"{name} = {name} {self.pick('+', '-')} {self.pick('1', '1', 't')}")
        value = self.pick(self.number(), f"{name} * {self.pick(2, 3, -2, 10)} + {self.whole(0)}")
        bound = self.pick(*self.edges) * self.pick(1, 1, 10) // self.pick(1, 1, 1000)
        self.line(f"{name} = {value}")
        self.record(name)
        self.line(f"if abs({name}) > {bound} then {name} = {self.pick('t', self.initial(name))}")

    def assign_text(self) -> None:
        if not self.has(TEXTS):
            return self.assign_whole()
        name = self.variable(TEXTS)
        value = self.pick(self.text(), self.text(), f"{name} || {self.text(1)}",
                          f"{name} {self.atom()} {self.whole_atom()}")
        self.line(f"{name} = {value}", f"if length({name}) > {self.pick(6, 9, 30, 300)} then "
                  f"{name} = right({name}, {self.between(0, 8)})")
        self.record(name)

    def record(self, name: str, probability: float = 0.6) -> None:
        """Makes a value count, even if it is overwritten before the next report."""
        if not self.chance(probability):
            return
        if name in WHOLES and "sum" in self.scope.names and self.chance(0.7):
            self.line(f"sum = (sum * 7 + {name}) // 997")
        elif "seen." in self.scope.names:
            self.slots += 1
            self.line(f"seen.t.{self.slots} = {name}")

    def say(self) -> None:
        self.line(f"if {self.pick(self.late(), 't // 8 = 0')} then say {self.shown()}")

    def shown(self) -> str:
        return " ".join(["t"] + [name for name in self.scope.names if "." not in name])

    def store(self) -> None:
        if self.chance(0.3):
            self.line(f"{self.variable(WHOLES)} = {self.small()}")
        element = self.element()
        if "v." in self.scope.names and self.chance(0.3):
            tails = self.pick(self.tail(), self.variable(SCALARS), f"{self.tail()}.{self.tail()}")
            self.line(f"v.{tails} = {self.pick(self.atom(), self.number(1))}")
        else:
            self.line(f"{element} = {self.pick(self.small(), 't', f'{element} + 1')}")

    def disturb_stem(self) -> None:
        stem = self.variable(STEMS + ["v."])
        self.line(f"if {self.late()} then " + self.pick(
            f"{stem} = {self.whole_atom()}", f"{stem} = {self.oddity()}",
            f"drop {self.element()}", f"{self.element()} = {self.oddity()}",
            f"do; drop {stem}; {stem} = 2; end", f"drop {stem}" if self.is_wild() else "nop",
            f"{stem.rstrip('.')}.{self.pick(100, 5000, 123456789)} = t"))

    def disturb(self) -> None:
        name = self.variable(SCALARS)
        action = f"{name} = {self.oddity()}"
        if self.chance(0.2):
            action = self.pick(f"drop {name}", f"do; list = '{name}'; drop (list); end",
                               f"{name} = {name} || ''", f"{name} = {name} / 4")
        self.line(f"if {self.late()} then {action}")

    def set_numeric(self) -> None:
        self.line(f"if {self.pick(self.late(), self.test(0))} then numeric " + self.pick(
            f"digits {self.pick(*DIGITS)}", f"digits {self.pick(*DIGITS)}", "digits 8 + t // 13",
            f"fuzz {self.between(0, 2)}", "form engineering"))

    def branch(self) -> None:
        if not self.can_nest():
            return self.assign_whole()
        self.if_else(self.test)

    def select(self) -> None:
        if not self.can_nest():
            return self.assign_whole()
        name, keys = self.pick((self.variable(WHOLES), [str(key) for key in range(-1, 9)]),
                               (self.variable(TEXTS), STRINGS))
        relation = self.pick("=", "=", "==")
        is_chain = self.chance(0.8)
        with self.block("select"):
            for key in self.some(keys, 2, 7):
                test = f"{name} {relation} {key}" if is_chain else self.test()
                with self.block(f"when {test} then do"):
                    self.statements(1, 1)
            if not self.is_wild():
                self.line("otherwise nop")

    def loop(self) -> None:
        if not self.can_nest() or len(self.counters) > 1:
            return self.assign_number()
        name, count = self.fresh("i"), self.between(2, 5)
        step = self.pick("1", "2", "-1", "-3", "0.5", "0", self.variable(WHOLES))
        head = self.pick(
            f"{name} = 1 to {count}", f"{name} = 0 to t // {count + 1}",
            f"{name} = {count} to 1 by -1", f"{name} = -2 to {count} by 2",
            f"{name} = 1 to 2 by 0.5", f"{name} = {self.whole_atom()} for {count}",
            f"{name} = {self.whole_atom()} by {step} for t // {count + 1}",
            f"{name} = 1 to {self.whole_atom()} by {step} for {count}",
            f"{name} = 1 to {count} {self.pick('while', 'until')} {self.test(0)}")
        with self.block(f"do {head}", repeats=count):
            if self.chance(0.2):
                change = self.pick(f"{name} + 0.0", f"{name} || ' '", f"{name} * 1.0")
                if " by " not in head:
                    change = self.pick(change, f"{name} + 1", f"{name} + 0.5")
                self.line(f"if {self.late()} then {name} = {change}")
            self.loop_body(name, self.test)
            if self.counters and self.counters[0][0] == "i" and self.chance(0.4):
                self.line(f"if {self.test()} then {self.pick('leave', 'iterate')} "
                          + self.counters[0])
        if self.chance(0.3):
            self.line(f"{self.variable(NUMBERS)} = {name}")

    def counted_loop(self) -> None:
        """A loop that might not end by itself, as when rounding swallows its step."""
        if not self.can_nest() or len(self.counters) > 1:
            return self.assign_number()
        name, control, count = self.fresh("k"), self.fresh("i"), self.between(2, 5)
        edge = self.pick(*self.edges)
        head = self.pick(
            "forever", f"while {self.test()}", f"until {self.test()}", f"t // {count}", str(count),
            f"{control} = {edge - 3} to {edge + self.between(-1, 1)}",
            f"{control} = {2 - edge} to {-edge} by -1", f"{control} = {edge - 2} for {count}",
            f"{control} = {self.number(0)} to {self.number(0)} by {self.number(0)}",
            f"{control} = {self.number(0)} by {self.whole_atom()}",
            *[f"{control} over {self.variable(STEMS)}"] * self.has(STEMS) * 2)
        self.line(f"{name} = 0")
        with self.block(f"do {head}", repeats=count):
            self.line(f"{name} = {name} + 1", f"if {name} > {count} then leave")
            if head.startswith(control):
                self.line(f"{self.variable(TEXTS if ' over ' in head else NUMBERS)} = {control}")
            self.loop_body(name, self.test)

    def parse(self) -> None:
        if not self.has(TEXTS):
            return self.assign_whole()
        one, other, whole = self.variable(TEXTS), self.variable(TEXTS), self.variable(WHOLES)
        template = self.pick(f"{one} {other}", f". {one} .", f"{one} ',' {other}", f"2 {one} +3",
                             f"{one} 3 . {other} ' ' .", f"'' -1 {one}", f"{one} +(t) {other}",
                             f"{one} (t) {other}", f"{one} . {other} ',' .")
        self.line(self.pick(
            f"parse {self.pick('', 'upper ', 'lower ')}var {self.variable(SCALARS)} {template}",
            f"parse value {self.text(1)} 'p,q r' with {template}",
            f"parse value t {self.whole_atom()} with {self.variable(WHOLES)} {whole} .",
            f"parse var t '' -1 {whole}", f"parse {self.pick('source', 'version')} {one} .",
            f"{self.pick('push', 'queue')} {self.atom()}; parse pull {template}"))
        self.line(f"if length({one} {other}) > 99 then parse value 1 2 with {one} {other}")

    def reflect(self) -> None:
        name = self.variable(WHOLES)
        assignment = f"{name} = {self.small()}"
        self.line(self.pick(
            f'interpret "{assignment}"', f'if {self.late()} then interpret "{assignment}"',
            f'interpret "{name} =" t "// 7"', f'interpret "do 3; {assignment}; end"',
            f"call value '{name}', {self.small()}", f"call value 'n.' || t // 9, {name} // 9",
            f"if {self.late()} then call value '{name}', {self.oddity()}",
            f"if {self.late()} then interpret 'numeric digits {self.pick(*DIGITS)}'",
            self.pick("options 'nothing'", "address nowhere", "trace off", "call time 'R'")))

    def call(self) -> None:
        callable_ = [routine for routine in self.scope.routines if self.can_afford(routine.cost)]
        if not callable_:
            return self.assign_number()
        routine = self.pick(*callable_)
        self.cost += self.repeats * routine.cost
        arguments = ["t", self.whole(1), self.number(1), self.atom()]
        if routine.is_recursive:
            arguments[1] = self.pick("t // 4", "3")
        elif self.chance(0.15):
            arguments[self.between(1, 3)] = ""
        listed = ", ".join(arguments[:self.pick(4, 4, 4, 3, 2)]).rstrip(", ")
        function = f"{routine.name}({listed})"
        target, whole = self.variable(NUMBERS), self.variable(WHOLES)
        others = [other.name for other in callable_ if not other.is_recursive] or [routine.name]
        self.line(*self.pick(
            [f"{whole} = {function}"], [f"{whole} = ({self.whole(1)} + {function}) // 19"],
            [f"{target} = {self.number(0)} + {function} - {whole}"],
            [f"if {function} > {whole} then {whole} = {self.small()}"],
            [f"call {routine.name} {listed}", f"{target} = result"],
            [f"call {routine.name} {listed}", f"{whole} = {self.pick('sigl', '.sigl')} // 7"],
            [f"call {routine.name} {listed}"],
            [f"callee = '{routine.name.upper()}'",
             f"if {self.late()} then callee = '{self.pick(*others).upper()}'",
             f"call (callee) {listed}"]))
        self.record(whole, 0.8)
        self.record(target, 0.8)

    def call_outside(self) -> None:
        name = self.pick("outer_classic", "outer_typed")
        self.line(f"{self.variable(WHOLES)} = {name}(t, {self.whole(1)})")

    def climb(self) -> None:
        """Moves the stack from under code that is running."""
        name = self.variable(WHOLES)
        self.line(f"{name} = ({self.whole(1)} + climb((t = {self.late_trip()}) * 900 + 1)) // 9")

    def leave_early(self) -> None:
        if self.scope.is_routine:
            value = "" if self.chance(0.15) else self.pick(self.small(), self.oddity())
            self.line(f"if {self.pick(self.late(), self.test())} then return {value}".rstrip())
        else:
            self.line(f"if {self.late()} then " + self.pick(
                "iterate t", "iterate t", "signal value phase", f"signal {self.label}", "leave t",
                f"do; say {self.shown()}; exit t; end" if self.chance(0.2) else "nop"))

    # Routines and the program

    def begin_body(self, names: list[str], is_routine: bool) -> None:
        routines = [routine for routine in self.routines if set(routine.needs) <= set(names)]
        self.scope = Scope(names, is_routine, routines)
        self.has_builtins = self.chance(0.3)
        self.cost = 0
        staples: list[Statement] = [self.assign_whole, self.assign_number]
        if self.chance(0.4):
            staples.append(self.disturb)
        if routines and self.chance(0.7):
            staples += [self.call, self.call]
        self.choose_repertoire(staples, [
            self.assign_number, self.assign_text, self.say, self.store, self.store, self.store,
            self.disturb_stem, self.disturb, self.disturb, self.set_numeric, self.branch,
            self.branch, self.select, self.loop, self.loop, self.counted_loop, self.counted_loop,
            self.parse, self.parse, self.reflect, self.call_outside, self.climb, self.leave_early])

    def result(self) -> str:
        return self.pick(self.small(), f"({self.whole(1)} + a) // 29", "a", "x")

    def take_arguments(self, exposed: list[str]) -> None:
        targets = [name if name not in exposed else "." for name in ("a", "x", "s")]
        if self.chance(0.6):
            self.line(f"{self.pick('parse arg', 'parse arg', 'arg')} t, {', '.join(targets)}")
        else:
            self.line("t = arg(1)", *[f"{name} = arg({position})"
                                      for position, name in enumerate(targets, 2) if name != "."])
        self.line(*[f"if {name} == '' then {name} = 1" for name in targets[:2] if name != "."])

    def procedure(self) -> None:
        name, is_recursive = self.fresh("p"), self.chance(0.25)
        exposed = self.some(SCALARS[1:] + STEMS + ["v."], 0, self.pick(0, 3, 8))
        exposed += self.pick([], ["sum"], ["sum", "seen."], ["sum", "seen."])
        own = [local for local in self.some(SCALARS + STEMS, 0, 4) if local not in exposed]
        listed = " ".join(exposed)
        if exposed and self.chance(0.25):
            listed = self.pick(f"{listed} n.1", f"(shared) {listed}")
        self.begin_body(list(dict.fromkeys(["a", "x", "s"] + exposed + own)), True)
        with self.block(f"{name}: procedure" + (f" expose {listed}" if exposed else ""), None):
            self.take_arguments(exposed)
            self.line(*[f"{local} = {self.initial(local)}"
                        for local in own if local not in ("a", "x", "s")])
            if self.chance(0.15):
                self.line(f"numeric digits {self.pick(*DIGITS)}")
            if is_recursive:
                self.line("depth = arg(2)", f"if depth < 1 then return {self.result()}")
            self.statements(0, self.pick(1, 3, 5))
            if is_recursive:
                self.recurse(name)
            self.line(f"return {self.result()}")
        self.routines.append(Routine(name, exposed, self.cost * (5 if is_recursive else 1),
                                     is_recursive))

    def recurse(self, name: str) -> None:
        calls = [f"{name}(t, depth - {step}, {self.number(0)}, s)" for step in (1, 2)]
        self.line(self.pick(f"return {calls[0]}", f"a = ({calls[0]} + a) // 23",
                            f"a = ({calls[0]} + {calls[1]}) // 23"))
        self.statements(0, 1)

    def labels(self, names: list[str]) -> None:
        """A routine that shares its caller's variables, and may fall into a second."""
        self.begin_body(names, True)
        labels = [self.fresh("q") for _ in range(self.pick(1, 1, 2))]
        for label in labels:
            with self.block(f"{label}:", None):
                self.statements(1, 3)
        with self.block(f"{self.fresh('q')}:", None):
            self.line("return" if self.chance(0.15) else f"return {self.result()}")
        self.routines += [Routine(label, names, self.cost) for label in labels]

    def define_routines(self, names: list[str]) -> None:
        for _ in range(self.pick(0, 1, 2, 3, 4)):
            self.either(self.procedure, self.procedure, lambda: self.labels(names))

    def trip(self) -> None:
        self.statements(3, self.pick(5, 8, 12))

    def phase(self, names: list[str]) -> None:
        """An outer loop, which a trap or a SIGNAL can take up again at its next trip."""
        self.label = label = self.fresh("phase")
        self.begin_body(names, False)
        self.line(f"phase = '{label.upper()}'; t = 0")
        with self.block(f"{label}:", None):
            with self.block(f"do t = t + 1 to {self.trips}"):
                self.trip()
                for name in SCALARS:
                    self.record(name, 0.3)
            self.line(f"say {self.shown()}")

    def handler(self) -> None:
        traps = "signal on syntax" + self.pick("", "; signal on novalue")
        self.lines.insert(0, traps)
        with self.block("syntax: novalue:", None):
            self.line("signal off novalue", f"say condition('C') rc sigl t {' '.join(SCALARS)} sum",
                      f"numeric fuzz 0; numeric digits {self.digits}",
                      *[f"{name} = {self.initial(name)}" for name in WHOLES + NUMBERS],
                      "s = 'ab'; u = 7; sum = 0; n. = 1; m. = 2; g. = 3; v. = 4",
                      "if arg() > 0 then return 1")
            if self.chance(0.1):
                self.line(f"if t > {self.late_trip()} then signal value phase")
            self.line(traps)

    def report(self) -> None:
        if self.has_traps:
            self.line("signal off syntax; signal off novalue")
        with self.block(f"do k = -20 to {self.trips}"):
            self.line("j = k // 5; say k n.k m.k v.k g.k.j g.j.k",
                      "say" + "".join(f" seen.k.{slot + 1}" for slot in range(self.slots)))

    def generate(self) -> Program:
        names = SCALARS + STEMS + ["v.", "sum", "seen."]
        self.define_routines(names)
        routines, self.lines = self.lines, []
        self.line(f"numeric digits {self.digits}", "sum = 0; v. = ''; seen. = ''; shared = 'm.'",
                  *[f"{name} = {self.initial(name)}" for name in SCALARS + STEMS])
        if self.chance(0.5):
            self.line("do k = 0 to 40; n.k = k // 7; end")
        for _ in range(self.pick(1, 2, 2)):
            self.phase(names)
        self.report()
        is_greedy = self.chance(0.06)
        if is_greedy:
            self.line("numeric digits 9", self.pick("call descend 1", "do k = 1; n.k = k; end",
                                                    "do forever; s = s s; end"))
        self.line("exit sum // 2 = 1")
        self.lines += routines + RECURSIONS.splitlines()
        if self.has_traps:
            self.handler()
        return self.program(is_greedy)


def generate(seed: int) -> Program:
    return Classic(seed).generate()

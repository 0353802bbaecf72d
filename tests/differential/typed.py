"""Random Level B programs that end, and that are hard on a compiler which inlines and unboxes.

There is a global of every kind, so any routine can reach any kind of place, and an argument can
be an alias of one. Signals are common: a guard takes them, or a handler, or at last nothing. A
routine calls only those that were written before it, or itself with a smaller depth.
"""

from typed_expressions import (FIELDS, ITEM_KINDS, KINDS, SCALAR_KINDS, Expressions, Parameter,
                               Routine)
from writer import Program, Statement

SIGNALS = ["overflow_underflow", "division_by_zero", "conversion_error", "out_of_range", "other"]
PLAIN_KINDS = [kind for kind in KINDS if kind not in ("cell", "cells", "shape", "shapes", "link")]
DIGESTS = {"small": "{0}", "wide": "{0} % 65521", "flag": "{0}", "text": "fnv({0}) % 65521",
           "float": "({0} > 1.0) + (fmod({0} * 4096.0, 2.0) > 1.0)"}

# The handler's retry fails again, since nothing was mended, so it soon skips instead.
FIXED_ROUTINES = """\
mend: procedure = .signalaction
  arg problem = .signal
  mended = mended + 1
  say problem.name() problem.line() g_small g_wide g_float g_text
  g_small = 3
  if mended % 4 = 1 then return .signalaction.retry()
  return .signalaction.skip()
climb: procedure = .int
  arg depth = .int, expose place = .int
  if depth > 0 then return climb(depth - 1, place) + 1
  place = (place + 1) % 9
  return 0
overlap: procedure = .int
  arg expose part = .int, whole = .int[], expose flag = .boolean
  part = (part + 1) % 9
  flag = \\flag
  return (whole[1] + whole[2] + flag) % 9
descend: procedure = .int
  arg depth = .int
  return descend(depth + 1) + 1
"""


class Typed(Expressions):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.result_kind: str | None = None
        self.is_routine = False
        self.favoured: list[Parameter] = []

    # Statements

    def assign(self, kind: str) -> None:
        name = self.place(kind)
        self.line(f"{name} = {self.value(kind)}")
        self.record(name, kind)

    def assign_small(self) -> None:
        self.assign("small")

    def assign_float(self) -> None:
        name = self.place("float")
        self.line(f"{name} = {self.value('float')}")
        self.record(name, "float")
        if self.chance(0.6):
            self.line(f"if \\({name} < 1e12 & {name} > -1e12) then {name} = t / 4.0")

    def assign_wide(self) -> None:
        name = self.place("wide")
        if self.chance(0.3):
            return self.line(f"{name} = {name} {self.pick('+', '-')} {self.pick('1', 't')}")
        self.line(f"{name} = {self.value('wide')}")
        self.record(name, "wide", 0.8)
        if self.chance(0.7):
            bound = 2 ** self.pick(31, 40, 56, 61)
            self.line(f"if {name} > {bound} | {name} < -{bound} then {name} = {name} % 1000003")

    def assign_text(self) -> None:
        name = self.variable("text")
        value = self.pick(self.text(), self.text(), f"{name} || {self.text(1)}")
        self.line(f"{name} = {value}", f"if length({name}) > {self.pick(6, 9, 30, 300)} then "
                  f"{name} = right({name}, {self.between(0, 8)})")
        self.record(name, "text")
        if self.chance(0.3):
            self.line(f"{self.place('text')} = {name}")

    def assign_flag(self) -> None:
        self.assign("flag")

    def assign_decimal(self) -> None:
        name = self.variable("decimal")
        self.line(f"{name} = {name} {self.pick('+', '-', '* 0.5d +')} {self.small(0)} / 8d")

    def record(self, place: str, kind: str, probability: float = 0.6) -> None:
        """Makes a value count, even if it is overwritten before the next report."""
        if kind not in DIGESTS or not self.chance(probability):
            return
        name = self.variable("sum")
        self.line(f"{name} = ({name} * 31 + {DIGESTS[kind].format(place)}) % 1000003")

    def shown(self) -> str:
        names = [name for kind in SCALAR_KINDS for name in self.scope[kind] or [f"g_{kind}"]]
        return " ".join(["t"] + names)

    def say(self) -> None:
        self.line(f"if {self.pick(self.late(), 't % 8 = 0')} then say {self.shown()}")

    def disturb(self) -> None:
        kind = self.pick("small", "wide", "wide", "float", "text")
        value = self.pick("0", "-1", "40") if kind == "small" else self.literal(kind)
        self.line(f"if {self.late()} then {self.place(kind)} = {value}")

    def store(self) -> None:
        kind = self.pick("small", "small", "wide", "float", "text", "flag")
        self.line(f"{self.element(kind)} = {self.value(kind)}")

    def grow(self) -> None:
        kind, item = self.pick(("ints", self.small()), ("texts", self.text(0)),
                               ("floats", self.real(1)), ("flags", f"({self.test()})"))
        name = self.variable(kind)
        append = f"{name}[{name}[0] + 1] = {item}"
        if kind == "texts" and self.chance(0.7):
            append = f"call arrayappend {name}, {item}"
        self.line(f"if {name}[0] < {self.pick(20, 70, 400)} then {append}")
        if kind == "texts" and self.chance(0.3):
            self.line(f"if {self.test(0)} then call {self.pick('arraypop', 'arrayshift')} {name}")

    def copy(self) -> None:
        """Shares an aggregate, so that the next write to either holder must copy it."""
        kinds = [kind for kind in self.kinds if kind not in SCALAR_KINDS and kind != "link"]
        kind = self.pick(*[kind for kind in kinds if self.scope[kind]] or kinds)
        one, other = self.random.sample([self.variable(kind), f"g_{kind}"], 2)
        self.line(self.pick("", f"if {self.late()} then ", "if t % 3 = 0 then ")
                  + f"{one} = {other}")

    def poke(self) -> None:
        field = self.pick(*FIELDS)
        value = self.real(1) if field[0] == "f" else f"{self.wide(1)} <and> {FIELDS[field]}"
        if self.is_wild():
            value = self.pick("t * 2", "-t", self.wide(0))
        self.line(f"<at..{field}>({self.offset()}) {self.variable('bytes')} = {value}")
        if self.chance(0.2):
            self.line(f"if {self.late()} then call binresize {self.variable('bytes')}, "
                      + self.pick("20", "32", "4000"))

    def make(self) -> None:
        kind = self.pick(*[kind for kind in ("cell", "shape") if kind in self.kinds] or ["small"])
        self.line(self.pick("", f"if {self.late()} then ")
                  + f"{self.place(kind)} = {self.value(kind)}")

    def refer(self) -> None:
        if "link" not in self.kinds:
            return self.assign_small()
        link, alias = self.variable("link"), self.fresh("alias")
        with self.block(f"if {self.pick(self.late(), self.test(0))} then do"):
            target = self.place("small")
            if self.chance(0.3):
                target = self.fresh("brief")
                self.line(f"{target} = t % 7")
            self.line(f"{link} = reference {target}")
        with self.block("do" if self.is_wild() else f"if refvalid({link}) then do"):
            self.line(f"{alias} = dereference {link}", f"{alias} = ({alias} + t) % 11")
            self.assign_small()
            self.line(f"{self.place('small')} = {self.pick(alias, f'snapshot {link}')}")

    def call(self) -> None:
        routines = self.affordable()
        if not routines:
            return self.assign_wide()
        routine = self.pick(*routines)
        call = self.call_of(routine)
        if routine.result is None or self.chance(0.15):
            return self.line(f"call {call}")
        target = self.place(routine.result)
        self.line(f"{target} = {call}")
        self.record(target, routine.result, 0.9)

    def use_favoured(self) -> None:
        """Reads and writes an argument or an attribute, which chance alone would seldom reach."""
        favoured = self.pick(*self.favoured)
        name, kind = favoured.name, favoured.kind
        if kind in ITEM_KINDS:
            name, kind = self.element_of(name, kind), ITEM_KINDS[kind]
        if kind == "bytes":
            return self.poke()
        self.line(*self.some([f"{self.variable(kind)} = {name}", f"{name} = {self.value(kind)}"],
                             1, 2))

    def call_outside(self) -> None:
        self.line(f"{self.place('small')} = outer_classic(t, {self.wide(0)})")

    def climb(self) -> None:
        """Moves the stack from under code that is running, and from under a loan."""
        call = f"climb((t = {self.late_trip()}) * 900 + 1, {self.place('small')})"
        self.line(f"{self.place('small')} = ({self.small(1)} + {call}) % 9")

    def overlap(self) -> None:
        """Lends an element of an array that the same call takes by value."""
        array = self.variable("ints")
        self.line(f"{self.place('small')} = overlap({self.element_of(array, 'ints')}, {array}, "
                  f"{self.element('flag')})")

    def branch(self) -> None:
        if not self.can_nest():
            return self.assign_small()
        self.if_else(self.test)

    def select(self) -> None:
        if not self.can_nest():
            return self.assign_small()
        subject, keys = self.pick(
            (self.small(1), [str(key) for key in range(-1, 8)]),
            (self.pick("t", "t * t"), [str(key**2) for key in range(1, 40, 3)]),
            (self.text(1), ['"a"', '"b"', '"ab"', '"é"', '"12"', '"1"', '"one two three"', '""']))
        with self.block(f"select {subject}"):
            for key in self.some(keys, 2, 7):
                with self.block(f"when {key} then do"):
                    self.statements(1, 1)

    def loop(self) -> None:
        if not self.can_nest() or len(self.counters) > 1:
            return self.assign_wide()
        name, count = self.fresh("i"), self.between(2, 6)
        head = self.pick(
            f"1 to {count}", f"1 to {count}", f"0 to t % {count + 1}", f"{count} to 1 by -1",
            f"{count} to t % 3 by -2", f"-2 to {count} by 2", f"1 to {count} by t % 3 + 1",
            f"{self.small(0)} for {count}", f"1 to {self.index(4)}",
            f"1 to {count} {self.pick('while', 'until')} {self.test(0)}")
        with self.block(f"do {name} = {head}", repeats=count):
            if " by " not in head and self.chance(0.2):
                self.line(f"if {self.late()} then {name} = {name} + 1")
            self.loop_body(name, self.test)
            if self.counters and self.counters[0][0] == "i" and self.chance(0.4):
                self.line(f"if {self.test()} then {self.pick('leave', 'iterate')} "
                          + self.counters[0])

    def counted_loop(self) -> None:
        """A loop that might not end by itself, as when its body moves its limit."""
        if not self.can_nest() or len(self.counters) > 1:
            return self.assign_wide()
        name, control, count = self.fresh("k"), self.fresh("i"), self.between(2, 5)
        most = 2**63 - 1
        head = self.pick(
            "forever", f"while {self.test()}", f"until {self.test()}", f"t % {count}",
            f"{control} = {most - 2} - {self.late_trip()} + t % {self.trips} to {most}",
            f"{control} = 0 to {self.variable('small')}",
            f"{control} = 3 to {self.variable('small')} by {self.variable('small')}",
            f"{control} = {self.wide(0)} to {self.wide(0)} by {self.wide(0)}",
            f"{control} = 0.5 to {self.variable('float')} by 0.25")
        self.line(f"{name} = 0")
        with self.block(f"do {head}", repeats=count):
            self.line(f"{name} = {name} + 1", f"if {name} > {count} then leave")
            if head.startswith(control):
                self.line(f"{self.variable('float' if '0.5 to' in head else 'wide')} = {control}")
            self.loop_body(name, self.test)

    def catch(self, names: list[str]) -> None:
        problem = self.fresh("problem")
        self.depth -= 1
        self.line(" ".join(filter(None, ["on signal", ", ".join(names), "as", problem])))
        self.depth += 1
        self.line(f"say {problem}.name() {problem}.line() {problem}.message() {self.shown()}",
                  *[f"{name} = {self.between(1, 9)}" for kind in ("small", "wide", "float")
                    for name in self.scope[kind] + [f"g_{kind}"]])

    def guard(self) -> None:
        if not self.can_nest():
            return self.assign_wide()
        with self.block("do"):
            self.statements(1, 3)
            self.catch(self.some(SIGNALS, 0, 3))

    def leave_early(self) -> None:
        action = self.pick('signal other "late"', "iterate t")
        if self.is_routine and self.chance(0.8):
            action = self.returning()
        elif self.is_routine:
            action = 'signal other "deep"'
        self.line(f"if {self.late()} then {action}")

    def returning(self) -> str:
        return f"return {self.value(self.result_kind)}" if self.result_kind else "return"

    # Routines and classes

    def declare(self, kind: str, name: str, is_attribute: bool = False) -> None:
        if not is_attribute:
            self.line(f"{name} = {KINDS[kind]}")
        if kind in SCALAR_KINDS:
            self.line(f"{name} = {self.literal(kind)}")
        elif kind == "bytes":
            self.line(f"call binresize {name}, 32")
        elif kind in ("cell", "shape"):
            self.line(f"{name} = {self.made(kind, str(self.between(1, 9)))}")
        elif kind in ("cells", "shapes"):
            self.line(*[f"{name}[{index}] = {self.made(kind[:-1], str(index))}"
                        for index in range(1, 5)])

    def begin_body(self, known: list[Parameter], most_locals: int) -> None:
        self.scope = {kind: [] for kind in KINDS}
        self.cost = 0
        for parameter in known:
            self.scope[parameter.kind].append(parameter.name)
        kinds = ["sum"] * (not self.is_routine) + ["small", "wide"] * (most_locals > 2)
        kinds += self.some([kind for kind in self.kinds + SCALAR_KINDS if kind != "sum"],
                           0, most_locals)
        for kind in kinds:
            name = self.fresh(kind)
            if kind in SCALAR_KINDS or kind == "link" or not self.is_routine:
                self.declare(kind, name)
            else:
                self.line(f"{name} = g_{kind}")
            self.scope[kind].append(name)
        self.favoured = known
        self.choose_habits()
        staples: list[Statement] = [self.assign_small, self.assign_wide]
        staples += [self.use_favoured] * min(len(known), 3)
        staples += [self.make] * (self.uses("objects", 0.5))
        if self.routines and self.chance(0.7):
            staples += [self.call, self.call]
        self.choose_repertoire(staples, [
            self.assign_float, self.assign_float, self.assign_text, self.assign_flag, self.say,
            self.assign_decimal, self.disturb, self.disturb, self.store, self.store, self.grow,
            self.copy, self.copy, self.poke, self.make, self.refer, self.branch, self.branch,
            self.select, self.loop, self.loop, self.counted_loop, self.guard, self.leave_early,
            self.poke, self.select, self.call_outside, self.climb, self.overlap])

    def signature(self, prefix: str, receiver: str | None = None) -> Routine:
        usable = [kind for kind in self.kinds if kind not in ("sum", "link")]
        kinds = self.some(usable + ["small", "small", "wide", "float", "text"], 0, 3)
        if kinds and self.chance(0.4):
            # A second argument that may be an alias of the first, or of a part of it.
            kinds.append(self.pick(kinds[0], ITEM_KINDS.get(kinds[0], kinds[0])))
        parameters = [Parameter(self.fresh(kind), kind, self.chance(0.4)) for kind in kinds]
        result = self.pick("small", "small", "small", "wide", "float", "text", "flag", None,
                           self.pick(*usable))
        return Routine(self.fresh(prefix), parameters, result, receiver)

    def heading(self, routine: Routine) -> None:
        word = "method" if routine.receiver else "procedure"
        result = f" = {KINDS[routine.result]}" if routine.result else ""
        self.line(f"{routine.name}: {word}{result}", "  arg " + ", ".join(
            ["t = .int"] + ["depth = .int"] * routine.is_recursive
            + [f"{'expose ' * parameter.is_exposed}{parameter.name} = {KINDS[parameter.kind]}"
               for parameter in routine.parameters]))

    def define(self, routine: Routine, attributes: list[Parameter]) -> None:
        self.heading(routine)
        self.depth += 1
        self.is_routine, self.result_kind = True, routine.result
        self.begin_body(attributes + routine.parameters, self.pick(0, 0, 2, 8))
        if self.chance(0.1):
            self.line(f"signal on {self.pick(*SIGNALS)} call mend")
        self.statements(0, self.pick(1, 2, 5))
        if routine.is_recursive:
            for step in range(1, self.pick(2, 3)):
                action = f"{self.place(routine.result)} =" if routine.result else "call"
                self.line(f"if depth > 0 then {action} {self.call_of(routine, f'depth - {step}')}")
                self.statements(0, 1)
        self.line(self.returning())
        self.depth -= 1
        routine.cost = max(routine.cost, self.cost * (5 if routine.is_recursive else 1))

    def procedure(self) -> None:
        routine = self.signature("p")
        routine.is_recursive = self.chance(0.25)
        self.define(routine, [])
        self.routines.append(routine)

    def define_class(self, head: str, methods: list[Routine]) -> None:
        kinds = ["small", "text"] + self.some(
            [kind for kind in self.kinds if kind not in ("sum", "link", "cells")], 0, 4)
        self.random.shuffle(kinds)
        attributes = [Parameter(self.fresh(kind), kind, False) for kind in kinds]
        first = {attribute.kind: attribute.name for attribute in attributes}
        with self.block(head, None):
            self.line(*[f"{attribute.name} = {KINDS[attribute.kind]}" for attribute in attributes])
            with self.block("*: factory", None):
                self.line("arg start = .int")
                for attribute in attributes:
                    self.declare(attribute.kind, attribute.name, is_attribute=True)
                self.line(*[f"{first[kind]}[2] = start % 2" for kind in first
                            if kind in ITEM_KINDS and kind not in ("grid", "shapes")],
                          f"{first['small']} = start % 50",
                          f"before = {first['text']}",
                          f"{first['text']} = before {first['small']}", "return")
            if "implements" in head:
                self.line("*: match", "  arg start = .int",
                          f"  return (start <and> 7) % {self.between(2, 5)} + 1")
            shown = " ".join(first[kind] for kind in first if kind in SCALAR_KINDS)
            self.line("size: method = .int", f"  return {first['small']}",
                      "label: method = .string", f"  return {first['text']}",
                      "shown: method = .string", f"  return {shown}")
            for method in methods:
                self.define(method, attributes)

    def cell_class(self) -> None:
        methods = [self.signature("m", "cell") for _ in range(self.between(1, 2))]
        self.define_class("cell: class", methods)
        self.routines += methods
        self.kinds += ["cell", "cells"]

    def shape_classes(self) -> None:
        method = self.signature("m", "shape")
        with self.block("shape: interface", None):
            self.line("*: factory", "  arg start = .int", "size: method = .int",
                      "label: method = .string", "shown: method = .string",
                      "twice: method = .int", "  return size() * 2")
            self.heading(method)
        self.classes = [self.fresh("kind") for _ in range(self.pick(1, 2, 2, 3, 6))]
        for name in self.classes:
            self.define_class(f"{name}: class implements .shape", [method])
        self.routines.append(method)
        self.kinds += ["shape", "shapes"]

    # The program

    def trip(self) -> None:
        self.statements(3, self.pick(5, 8, 12))
        for kind in DIGESTS:
            self.record(self.variable(kind), kind, 0.3)

    def phase(self) -> None:
        """An outer loop, with a guard inside it, or around it, or a handler, or no trap at all."""
        head = f"do t = t + 1 to {self.trips}"
        style = self.pick(*["inside", "around", "around", "handler"] * 2, "none")
        self.line("t = 0")
        if style == "around":
            with self.block(f"do while t < {self.trips}"), self.block("do"):
                with self.block(head):
                    self.trip()
                self.catch([])
        elif style == "inside":
            with self.block(head), self.block("do"):
                self.trip()
                self.catch([])
        else:
            self.line(*[f"signal on {', '.join(SIGNALS)} call mend"] * (style == "handler"))
            with self.block(head):
                self.trip()

    def report(self) -> None:
        self.line(f"say {self.shown()}")
        names = {kind: self.scope[kind] + [f"g_{kind}"] for kind in self.kinds}
        self.line(*[f"say bin2x({name})" for name in names["bytes"]])
        for kind in ("cell", "shape"):
            self.line(*[f"say {name}.shown()" for name in names.get(kind, [])])
            self.line(*["say " + " ".join(f"{name}[{index}].shown()" for index in range(1, 5))
                        for name in names.get(kind + "s", [])])
        growing = [name for kind in ("ints", "floats", "texts", "flags") for name in names[kind]]
        self.line("say " + " ".join(f"{name}[0]" for name in growing))
        with self.block("do k = 0 to 23"):
            self.line("say " + " ".join(f"{name}[k + 1]" for name in growing))
            self.line("say " + " ".join([f"{name}[k % 16 - 7]" for name in names["fixed"]] + [
                f"{name}[k % 4 + 1, k / 4 + 1]" for name in names["grid"]]))

    def main(self, is_greedy: bool) -> None:
        self.is_routine = False
        with self.block("main: procedure = .int", None):
            self.line("mended = 0", "t = 0")
            for kind in self.kinds:
                self.declare(kind, f"g_{kind}")
            for _ in range(self.pick(1, 2, 2)):
                self.begin_body([], 8)
                self.phase()
                self.report()
            if is_greedy:
                self.line(self.pick("say descend(1)", "do k = 1; g_ints[k] = k; end"))
            self.line("return g_sum % 2")

    def generate(self) -> Program:
        self.kinds = PLAIN_KINDS + ["link"]
        procedures: list[str] = []
        classes: list[str] = []
        for define_classes in (self.cell_class, self.shape_classes, None):
            self.lines = procedures
            for _ in range(self.pick(0, 0, 1, 2)):
                self.procedure()
            self.lines = classes
            if define_classes is not None and self.chance(0.5):
                define_classes()
        self.lines = ["options levelb", "import rxfnsb", "import rxmath", "namespace generated "
                      "expose mended " + " ".join(f"g_{kind}" for kind in self.kinds)]
        is_greedy = self.chance(0.06)
        self.main(is_greedy)
        self.lines += procedures + FIXED_ROUTINES.splitlines() + classes
        return self.program(is_greedy)


def generate(seed: int) -> Program:
    return Typed(seed).generate()

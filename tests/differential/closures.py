"""Random typed assembly, since only that has procedure values.

Every closure takes the trip, a depth and a number, and calls another only while it has depth. The
program keeps them in an array and in shared variables, and replaces them late, sometimes with one
that is not set or that does not fit the signature.
"""

from writer import Program, Writer

SLOTS = 8
SIGNALS = "OVERFLOW_UNDERFLOW, DIVISION_BY_ZERO, INVALID_ARGUMENTS, FUNCTION_NOT_FOUND, " \
          "REFERENCE_INVALID, OUT_OF_RANGE"
CAPTURES = ["^.int", "^.int", "^.int", "^.procedure", "^.string", "^[1:*].int"]

PARAMETERS = [f'register.parameter "{name}", ".int"' for name in ("t", "depth", "x")]
# Every routine has these six first. A closure's captures come between the threes.
LOCALS = ['register "", ".int"', 'register "", ".procedure"', 'register "", ".string"']
TRIP, DEPTH, NUMBER = "r0", "r1", "r2"

PRELUDE = ['namespace "t"', 'routine.signature "t..step", ".int", 18', *PARAMETERS,
           'routine.closure "t..misfit", ".int", 18', PARAMETERS[0], "give r0"]


class Closures(Writer):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.closures = {f"t..c{index}": self.some(CAPTURES, 0, self.pick(0, 2, 4))
                         for index in range(self.pick(1, 2, 3, 8))}
        self.shared: dict[str, str] = {}  # The type of each register that has a shared variable.
        self.whole = self.procedure = self.text = self.table = ""

    def declare(self, word: str, types: list[str]) -> None:
        self.line(*[f'{word} "v{index}", "{type_}"' for index, type_ in enumerate(types)], *LOCALS)
        self.shared = {f"r{3 + index}": type_ for index, type_ in enumerate(types)}
        self.whole, self.procedure, self.text, self.table = (
            f"r{3 + len(types) + index}" for index in range(4))

    def variable(self, type_: str) -> str | None:
        names = [name for name in self.shared if self.shared[name] == type_]
        return self.pick(*names) if names else None

    def unless(self, relation: str, left: str, right: int, *lines: str) -> None:
        label = self.fresh("past")
        self.line(f"int_compare.{relation} {self.whole}, {left}, {right}",
                  f"jump_if {self.whole}!, {label}", *lines, f"{label}: clause")

    def lately(self, *lines: str) -> None:
        self.unless(self.pick("ne", "ne", "lt"), TRIP, self.late_trip(), *lines)

    def mix(self, value: str) -> list[str]:
        return [f"int_{self.pick('add', 'add', 'subtract', 'xor')} {NUMBER}, {NUMBER}, {value}",
                f"int_remainder {NUMBER}, {NUMBER}, 1000003"]

    def indexing(self) -> list[str]:
        return [f"int_and {self.whole}, {self.pick(TRIP, NUMBER)}, {self.pick(0, 1, 3, SLOTS - 1)}",
                f"int_add {self.whole}, {self.whole}, 1"]

    def enclosing(self) -> list[str]:
        names = [name for name, types in self.closures.items()
                 if set(types) <= set(self.shared.values())]
        if not names:
            return []
        name = self.pick(*names)
        captures = ", ".join(str(self.variable(type_)) for type_ in self.closures[name])
        return [f'enclose {self.procedure}, "{name}", [{captures}]']

    # Statements

    def compute(self) -> None:
        self.line(f"int_multiply {NUMBER}, {NUMBER}, {self.between(2, 31)}", *self.mix(TRIP))

    def fail_late(self) -> None:
        self.line(f"int_subtract {self.whole}, {TRIP}, {self.late_trip()}",
                  f"int_quotient {self.whole}, {NUMBER}, {self.whole}", *self.mix(self.whole))

    def use_variable(self) -> None:
        if not self.shared:
            return self.compute()
        name = self.pick(*self.shared)
        place = f'[{name}, "*"]'
        if self.shared[name] == "^.int":
            self.line(f"get {self.whole}, {place}", *self.mix(self.whole),
                      f"int_add {self.whole}, {self.whole}, 1", f"put {place}, {self.whole}!")
        elif self.shared[name] == "^.string":
            middle = self.pick("", " is on the heap ")
            self.line(f'join {self.text}, [{TRIP}, "{middle}", {NUMBER}]',
                      f"put {place}, {self.text}!")
        elif self.shared[name] == "^.procedure":
            self.unless("le", DEPTH, 0, f"get {self.procedure}, {place}", *self.calling())
        else:
            place = f'[{name}, "*", {self.whole}]'
            self.line(*self.indexing(), f"put {place}, {NUMBER}", *self.indexing(),
                      f"get {self.whole}, {place}", *self.mix(self.whole))

    def calling(self) -> list[str]:
        value = self.procedure + self.pick("", "!")
        return [f"int_subtract {self.whole}, {DEPTH}, 1",
                f'invoke {self.whole}, "t..step", [{value}, {TRIP}, {self.whole}!, {NUMBER}]',
                *self.mix(f"{self.whole}!")]

    def call_new(self) -> None:
        if enclosing := self.enclosing():
            self.unless("le", DEPTH, 0, *enclosing, *self.calling())

    def renew_variable(self) -> None:
        """Closures that captured the old one keep it."""
        if name := self.variable("^.int"):
            self.lately(f"share {name}, {NUMBER}")

    def rebind(self) -> None:
        """This may drop the last hold on the closure that is running."""
        if (name := self.variable("^.procedure")) and (enclosing := self.enclosing()):
            self.lately(*enclosing, f'put [{name}, "*"], {self.procedure}!')

    def call_element(self) -> None:
        self.line(*self.indexing(), f"get {self.procedure}, [{self.table}, {self.whole}!]",
                  *self.calling())

    def replace_element(self) -> None:
        making = self.pick(self.enclosing(), self.enclosing(), [f'copy {self.procedure}, ""'],
                           [f'enclose {self.procedure}, "t..misfit", []'])
        self.lately(*making, f"put [{self.table}, {self.between(1, 4)}], {self.procedure}!")

    # Routines

    def closure(self, name: str) -> None:
        with self.block(f'routine.closure "{name}", ".int", 18', None):
            self.line(*PARAMETERS)
            self.declare("register.captured", self.closures[name])
            self.choose_repertoire([self.use_variable, self.use_variable], [
                self.compute, self.fail_late, self.call_new, self.renew_variable, self.rebind])
            self.statements(0, 3)
            self.line(f"give {NUMBER}")

    def begin_program(self) -> None:
        self.line(*[line.replace(".parameter", "") for line in PARAMETERS])
        self.declare("register", CAPTURES + ["^.procedure"])
        self.line('register "table", "[1:*].procedure"', f"copy {DEPTH}, {self.between(1, 3)}")
        self.line(*[f"share {name}, " + ("1" if type_ == "^.int" else '""')
                    for name, type_ in self.shared.items()])
        places = [f'[{name}, "*"]' for name in self.shared if self.shared[name] == "^.procedure"]
        for place in places + [f"[{self.table}, {slot + 1}]" for slot in range(SLOTS)]:
            self.line(*self.enclosing(), f"put {place}, {self.procedure}!")

    def say(self, *values: str) -> None:
        listed = ', " ", '.join(values)
        self.line(f"join {self.text}, [{listed}]", f'primitive -, "vm..say", [{self.text}!]')

    def main(self) -> None:
        self.begin_program()
        self.line(f"again: int_add {TRIP}, {TRIP}, 1")
        self.line(*[f"guard [{SIGNALS}], caught"] * self.chance(0.85))
        self.choose_repertoire([self.call_element, self.use_variable], [
            self.compute, self.call_new, self.renew_variable, self.rebind, self.replace_element,
            self.replace_element])
        self.call_element()
        self.statements(1, 5)
        self.line("unguard 0", "jump next", "caught: clause")
        self.say('"caught"', TRIP, NUMBER)
        self.line(f"next: int_compare.lt {self.whole}, {TRIP}, {self.trips}",
                  f"jump_if {self.whole}!, again")
        for name, type_ in self.shared.items():
            if type_ in ("^.int", "^.string"):
                register = self.whole if type_ == "^.int" else self.text
                self.line(f'get {register}, [{name}, "*"]')
                self.say(register, NUMBER)
        self.line("finish")

    def generate(self) -> Program:
        self.line(*PRELUDE)
        for name in self.closures:
            self.closure(name)
        with self.block('routine.gate "", -, 18', None):
            self.main()
        return self.program(False)


def generate(seed: int) -> Program:
    return Closures(seed).generate()

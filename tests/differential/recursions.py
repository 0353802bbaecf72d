"""Random Level B routines that call themselves, and change nothing but numbers.

Native code makes no frames for such a routine, and checks its aggregates only at the outermost
call. So between calls the program shares, empties and replaces those, and the routine passes them
on swapped, or passes a global, a local or an element in their place.
"""

from writer import Program, Writer

TYPES = {"ints": ".int[]", "flags": ".boolean[]", "floats": ".float[]", "box": ".box",
         "count": ".int"}
ARRAYS = ["ints", "flags", "floats"]
ATTRIBUTES = ["ints", "flags", "floats", "count"]
SIZE = 8

FIXED_METHODS = """\
  get: method = .int
    arg index = .int
    return own_ints[index] + own_count
  set: method
    arg index = .int, value = .int
    own_ints[index] = value
    own_count = own_count + 1
    return
  items: method = .int[]
    return own_ints
  shown: method = .string
    return own_count digest(own_ints, own_flags, own_floats)
digest: procedure = .string
  arg ints = .int[], flags = .boolean[], floats = .float[]
  text = ints[0] flags[0] floats[0]
  do i = 1 to 10
    text = text ints[i] flags[i] floats[i]
  end
  return text
"""


class Recursions(Writer):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.is_method = self.chance(0.4)
        kinds = [kind for kind in TYPES if kind != "box" or not self.is_method]
        chosen = self.some(kinds + ["ints", "count"], 0 if self.is_method else 1, 3)
        self.parameters = {self.fresh(kind): kind for kind in chosen}
        self.uses_globals = self.chance(0.5)
        self.scope: dict[str, list[str]] = {}

    def kinds(self) -> list[str]:
        return [kind for kind in self.scope if self.scope[kind]]

    def index(self) -> str:
        if self.is_wild():
            return self.pick("depth", "t / 8 + 1", f"t / {self.late_trip()} * 40 + 1")
        return self.pick("depth + 1", f"(t + depth) % {SIZE} + 1", f"(x <and> {SIZE - 1}) + 1", "2")

    def place(self, kind: str) -> str:
        name = self.pick(*self.scope[kind])
        return f"{name}[{self.index()}]" if kind in ARRAYS else name

    def number(self) -> str:
        kind = self.pick(*self.kinds())
        if kind == "box":
            return f"{self.place(kind)}.get({self.index()})"
        if kind in ARRAYS and self.chance(0.1):
            return f"{self.pick(*self.scope[kind])}[0]"
        return f"({self.place(kind)} > 3.0)" if kind == "floats" else self.place(kind)

    # Statements of the routine

    def read(self) -> None:
        self.line(f"x = (x * 3 + {self.number()}) % 1009")

    def write(self) -> None:
        kind = self.pick(*self.kinds())
        place, value = self.place(kind), f"({self.number()} + x + 1) % 997"
        self.line({"box": f"call {place}.set({self.index()}, {value})",
                   "flags": f"{place} = \\{self.place(kind)}",
                   "floats": f"{place} = {self.place(kind)} * 0.5 + depth",
                   }.get(kind, f"{place} = {value}"))

    def fail_late(self) -> None:
        distance = f"(t - {self.late_trip()} + depth * 1000)"
        self.line(self.pick(f"x = x + 100 / {distance}",
                            f"if {distance} = 0 then x = x + 9223372036854775807 + t"))

    def append(self) -> None:
        if self.scope["ints"]:
            name = self.pick(*self.scope["ints"])
            self.line(f"if {self.late()} & {name}[0] < 90 then {name}[{name}[0] + 1] = x")

    def argument(self, name: str, kind: str, fidelity: float) -> str:
        if self.chance(fidelity):
            return name
        if kind == "count" and self.scope["ints"] and self.chance(0.4):
            return self.place("ints")
        return self.pick(*self.scope[kind], *["x"] * (kind == "count"))

    def recurse(self) -> None:
        fidelity = self.pick(1.0, 1.0, 0.5)
        arguments = [self.argument(name, kind, fidelity) for name, kind in self.parameters.items()]
        call = f"walk({', '.join(['t', 'depth - 1'] + arguments)})"
        self.line(f"x = (x + {call}) % 1009")

    def routine(self) -> None:
        self.scope = {kind: [f"g_{kind}"] * (self.uses_globals and not (
            self.is_method and kind == "box")) for kind in TYPES}
        for name, kind in self.parameters.items():
            self.scope[kind] += [name, name]
        for kind in ATTRIBUTES * self.is_method:
            self.scope[kind].append(f"own_{kind}")
        self.choose_repertoire([self.read, self.write, self.write],
                               [self.read, self.write, self.fail_late, self.append])
        with self.block(f"walk: {'method' if self.is_method else 'procedure'} = .int", None):
            self.line("arg " + ", ".join(["t = .int", "depth = .int"] + [
                f"{'expose ' * self.chance(0.85)}{name} = {TYPES[kind]}"
                for name, kind in self.parameters.items()]), "x = t + depth")
            self.statements(0, 2)
            self.line("if depth < 1 then return x")
            if self.chance(0.3):
                with self.block("do i = 1 to 2"):
                    self.statements(0, 1)
                    self.recurse()
            else:
                for _ in range(self.pick(1, 2, 2)):
                    self.recurse()
                    self.statements(0, 2)
            self.line("return x")

    # The program

    def fill(self, prefix: str) -> None:
        self.line(f"do i = 1 to {SIZE}; {prefix}ints[i] = i; {prefix}flags[i] = (i > 4); "
                  f"{prefix}floats[i] = i / 2.0; end")

    def disturb(self) -> None:
        kind = self.pick(*self.parameters.values(), "ints", "box")
        one, other = self.random.sample(["a_", "b_", "g_"], 2)
        action = self.pick(f"{one}{kind} = {other}{kind}", f"{one}{kind} = {other}{kind}",
                           f"{one}{kind} = blank_{kind}", f"{one}ints = a_box.items()")
        self.line(f"if {self.pick(self.late(), self.late(), 't % 3 = 0')} then {action}")

    def call(self) -> None:
        arguments = [self.pick("a_", "a_", "b_", "g_") + kind for kind in self.parameters.values()]
        receiver = self.pick("a_box.", "a_box.", "g_box.") * self.is_method
        listed = ", ".join(["t", self.pick("3", "t % 5", "4")] + arguments)
        self.line(f"sum = (sum * 31 + {receiver}walk({listed})) % 1000003")

    def main(self) -> None:
        for prefix in ("a_", "b_", "g_", "blank_"):
            self.line(*[f"{prefix}{kind} = {TYPES[kind]}{'()' * (kind == 'box')}"
                        for kind in TYPES])
        for prefix in ("a_", "b_", "g_"):
            self.fill(prefix)
        self.line("sum = 0")
        with self.block(f"do t = 1 to {self.trips}"), self.block("do"):
            self.call()
            self.repertoire = [self.disturb, self.disturb, self.disturb, self.call]
            self.statements(1, 4)
            if self.chance(0.85):
                self.lines += ["    on signal as problem",
                               "      say t sum problem.name() problem.line()"]
        self.line(*[f"say sum {prefix}count {prefix}box.shown() "
                    f"digest({prefix}ints, {prefix}flags, {prefix}floats)"
                    for prefix in ("a_", "b_", "g_", "blank_")])

    def generate(self) -> Program:
        self.line("options levelb",
                  "namespace generated expose " + " ".join(f"g_{kind}" for kind in TYPES))
        with self.block("main: procedure", None):
            self.main()
        if not self.is_method:
            self.routine()
        with self.block("box: class", None):
            self.line(*[f"own_{kind} = {TYPES[kind]}" for kind in ATTRIBUTES])
            with self.block("*: factory", None):
                self.fill("own_")
                self.line("return")
            if self.is_method:
                self.routine()
        self.lines += FIXED_METHODS.splitlines()
        return self.program(False)


def generate(seed: int) -> Program:
    return Recursions(seed).generate()

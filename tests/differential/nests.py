"""Random Classic programs whose routines are small enough to be inlined in each other, several
deep, and whose numbers are mostly sums of money."""

from classic import NUMBERS, SCALARS, STEMS, WHOLES, Classic, Routine
from writer import Program

AMOUNTS = ["0.01", "0.05", "0.10", "0.25", "1.00", "1.5", "19.99", "-0.75", "-2.50", "100", "0.00",
           "0.001", "1.075", "0.000001", "999.995"]
RATES = ["2", "3", "-1", "0", "0.5", "1.1", "0.01", "1.00", "0.001"]


class Nests(Classic):
    def amount(self) -> str:
        if self.chance(0.15):
            # Just short of needing another digit, or of outgrowing a word.
            cents = self.pick(10**self.digits, 10**self.digits, 2**51) - self.between(1, 3000)
            return f"({self.pick('', '-')}{cents // 100}.{cents % 100:02})"
        return f"({self.pick(*AMOUNTS)})"

    def initial(self, name: str) -> str:
        return self.amount() if name in NUMBERS else super().initial(name)

    def assign_number(self) -> None:
        name, other = self.variable(NUMBERS), self.variable(NUMBERS)
        if name not in NUMBERS:
            return self.assign_whole()
        term = self.pick(self.amount(), self.amount(), other, f"t * {self.amount()}",
                         f"{self.variable(WHOLES)} * {self.pick(*AMOUNTS)}")
        self.line(self.pick(
            f"{name} = {name} + {term}", f"{name} = {name} - {term}",
            f"{name} = {other} * {self.pick(*RATES)}", f"{name} = {self.amount()} - {term}",
            f"if {name} {self.pick('<', '>=', '=')} {term} then {name} = {name} + {self.amount()}",
            f"if t // 8 = 0 then {name} = {self.amount()}"))
        self.record(name)

    def nested_call(self) -> str:
        """Of the latest routine that fits, so that the calls make a chain."""
        if not self.scope.routines:
            return self.whole(1)
        routine = self.scope.routines[-1]
        return f"{routine.name}(t, {self.whole_atom()}, {self.variable(NUMBERS)})"

    def small_body(self) -> None:
        self.repertoire = [self.assign_whole, self.assign_number, self.assign_number, self.pick(
            self.disturb, self.set_numeric, self.store, self.leave_early, self.assign_number)]
        self.statements(0, 1)
        call = self.nested_call()
        if self.chance(0.3):
            return self.line(f"return {self.pick('', 'a + ', 'x - ')}{call}")
        if self.scope.routines and self.chance(0.4):
            self.line("call " + call.replace("(", " ", 1)[:-1],
                      f"a = {self.pick('result % 1', 'sigl')} // 13")
        else:
            self.line(f"x = {call}")
        self.statements(0, 1)
        self.line(f"return {self.pick('a', 'x', 'x + a')}")

    def define_routines(self, names: list[str]) -> None:
        exposed: list[str] = []
        procedures = self.between(0, 4)
        for _ in range(procedures):
            name = self.fresh("p")
            exposed = exposed + self.some(
                [other for other in SCALARS + STEMS if other not in ["a", "x"] + exposed], 0, 1)
            self.begin_body(["a", "x"] + exposed, True)
            with self.block(f"{name}: procedure" + " expose " * bool(exposed) + " ".join(exposed),
                            None):
                self.line(*self.pick(["parse arg t, a, x"], ["arg t, a, x"],
                                     ["t = arg(1); a = arg(2); x = arg(3)"]))
                self.small_body()
            self.routines.append(Routine(name, exposed, 5))
        for _ in range(self.between(0 if procedures > 1 else 2, 3)):
            name = self.fresh("q")
            self.begin_body(names, True)
            with self.block(f"{name}:", None):
                self.small_body()
            self.routines.append(Routine(name, names, 5))

    def trip(self) -> None:
        name = self.variable(NUMBERS)
        self.line(f"{name} = {self.nested_call()}")
        self.record(name, 1)
        self.repertoire = self.repertoire[:3] + [self.assign_number] * 3
        self.statements(1, 4)


def generate(seed: int) -> Program:
    return Nests(seed).generate()

"""A program prints the same whether or not it is traced.

TRACE runs an image in which nothing is folded, forwarded or fused, so each random program checks
the tuned image against the plain one. $REGULUS_TEST_PROGRAMS sets how many programs to try.
"""

import os
import random
import subprocess
import unittest

from support import CommandTest

NUMBERS = ["a", "c", "i", "j"]
STRINGS = ["s", "t"]
ROUTINES = 5
SMALL = ["0", "1", "2", "3", "4", "7", "10"]
AWKWARD = ["(-1)", "1.5", "0.25", "2.0", "01", "1E2", "999", "999999999", "' 3 '"]
TEXTS = ["''", "' '", "'a'", "'one two'", "'1.2'", "'0'", "'longer, with several words'"]
RELATIONS = ["=", "\\=", "<", "<=", ">", ">=", "==", "\\==", "<<", ">>="]


class Generator:
    """Programs end, because loops are counted and a routine calls only later ones.

    Strings grow slowly, because each has at most one part that is not cut short.
    """

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.routine = 0

    def one_of(self, *choices):
        """Picks a choice, and calls it if it is a function."""
        choice = self.random.choice(choices)
        return choice() if callable(choice) else choice

    def literal(self):
        return self.one_of(*SMALL * 4, *AWKWARD)

    def tail(self):
        return self.one_of("1", "2", "i", "j", "a", "s", "i.j", "1.2", "t.i")

    def number_variable(self):
        return self.one_of(*NUMBERS, f"n.{self.tail()}")

    def string_variable(self):
        return self.one_of(*STRINGS * 2, f"w.{self.tail()}")

    def operand(self, variable):
        return variable

    def callee(self):
        later = range(self.routine + 1, ROUTINES + 1)
        return f"r{self.random.choice(later)}" if later else "max"

    def number(self, depth=2):
        if depth == 0 or self.random.random() < 0.3:
            return self.one_of(self.literal(), *[self.operand(self.number_variable())] * 2)
        left, right = self.number(depth - 1), self.number(depth - 1)
        return self.one_of(
            f"({left} {self.one_of('+', '-', '*')} {right})",
            f"({left} {self.one_of('+', '-')} {self.literal()})",
            f"({left} {self.one_of('%', '//', '//', '/')} {self.one_of(*SMALL[1:])})",
            f"(-{left})",
            f"{self.one_of(self.callee(), self.callee(), 'min')}({left}, {right})",
            f"value('{self.one_of(*NUMBERS)}', {left})",
            lambda: f"length({self.string(depth - 1)})",
            lambda: f"({self.condition(depth - 1)})",
        )

    def string(self, depth=2):
        start = self.one_of(self.operand(self.string_variable()), self.one_of(*TEXTS))
        if depth == 0:
            return start
        return self.one_of(
            start,
            lambda: self.number(depth),
            lambda: f"{start} {self.piece(depth)}",
            lambda: f"{self.piece(depth)} || {start} || {self.piece(depth)}",
            lambda: f"substr({self.string(depth - 1)}, {self.one_of(*SMALL[1:])})",
        )

    def piece(self, depth):
        return self.one_of(
            self.one_of(*TEXTS),
            lambda: self.number(depth - 1),
            lambda: f"right({self.string(depth - 1)}, {self.one_of(*SMALL)})",
        )

    def condition(self, depth=2):
        side = self.random.choice([self.number, self.number, self.string])
        test = f"{side(depth)} {self.one_of(*RELATIONS)} {side(min(depth, 1))}"
        if depth == 0:
            return test
        return self.one_of(
            test,
            test,
            f"\\({test})",
            lambda: f"{test} {self.one_of('&', '|', '&&')} {self.condition(depth - 1)}",
        )

    def template(self):
        target = self.string_variable
        pattern = self.one_of("", "", "','", "' '", "(t)", "3", "+2", "-1", "1")
        return f"{target()} {self.one_of('', '.', target)} {pattern} {target()}"

    def simple(self):
        number, string = self.number_variable(), self.string_variable()
        return self.one_of(
            f"{number} = {self.number()}",
            f"{number} = {self.operand(number)} + {self.number(1)}",
            f"{string} = {self.string()}",
            f"{string} = {self.operand(string)} {self.piece(2)} || {self.piece(1)}",
            f"say {self.string()} {self.number()}",
            f"say a c i j s t n.{self.tail()} w.{self.tail()} result",
            f"call {self.callee()} {self.number()}, {self.number(0)}",
            f"parse var {string} {self.template()}",
            f"parse value {self.string()} with {self.template()}",
            self.one_of(f"drop {string}", "drop w.", f"w. = {self.string(0)}", "n. = 2"),
            self.one_of("say sigl", f"numeric digits {self.one_of(3, 9, 12, 20)}", "say arg(2)"),
        )

    def loop(self, depth):
        control, count = self.one_of(*NUMBERS), self.one_of(1, 2, 3)
        head = self.one_of(
            count,
            f"{control} = {self.number(1)} for {count}",
            f"{control} = {self.number(0)} to {self.number(1)} for {count}",
            f"{control} = {self.number(0)} to {self.number(0)} by {self.literal()} for {count}",
        )
        test = self.one_of("", "", f"while {self.condition(1)}", f"until {self.condition(1)}")
        jump = f"if {self.condition(0)} then {self.one_of('leave', 'iterate', 'nop')}"
        return f"do {head} {test}\n{self.block(depth)}\n{jump}\n{self.statement(0)}\nend"

    def select(self, depth):
        subject = self.one_of(self.number_variable, self.string_variable)
        relation = self.one_of("=", "==")
        constants = self.random.sample(self.one_of(SMALL, TEXTS, SMALL + AWKWARD + TEXTS), 5)
        whens = "".join(f"when {subject} {relation} {k} then {self.simple()}\n" for k in constants)
        return f"select\n{whens}otherwise {self.statement(depth)}\nend"

    def statement(self, depth):
        if depth == 0:
            return self.simple()
        return self.one_of(
            *[self.simple] * 4,
            lambda: f'interpret "{self.simple()}"',
            lambda: f"if {self.condition()} then do\n{self.block(depth - 1)}\nend",
            lambda: f"if {self.condition()} then {self.simple()}\nelse {self.statement(depth - 1)}",
            lambda: self.loop(depth - 1),
            lambda: self.select(depth - 1),
        )

    def block(self, depth):
        return "\n".join(self.statement(depth) for _ in range(self.one_of(1, 2, 3)))

    def procedure(self):
        exposed = self.random.sample(NUMBERS + STRINGS + ["n.", "w.", "w.i", "w.1"], 4)
        listed = self.one_of("", "(list)")
        private = [name for name in NUMBERS + ["n."] if name not in exposed]
        starts = "".join(f"; {name} = {self.literal()}" for name in private)
        return f"procedure expose list {' '.join(exposed)} {listed}{starts}"

    def program(self):
        lines = [
            "list = 'c t'; a = 1; c = 2; i = 3; j = 4; n. = 0",
            "signal on syntax",
            "do 3; say r0(1, 2) a c i j s t n.1 n.i w.1 w.i; end",
            "exit",
            "syntax: say 'error' rc sigl; return 1",
        ]
        for self.routine in range(ROUTINES + 1):
            lines.append(f"r{self.routine}: {self.one_of('', self.procedure)}")
            lines.append(self.one_of("", "parse arg a, c", "parse arg , j"))
            lines += [self.block(2 if self.routine < 2 else 1), self.block(1)]
            lines.append(f"say {self.callee()}(a, 2) a c i j s t n.i w.1 w.i w.s")
            lines.append(f"return {self.number()}")
        return "\n".join(lines) + "\n"


class RandomPrograms(CommandTest):
    def test_tracing_changes_no_output(self):
        for seed in range(int(os.environ.get("REGULUS_TEST_PROGRAMS", 100))):
            with self.subTest(seed=seed):
                source = Generator(seed).program()
                traced = self.run_program("trace results; " + source, stderr=subprocess.DEVNULL)
                self.assertEqual(traced.returncode, 0, source)
                self.assertEqual(self.output_of(source), traced.stdout, source)


if __name__ == "__main__":
    unittest.main()

"""The programs in examples/ do what they say."""

import math
import unittest

from support import ROOT, CommandTest


def pi_digits(count):
    """Gibbons's spigot, which shares nothing with the example's method."""
    q, r, t, i = 1, 180, 60, 2
    for _ in range(count):
        u, digit = 3 * (3 * i + 1) * (3 * i + 2), (q * (27 * i - 12) + 5 * r) // (5 * t)
        yield str(digit)
        q, r = 10 * q * i * (2 * i - 1), 10 * u * (q * (5 * i - 2) + r - digit * t)
        t, i = t * u, i + 1


class Examples(CommandTest):
    def example(self, name, *arguments, stdin=""):
        result = self.regulus(ROOT / "examples" / f"{name}.rexx", *arguments, stdin=stdin)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        return result.stdout

    def test_every_example_has_a_test(self):
        for path in (ROOT / "examples").glob("*.rexx"):
            self.assertTrue(hasattr(self, f"test_{path.stem}"), path)

    def test_pi(self):
        for arguments, places in ((), 500), (("1234",), 1234):
            printed = "".join(self.example("pi", *arguments).split())
            self.assertEqual(printed.replace(".", ""), "".join(pi_digits(places + 1)))

    def test_mandelbrot(self):
        rows = self.example("mandelbrot").splitlines()
        self.assertEqual(len(rows), 25)
        self.assertEqual(rows, rows[::-1])
        # On the real axis the set runs from -2 to 1/4, which is columns 3 to 60.
        self.assertRegex(rows[12], "^ {3}@{58}[^@]+$")

    def test_formula(self):
        for formula, function in [
            ("sqrt(x*x + 1) / 2", lambda x: math.sqrt(x * x + 1) / 2),
            ("1 / (x - (x+1) * (x+2))", lambda x: 1 / (x - (x + 1) * (x + 2))),
            ("-abs(x - PI) - 1.5 - x", lambda x: -abs(x - math.pi) - 1.5 - x),
            ("x-(" * 20 + "1" + ")" * 20, lambda x: 1),
        ]:
            with self.subTest(formula):
                table = self.example("formula", "0", "2", "0.5", stdin=formula).split()
                self.assertEqual([float(x) for x in table[::2]], [0, 0.5, 1, 1.5, 2])
                for x, y in zip(table[::2], table[1::2]):
                    self.assertAlmostEqual(float(y), function(float(x)), places=12)

    def test_formula_with_a_mistake(self):
        bushy = "x"
        for _ in range(8):
            bushy = f"({bushy}+{bushy})"
        for formula, report in [
            ("2 +", "expected a value"),
            ("(x", 'expected ")"'),
            ("x y", "expected an operator"),
            (bushy, "more than eight slots"),
        ]:
            result = self.regulus(ROOT / "examples" / "formula.rexx", stdin=formula)
            self.assertEqual((result.returncode, result.stdout), (1, ""))
            self.assertIn(report, result.stderr)


if __name__ == "__main__":
    unittest.main()

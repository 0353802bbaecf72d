"""The programs in examples/ do what they say."""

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
    def example(self, name, *arguments):
        result = self.regulus(ROOT / "examples" / f"{name}.rexx", *arguments)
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


if __name__ == "__main__":
    unittest.main()

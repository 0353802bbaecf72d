"""Level B's decimals give the same numbers as Python's, which also rounds the exact result."""

import decimal
import random
import unittest

from support import CommandTest

CASES = 400
PROGRAM = """options levelb
main: procedure
{calls}
show: procedure
  numeric digits {digits}
  numeric standard {standard}
  arg first = .string, second = .string
  a = first as .decimal
  b = second as .decimal
  say (a + b) (a - b) (a * b) (a / b) (a ** 3) (a < b) (a = b)
"""


def make_number(generator, digits):
    """Few kinds of digit make ties and long carries common."""
    alphabet = generator.choice(["0123456789", "05", "9", "049"])
    length = generator.choice([0, 1, digits // 2, digits - 1, digits, digits + 2])
    coefficient = generator.choice("12459") + "".join(generator.choices(alphabet, k=length))
    exponent = generator.choice([0, 0, -1, -2, 3, -length, -digits, -digits - 2, 40, -200, 99999])
    return f"{generator.choice(['', '-'])}{coefficient}e{exponent}"


def results(context, first, second):
    a, b = context.create_decimal(first), context.create_decimal(second)
    exact = decimal.Context(prec=4 * context.prec)
    cube = context.plus(exact.multiply(a, exact.multiply(a, a)))
    operators = [context.add, context.subtract, context.multiply, context.divide]
    return [operator(a, b) for operator in operators] + [cube, a < b, a == b]


class TypedDecimalTest(CommandTest):
    def check(self, digits, standard, rounding):
        generator = random.Random(digits)
        context = decimal.Context(prec=digits, rounding=rounding)
        pairs = [[make_number(generator, digits) for _ in "ab"] for _ in range(CASES)]
        calls = "\n".join(f'  call show "{first}", "{second}"' for first, second in pairs)
        source = PROGRAM.format(calls=calls, digits=digits, standard=standard)
        result = self.regulus(self.write("program.crexx", source))
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        for pair, line in zip(pairs, result.stdout.splitlines(), strict=True):
            found = [decimal.Decimal(word) for word in line.split()]
            self.assertEqual(found, results(context, *pair), (digits, pair))

    def test_common_rounds_ties_to_even(self):
        for digits in [1, 2, 5, 9, 17, 18, 19, 36, 50]:
            self.check(digits, "common", decimal.ROUND_HALF_EVEN)

    def test_classic_rounds_ties_up(self):
        for digits in [1, 5, 18, 19, 50]:
            self.check(digits, "classic", decimal.ROUND_HALF_UP)


if __name__ == "__main__":
    unittest.main()

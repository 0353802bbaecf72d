"""A call of a procedure value is like any other to the quotas and the tools."""

import csv
import unittest

from support import ROOT, CommandTest

DECLARATIONS = """\
namespace "t"
routine.signature "t..function", ".int", 18
  register.parameter "n", ".int"
routine.closure "t..divide", ".int", 18
  register.parameter "n", ".int"
  register.captured "total", "^.int"
  register "", ".int"
  clause
  get r2, [r1, "*"]
  int_quotient r2, r2!, r0
  give r2!
routine.closure "t..same", ".int", 18
  register.parameter "n", ".int"
  clause
  give r0
"""

GATE = """\
routine.gate "", -, 18
  register "", ".procedure"
  register "", "^.int"
  register "", ".int"
  register "", ".string"
  register "", ".int"
"""

DIVIDING = f"""{DECLARATIONS}\
routine "t..apply", ".int", 18
  register.parameter "function", ".procedure"
  register.parameter "n", ".int"
  clause
  invoke r1, "t..function", [r0, r1]
  give r1
{GATE}\
  clause
  share r1, 60
  enclose r0, "t..divide", [r1]
  invoke r2, "t..apply", [r0, 5]
  invoke r2, "t..apply", [r0, r2]
  invoke r2, "t..apply", [r0, DIVISOR]
  finish
"""


def repeated(count, body):
    return f"""{DECLARATIONS}{GATE}\
  enclose r0, "t..same", []
again:
{body}
  int_add r2, r2, 1
  int_compare.lt r4, r2, {count}
  jump_if r4!, again
  finish
"""


class ClosureTest(CommandTest):
    def assembly(self, text, *options, **more):
        return self.regulus(*options, self.write("program.rga", text), **more)

    def test_the_example_in_the_manual(self):
        example = (ROOT / "docs" / "levelb" / "closures.md").read_text().split("```")[1]
        self.assertEqual(self.assembly(example).stdout, "1\n2\n")

    def test_fuel_is_that_of_a_call_by_name(self):
        by_value = self.assembly(repeated(99, 'invoke r4, "t..function", [r0, 1]'), "--counters")
        by_name = self.assembly(repeated(99, 'invoke r4, "t..same", [1]'), "--counters")
        self.assertIn(f"fixed units {2 + 99 * 6}\n", by_value.stderr)
        self.assertEqual(by_value.stderr, by_name.stderr)

    def test_traceback(self):
        result = self.assembly(DIVIDING.replace("DIVISOR", "0"))
        self.assert_error(result, "91.5")
        self.assertRegex(result.stderr, r'(?s)int_quotient.*from line 19: invoke r1, "t..function"')

    def test_each_mismatch_is_named(self):
        for declaration, arguments, message in [
            ('".int", 18', "", "same takes 1 argument, not 0"),
            ('".int", 18\nregister.parameter "", ".float"', ", 1", "argument 1 of same is not"),
            ('-, 18\nregister.parameter "", ".int"', ", 1", "same does not have the result"),
        ]:
            with self.subTest(message=message):
                text = repeated(1, f'invoke -, "t..other", [r0{arguments}]')
                result = self.assembly(f'{text}routine.signature "t..other", {declaration}\n')
                self.assert_error(result, "91.7")
                self.assertIn(message, result.stderr)

    def test_a_signature_is_the_same_in_every_module(self):
        text = repeated(1, 'invoke -, "u..use", [r0]')
        other = """.module other
namespace "u"
routine.signature "u..shape", ".int", 9
  register.parameter "", ".int"
routine.public "u..use", -, 18
  register.parameter "", ".procedure"
  register "", ".int"
  register "", ".string"
  invoke r1, "u..shape", [r0, 42]
  join r2, [r1]
  primitive -, "vm..say", [r2]
  give
"""
        self.assertEqual(self.assembly(text + other).stdout, "42\n")

    def test_profile_counts_the_closure(self):
        self.assembly(DIVIDING.replace("DIVISOR", "1"), "--profile=profile.csv")
        with open(self.folder / "profile.csv", newline="") as file:
            rows = [row for row in csv.DictReader(file) if row["text"] == "divide"]
        self.assertEqual([row["count"] for row in rows], ["3"])

    def test_debugger_shows_frames_and_captured_variables(self):
        commands = "break divide\ncontinue\nbacktrace\nprint total\nfinish\nprint function\nquit\n"
        result = self.assembly(DIVIDING.replace("DIVISOR", "1"), "debug", stdin=commands)
        self.assertIn("8 |   clause\n  from line 19: invoke", result.stdout)
        self.assertIn("total: shared .int = shared 60\n", result.stdout)
        self.assertIn("function: .procedure = divide\n", result.stdout)

    def test_what_is_in_no_cycle_is_freed(self):
        making = 'share r1, 0\nenclose r0, "t..divide", [r1]\ninvoke -, "t..function", [r0, 1]'
        result = self.assembly(repeated(100000, making), "--max-memory", "64K")
        self.assertEqual((result.returncode, result.stderr), (0, ""))


if __name__ == "__main__":
    unittest.main()

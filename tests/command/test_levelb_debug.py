"""regulus debug, in Level B and across both languages."""

import re
import unittest

from support import CommandTest

SHAPES = """\
options levelb
namespace shapes expose shape box measure
shape: interface
  area: method = .int
box: class implements .shape
  side = .int
  tags = .string[]
  *: factory
    arg length = .int
    side = length
    tags[1] = "it's"
    return
  area: method = .int
    return side
  grow: method
    arg amount = .int
    side = side + amount
    return
measure: procedure = .int
  arg length = .int
  twice = classic(length)
  return twice + 1
"""

PROGRAM = """\
options levelb
namespace program expose calls
import shapes
main: procedure = .int
  calls = 0
  total = 0
  squares = .int[]
  do i = 1 to 3
    squares[i * 20] = square(i)
    squares[i] = i
    total = total + squares[i * 20]
  end
  box = .box(3)
  copy = box
  call box.grow(2)
  call bump total
  say total box.area() copy.area()
  return 4
square: procedure = .int
  arg n = .int
  calls = calls + 1
  return n * n
bump: procedure
  arg expose n = .int
  n = n + 1
  return
"""

VALUES = """\
options levelb
flag = 1 = 1
flags = .boolean[]
flags[2] = flag
ratio = 0.5
money = 1.25 as .decimal
name = 'Zoë'
bytes = '00ff'x as .binary
grid = .int[0 to 1, *]
grid[1, 2] = 7
link = reference grid
nothing = .object
say flag flags[2] ratio money name grid[1, 2] initialized(nothing)
"""

SIGNALLED = """\
options levelb
import rxfnsb
main: procedure
  signal on division_by_zero call mend
  do
    call cut -1
    say 'not here'
  on signal invalid_arguments
    say 'caught'
  end
  zero = 0
  say 1 % zero
  say 'after'
cut: procedure
  arg start = .int
  say substr('a', start)
mend: procedure = .signalaction
  arg problem = .signal
  return .signalaction.skip()
"""

MIXED = "call loadmodule 'shapes'\nsay measure(4)\nsay 'end'\n"


class Debug(CommandTest):
    def debug(self, *commands, source=PROGRAM):
        self.write("shapes.crexx", SHAPES)
        self.write("classic.rexx", "n = arg(1)\nreturn n * 2\n")
        self.write("program.rexx", source.encode())
        typed_in = "".join(f"{command}\n" for command in commands).encode()
        self.result = self.regulus("debug", "program.rexx", stdin=typed_in)
        return self.result.stdout.encode("latin-1").decode().replace(f"{self.folder}/", "")

    def lines(self, *commands, **options):
        """The lines that it stops at."""
        return [int(n) for n in re.findall(r"(?m)^> *(\d+) \|", self.debug(*commands, **options))]

    def printed(self, *commands, **options):
        lines = self.debug(*commands, **options).splitlines()
        return [line for line in lines if not line.startswith((">", "Breakpoint", "In "))]

    def test_continue_runs_to_the_end(self):
        self.assertEqual(self.debug("c"), ">    5 |   calls = 0\n15 5 3\n")
        self.assertEqual(self.result.returncode, 4)

    def test_a_slow_path_does_not_stop_twice(self):
        self.assertEqual(self.lines("b 9", "b 10", *"c" * 7), [5, 9, 10, 9, 10, 9, 10])

    def test_goes_on_from_each_instruction_of_a_return(self):
        source = ('options levelb\nsay f("long enough to be counted")\n'
                  "f: procedure = .int\narg s = .string\nreturn 7\n")
        commands = [f"b *{position}" for position in range(30)] + ["c"] * 30
        self.assertEqual(self.lines(*commands, source=source).count(5), 2)
        self.assertIn("\n7\n", self.result.stdout)

    def test_parts_of_values_and_their_mistakes(self):
        for command, answer in [
            ("p flags[]", ".int = 2"),
            ("p flags.flag", ".boolean = 0"),
            ("p flags.2", ".boolean = 1"),
            ("p nothing.side", "the object is not initialised"),
            ("p ratio[1]", "only an array has elements"),
        ]:
            with self.subTest(command):
                self.assertIn(answer, self.printed("b 13", "c", command, source=VALUES)[-1])
        printed = self.printed("b 13", "c", "set money = 2.50", "p money", source=VALUES)
        self.assertIn(".decimal = 2.5", printed[-1])

    def test_breakpoints_by_routine(self):
        for name, lines in [
            ("Square", [21, 21, 21]),
            ("program..bump", [25]),
            ("box.grow", [17]),
            ("area", [14, 14]),
            ("box.*", [8]),
            ("shapes.crexx:grow", [17]),
            ("shapes.crexx:11", [11]),
        ]:
            with self.subTest(name):
                self.assertEqual(self.lines(f"b {name}", *"cccc")[1:], lines)

    def test_a_routine_that_starts_with_a_loop_stops_once(self):
        source = (
            "options levelb\ncall f 3\nf: procedure\narg n = .int\n"
            "do forever\nn = n - 1\nif n = 0 then return\nend\n"
        )
        self.assertEqual(self.lines("b f", *"ccc", source=source), [2, 5])

    def test_a_missing_place_is_refused(self):
        for place in ("cube", "99", "shape.area"):
            self.assertEqual(
                self.printed(f"b {place}"), [f"The program has no such place: {place}"]
            )

    def test_step_next_and_finish(self):
        self.assertEqual(self.lines("b 9", "c", "d 1", *"sssss"), [5, 9, 21, 22, 10, 11, 8])
        self.assertEqual(self.lines("b 13", "c", *"nnnnn"), [5, 13, 14, 15, 16, 17, 18])
        self.assertEqual(self.lines("b square", "c", "d 1", "f", "n", "f"), [5, 21, 9, 10])

    def test_next_passes_over_recursion(self):
        source = (
            "options levelb\nsay f(3)\nf: procedure = .int\narg n = .int\n"
            "if n = 0 then return 0\ninner = f(n - 1)\nreturn inner + 1\n"
        )
        self.assertEqual(
            self.printed("b 6", "c", "d 1", "n", "p inner", source=source), ["inner: .int = 2"]
        )

    def test_next_and_finish_follow_signals(self):
        self.assertEqual(self.lines("b 6", *"cnnnn", source=SIGNALLED)[1:], [6, 9, 11, 12, 13])
        self.assertEqual(self.lines("b cut", *"cf", source=SIGNALLED)[1:], [16, 9])
        self.assertEqual(self.lines("b 12", *"css", source=SIGNALLED)[1:], [12, 19, 13])
        self.assertEqual(self.lines("b mend", *"cf", source=SIGNALLED)[1:], [19, 13])

    def test_stepping_crosses_the_languages(self):
        self.assertEqual(self.lines(*"ssssss", source=MIXED), [1, 2, 21, 1, 2, 22, 3])
        self.assertEqual(self.lines(*"ssnn", source=MIXED), [1, 2, 21, 22, 3])

    def test_each_language_is_examined_in_its_own_way(self):
        commands = ["b classic.rexx:2", "c", "p n + 1", "bt", "f", "p length", "f", "p 1 + 1", "c"]
        self.assertEqual(
            self.printed(*commands, source=MIXED),
            [
                "5",
                '  from line 21 of "shapes.crexx": twice = classic(length)',
                '  from line 2 of "program.rexx": say measure(4)',
                "length: .int = 4",
                "2",
                "9",
                "end",
            ],
        )

    def test_values_of_every_type(self):
        self.assertEqual(
            self.printed("b 13", "c", "p", source=VALUES),
            [
                "flag: .boolean = 1",
                "flags: .boolean[] = [0, 1]",
                "ratio: .float = 0.5",
                "money: .decimal = 1.25",
                "name: .string = 'Zoë'",
                "bytes: .binary = '00ff'x",
                "grid: .int[0 to 1, *] = [[], [0, 7]]",
                "link: reference .int[0 to 1, *] = reference [[], [0, 7]]",
                "nothing: .object, not set yet",
            ],
        )

    def test_places(self):
        commands = ["p box", "p Box.tags[1]", "p squares.0", "p squares[copy.side]", "p calls"]
        self.assertEqual(
            self.printed("b 16", "c", *commands),
            [
                "box: .box = .box(side = 5, tags = ['it''s'])",
                "Box.tags[1]: .string = 'it''s'",
                "squares.0: .int = 60",
                "squares[copy.side]: .int = 3",
                "calls: .int = 3",
            ],
        )

    def test_attributes_and_lent_parameters(self):
        self.assertEqual(
            self.printed("b grow", "b bump", "c", "p side", "p amount", "c", "p n"),
            ["side: .int = 3", "amount: .int = 2", "n: .int = 14"],
        )

    def test_what_is_not_set_shows_no_garbage(self):
        self.assertEqual(
            self.printed("p total", "p box"), ["total: .int, not set yet", "box: .box, not set yet"]
        )

    def test_blocks_may_share_a_name(self):
        source = "options levelb\ndo\nx = 1.5\nsay x\nend\ndo\nx = 'a'\nsay x\nend\n"
        self.assertEqual(
            self.printed("b 4", "b 8", *["c", "p x"] * 2, source=source),
            ["x: .float = 1.5", "1.5", "x: .string = 'a'"],
        )

    def test_a_long_array_is_cut_short(self):
        source = "options levelb\na = .int[]\na[1000] = 1\nsay a[1]\n"
        self.assertRegex(self.printed("b 4", "c", "p a", source=source)[0], r"0, \.\.\. 800 more]$")

    def test_set_changes_only_its_own_place(self):
        commands = ["b 15", "b bump", "c", "set copy.side = 7", "c", "set n = '100'", "c"]
        self.assertEqual(self.printed(*commands), ["101 5 7"])
        self.assertEqual(self.printed("b grow", "c", "set side = amount", "c"), ["15 4 3"])
        commands = ["set flags[2] = 0", "set ratio = -2", "set name = 'x'", "set link[1, 2] = 8"]
        self.assertEqual(
            self.printed("b 13", "c", *commands, "c", source=VALUES), ["1 0 -2 1.25 x 8 0"]
        )

    def test_conditions(self):
        self.assertEqual(self.printed("b square if n > 2", "c", "p n"), ["n: .int = 3"])
        self.assertEqual(self.lines("b 11 if squares[i] \\= 2", *"ccc"), [5, 11, 11])
        self.assertEqual(self.lines("b 13 if name = 'Zoë '", "c", source=VALUES), [2, 13])

    def test_mistakes_are_explained(self):
        for command, reason in [
            ("p total + 1", "only variables"),
            ("p length(total)", 'no variable "length"'),
            ("p squares[61]", "no element 61"),
            ("p squares[-9223372036854775808]", "no element"),
            ("p squares[box]", "not a number or a string"),
            ("p box.colour", 'no attribute "colour"'),
            ("p total.x", "only an object"),
            ("p total[1]", "only an array"),
            ("p 'open", "no closing quote"),
            ("p " + "squares[" * 99, "too deeply"),
            ("set total = 'abc'", "abc"),
            ("set box = 1", "only a number or a string"),
            ("set 1 = 2", "not a variable"),
            ("set total", "NAME = VALUE"),
        ]:
            with self.subTest(command):
                refusal, output = self.printed("b 16", "c", command, "c")
                self.assertRegex(refusal, f"^That cannot be done: .*{reason}")
                self.assertEqual(output, "15 5 3")

    def test_a_failed_program_can_be_examined(self):
        source = SIGNALLED.replace("invalid_arguments", "out_of_range")
        self.assertEqual(
            self.printed("c", "p start", "bt", source=source)[1:],
            ["start: .int = -1", "  from line 6: call cut -1"],
        )
        self.assertRegex(self.result.stderr, r"from line 6: call cut -1\n$")

    def test_a_failed_gate_is_no_place_for_classic_text(self):
        source = "call loadmodule 'shapes'\nsay measure('x')\n"
        self.assertIn("no variable", self.printed("c", "p length", source=source)[1])


if __name__ == "__main__":
    unittest.main()

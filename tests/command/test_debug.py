"""regulus debug, driven by commands on standard input."""

import re
import signal
import subprocess
import unittest

from support import COMMAND, HANG_SECONDS, ROOT, CommandTest

PROGRAM = """\
total = 0
do i = 1 to 3
  total = total + square(i)
  if i = 2 then
    iterate
end
say 'total' total
exit 4
square: procedure
  parse arg n
  return n * n
"""


class Debug(CommandTest):
    def debug(self, *commands, source=PROGRAM):
        self.write("program.rexx", source)
        self.result = self.regulus("debug", "program.rexx", stdin="\n".join(commands) + "\n")
        return self.result.stdout

    def lines(self, *commands, source=PROGRAM):
        """The lines that it stops at."""
        output = self.debug(*commands, source=source)
        return [int(n) for n in re.findall(r"(?m)^> *(\d+) \|", output)]

    def printed(self, *commands, source=PROGRAM):
        lines = self.debug(*commands, source=source).splitlines()
        return [line for line in lines if not line.startswith((">", "Breakpoint"))]

    def test_continue_runs_to_the_end(self):
        self.assertEqual(self.debug("continue"), ">    1 | total = 0\ntotal 14\n")
        self.assertEqual(self.result.returncode, 4)

    def test_end_of_the_commands_ends_the_program(self):
        self.assertEqual(self.printed("step"), [])

    def test_breakpoint_by_line(self):
        self.assertEqual(self.lines("b 3", "b 5", *"ccccc"), [1, 3, 3, 5, 3])

    def test_info_lists_the_breakpoints_that_are_left(self):
        commands = "b 3", "b square if n > 1", "b other.rexx:2", "delete 1", "info"
        self.assertEqual(self.printed(*commands), ["2: square if n > 1", "3: other.rexx:2"])

    def test_list_shows_the_lines_around(self):
        for command, first, last in ("list", 1, 6), ("list 9", 4, 11):
            listed = [int(n) for n in re.findall(r"(?m)^[> ] *(\d+) \|", self.debug(command))]
            self.assertEqual(listed[1:], list(range(first, last + 1)))

    def test_help_names_every_command_of_the_manual(self):
        manual = re.findall(r"(?m)^\| `([a-z]+)", (ROOT / "docs/debugging.md").read_text())
        self.assertIn("backtrace", manual)
        self.assertLessEqual(set(manual), set(self.debug("help").split()))

    def test_a_command_that_makes_no_sense_is_explained(self):
        for commands, words in [
            (["break"], "Say where"),
            (["break 3 unless i"], "Say where"),
            (["delete 1"], "no such breakpoint: 1"),
            (["set total"], "Say what"),
            (["b 3"] * 257, "too many breakpoints"),
        ]:
            self.assertIn(words, self.printed(*commands)[-1])

    def test_breakpoints_reach_code_that_is_made_while_running(self):
        source = "do 3; call value_of; end; exit\nvalue_of: signal value 'A'\na: say 1\nreturn\n"
        self.assertEqual(self.lines("b 3", "c", "b 4", "c", "c", source=source), [1, 3, 4, 3])

    def test_breakpoint_by_label(self):
        self.assertEqual(self.printed("break Square", "c", "p arg(1)", "c", "p arg(1)"), ["1", "2"])

    def test_breakpoint_on_every_instruction(self):
        source = "a = 2\nsay a * 3 + length(a)\n"
        for position in range(12):
            with self.subTest(position):
                output = self.debug(f"b *{position}", "c", "c", source=source)
                self.assertEqual(output.count("Breakpoint 1\n"), position > 2)
                self.assertIn("\n7\n", output)

    def test_condition(self):
        self.assertEqual(self.printed("b 11 if n > 2", "c", "p n", "c"), ["3", "total 14"])

    def test_delete(self):
        self.assertEqual(self.lines("b 3", "c", "delete 1", "c"), [1, 3])

    def test_step_enters_calls(self):
        self.assertEqual(self.lines(*"ssssss"), [1, 2, 3, 10, 11, 4, 2])

    def test_next_does_not(self):
        self.assertEqual(self.lines(*"nnnnnnn"), [1, 2, 3, 4, 2, 3, 4, 5])

    def test_next_over_recursion(self):
        source = "call f 2\nexit\nf: procedure\nif arg(1) > 0 then\ncall f arg(1) - 1\nreturn\n"
        self.assertEqual(self.printed(*"ssn", "p arg(1)", source=source), ["2"])

    def test_finish(self):
        self.assertEqual(self.lines("b 10", "c", "finish", "s"), [1, 10, 3, 4])

    def test_backtrace(self):
        self.assertIn("from line 3: total = total + square(i)", self.debug("b 11", "c", "bt"))

    def test_set(self):
        commands = "b 11", "c", "d 1", "set n = 10", "set new.n = 'x'", "p new.10 square(4)", "c"
        self.assertEqual(self.printed(*commands), ["x 16", "total 113"])

    def test_mistakes_leave_the_program_as_it_was(self):
        source = "signal on syntax; signal on novalue\nsay 'ran'\nexit\nsyntax: novalue: say 'no'"
        commands = "n", "p 1 / 0", "p (", "p unset", "set a = 1; signal syntax", "b 99", "frob", "c"
        output = self.debug(*commands, source=source)
        self.assertRegex(output, r"(?s)UNSET\n.*no such place.*no command.*\nran\n\Z")
        self.assertEqual(self.result.returncode, 0)

    def test_stops_on_an_error(self):
        source = "call f 0\nf: procedure\nparse arg zero\nsay 1 / zero\n"
        output = self.debug("c", "p zero + 5", "bt", "c", source=source)
        self.assertRegex(output, r"(?s)has failed.*\n5\n.*4 \| say 1 / zero.*from line 1")
        self.assert_error(self.result, "42.3")

    def test_breakpoints_in_a_handler_and_in_another_file(self):
        self.write("other.rexx", "nop\nreturn 1 / arg(1)\n")
        source = "signal on novalue\nsay unset\nnovalue:\nsay other(4)\n"
        self.assertEqual(self.lines("b 4", "b other.rexx:2", *"ccc", source=source), [1, 4, 2])

    def test_breakpoint_in_a_linked_module(self):
        self.write("main.rexx", "say other()")
        self.write("other.rexx", "nop\nreturn 7\n")
        self.regulus("link", "-o", "all.rgb", "main.rexx", "other.rexx")
        output = self.regulus("debug", "all.rgb", stdin="b other:2\nc\n").stdout
        self.assertRegex(output, r"(?s)Breakpoint 1\n.*2 \| return 7")

    def test_program_reads_the_same_input(self):
        self.assertEqual(self.printed("c", "line", source="pull a; say a"), ["LINE"])

    def test_interrupt_stops_the_program(self):
        self.write("program.rexx", "call lineout 'stderr', 'go'; n = 7; do forever; end")
        options = self.with_defaults({"stdin": subprocess.PIPE})
        with subprocess.Popen([*COMMAND, "debug", "program.rexx"], **options) as process:
            process.stdin.write(b"c\np n\n")
            process.stdin.flush()
            process.stderr.readline()
            process.send_signal(signal.SIGINT)
            self.assertTrue(process.communicate(timeout=HANG_SECONDS)[0].endswith(b"\n7\n"))


if __name__ == "__main__":
    unittest.main()

"""TRACE writes the lines that section 8.3.26.1 of the standard describes."""

import textwrap
import unittest

from support import CommandTest


class Trace(CommandTest):
    def assert_trace(self, source, expected, stdout=""):
        """Both texts are indented blocks. Blanks at the ends of lines are not compared."""
        result = self.run_program(textwrap.dedent(source).lstrip("\n"))
        self.assertEqual((result.returncode, result.stdout), (0, stdout), result.stderr)
        actual = "\n".join(line.rstrip() for line in result.stderr.splitlines())
        self.assertEqual(actual, textwrap.dedent(expected).strip("\n"))

    def test_switched_on_in_mid_clause(self):
        self.assert_trace(
            """
            x = length(trace('I')) + 3 * 4
            trace off
            say x
            """,
            """
            1 >F>   "N"
              >F>   "1"
              >L>   "3"
              >L>   "4"
              >O>   "12"
              >O>   "13"
            2 *-* trace off
            """,
            stdout="13\n",
        )

    def test_switched_off_in_mid_clause(self):
        self.assert_trace(
            """
            trace intermediates
            say 1 + 2 trace('O') 3 * 4
            """,
            """
            2 *-* say 1 + 2 trace('O') 3 * 4
              >L>   "1"
              >L>   "2"
              >O>   "3"
              >L>   "O"
            """,
            stdout="3 I 12\n",
        )

    def test_intermediates(self):
        self.assert_trace(
            """
            n = 2; s.2 = 5
            trace intermediates
            x = -n + s.n unset
            """,
            """
            3 *-* x = -n + s.n unset
              >V>   "2"
              >P>   "-2"
              >C>   "S.2"
              >V>   "5"
              >O>   "3"
              >L>   "UNSET"
              >O>   "3 UNSET"
            """,
        )

    def test_results(self):
        self.assert_trace(
            """
            trace results
            x = 1 + 2
            say x * 2
            parse var x a . b
            """,
            """
            2 *-* x = 1 + 2
              >=>   "3"
            3 *-* say x * 2
              >>>   "6"
            4 *-* parse var x a . b
              >=>   "3"
              >.>   ""
              >=>   ""
            """,
            stdout="6\n",
        )

    def test_other_clauses_on_the_line_are_blanked(self):
        self.assert_trace(
            """
            trace all
            a = 1; b = 2
            if a then nop
            c = a,
              + b
            """,
            """
            2 *-* a = 1
              *-*        b = 2
            3 *-* if a
              *-*      then
              *-*           nop
            4 *-* c = a,
            5 *,*   + b
            """,
        )

    def test_loop_shows_do_and_end_each_time_round(self):
        self.assert_trace(
            """
            trace all
            do 2
              nop
            end
            """,
            """
            2 *-* do 2
            3 *-*   nop
            4 *-* end
            2 *-* do 2
            3 *-*   nop
            4 *-* end
            2 *-* do 2
            """,
        )

    def test_labels(self):
        self.assert_trace(
            """
            trace labels
            call first
            exit
            first:
            x = 1
            second:
            return
            """,
            """
            4 *-* first:
            6 *-* second:
            """,
        )

    def test_ends_with_the_routine_that_began_it(self):
        self.assert_trace(
            """
            say 10 + inner() + 1000
            exit
            inner: trace intermediates
            return 100
            """,
            """
            4 *-* return 100
              >L>   "100"
            """,
            stdout="1110\n",
        )

    def test_resumes_after_a_routine_that_turned_it_off(self):
        self.assert_trace(
            """
            trace intermediates
            x = quiet() + 1
            exit
            quiet:
            trace off
            return 2 * 3
            """,
            """
            2 *-* x = quiet() + 1
            4 *-* quiet:
            5 *-* trace off
            2 >F>   "6"
              >L>   "1"
              >O>   "7"
            3 *-* exit
            """,
        )

    def test_line_numbers_are_as_wide_as_the_last(self):
        result = self.run_program("trace all\nnop\n" + "\n" * 97 + "nop\n")
        self.assertEqual(result.stderr, "  2 *-* nop\n100 *-* nop\n")

    def test_commands(self):
        self.assert_trace(
            """
            'exit 1'
            trace errors
            'exit 0'; 'exit' 2
            trace commands
            'exit' 0
            """,
            """
            3 *-*           'exit' 2
              >>>   "exit 2"
              +++ RC "2"
            5 *-* 'exit' 0
              >>>   "exit 0"
            """,
        )

    def test_negative_number_skips_clauses(self):
        self.assert_trace("trace all\ntrace -2\nnop\nnop\nx = 1\n", "2 *-* trace -2\n5 *-* x = 1")


class Interactive(CommandTest):
    SOURCE = "n = 0; trace ?all\nn = n + 1\nsay 'first' n\ntrace off\nsay 'second' n\n"

    def typed(self, text):
        result = self.run_program(self.SOURCE, stdin=text)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result

    def test_pauses_until_the_input_ends_and_ignores_the_programs_trace(self):
        result = self.typed("")
        self.assertEqual(result.stdout, "first 1\nsecond 1\n")
        self.assertEqual(result.stderr.count("Interactive trace"), 1)
        self.assertIn("5 *-* say 'second' n", result.stderr)

    def test_typed_clauses_run_and_pause_again(self):
        self.assertEqual(self.typed("n = 7\nsay n\n\nn = 8\n").stdout, "7\nfirst 7\nsecond 8\n")

    def test_equals_sign_repeats_the_clause(self):
        self.assertEqual(self.typed("=\n=\n").stdout, "first 3\nsecond 3\n")

    def test_trace_off_ends_it(self):
        result = self.typed("trace off\nsay 'never'\n")
        self.assertEqual(result.stdout, "first 1\nsecond 1\n")
        self.assertNotIn("first", result.stderr)

    def test_number_skips_pauses(self):
        self.assertEqual(self.typed("trace 1\nn = 5\n").stdout, "first 1\nsecond 5\n")

    def test_error_is_reported_and_pauses_again(self):
        result = self.typed("say 1 / 0\nsay (\nn = 4\n")
        self.assertEqual(result.stdout, "first 4\nsecond 4\n")
        self.assertRegex(result.stderr, r"(?s)Error 42.*Error 35")


if __name__ == "__main__":
    unittest.main()

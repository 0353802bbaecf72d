"""The command: its options, its exit statuses and its report of an error."""

import subprocess
import unittest

from support import BINARY, HANG_SECONDS, CommandTest

SHOW_ARGUMENTS = "say arg() '['arg(1)']'"


class Options(CommandTest):
    def assert_prints(self, result, text):
        self.assertEqual((result.returncode, result.stdout, result.stderr), (0, text, ""))

    def assert_refused(self, result, culprit):
        self.assertGreater(result.returncode, 0)
        self.assertEqual(result.stdout, "")
        self.assertIn(culprit, result.stderr)

    def test_no_option_is_needed(self):
        command = [BINARY, self.write("program.rexx", "say 6 * 7")]
        self.assertEqual(subprocess.check_output(command, timeout=HANG_SECONDS), b"42\n")

    def test_file_in_the_current_folder(self):
        self.write("with space.rexx", "say 'found'")
        self.assert_prints(self.regulus("with space.rexx"), "found\n")

    def test_empty_program(self):
        self.assertEqual(self.output_of(""), "")

    def test_arguments_are_joined_by_blanks(self):
        self.assertEqual(self.output_of(SHOW_ARGUMENTS), "0 []\n")
        self.assertEqual(self.output_of(SHOW_ARGUMENTS, ""), "1 []\n")
        self.assertEqual(self.output_of(SHOW_ARGUMENTS, "a  b", "", "c"), "1 [a  b  c]\n")

    def test_arguments_are_bytes(self):
        self.assertEqual(self.output_of("say c2x(arg(1))", b"\xff\x01"), "FF01\n")

    def test_options_after_the_file_belong_to_the_program(self):
        self.assertEqual(self.output_of(SHOW_ARGUMENTS, "--help", "-e"), "1 [--help -e]\n")

    def test_code_on_the_command_line(self):
        self.assert_prints(self.regulus("-e", "say 1; say 2\nsay 3"), "1\n2\n3\n")
        self.assert_prints(self.regulus("-e", SHOW_ARGUMENTS, "a", "b"), "1 [a b]\n")
        self.assert_prints(self.regulus("-e", "pull line; say line", stdin="in\n"), "IN\n")

    def test_program_on_standard_input(self):
        self.assert_prints(self.regulus("-", "a", "b", stdin=SHOW_ARGUMENTS), "1 [a b]\n")

    def test_long_program_on_standard_input(self):
        source = "n = 0\n" + "n = n + 1\n" * 30000 + "say n sourceline()"
        self.assert_prints(self.regulus("-", stdin=source), "30000 30002\n")

    def test_help(self):
        result = self.regulus("--help")
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        for mention in "FILE", "-e", "--engine", "--help", "--version":
            self.assertIn(mention, result.stdout)

    def test_version(self):
        result = self.regulus("--version")
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        self.assertRegex(result.stdout, r"(?i)regulus.\d+\.\d+\.\d+")

    def test_unknown_option(self):
        program = self.write("program.rexx", "say 'ran'")
        self.assert_refused(self.regulus("--frobnicate", program), "--frobnicate")

    def test_what_has_no_meter_refuses_fuel_and_counters(self):
        program = self.write("program.rexx", "say 1")
        for task in "--profile", "--events", "debug":
            self.assert_refused(self.regulus("--fuel=100", task, program), "--fuel")
            self.assert_refused(self.regulus("--counters", task, program), "--counters")

    def test_options_that_are_wrong_or_do_not_go_together(self):
        program = self.write("program.rexx", "say 1")
        self.assert_refused(self.regulus("--fuel=0", program), "above zero")
        self.assert_refused(self.regulus("--events", "--profile", program), "cannot be combined")
        self.assert_refused(self.regulus("--checkpoint=job", "--events", program), "--checkpoint")
        self.assert_refused(self.regulus("debug"), "a file must follow debug")

    def test_a_file_that_is_named_like_a_subcommand(self):
        self.write("check", "say 'ran'")
        self.assertEqual(self.regulus("--", "check").stdout, "ran\n")

    def test_a_profile_does_not_replace_its_program(self):
        program = self.write("program.rexx", "say 1")
        self.assertIn("it is the program", self.regulus("--profile=program.rexx", program).stderr)
        self.assertEqual(program.read_text(), "say 1")

    def test_unknown_engine(self):
        program = self.write("program.rexx", "say 'ran'")
        self.assert_refused(self.regulus("--engine=steam", program), "steam")

    def test_code_is_missing(self):
        self.assert_refused(self.regulus("-e"), "-e")

    def test_missing_file(self):
        result = self.regulus("absent.rexx")
        self.assert_error(result, "3.1")
        self.assertIn("absent.rexx", result.stderr)

    def test_folder_given_as_the_program(self):
        self.assert_error(self.regulus(self.folder), "3.1")


class ExitStatus(CommandTest):
    def assert_statuses(self, statuses):
        for value, status in statuses.items():
            with self.subTest(value):
                result = self.regulus("-e", f"exit {value}")
                self.assertEqual((result.returncode, result.stderr), (status, ""))

    def test_whole_number_however_it_is_spelt(self):
        self.assert_statuses({"0": 0, "255": 255, "3.0": 3, "' 7 '": 7, "1e2": 100})

    def test_whole_number_is_taken_modulo_256(self):
        self.assert_statuses({"256": 0, "257": 1, "1000": 232, "-1": 255})

    def test_anything_else_is_success(self):
        self.assert_statuses({"": 0, "''": 0, "'abc'": 0, "1.5": 0, "99999999999": 0})

    def test_failed_command_does_not_set_it(self):
        self.assertEqual(self.run_program("'exit 3'").returncode, 0)


class ErrorReport(CommandTest):
    def report(self, source, number):
        result = self.run_program(source)
        self.assert_error(result, number)
        return result.stderr

    def assert_caret_within(self, report, line, part):
        """The report shows the source line, and under it a caret that points into the part."""
        lines = report.splitlines()
        shown = [n for n, text in enumerate(lines[:-1]) if line in text and "^" in lines[n + 1]]
        self.assertTrue(shown, report)
        start = lines[shown[0]].rindex(part)
        self.assertIn(lines[shown[0] + 1].index("^"), range(start, start + len(part)), report)

    def test_standard_lines(self):
        report = self.report("nop\nsay 'ten' + 1\n", "41.1")
        self.assertRegex(
            report, r'(?m)^Error 41 running ".*program\.rexx", line 2: Bad arithmetic conversion$'
        )
        self.assertIn(
            'Error 41.1: Non-numeric value ("ten") to left of arithmetic operation "+"\n', report
        )

    def test_caret_for_an_error_while_running(self):
        line = "n = 0; say 'the ratio is' 1 + 100 / n 'to one'"
        self.assert_caret_within(self.report(f"nop\n  {line}\n", "42.3"), line, "100 / n")

    def test_caret_for_a_built_in_function(self):
        line = "say 'the start is' left('abc', -1) 'today'"
        self.assert_caret_within(self.report(line, "40.13"), line, "left('abc', -1)")

    def test_caret_for_an_error_in_syntax(self):
        line = "say 1 + 2) * 3"
        self.assert_caret_within(self.report(f"nop\n{line}\n", "37.2"), line, ")")

    def test_caret_in_a_continued_clause(self):
        report = self.report("n = 0\nsay 'ratio',\n  'of' 100 / n\n", "42.3")
        self.assert_caret_within(report, "'of' 100 / n", "100 / n")

    def test_offending_variable_is_named(self):
        """The name must appear somewhere besides the quoted source line."""
        for line, number, name in (
            ("say count * price", "41.2", "price"),
            ("say price - count", "41.1", "price"),
            ("say 1 + cost.count", "41.2", r"cost\.(3|count)"),
            ("if price then nop", "34.1", "price"),
            ("say left('abc', price)", "40.12", "price"),
            ("do i = 1 to price; end", "41.4", "price"),
        ):
            with self.subTest(line):
                report = self.report(f"price = 'ten'; cost.3 = 'ten'; count = 3\n{line}\n", number)
                self.assertIn('"ten"', report)
                self.assertRegex(report.replace(line, ""), f"(?i){name}")

    def test_chain_of_calls_is_innermost_first(self):
        source = """\
call outer 'first'
exit
outer: procedure
  say 1 + middle('second')
middle:
  interpret 'call' "inner"
inner: procedure
  return 1 / 0
"""
        self.assertRegex(
            self.report(source, "42.3"),
            r"(?s)return 1 / 0.*interpret 'call'.*middle\('second'\).*call outer 'first'",
        )

    def test_error_in_interpreted_text_shows_that_text(self):
        report = self.report("nop\ninterpret 'say 7' '/ 0'\n", "42.3")
        self.assertIn("line 2", report)
        self.assertIn("say 7 / 0", report)

    def test_deep_chain_is_abridged(self):
        source = "call down 10000\ndown: call down arg(1) - 1 + 0 / arg(1)\n"
        report = self.report(source, "42.3")
        self.assertLess(len(report.splitlines()), 200)
        self.assertIn("call down 10000", report)

    def test_long_value_is_abridged(self):
        self.assertLess(len(self.report("x = copies('a', 1000000); say x + 1", "41.1")), 5000)

    def test_earlier_output_comes_first(self):
        result = self.run_program("say 'before'\nsay 1 / 0\n", stderr=subprocess.STDOUT)
        self.assertRegex(result.stdout, r"(?s)\Abefore\n.*Error 42")


if __name__ == "__main__":
    unittest.main()

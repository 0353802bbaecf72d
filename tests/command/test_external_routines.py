"""Routines in other files: where they are found, and what they share with their callers."""

import os
import unittest

from support import CommandTest


class Finding(CommandTest):
    def test_beside_the_caller(self):
        self.write("lib/main.rexx", "say twice(4)")
        self.write("lib/twice.rexx", "return helper() * arg(1)")
        self.write("lib/HELPER.REX", "return 2")
        self.write("twice.rexx", "return 'the current folder comes second'")
        self.assertEqual(self.regulus("lib/main.rexx").stdout, "8\n")

    def test_in_the_current_folder(self):
        self.write("lib/main.rexx", "say 'Mixed'()")
        self.write("Mixed", "return 'found'")
        self.assertEqual(self.regulus("lib/main.rexx").stdout, "found\n")

    def test_along_the_paths(self):
        self.write("a/one.rx", "return 1")
        self.write("b/one.rx", "return 'REGULUS_PATH comes first'")
        self.write("b/two.cmd", "return 2")
        paths = {"REGULUS_PATH": "absent::a", "REGINA_MACROS": "b"}
        self.assertEqual(self.output_of("say one() two()", env=os.environ | paths), "1 2\n")

    def test_program_without_its_extension(self):
        self.write("tool.rexx", "say 'ran'")
        self.assertEqual(self.regulus("tool").stdout, "ran\n")

    def test_missing_routine_is_not_a_command(self):
        self.assert_error(self.run_program("call 'true'"), "43.1")

    def test_folder_is_passed_over(self):
        self.write("thing.rexx/inside", "")
        self.assert_error(self.run_program("call thing"), "43.1")

    def test_compiled_once(self):
        self.write("once.rexx", "return 'first'")
        source = "do 2; say once(); 'echo return 2 >once.rexx'; end"
        self.assertEqual(self.output_of(source), "first\nfirst\n")


class Running(CommandTest):
    def test_starts_afresh_and_changes_nothing(self):
        self.write(
            "other.rexx",
            "say x digits() address() trace() arg() arg(2, 'O'); parse source . how .; say how\n"
            "x = 2; numeric digits 30; address one; signal on error; call deep\n"
            "deep: procedure; exit 'from deep'\n",
        )
        source = (
            "signal on novalue; x = 1; numeric digits 12; address path; trace errors\n"
            "do 2; say other(1, , 3) x digits() address() trace(); end; call other; say unset\n"
            "novalue: say condition('D')\n"
        )
        call = "X 9 PATH N 3 1\nFUNCTION\nfrom deep 1 12 PATH E\n"
        self.assertEqual(self.output_of(source), call * 2 + "X 9 PATH N 0 1\nSUBROUTINE\nUNSET\n")

    def test_recursion(self):
        self.write("depth.rexx", "if arg(1) = 0 then return 0; return 1 + depth(arg(1) - 1)")
        self.assertEqual(self.output_of("say depth(100000)"), "100000\n")

    def test_function_without_a_result(self):
        self.write("silent.rexx", "nop")
        self.assertEqual(self.output_of("call silent; say result"), "RESULT\n")
        self.assert_error(self.run_program("do 2; call silent; end; say silent()"), "44.1")

    def test_error_names_both_files(self):
        for body, number in ("nop\nreturn 1 / 0", "42.3"), ("nop\nsay (1", "36"):
            with self.subTest(number):
                self.write("bad.rexx", body)
                result = self.run_program("call bad\nsay 'never'")
                self.assert_error(result, number)
                self.assertRegex(result.stderr, r'(?s)bad\.rexx", line 2.*program\.rexx')

    def test_caller_can_trap_the_error(self):
        self.write("bad.rexx", "return 1 / 0")
        result = self.run_program("signal on syntax; call bad\nsyntax: say .mn")
        self.assertEqual((result.returncode, result.stdout), (0, "40.1\n"))
        self.assertIn("Error 42.3", result.stderr)


if __name__ == "__main__":
    unittest.main()

"""Called as rexx or regina, the command takes Regina's flags."""

import subprocess
import unittest

from support import BINARY, HANG_SECONDS, CommandTest


class ReginaFlags(CommandTest):
    def rexx(self, *arguments, name="rexx", stdin=""):
        self.write("check", "say arg() arg(1)")
        return subprocess.run(
            [name, *arguments],
            executable=BINARY,
            input=stdin,
            text=True,
            timeout=HANG_SECONDS,
            **self.with_defaults({}),
        )

    def test_first_word_is_always_the_program(self):
        self.assertEqual(self.rexx("check", "a", "b").stdout, "1 a b\n")

    def test_separate_arguments(self):
        self.assertEqual(self.rexx("-pa", "check", "a", "b", name="regina").stdout, "2 a\n")

    def test_restricted_mode_is_the_sandbox(self):
        self.write("reader", "say linein('check')")
        self.assertIn("access to files has not been granted", self.rexx("-r", "reader").stderr)

    def test_trace(self):
        self.assertEqual(self.rexx("-t", "check").stderr, "1 *-* say arg() arg(1)\n")
        self.assertIn(">F>", self.rexx("-ti", "check").stderr)
        self.assertEqual(self.rexx("-i", "check", stdin="say 'typed'\n").stdout, "0 \ntyped\n")

    def test_version(self):
        self.assertRegex(self.rexx("-v").stdout, r"^REXX-Regulus_\S+ 5\.00 ")

    def test_program_is_not_run_after_a_flag_that_cannot_be_honoured(self):
        for flag in "-tx", "-z":
            with self.subTest(flag):
                result = self.rexx(flag, "check")
                self.assertEqual((result.returncode, result.stdout), (2, ""))
                self.assertIn(flag, result.stderr)


if __name__ == "__main__":
    unittest.main()

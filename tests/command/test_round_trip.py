"""Every script does the same when saved as a module, and its assembly gives that module back."""

import shutil
import sys
import unittest

from support import EMULATOR, ROOT, CommandTest

sys.path.insert(0, str(ROOT / "tests"))
import run_scripts  # noqa: E402


class RoundTripTest(CommandTest):
    def round_trip(self, script):
        """The saved module. If the script does not compile, the failed result instead."""
        compiled = self.regulus("compile", "-o", "-", script)
        if compiled.returncode != 0:
            return compiled
        assembly = self.regulus("disasm", "-", stdin=compiled.stdout)
        self.assertEqual(assembly.stderr, "")
        again = self.regulus("asm", "-o", "-", self.write("again.rga", assembly.stdout))
        self.assertEqual(again.stderr, "")
        self.assertTrue(again.stdout == compiled.stdout, "the module has changed")
        return again

    def outcome(self, script, expected):
        folder = self.folder / "work"
        folder.mkdir()
        result = self.regulus(
            *expected.options, script, *expected.arguments,
            stdin=run_scripts.join_lines(expected.stdin), cwd=folder
        )
        shutil.rmtree(folder)
        return result.returncode, result.stdout, result.stderr

    def check_script(self, script):
        """The module takes the script's own name, so even the reports of errors are equal."""
        expected = run_scripts.read_expectations(script)
        if expected.error or expected.stderr:
            from_source = self.outcome(script, expected)
        else:
            from_source = (expected.exit_status(),
                           run_scripts.join_lines(expected.stdout).decode("latin-1"), "")
        self.assertEqual(from_source[0], expected.exit_status())
        saved = self.round_trip(script)
        if saved.returncode != 0:
            self.assertEqual((saved.returncode, saved.stdout, saved.stderr), from_source)
        else:
            self.write(script, saved.stdout)
            self.assertEqual(self.outcome(script, expected), from_source)

    def test_scripts(self):
        shutil.copytree(ROOT / "tests" / "scripts", self.folder / "scripts")
        for script in run_scripts.find_scripts([self.folder / "scripts"]):
            if EMULATOR and not run_scripts.suits_emulation(script):
                continue
            with self.subTest(script=script.relative_to(self.folder)):
                self.check_script(script)

    def test_examples_and_benchmarks(self):
        for script in run_scripts.find_scripts([ROOT / "examples", ROOT / "bench"]):
            with self.subTest(script=script):
                self.assertEqual(self.round_trip(script).returncode, 0)

    def test_odd_sources(self):
        every_byte = "".join(map(chr, range(256))).replace("\n", "").replace("'", "")
        for source in [
            "",
            "\n\n",
            "say 1",
            "say 1\r\nsay 2\r\n",
            "say 1\rsay 2\r",
            "\xef\xbb\xbf#!/usr/bin/env regulus\n\tsay 1 ,  \n  2\n\x1a",
            f"say '{every_byte}' '00 0A FF'x; '{every_byte}': nop\n",
            "say '\xc3\xa9 \xf0\x9f\x8c\x9f \xc2\x85 \xed\xa0\x80 \xe2\x82'\n",
            "@ = 1; t0 = @; loop0 = t0; say @.@..1e3.#; exit\n/* ; | */",
            "\n" * 100000 + "nop; " * 1000,
        ]:
            with self.subTest(source=source[:40]):
                self.assertEqual(self.round_trip(self.write("odd.rexx", source)).returncode, 0)


if __name__ == "__main__":
    unittest.main()

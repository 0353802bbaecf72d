"""What --rename takes, and that it changes neither results nor counters."""

import unittest
from pathlib import Path

from support import CommandTest

PROGRAM = str(Path(__file__).resolve().parents[1] / "scripts" / "float_stack" / "arithmetic.rga")


class RenameOption(CommandTest):
    def test_any_threshold_gives_the_same_run(self):
        usual = self.regulus("--counters", PROGRAM)
        self.assertEqual(usual.returncode, 0)
        for count in 0, 1, 65535:
            with self.subTest(count):
                result = self.regulus(f"--rename={count}", "--counters", PROGRAM)
                self.assertEqual((result.stdout, result.stderr), (usual.stdout, usual.stderr))

    def test_bad_thresholds_are_refused(self):
        for value in "", "-1", "4x", "65536", "9" * 30:
            with self.subTest(value):
                result = self.regulus(f"--rename={value}", PROGRAM)
                self.assertEqual((result.returncode, result.stdout), (2, ""))
                self.assertIn("--rename takes a whole number", result.stderr)


if __name__ == "__main__":
    unittest.main()

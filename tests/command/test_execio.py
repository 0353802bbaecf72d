"""EXECIO with DD names from outside, and what becomes of its files when the program ends."""

import os
import resource
import unittest

from support import CommandTest

UPDATE = "'EXECIO 1 DISKRU DATA'; pull; queue copies('x', 200); 'EXECIO 1 DISKW DATA'"


def limit_files():
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))


class Execio(CommandTest):
    def bound(self, **names):
        return os.environ | names

    def test_copy_between_bound_names(self):
        lines = "".join(f"line {number}\n" for number in range(100_000))
        source = "'EXECIO * DISKR SYSIN (STEM s. FINIS'; 'EXECIO' s.0 'DISKW OUT (STEM s.'"
        self.output_of(source, stdin=lines, env=self.bound(SYSIN="/dev/stdin", DD_OUT="out"))
        self.assertEqual((self.folder / "out").read_text(), lines)

    def test_updates_are_made_at_exit(self):
        data = self.write("data", "a\nb\n")
        result = self.run_program(f"{UPDATE}; say 1 / 0", env=self.bound(DATA="data"))
        self.assert_error(result, "42")
        self.assertEqual(data.read_text(), "x" * 200 + "\nb\n")

    def test_update_that_does_not_fit_leaves_the_file_alone(self):
        data = self.write("data", "a\nb\n")
        result = self.run_program(UPDATE, env=self.bound(DATA="data"), preexec_fn=limit_files)
        self.assertIn("cannot write to data: File too large", result.stderr)
        self.assertNotEqual(result.returncode, 0)
        self.assertEqual(data.read_text(), "a\nb\n")

    def test_full_disk(self):
        source = "queue copies('x', 200); 'EXECIO 1 DISKW OUT (FINIS'; say rc"
        result = self.run_program(source, env=self.bound(OUT="out"), preexec_fn=limit_files)
        self.assertEqual(result.stdout, "20\n")
        self.assertNotEqual(result.returncode, 0)


if __name__ == "__main__":
    unittest.main()

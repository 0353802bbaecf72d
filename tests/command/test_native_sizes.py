"""Very large constructs are compiled with no more code than what runs of them needs."""

import re
import unittest

from support import CommandTest
from test_native_command import needs_module

CASES = 5000
CHAIN = 40


@needs_module
class Sizes(CommandTest):
    def run_natively(self, name, source):
        """Gives the output, and the size of each job in LLVM's instructions."""
        result = self.regulus("--engine=native", "--native=log=1", self.write(name, source))
        self.assertEqual(result.returncode, 0, result.stderr)
        sizes = [int(size) for size in re.findall(r"(\d+) instructions took", result.stderr)]
        self.assertTrue(sizes, result.stderr)
        return result.stdout, sizes

    def test_a_wide_select_has_code_for_only_the_arms_that_run(self):
        for name, start, key in [
            ("classic.rexx", "", "i // 3 + (i > 2990) * 4000"),
            ("typed.crexx", "options levelb\n", "i % 3 + (i > 2990) * 4000"),
        ]:
            with self.subTest(name):
                arms = "".join(f"when k = {case} then t = t + {case}\n" for case in range(CASES))
                loop = f"do i = 1 to 3000\nk = {key}\nselect\n{arms}otherwise nop\nend\nend\n"
                output, sizes = self.run_natively(name, f"{start}t = 0\n{loop}say t\n")
                self.assertEqual(output, "43000\n")
                self.assertLess(max(sizes), CASES)

    def test_a_fact_that_is_lost_one_variable_a_trip(self):
        numbers = "".join(f"v{index} = {index}\n" for index in range(CHAIN + 1))
        shifts = "".join(f"v{index} = v{index + 1}\n" for index in range(CHAIN))
        inner = f"do {CHAIN + 1}\n{shifts}v{CHAIN} = copies(i, 9)\nend\n"
        output, _ = self.run_natively("chain.rexx", f"do i = 1 to 200\n{numbers}{inner}end\nsay v0")
        self.assertEqual(output, "200" * 9 + "\n")


if __name__ == "__main__":
    unittest.main()

"""--events shows the latest events, and the ordinary engines have no hooks."""

import re
import subprocess
import unittest
from pathlib import Path

from support import BINARY, CommandTest


class Events(CommandTest):
    def test_ends_with_what_ended_the_run(self):
        result = self.regulus("--events", "-e", "do i = 1 to 1000; end\nsay 1 / (i - i)")
        self.assert_error(result, "42.3")
        events = result.stderr.splitlines()[-256:]
        self.assertRegex(events[0], r"^(begin|retire) ")
        self.assertRegex(
            "\n".join(events[-7:]),
            r"begin +DIVIDE at \d+, line 2\nabandon +error\nrun +end\nrun +begin\n"
            r"interrupt selected SYNTAX\ninterrupt terminated SYNTAX\nrun +end",
        )

    def test_names_the_last_of_the_typed_instructions(self):
        source = "options levelb; do; zero = 0; say 1 % zero; on signal; say 2; end"
        begun = re.findall(r"begin +(\w+) at", self.regulus("--events", "-e", source).stderr)
        self.assertLessEqual({"GUARD", "PRIMITIVE_WORD", "FINISH"}, set(begun))

    def test_only_observed_engines_have_hooks_in_their_object_code(self):
        def symbols(name):
            path = next(Path(BINARY).parent.glob(f"CMakeFiles/*.dir/src/*/{name}.c.o"))
            return subprocess.check_output(["nm", path], text=True)

        for name in "events", "profiler":
            self.assertRegex(symbols(name), r"(?s)(?=.*hooked_run)(?=.*fault_protect)")
        for name in "engine_switch", "engine_threaded", "engine_metered":
            self.assertNotRegex(symbols(name), r"hooked|fault_protect|late_place|tally|events")


if __name__ == "__main__":
    unittest.main()

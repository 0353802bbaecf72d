"""The comparison must notice a faulty engine, and shrink what shows the fault."""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

DRIVER = Path(__file__).parent / "compare_engines.py"

# Under `--engine=faulty` it runs a copy of the program that `sed` has changed, and then edits the
# report on standard error.
IMPOSTOR = """#!/bin/sh
[ "$1" = --engine=faulty ] || exec "$REGULUS" "$@"
shift
for file; do :; done
mkdir -p faulty && cp outer_* faulty && sed '{program}' "$file" > "faulty/$file" && cd faulty
"$REGULUS" "$@" 2> errors
status=$?
sed -e 's|faulty/||' -e '{errors}' errors >&2
[ -z '{log}' ] || echo 'regulus: native: {log}' >&2
exit $status
"""


class DriverTest(unittest.TestCase):
    def compare(self, *words: str, program: str = "", errors: str = "",
                log: str = "") -> tuple[int, str]:
        with tempfile.TemporaryDirectory() as folder:
            impostor = Path(folder) / "impostor"
            impostor.write_text(IMPOSTOR.format(program=program, errors=errors, log=log))
            impostor.chmod(0o755)
            done = subprocess.run(
                [sys.executable, "-B", DRIVER, impostor, "--engines=threaded,faulty", "--seeds=1",
                 *words], capture_output=True, encoding="utf-8", check=False,
                env=os.environ | {"REGULUS": os.path.abspath(os.environ["REGULUS"])})
        self.assertEqual(done.stderr, "")
        return done.returncode, done.stdout

    def test_sound_engine_agrees(self) -> None:
        self.assertEqual(self.compare(), (0, "5 of 5 programs agree under threaded, faulty\n"))

    def test_wrong_arithmetic_is_found_and_shrunk(self) -> None:
        status, report = self.compare("--family=classic", program="s| // | % |")
        self.assertEqual(status, 1)
        program = report.split("in this program:\n")[1].split("\n\n")[0]
        self.assertIn(" // ", program)
        self.assertLessEqual(len(program.splitlines()), 8)

    def test_wrong_counter_is_found(self) -> None:
        status, report = self.compare("--family=typed", "--tries=0", errors="s/^blocks /&1/")
        self.assertEqual(status, 1)
        self.assertIn("--counters typed_1.crexx differs", report)

    def test_failed_compilation_is_found(self) -> None:
        for entry, status in ("compiled f: f0, 9 bytes", 0), ("cannot translate f", 1):
            found, report = self.compare("--family=nests", "--tries=0", log=entry)
            self.assertEqual((found, entry in report), (status, bool(status)))

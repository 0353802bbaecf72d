"""What the tests of the command share.

$REGULUS names the binary and $REGULUS_TEST_ENGINE the engine. To run one file by hand:

    REGULUS=build/regulus python3 tests/command/test_command_line.py
"""

import os
import subprocess
import tempfile
import threading
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BINARY = os.path.abspath(os.environ.get("REGULUS", ROOT / "build" / "regulus"))
ENGINE = os.environ.get("REGULUS_TEST_ENGINE", "threaded")
COMMAND = [BINARY, f"--engine={ENGINE}"]
HANG_SECONDS = 120
# In a cross build BINARY only starts the emulator, and EMULATOR goes before any other program.
EXECUTABLE = Path(BINARY.removesuffix("-emulated"))
EMULATOR = [EXECUTABLE.with_name("emulate")] if BINARY.endswith("-emulated") else []


def not_emulated(reason):
    return unittest.skipIf(EMULATOR, reason)


def to_bytes(data):
    """Rexx strings are bytes, so text stands for them one character a byte."""
    return data.encode("latin-1") if isinstance(data, str) else data


class CommandTest(unittest.TestCase):
    """Each test has a fresh folder, `self.folder`, in which the command runs."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name).resolve()

    def write(self, name, content):
        """Put text or bytes in a file in the test's folder, and give its path."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(to_bytes(content))
        return path

    def regulus(self, *arguments, stdin="", **options):
        """Run the command to its end. The result's `stdout` and `stderr` are Latin-1 text.

        `stdin` is text, bytes or an open file. Other options go to subprocess.run.
        """
        if isinstance(stdin, (str, bytes)):
            options["input"] = to_bytes(stdin)
        else:
            options["stdin"] = stdin
        result = subprocess.run(
            [*COMMAND, *arguments], timeout=HANG_SECONDS, **self.with_defaults(options)
        )
        result.stdout = (result.stdout or b"").decode("latin-1")
        result.stderr = (result.stderr or b"").decode("latin-1")
        return result

    def run_program(self, source, *arguments, **options):
        """Save the source as program.rexx and run it to its end."""
        return self.regulus(self.write("program.rexx", source), *arguments, **options)

    def output_of(self, source, *arguments, **options):
        """The standard output of a program that must succeed with nothing on standard error."""
        result = self.run_program(source, *arguments, **options)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        return result.stdout

    def start_program(self, source, *arguments, **options):
        """Start a program on binary pipes. It is killed if it hangs or outlives the test."""
        options.setdefault("stdin", subprocess.PIPE)
        command = [*COMMAND, self.write("program.rexx", source), *arguments]
        process = self.enterContext(subprocess.Popen(command, **self.with_defaults(options)))
        watchdog = threading.Timer(HANG_SECONDS, process.kill)
        watchdog.start()
        self.addCleanup(process.kill)
        self.addCleanup(watchdog.cancel)
        return process

    def assert_error(self, result, number):
        """The run ended with an error such as "40.12" or "40", and with its exit status."""
        self.assertRegex(result.stderr, rf"Error {number}\b")
        self.assertEqual(result.returncode, 256 - int(number.split(".")[0]), result.stderr)

    def with_defaults(self, options):
        return {"cwd": self.folder, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options

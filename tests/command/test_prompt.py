"""At a terminal, the command alone is a prompt."""

import os
import pty
import select
import subprocess
import unittest

from support import COMMAND, HANG_SECONDS, CommandTest


class Prompt(CommandTest):
    def start(self):
        self.terminal, theirs = pty.openpty()
        self.addCleanup(os.close, self.terminal)
        environment = os.environ | {"HOME": str(self.folder), "TERM": "vt100"}
        self.process = subprocess.Popen(
            COMMAND, stdin=theirs, stdout=theirs, stderr=theirs, env=environment
        )
        self.addCleanup(self.process.wait)
        self.addCleanup(self.process.kill)
        os.close(theirs)
        self.wait_for("rexx> ")

    def wait_for(self, ending):
        seen = ""
        while not seen.endswith(ending):
            self.assertTrue(select.select([self.terminal], [], [], HANG_SECONDS)[0], seen)
            seen += os.read(self.terminal, 4096).decode("latin-1")
        return seen

    def type(self, line, prompt="\nrexx> "):
        os.write(self.terminal, line.encode() + b"\n")
        return self.wait_for(prompt)

    def leave(self, line):
        os.write(self.terminal, line.encode() + b"\n")
        return self.process.wait(HANG_SECONDS)

    def test_variables_and_settings_last_through_errors(self):
        self.start()
        self.type("n = 2; numeric digits 20")
        self.assertIn("Error 42.3", self.type("do 3; say n / 0; end"))
        self.assertIn("Error 36", self.type("say (n"))
        self.assertIn("18446744073709551616", self.type("say n ** 64"))
        self.assertEqual(self.leave("exit n + 1"), 3)

    def test_open_group_asks_for_more(self):
        self.start()
        for line in "do i = 1 to 2", "select", "when i = 1", "then say i,", "* 777", "otherwise":
            self.type(line, "\n  ... ")
        self.assertIn("\n777", self.type("end; end"))

    def test_history_is_kept(self):
        self.start()
        self.type("say 111 * 3")
        self.assertEqual(self.leave("exit"), 0)
        self.start()
        self.assertIn("333", self.type("\x10\x10"))


if __name__ == "__main__":
    unittest.main()

"""A regular expression can backtrack for ever, so a search has to notice an interrupt."""

import signal
import time
import unittest

from support import CommandTest
from test_halt import default_interrupt


class TypedRegex(CommandTest):
    def test_interrupt_ends_a_search_that_backtracks(self):
        # A short subject is interpreted, and a long one gets machine code.
        for length in (500, 50000):
            with self.subTest(length):
                ready = self.folder / f"ready{length}"
                source = f"""options levelb
                    import rxfnsb
                    call lineout "{ready.name}", ""
                    say regexmatch(copies("a", {length}), copies(".*a", 20) || "[0-9]")
                """
                process = self.start_program(source, preexec_fn=default_interrupt)
                while not ready.exists() and process.poll() is None:
                    time.sleep(0.002)
                # The search is most likely under way by then, but the outcome is the same if not.
                time.sleep(0.05)
                process.send_signal(signal.SIGINT)
                stdout, stderr = process.communicate()
                self.assertEqual(stdout, b"")
                self.assertRegex(stderr.decode(), "POSIX_INT|interrupted")


if __name__ == "__main__":
    unittest.main()

"""SIGINT raises HALT. Interrupts are polled in few places, so every way to loop is tried."""

import signal
import time
import unittest

from support import CommandTest

READY = "call lineout 'ready', ''; call lineout 'ready'"

ENDLESS = {
    "forever": "do forever; end",
    "while": "do while 1; end",
    "until": "do until 0; end",
    "while a comparison": "n = 1; do while n < 2; end",
    "until a comparison": "n = 'a'; do until n == 'b'; end",
    "count": "numeric digits 18; do 999999999999999999; end",
    "for": "numeric digits 18; do i = 1 for 999999999999999999; end",
    "to": "numeric digits 18; do i = 1 to 999999999999999999; end",
    "down to": "numeric digits 18; do i = 999999999999999999 to 1 by -1; end",
    "no limit": "do i = 1; end",
    "no step": "do i = 1 to 2 by 0; end",
    "fraction": "do i = 0.5 to 1E99 by 0.5; end",
    "compound control variable": "do s.1 = 1; end",
    "iterate": "do forever; iterate; end",
    "iterate an outer loop": "do i = 1 to 2 by 0; do 2; iterate i; end; end",
    "select": "n = 3; do forever; select; when n = 1 then nop; when n = 2 then nop;"
    " when n = 3 then iterate; when n = 4 then nop; end; end",
    "signal": "again: signal again",
    "signal under a condition": "n = 1; again: if n < 2 then signal again",
    "signal value": "again: signal value 'AGAIN'",
    "trap": "syntax: signal on syntax; say 1 / 0",
    "inside interpret": "interpret 'do forever; end'",
    "signal from interpret": "again: interpret 'signal again'",
    "procedures": "call tree 99; tree: procedure; if arg(1) = 0 then return 1;"
    " return tree(arg(1) - 1) + tree(arg(1) - 1)",
    "shared labels": "call tree 99; tree: if arg(1) = 0 then return 1;"
    " return tree(arg(1) - 1) + tree(arg(1) - 1)",
    "traced": "trace commands; do forever; end",
}


def default_interrupt():
    """A shell starts its background jobs with SIGINT ignored, which the test must not inherit."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


class Halt(CommandTest):
    def interrupt(self, source, times=1):
        """Send SIGINT whenever the program has run READY. Gives status, output and errors."""
        ready = self.folder / "ready"
        ready.unlink(missing_ok=True)
        process = self.start_program(source, preexec_fn=default_interrupt)
        for _ in range(times):
            while not ready.exists() and process.poll() is None:
                time.sleep(0.002)
            # Most likely the loop is under way after this, but nothing expected depends on it.
            time.sleep(0.02)
            ready.unlink(missing_ok=True)
            process.send_signal(signal.SIGINT)
        stdout, stderr = process.communicate()
        return process.returncode, stdout.decode(), stderr.decode()

    def test_untrapped_halt_is_error_4(self):
        status, stdout, stderr = self.interrupt(f"say 'kept'\n{READY}; do forever; end")
        self.assertEqual((status, stdout), (252, "kept\n"))
        self.assertRegex(stderr, r"Error 4 running .*, line 2: Program interrupted")

    def test_signal_on_halt_ends_any_loop(self):
        for name, loop in ENDLESS.items():
            with self.subTest(name):
                source = f"signal on halt\n{READY}; {loop}\nhalt: say condition('C') sigl; exit 3"
                self.assertEqual(self.interrupt(source), (3, "HALT 2\n", ""))

    def test_call_on_halt_is_called_from_any_loop(self):
        for name, loop in ENDLESS.items():
            with self.subTest(name):
                source = f"call on halt\n{READY}; {loop}\nhalt: say condition('I') sigl; exit 3"
                self.assertEqual(self.interrupt(source), (3, "CALL 2\n", ""))

    def test_loops_carry_on_unharmed_after_each_handler(self):
        source = f"""
            numeric digits 18
            call on halt
            halts = 0; sum = 0; ready = 0
            do i = 1 by 2 until halts = 3
              if ready = halts then do; ready = ready + 1; ignored = announce(); end
              do j = 1 to 3; sum = sum + j * twice(i); end
            end
            say halts (sum = 3 * (i + 1) ** 2) condition('C')'.'
            exit
            announce: procedure expose halts; {READY}; return 0
            twice: return 2 * arg(1)
            halt: do 2; do k = 5 to 9 by 4; end; end; halts = halts + 1; return 'ignored'
        """
        self.assertEqual(self.interrupt(source, times=3), (0, "3 1 .\n", ""))

    def test_handler_leaves_result_alone(self):
        source = f"""
            call on halt
            halted = 0
            {READY}; result = 'kept'
            do until halted; end
            say result
            exit
            halt: halted = 1; return 'ignored'
        """
        self.assertEqual(self.interrupt(source), (0, "kept\n", ""))

    def test_trap_is_off_once_signalled(self):
        source = f"""
            signal on halt
            {READY}; do forever; end
            halt: say condition('S'); {READY}; do forever; end
        """
        status, stdout, stderr = self.interrupt(source, times=2)
        self.assertEqual((status, stdout), (252, "OFF\n"))
        self.assertIn("Error 4", stderr)


if __name__ == "__main__":
    unittest.main()

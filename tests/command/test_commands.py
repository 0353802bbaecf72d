"""Commands: what they inherit, and what an interrupt does to them."""

import os
import signal
import unittest

from support import CommandTest, not_emulated

# It prints its process's number, and then neither ends nor closes its output.
SLEEPER = "'echo $$ >&2; exec sleep 1000'"
REDIRECTED = f"address system {SLEEPER} with output stem out."


def own_group():
    """As a shell would start it, so that a signal to the group is what Ctrl-C would be."""
    os.setpgid(0, 0)
    signal.signal(signal.SIGINT, signal.SIG_DFL)


class Inheritance(CommandTest):
    def test_file_on_standard_input_is_shared(self):
        source = "say linein(); 'read line; echo shell $line'; say linein()"
        with open(self.write("input", "a\nb\nc\n")) as file:
            self.assertEqual(self.output_of(source, stdin=file), "a\nshell b\nc\n")

    def test_untouched_pipe_goes_to_the_command(self):
        self.assertEqual(self.output_of("'cat'", stdin="a\nb\n"), "a\nb\n")

    def test_pipelines_end_quietly(self):
        self.assertEqual(self.output_of("'yes | head -n 1'"), "y\n")

    def test_open_files_are_not_inherited(self):
        source = """
            call lineout 'f', 'a'
            'test -e /dev/fd/'stream('f', 'C', 'QUERY HANDLE') '|| echo closed'
        """
        self.assertEqual(self.output_of(source), "closed\n")

    def test_environment_is_inherited(self):
        source = "say value('GIVEN', , 'ENVIRONMENT'); 'echo $GIVEN'"
        self.assertEqual(self.output_of(source, env=os.environ | {"GIVEN": "a"}), "a\na\n")

    def test_status_is_known_even_if_children_were_ignored(self):
        output = self.output_of(
            "trace off; 'exit 3'; say rc",
            preexec_fn=lambda: signal.signal(signal.SIGCHLD, signal.SIG_IGN),
        )
        self.assertEqual(output, "3\n")

    @not_emulated("QEMU does not tell posix_spawn() that a program could not be started")
    def test_overlong_command_fails(self):
        source = "trace off; signal on failure; 'echo' copies('x', 1E7); exit; failure: say rc"
        self.assertEqual(self.output_of(source), "126\n")


class Interrupts(CommandTest):
    def interrupt(self, source, send, number=signal.SIGINT):
        """Signal once the command runs, check that it does not outlive us, and give the result."""
        process = self.start_program(source, preexec_fn=own_group)
        command = int(process.stderr.readline())
        send(process.pid, number)
        stdout, stderr = process.communicate()
        self.assertRaises(ProcessLookupError, os.kill, command, 0)
        return process.returncode, stdout.decode(), stderr.decode()

    def test_control_c_is_halt_and_not_failure(self):
        for command in SLEEPER, REDIRECTED:
            with self.subTest(command):
                source = f"signal on halt; signal on failure; {command}; exit; halt: say 'halted'"
                self.assertEqual(self.interrupt(source, os.killpg), (0, "halted\n", ""))

    def test_untrapped_halt_keeps_earlier_output(self):
        status, stdout, stderr = self.interrupt(f"say 'kept'; {SLEEPER}; say 'not'", os.killpg)
        self.assertEqual((status, stdout), (252, "kept\n"))
        self.assertIn("Error 4", stderr)

    def test_call_on_halt_sees_the_command_end(self):
        source = f"trace off; call on halt; {SLEEPER}; say rc; exit; halt: say 'halted'; return"
        self.assertEqual(self.interrupt(source, os.killpg), (0, "halted\n-2\n", ""))

    def test_command_that_missed_the_signal_is_ended(self):
        for command in SLEEPER, REDIRECTED, "'trap \"\" TERM;'" + " " + SLEEPER:
            with self.subTest(command):
                self.assertEqual(self.interrupt(command, os.kill, signal.SIGTERM)[0], 252)


if __name__ == "__main__":
    unittest.main()

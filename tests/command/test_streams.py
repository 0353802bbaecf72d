"""Streams against the world outside: pipes, terminals, full disks and interrupts."""

import os
import pty
import resource
import signal
import subprocess
import termios
import unittest

from support import CommandTest

ECHO = "do while lines() > 0; say '['linein()']'; end"


def default_interrupt():
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def limit_files_to(size):
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


class Input(CommandTest):
    def test_pipes_and_files_give_the_same_lines(self):
        for data, expected in [
            ("", ""),
            ("\n", "[]\n"),
            ("a\nb\n", "[a]\n[b]\n"),
            ("a\nb", "[a]\n[b]\n"),
            ("a\r\n\r\nb\r\n", "[a]\n[]\n[b]\n"),
            ("\0\x1a\xff\n", "[\0\x1a\xff]\n"),
        ]:
            with self.subTest(data), open(self.write("input", data)) as file:
                self.assertEqual(self.output_of(ECHO, stdin=data), expected)
                self.assertEqual(self.output_of(ECHO, stdin=file), expected)

    def test_a_pipe_that_is_kept_full_loses_nothing(self):
        lines = [f"{number} {'x' * (number % 200)}" for number in range(30000)]
        output = self.output_of(ECHO, stdin="\n".join(lines))
        self.assertTrue(output == "".join(f"[{line}]\n" for line in lines))

    def test_prompt_is_written_before_waiting(self):
        process = self.start_program("call charout , 'Name? '; pull name; say name")
        self.assertEqual(process.stdout.read(6), b"Name? ")
        self.assertEqual(process.communicate(b"ann\n"), (b"ANN\n", b""))

    def test_files_are_written_before_waiting(self):
        process = self.start_program("say 'ready'; call lineout 'log', 'entry'; pull; say 1; pull")
        process.stdout.readline()
        os.write(process.stdin.fileno(), b"\n")
        process.stdout.readline()
        self.assertEqual((self.folder / "log").read_text(), "entry\n")

    def test_line_arrives_in_pieces(self):
        process = self.start_program("say linein(); say c2x(linein())")
        os.write(process.stdin.fileno(), b"first\nA\r")
        self.assertEqual(process.stdout.readline(), b"first\n")
        self.assertEqual(process.communicate(b"\n"), (b"41\n", b""))

    def test_counting_does_not_wait(self):
        process = self.start_program("say lines(, 'C') chars(, 'C')")
        self.assertEqual(process.stdout.read(), b"0 0\n")

    def test_unread_input_is_left_for_the_next_process(self):
        with open(self.write("input", "a\nb\nc\n"), "rb", buffering=0) as file:
            self.assertEqual(self.output_of("say linein()", stdin=file), "a\n")
            self.assertEqual(file.read(), b"b\nc\n")

    def test_closed_input(self):
        source = "pull line; say '['line']' lines()"
        self.assertEqual(self.output_of(source, preexec_fn=lambda: os.close(0)), "[] 0\n")

    def test_unreadable_file(self):
        # The superuser may read anything, but nobody can read a loop of links.
        if os.geteuid() == 0:
            (self.folder / "file").symlink_to("file")
        else:
            self.write("file", "text\n").chmod(0)
        source = "signal on notready; say linein('file'); exit; notready: say stream('file')"
        self.assertEqual(self.output_of(source), "ERROR\n")

    def test_folder_as_standard_input(self):
        folder = os.open(self.folder, os.O_RDONLY)
        self.addCleanup(os.close, folder)
        source = f"{ECHO}; say stream('<stdin>', 'D')"
        self.assertEqual(self.output_of(source, stdin=folder), "Is a directory\n")

    def test_file_past_four_gigabytes(self):
        with open(self.folder / "large", "wb") as file:
            file.seek(5_000_000_000)
            file.write(b"end\n")
        source = """
            say chars('large') stream('large', 'C', 'QUERY SIZE')
            call charout 'large', 'E', 5000000001
            say charin('large', 5000000001, 2) linein('large') chars('large')
        """
        self.assertEqual(self.output_of(source), "5000000004 5000000004\nEn d 0\n")

    def test_named_pipes(self):
        for name in "in", "out":
            os.mkfifo(self.folder / name)
        process = self.start_program("do while lines('in'); call lineout 'out', linein('in'); end")
        (self.folder / "in").write_text("a\nb")
        self.assertEqual((self.folder / "out").read_text(), "a\nb\n")
        self.assertEqual(process.wait(), 0)

    def test_few_descriptors_serve_many_files(self):
        source = """
            do 2; do i = 1 to 100; call lineout i, i; end; end
            sum = 0
            do 2; do i = 1 to 100; sum = sum + linein(i); end; end
            address system 'echo' sum with output stem out.
            say out.1
        """
        output = self.output_of(
            source, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (32, 32))
        )
        self.assertEqual(output, "10100\n")


class Terminal(CommandTest):
    def start_at_terminal(self, source):
        ours, theirs = pty.openpty()
        modes = termios.tcgetattr(theirs)
        modes[1] &= ~termios.OPOST
        modes[3] &= ~termios.ECHO
        termios.tcsetattr(theirs, termios.TCSANOW, modes)
        self.start_program(source, stdin=theirs, stdout=theirs)
        os.close(theirs)
        return self.enterContext(open(ours, "r+b", buffering=0))

    def test_output_is_seen_at_once(self):
        terminal = self.start_at_terminal("say 'working'; do forever; end")
        self.assertEqual(terminal.readline(), b"working\n")

    def test_one_end_of_file_ends_a_loop_and_reading_can_go_on(self):
        terminal = self.start_at_terminal(f"{ECHO}; say 'end'; pull; pull line; say line; pull")
        terminal.write(b"a\n\x04")
        self.assertEqual([terminal.readline(), terminal.readline()], [b"[a]\n", b"end\n"])
        terminal.write(b"more\n")
        self.assertEqual(terminal.readline(), b"MORE\n")


class Output(CommandTest):
    def test_output_is_written_at_every_kind_of_exit(self):
        for ending in "nop", "exit 3", "return", "say 1 / 0", "call missing", "signal missing":
            with self.subTest(ending):
                (self.folder / "log").unlink(missing_ok=True)
                result = self.run_program(f"say 'said'; call lineout 'log', 'logged'; {ending}")
                self.assertEqual(result.stdout, "said\n")
                self.assertEqual((self.folder / "log").read_text(), "logged\n")

    def test_output_and_errors_stay_in_order(self):
        source = "say 1; call lineout '<stderr>', 2; say 3; call charout '<stderr>', 4; say 5"
        with open(self.folder / "both", "wb") as file:
            self.run_program(source, stdout=file, stderr=subprocess.STDOUT)
        self.assertEqual((self.folder / "both").read_text(), "1\n2\n3\n45\n")
        self.assertEqual(self.output_of(source, stderr=subprocess.STDOUT), "1\n2\n3\n45\n")

    def test_option_sends_traces_and_errors_to_standard_output(self):
        result = self.run_program(
            "options 'Stdout_For_Stderr'; say 'first'; trace a\ncall lineout 'stderr', 'own'\n"
            "trace o; say 1 / 0"
        )
        self.assertRegex(result.stdout, r"(?s)^first\n *2 \*-\* call lineout.*\nError 42\.3")
        self.assertEqual((result.returncode, result.stderr), (256 - 42, "own\n"))

    def test_unbuffered_stream(self):
        source = """
            call stream 'log', 'C', 'OPEN WRITE NOBUFFER SHARED'
            call lineout 'log', 1; call lineout 'log', 2; call lineout '<stderr>', 'written'
            do forever; end
        """
        self.start_program(source).stderr.readline()
        self.assertEqual((self.folder / "log").read_text(), "1\n2\n")

    def test_output_that_does_not_block_is_waited_for(self):
        source = "do 100000; say copies('x', 19); end"
        output = self.output_of(source, preexec_fn=lambda: os.set_blocking(1, False))
        self.assertEqual(len(output), 2_000_000)


class LostOutput(CommandTest):
    def assert_reported(self, result, reason):
        self.assertNotEqual(result.returncode, 0)
        self.assertRegex(result.stderr, f"Error 48.1: .*cannot write to {reason}")

    def test_full_disk_on_standard_output(self):
        for source in "say 1", "say 1; exit 0", "do forever; say 1; end", "call charout , 1":
            with self.subTest(source), open("/dev/full", "wb") as full:
                self.assert_reported(self.run_program(source, stdout=full), "<stdout>: No space")

    def test_failed_say_can_be_trapped(self):
        source = "signal on syntax; do forever; say 1; end; syntax: exit rc"
        with open("/dev/full", "wb") as full:
            result = self.run_program(source, stdout=full)
        self.assertEqual((result.returncode, result.stderr), (48, ""))

    def test_full_disk_by_name(self):
        result = self.run_program("say lineout('/dev/full', 'a') stream('/dev/full')")
        self.assertEqual(result.stdout, "1 ERROR\n")
        self.assert_reported(result, "/dev/full: No space")

    def test_unnoticed_failure_to_open(self):
        for source in (
            "call lineout f, 1",
            "call charout f, 1; call charout f",
            "do 3; call lineout f, 1; end; call stream f, 'C', 'CLOSE'; exit 0",
            "call lineout f, 1; call time; x = result",
            "call lineout f, 1; x = stream(f); call lineout f, 2",
            "trace value 'O'; interpret 'call lineout f, 1'",
            "name = 'LINEOUT'; call (name) f, 1",
        ):
            with self.subTest(source):
                result = self.run_program(f"f = 'no/file'; {source}")
                self.assert_reported(result, "no/file: No such file")

    def test_noticed_failure_to_open(self):
        for source in (
            "if lineout(f, 1) \\= 0 then nop",
            "left = charout(f, 1)",
            "call lineout f, 1; if result \\= 0 then nop",
            "call lineout f, 1; x = .result",
            "if 1 then call lineout f, 1; else call charout f, 1; x = result",
            "call lineout f, 1; x = stream(f, 'D')",
            "call lineout f, 1; call lineout f; x = stream(f, 'C', 'QUERY EXISTS')",
            "signal on notready; call lineout f, 1; exit 1; notready:",
            "call lineout f; call lineout f, , 1; call charout f, ''",
        ):
            with self.subTest(source):
                self.assertEqual(self.output_of(f"f = 'no/file'; {source}"), "")

    def test_report_meant_for_full_output_goes_to_standard_error(self):
        with open("/dev/full", "wb") as full:
            result = self.run_program("options stdout_for_stderr; say 1 / 0", stdout=full)
        self.assert_error(result, "42.3")

    def test_file_fills_up_late(self):
        for ending in "nop", "call lineout 'f'", "'true'", "call linein 'f'":
            with self.subTest(ending):
                source = f"call lineout 'f', copies('x', 200); {ending}"
                result = self.run_program(source, preexec_fn=limit_files_to(100))
                self.assert_reported(result, "f: File too large")

    def test_program_that_traps_the_failure_decides_its_own_status(self):
        source = """
            signal on notready
            do forever; call lineout 'f', 'line'; end
            notready: say condition('D') stream('f', 'D')
        """
        output = self.output_of(source, preexec_fn=limit_files_to(100))
        self.assertEqual(output, "f File too large\n")

    def test_closed_pipe_ends_the_program(self):
        for write in "say 'y'", "call lineout , 'y'", "call charout '<stdout>', 'y'":
            with self.subTest(write):
                process = self.start_program(f"do forever; {write}; end")
                process.stdout.read(1)
                process.stdout.close()
                self.assertIn(b"cannot write to <stdout>: Broken pipe", process.stderr.read())
                self.assertEqual(process.wait(), 256 - 48)

    def test_closed_output_is_not_replaced_by_a_file(self):
        result = self.run_program("call lineout 'f', 'a'; say 'b'", preexec_fn=lambda: os.close(1))
        self.assert_reported(result, "<stdout>: Bad file descriptor")
        self.assertEqual((self.folder / "f").read_text(), "a\n")


class Interrupts(CommandTest):
    def interrupt(self, source):
        """Send SIGINT after the first line of output. Standard input stays open and silent."""
        process = self.start_program(source, preexec_fn=default_interrupt)
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        return process

    def test_any_wait_for_input_can_be_halted(self):
        os.mkfifo(self.folder / "pipe")
        for wait in "pull", "call linein", "call charin", "call lines", "call linein 'pipe'":
            with self.subTest(wait):
                process = self.interrupt(f"signal on halt; say; {wait}; exit; halt: say 'halted'")
                self.assertEqual((process.stdout.read(), process.wait()), (b"halted\n", 0))

    def test_wait_for_a_reader_can_be_halted(self):
        os.mkfifo(self.folder / "pipe")
        self.assertEqual(self.interrupt("say; call lineout 'pipe', 'x'").wait(), 252)

    def test_untrapped_halt_in_pull(self):
        process = self.interrupt("say; pull")
        self.assertIn(b"Error 4", process.stderr.read())
        self.assertEqual(process.wait(), 252)

    def test_call_on_halt_ends_the_wait(self):
        source = "call on halt; say; pull line; say '['line']'; exit; halt: say 'halted'; return"
        self.assertEqual(self.interrupt(source).stdout.read(), b"halted\n[]\n")

    def test_output_that_nobody_reads_can_be_halted(self):
        process = self.interrupt("say; say copies('x', 1000000); do forever; end")
        self.assertNotEqual(process.wait(), 0)
        self.assertIn(b"cannot write to <stdout>", process.stderr.read())


if __name__ == "__main__":
    unittest.main()

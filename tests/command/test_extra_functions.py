"""The functions from Regina and RexxUtil where they meet other files, signals and terminals."""

import fcntl
import os
import pty
import re
import signal
import struct
import termios
import unittest

from support import ROOT, CommandTest


class NamesTest(CommandTest):
    def test_a_routine_file_wins_over_what_regina_has_only_on_request(self):
        for name in ["trim", "hash", "linesize", "syssleep", "open"]:
            self.write(f"{name}.rexx", f"return 'own {name}'")
        source = "do 2; say trim(1, 2) hash('a') linesize() SysSleep(9) open() c2b('a'); end"
        line = "own trim own hash own linesize own syssleep own open 01100001\n"
        self.assertEqual(self.output_of(source), 2 * line)

    def test_what_regina_always_has_wins_over_a_routine_file(self):
        for name in ["index", "find"]:
            self.write(f"{name}.rexx", "return 'own'")
        self.assertEqual(self.output_of("say index('ab', 'b') find('a b', 'a')"), "2 1\n")

    def test_getcaller_names_the_calling_files(self):
        middle = self.write("middle.rexx", "call label; exit; label: call inner; return")
        self.write("inner.rexx", "say getcaller(); say getcaller(2); say getcaller(3)")
        self.assertEqual(
            self.output_of("call middle"), f"{middle}\n{self.folder / 'program.rexx'}\n\n"
        )

    def test_routines_beside_the_program_are_found_from_another_folder(self):
        self.write("near.rexx", "return 'found'")
        self.write("main.rexx", "call chdir '/'; say near()")
        self.assertEqual(self.regulus("main.rexx").stdout, "found\n")

    def test_the_reference_page_lists_exactly_the_functions_that_exist(self):
        header = (ROOT / "src/module/signatures.h").read_text()
        names = re.findall(r"X\(([A-Z0-9]+), ", header)
        page = (ROOT / "docs/functions.md").read_text().split("## Left out")[0]
        listed = [
            name.upper()
            for cell in re.findall(r"^\| (`.*?) \|", page, re.MULTILINE)
            for name in re.findall(r"`(\w+)\(", cell)
        ]
        self.assertEqual(sorted(listed), sorted(names))


class FilesTest(CommandTest):
    def test_a_copy_has_every_byte_and_the_permissions(self):
        content = bytes(range(256)) * 5000
        self.write("source", content).chmod(0o750)
        target = self.write("target", content + b"longer")
        self.assertEqual(self.output_of("say SysCopyObject('source', 'target')"), "0\n")
        self.assertEqual(target.read_bytes(), content)
        self.assertEqual(target.stat().st_mode & 0o777, 0o750)

    def test_a_large_file_is_read_sorted_and_written(self):
        lines = [f"line {number * 7919 % 100003}\n" for number in range(100000)]
        self.write("in", "".join(lines))
        source = "say RegStemRead('in', 's.') SysStemSort('s.') RegStemWrite('out', 's.')"
        self.assertEqual(self.output_of(source), "0 0 0\n")
        self.assertEqual((self.folder / "out").read_text(), "".join(sorted(lines)))


class WaitingTest(CommandTest):
    def interrupt_sleeper(self, trap):
        process = self.start_program(
            f"{trap} on halt; say 'asleep'; call SysSleep 1E99; say 'woke'; exit\n"
            "halt: say 'halted'; return"
        )
        self.assertEqual(process.stdout.readline(), b"asleep\n")
        process.send_signal(signal.SIGINT)
        return process.stdout.read()

    def test_sleep_flushes_output_and_ends_for_a_signal_trap(self):
        self.assertEqual(self.interrupt_sleeper("signal"), b"halted\n")

    def test_sleep_ends_for_a_call_trap(self):
        self.assertEqual(self.interrupt_sleeper("call"), b"halted\nwoke\n")

    def test_waiting_for_a_key_times_out(self):
        process = self.start_program("say '['SysGetKey(, 0.01)']'")
        self.assertEqual(process.stdout.read(), b"[]\n")


class TerminalTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.keyboard, self.terminal = pty.openpty()
        self.addCleanup(os.close, self.keyboard)
        self.addCleanup(os.close, self.terminal)

    def test_a_key_needs_no_newline_and_the_modes_are_restored(self):
        modes = termios.tcgetattr(self.terminal)
        os.write(self.keyboard, b"k")
        self.assertEqual(self.output_of("say SysGetKey('noecho')", stdin=self.terminal), "k\n")
        self.assertEqual(termios.tcgetattr(self.terminal), modes)

    def test_the_size_is_the_terminals(self):
        fcntl.ioctl(self.terminal, termios.TIOCSWINSZ, struct.pack("4H", 50, 132, 0, 0))
        source = "say SysTextScreenSize() linesize()"
        self.assertEqual(self.output_of(source, stdin=self.terminal), "50 132 131\n")

    def test_control_sequences_keep_their_place_in_the_output(self):
        source = "call SysCls; call SysCurPos 3, 4; say 'a'; call SysCurState 'off'; call beep 440"
        self.assertEqual(self.output_of(source), "\x1b[H\x1b[2J\x1b[3;4Ha\n\x1b[?25l\a")


if __name__ == "__main__":
    unittest.main()

"""How the command finds, loads and leaves the native module, and what --native takes."""

import fcntl
import os
import re
import resource
import shutil
import signal
import subprocess
import threading
import unittest
from pathlib import Path

from support import BINARY, EMULATOR, EXECUTABLE, HANG_SECONDS, CommandTest, not_emulated

MODULE = Path(BINARY).with_name("regulus-native.so")
IS_SANITIZED = b"__asan_init" in EXECUTABLE.read_bytes()
needs_module = unittest.skipUnless(MODULE.exists(), "built without LLVM")

ROUTINES = """
exit
work: procedure
  sum = 0
  do i = 1 to arg(1); sum = sum + i // 7; end
  return sum
maps: procedure
  call stream '/proc/self/maps', 'c', 'open read'
  text = charin('/proc/self/maps', , 1000000)
  call stream '/proc/self/maps', 'c', 'close'
  return text
has_code: procedure
  text = maps()
  do while text \\== ''
    parse var text line '0a'x text
    if word(line, 2) == 'r-xp' & words(line) = 5 then return 1
  end
  return 0
"""
WORK = "say work(700000)" + ROUTINES
SUM = "2100000\n"
UNTIL_COMPILED = "do until has_code(); call work 100000; end\n"


def limit_address_space(size):
    return lambda: resource.setrlimit(resource.RLIMIT_AS, (size, size))


class NativeTest(CommandTest):
    def run_with(self, *words, source=WORK, **options):
        return self.regulus(*words, self.write("program.rexx", source), **options)

    def output_with(self, *words, **options):
        result = self.run_with(*words, **options)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        return result.stdout

    def start_with(self, *words, source, **options):
        command = [BINARY, *words, self.write("program.rexx", source)]
        process = self.enterContext(subprocess.Popen(command, **self.with_defaults(options)))
        self.addCleanup(process.kill)
        return process


class Tunables(NativeTest):
    def test_a_bad_item_is_named(self):
        for items, wrong in [
            ("", ""),
            ("poll", "poll"),
            ("poll=", "poll="),
            ("=3", "=3"),
            ("poll=-1", "poll=-1"),
            ("poll=1x", "poll=1x"),
            ("poll=4294967297", "poll=4294967297"),
            ("poll=8,steam=1,log=1", "steam=1"),
            ("poll=8,", ""),
        ]:
            with self.subTest(items):
                result = self.run_with(f"--native={items}")
                self.assertEqual((result.returncode, result.stdout), (2, ""))
                self.assertIn(f'not "{wrong}"\n', result.stderr)

    def test_help_lists_names_that_are_taken(self):
        rows = [line.split() for line in self.regulus("--native=help").stdout.splitlines()[1:]]
        self.assertIn("memory", [row[0] for row in rows])
        items = ",".join(f"{row[0]}={row[1]}" for row in rows)
        self.assertEqual(self.output_with("--engine=auto", f"--native={items}"), SUM)


@needs_module
class Loading(NativeTest):
    @not_emulated("QEMU has a thread of its own")
    def test_a_short_script_loads_nothing_and_starts_no_thread(self):
        source = "call work 100; say maps(); 'ls /proc/$PPID/task | wc -l'" + ROUTINES
        output = self.output_with("--engine=auto", source=source)
        self.assertIn("[stack]", output)
        self.assertNotIn(MODULE.name, output)
        self.assertEqual(output.split()[-1], "1")

    @not_emulated("QEMU maps a page of code of its own")
    def test_a_hot_one_gets_code_that_is_never_writable(self):
        source = UNTIL_COMPILED + "say maps()" + ROUTINES
        for words in [], ["--fuel", str(10**15)]:
            maps = self.output_with("--engine=auto", *words, source=source)
            self.assertIn(MODULE.name, maps)
            self.assertNotRegex(maps, r"(?m)^\S+ .wx")

    def test_the_interpreters_and_the_profiler_load_nothing(self):
        source = "call work 700000; say maps()" + ROUTINES
        for words in ["--engine=threaded"], ["--engine=switch"], ["--engine=native", "--profile"]:
            maps = self.run_with(*words, "--native=warmup=0,foreground=1", source=source).stdout
            self.assertIn("[stack]", maps)
            self.assertNotIn(MODULE.name, maps)

    def test_code_still_comes_on_one_processor(self):
        def pin():
            os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])

        source = UNTIL_COMPILED + WORK
        self.assertEqual(self.output_with("--engine=auto", source=source, preexec_fn=pin), SUM)

    def test_quotas_do_not_count_the_compiler(self):
        words = "--engine=native", "--native=log=1", "--sandbox", "--max-memory=256K"
        result = self.run_with(*words)
        self.assertEqual((result.returncode, result.stdout), (0, SUM))
        self.assertIn("compiled", result.stderr)

    @unittest.skipIf(IS_SANITIZED, "a sanitizer needs terabytes of address space")
    @not_emulated("the limit would apply to QEMU")
    def test_a_small_address_space_is_left_to_the_program(self):
        cramped = limit_address_space(64 << 20)
        words = "--engine=auto", "--native=warmup=0"
        self.assertEqual(self.output_with(*words, preexec_fn=cramped), SUM)
        refused = self.run_with("--engine=native", preexec_fn=cramped)
        self.assertIn("less than 1 GiB", refused.stderr)
        roomy = limit_address_space(1 << 30)
        self.assertEqual(self.output_with("--engine=native", preexec_fn=roomy), SUM)


class Finding(NativeTest):
    """A copy of the command, in the folder `bin`."""

    def setUp(self):
        super().setUp()
        self.copy = self.write("bin/regulus", EXECUTABLE.read_bytes())
        self.copy.chmod(0o700)

    def run_copy(self, *words):
        command = [*EMULATOR, self.copy, *words, self.write("program.rexx", WORK)]
        return subprocess.run(command, text=True, timeout=HANG_SECONDS, **self.with_defaults({}))

    def assert_only_interprets(self, reason):
        result = self.run_copy("--engine=native")
        if result.returncode == 0 and Path("/usr/local/lib/regulus", MODULE.name).exists():
            self.skipTest("this build is installed")
        self.assertEqual((result.returncode, result.stdout), (253, ""))
        self.assertRegex(result.stderr, f"^regulus: there is no native engine: .*{reason}")
        result = self.run_copy("--native=warmup=0,foreground=1")
        self.assertEqual((result.returncode, result.stdout, result.stderr), (0, SUM, ""))

    def test_a_missing_module(self):
        self.assert_only_interprets("is not installed|another build")

    def test_a_damaged_module(self):
        self.write(f"bin/{MODULE.name}", "not a module" * 100)
        self.assert_only_interprets(MODULE.name)

    @needs_module
    def test_the_current_folder_is_not_searched(self):
        (self.folder / MODULE.name).symlink_to(MODULE)
        self.assert_only_interprets("is not installed|another build")

    @needs_module
    def test_a_module_from_another_build(self):
        module = Path(shutil.copy(MODULE, self.copy.parent))
        self.assertEqual(self.run_copy("--engine=native").stdout, SUM)
        contents = module.read_bytes()
        stamps = re.findall(rb"(?<![0-9a-f])[0-9a-f]{32}\0", self.copy.read_bytes())
        for stamp in stamps:
            contents = contents.replace(stamp, stamp[-2::-1] + b"\0")
        module.write_bytes(contents)
        self.assert_only_interprets("belongs to another build")


@needs_module
class Compiling(NativeTest):
    def test_each_level_of_the_log(self):
        marks = r"compiled .*program\.rexx.* \d+ bytes", r"(?m)^define ", r"(?m)^\s+\.type"
        for level in 1, 2, 3:
            log = self.run_with("--engine=native", f"--native=log={level}").stderr
            found = [re.search(mark, log) is not None for mark in marks]
            self.assertEqual(found, [True, level >= 2, level >= 3])

    def test_past_the_cap_the_program_is_interpreted(self):
        # Each loop lasts several ticks, and its code takes two pages or more.
        loops = "".join(f"do 10000000; sum = sum + {n}; end\n" for n in range(12))
        source = f"sum = 0\n{loops}say sum; say maps()" + ROUTINES
        cap = 12 * resource.getpagesize()
        words = "--engine=native", f"--native=log=1,memory={cap >> 10}"
        result = self.run_with(*words, source=source)
        self.assertEqual((result.returncode, result.stdout.split()[0]), (0, "660000000"))
        self.assertRegex(result.stderr, r"(?s)compiled.*code memory is full")
        self.assertNotIn("compiled", result.stderr.partition("is full")[2])
        spans = re.findall(r"(?m)^(\w+)-(\w+) r-xp \S+ \S+ 0 *$", result.stdout)
        self.assertIn(sum(int(end, 16) - int(start, 16) for start, end in spans), range(1, cap))

    def start_for_perf(self):
        """The program waits for a line. Gives it and the path of its map."""
        words = "--engine=native", "--native=perf=1"
        source = "pull; call work 100000; say maps()" + ROUTINES
        process = self.start_with(*words, source=source, stdin=subprocess.PIPE, text=True)
        path = Path(f"/tmp/perf-{process.pid}.map")
        path.unlink(missing_ok=True)
        self.addCleanup(path.unlink, missing_ok=True)
        return process, path

    def test_the_map_for_perf_names_executable_memory(self):
        process, path = self.start_for_perf()
        maps, _ = process.communicate("\n", HANG_SECONDS)
        spans = [[int(n, 16) for n in span] for span in re.findall(r"(\w+)-(\w+) r-xp", maps)]
        rows = [line.split(" ", 2) for line in path.read_text().splitlines()]
        row = next(row for row in rows if "WORK" in row[2].upper())
        start, size = int(row[0], 16), int(row[1], 16)
        self.assertTrue(any(low <= start < start + size <= high for low, high in spans))

    def test_the_map_is_not_written_through_a_link(self):
        target = self.write("precious", "kept")
        process, path = self.start_for_perf()
        path.symlink_to(target)
        process.communicate("\n", HANG_SECONDS)
        self.assertEqual((process.returncode, target.read_text()), (0, "kept"))


@needs_module
class WhileTheWorkerIsBusy(NativeTest):
    """It is held up for ever, inside the module, by a log that nobody reads."""

    def start_held(self, ending):
        reader, writer = os.pipe()
        self.addCleanup(os.close, reader)
        os.write(writer, bytes(fcntl.fcntl(writer, fcntl.F_GETPIPE_SZ)))
        source = f"""signal on halt
            do until pos('{MODULE.name}', maps()) > 0; call work 100000; end
            say 'held'; call stream '<stdout>', 'c', 'flush'
            {ending}
            halt: say condition('d'); exit 4{ROUTINES}"""
        process = self.start_with("--native=log=1", source=source, stderr=writer, bufsize=0)
        os.close(writer)
        watchdog = threading.Timer(HANG_SECONDS, process.kill)
        watchdog.start()
        self.addCleanup(watchdog.cancel)
        self.assertEqual(process.stdout.readline(), b"held\n")
        return process

    def assert_ends(self, process, status, output):
        self.assertEqual(process.communicate(timeout=HANG_SECONDS)[0], output)
        self.assertEqual(process.returncode, status)

    def test_commands_run_and_exit_does_not_wait(self):
        process = self.start_held("'echo one; exit 2'; say rc; exit 3")
        self.assert_ends(process, 3, b"one\n2\n")

    def test_a_signal_halts_the_program(self):
        process = self.start_held("do forever; end")
        process.send_signal(signal.SIGTERM)
        self.assert_ends(process, 4, b"SIGTERM\n")


if __name__ == "__main__":
    unittest.main()

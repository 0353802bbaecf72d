"""--checkpoint and `regulus resume`."""

import os
import resource
import signal
import subprocess
import threading
import unittest

from support import COMMAND, HANG_SECONDS, ROOT, CommandTest

CHECKPOINTED = 75
REFUSED = 253
FIXTURES = ROOT / "tests" / "fixtures"
# Standard error is not buffered, so this tells the test that the job has got so far.
READY = "call lineout 'stderr', 'ready'\n"
WAIT = READY + "parse pull answer\n"


class CheckpointTest(CommandTest):
    def start(self, *arguments, **options):
        """Start the command, and wait until its job is ready for the signal."""
        options.setdefault("stdin", subprocess.PIPE)
        process = self.enterContext(
            subprocess.Popen([*COMMAND, *arguments], **self.with_defaults(options))
        )
        watchdog = threading.Timer(HANG_SECONDS, process.kill)
        watchdog.start()
        self.addCleanup(process.kill)
        self.addCleanup(watchdog.cancel)
        self.assertEqual(process.stderr.readline(), b"ready\n")
        return process

    def start_job(self, source, *flags, **options):
        self.write("job.rexx", source)
        return self.start("--checkpoint", "job.rgf", *flags, "job.rexx", "some", "words", **options)

    def stop(self, process):
        """Checkpoint the job, and give what it has written."""
        process.send_signal(signal.SIGTERM)
        self.assertEqual((process.wait(), process.stderr.read()), (CHECKPOINTED, b""))
        return process.stdout.read().decode()

    def resume(self, *flags, stdin="go\n"):
        result = self.regulus("resume", *flags, "job.rgf", stdin=stdin)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        return result.stdout

    def assert_refused(self, reason, *flags, **options):
        result = self.regulus("resume", *flags, "job.rgf", **options)
        self.assertEqual((result.returncode, result.stdout), (REFUSED, ""))
        self.assertIn(reason, result.stderr)

    def assert_goes_on(self, process, reason, output):
        process.send_signal(signal.SIGTERM)
        self.assertIn(reason, process.stderr.readline().decode())
        self.assertEqual(process.communicate(b"go\n")[0], output)

    def test_a_job_that_ends_writes_nothing(self):
        result = self.regulus("--checkpoint", "job.rgf", "-e", "say 1; exit 3")
        self.assertEqual((result.returncode, result.stdout), (3, "1\n"))
        self.assertEqual(os.listdir(self.folder), [])

    def test_a_busy_job_goes_on_under_any_engine(self):
        source = "say 'first'\n" + READY + "do until stream('end', 'c', 'query exists') <> ''; end"
        self.assertEqual(self.stop(self.start_job(source + "; say arg(1)")), "first\n")
        self.write("end", "")
        for engine in "switch", "threaded":
            self.assertEqual(self.resume(f"--engine={engine}"), "some words\n")

    def test_a_resumed_job_checkpoints_again(self):
        self.stop(self.start_job(WAIT + "first = answer\n" + WAIT + "say first answer"))
        reading, writing = os.pipe()
        os.write(writing, b"then\n")
        self.addCleanup(os.close, reading)
        self.addCleanup(os.close, writing)
        self.stop(self.start("resume", "job.rgf", stdin=reading))
        self.assertEqual(self.resume(), "then go\n")

    def test_a_sleep_is_cut_short(self):
        self.stop(self.start_job(READY + "call sleep 100000"))

    def test_the_file_needs_no_source_and_no_routine(self):
        routine = self.write("twice.rexx", "return 2 * arg(1)")
        self.stop(self.start_job("say twice(1)\n" + WAIT + "say twice(2) answer"))
        routine.unlink()
        (self.folder / "job.rexx").unlink()
        self.assertEqual(self.resume(), "4 go\n")

    def test_loaded_modules_keep_their_names_and_globals(self):
        counter = """options levelb
namespace NAME expose NAME total
NAME: procedure = .int
  arg step = .int
  total = total + step
  return total
start: procedure
  total = 0
"""
        files = [self.write(f"{name}.crexx", counter.replace("NAME", name)) for name in "ab"]
        files.append(self.write("c.rexx", "exit\narea: procedure; return arg(1) ** 2"))
        source = "call loadmodule 'c'; call loadmodule 'b'; call loadmodule 'a'\n"
        source += "x = a(1) b(10)\n" + WAIT
        self.stop(self.start_job(source + "say a.a(1) b.b(10) c.area(3)"))
        for file in files:
            file.unlink()
        self.assertEqual(self.resume(), "2 20 9\n")

    def test_files_keep_their_positions(self):
        self.write("in", "a\nb\nc\n")
        source = """
            call lineout 'out', linein('in')
            'execio 2 diskr ./in (stem line.'
            call lineout '/dev/null', 'gone'
            call charout 'patched', '12345'; call charout 'patched', 'x', 2
        """
        source += WAIT + """
            call lineout 'out', linein('in')
            'execio 1 diskr ./in (stem line. finis'
            call charout 'patched', 'y'
            say line.1
        """
        self.stop(self.start_job(source))
        self.assertEqual((self.folder / "out").read_text(), "a\n")
        self.assertEqual(self.resume(), "c\n")
        self.assertEqual((self.folder / "out").read_text(), "a\nb\n")
        self.assertEqual((self.folder / "patched").read_text(), "1xy45")

    def test_a_changed_file_is_named_and_the_checkpoint_stays_usable(self):
        data = self.write("in", "a\nb\n")
        self.stop(self.start_job("call linein 'in'\n" + WAIT + "say linein('in')"))
        self.write("in", "a\nB\n")
        self.assert_refused('the file "in" has changed')
        data.unlink()
        self.assert_refused('the file "in" was open, and cannot be found')
        self.write("in", "a\nb\n")
        self.assert_refused("has not been granted", "--sandbox")
        self.assertEqual(self.resume(), "b\n")

    def test_input_that_was_read_ahead_is_kept(self):
        reading, writing = os.pipe()
        os.write(writing, b"one\ntwo\nthr")
        self.addCleanup(os.close, reading)
        self.addCleanup(os.close, writing)
        source = "pull\n" + READY + "do 3; say linein(); end"
        output = self.stop(self.start_job(source, stdin=reading))
        with self.write("rest", "ee\nfour\n").open() as rest:
            self.assertEqual(output + self.resume(stdin=rest), "two\nthree\nfour\n")

    def test_a_file_on_standard_input_must_be_given_again(self):
        data = self.write("in", "a\nb\n")
        source = "pull\n" + READY + "do until stream('end', 'c', 'query exists') <> ''; end"
        with data.open() as stdin:
            self.stop(self.start_job(source + "; say linein()", stdin=stdin))
        self.write("end", "")
        self.assert_refused("needs the same file")
        with data.open() as stdin:
            self.assertEqual(self.resume(stdin=stdin), "b\n")

    def test_the_folder_and_the_environment_are_kept(self):
        self.write("inner/name", "found\n")
        source = "call directory 'inner'; call value 'MOOD', 'calm', 'ENVIRONMENT'\n" + WAIT
        self.stop(self.start_job(source + "say linein('name'); 'echo $MOOD'"))
        self.assertEqual(self.resume(), "found\ncalm\n")

    def test_a_sandboxed_job_stays_so(self):
        source = WAIT + "signal on syntax; 'true'; exit; syntax: say rc"
        self.stop(self.start_job(source, "--sandbox"))
        self.assertEqual(self.resume(), "48\n")

    def test_quotas_apply_to_the_resumed_job(self):
        self.stop(self.start_job(WAIT + "do i = 1; a.i = i; end"))
        for flags in ("--fuel", "1000"), ("--max-memory", "1M"):
            self.assert_error(self.regulus("resume", "job.rgf", *flags), "5")

    def test_a_failed_write_leaves_the_earlier_file_whole(self):
        self.stop(self.start_job(WAIT + "say 'earlier'"))
        earlier = (self.folder / "job.rgf").read_bytes()

        def limit_files():
            resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))

        source = "big = copies('x', 10000)\n" + WAIT + "say answer"
        job = self.start_job(source, preexec_fn=limit_files)
        self.assert_goes_on(job, "so the job goes on: File too large", b"go\n")
        self.assertEqual(job.returncode, 0)
        self.assertEqual(sorted(os.listdir(self.folder)), ["job.rexx", "job.rgf"])
        self.assertEqual((self.folder / "job.rgf").read_bytes(), earlier)

    def test_unset_variables_and_covered_stacks_are_kept(self):
        source = ("call putenv 'GONE'\n"
                  "queue 'below'; address tso 'NEWSTACK'; queue 'above'\n" + READY +
                  "call linein; pull first; address tso 'DELSTACK'; pull second\n"
                  "say first second '<'value('GONE', , 'ENVIRONMENT')'>'")
        environment = os.environ | {"GONE": "here"}
        self.stop(self.start_job(source, env=environment))
        result = self.regulus("resume", "job.rgf", stdin="go\n", env=environment)
        self.assertEqual(result.stdout, "ABOVE BELOW <>\n")

    def test_level_b_is_frozen_within_a_classic_call_among_its_arguments(self):
        self.write("ask.rexx", WAIT + "return answer")
        source = """options levelb
            main: procedure expose total
              total = 5; link = reference total; n = 2
              call show n * 3, ask()
              place = dereference link; place = 8; say total
            show: procedure
              arg number = .int, text = .string
              say number text"""
        self.stop(self.start_job(source))
        self.assertEqual(self.resume(), "6 go\n8\n")

    def test_a_job_with_a_file_open_for_update_goes_on(self):
        self.write("in", "a\nb\n")
        source = "address mvs 'EXECIO 1 DISKRU IN (STEM a.'\n" + WAIT + "say a.1"
        job = self.start_job(source, env=os.environ | {"DD_IN": "in"})
        self.assert_goes_on(job, "is open for EXECIO DISKRU", b"a\n")

    def test_a_job_that_cannot_be_frozen_goes_on(self):
        self.write("in", "a\nb\n")
        job = self.start_job("call linein 'in'; 'rm in'\n" + WAIT + "say linein('in')")
        self.assert_goes_on(job, '"in" is open on a file that its name no longer leads to', b"b\n")

    def test_mistakes(self):
        self.assert_refused("No such file")
        self.write("job.rgf", "say 1")
        self.assert_refused("not a frozen file")
        for words in ["resume"], ["resume", "a", "b"], ["--checkpoint"]:
            self.assertEqual(self.regulus(*words).returncode, 2)

    def test_files_of_every_format_still_open(self):
        for frozen in sorted(FIXTURES.glob("*.rgf")):
            with self.subTest(frozen.name):
                result = self.regulus("resume", "--sandbox", frozen, stdin="go\n")
                self.assertEqual((result.returncode, result.stderr), (0, ""))
                self.assertEqual(result.stdout, frozen.with_suffix(".txt").read_text())
        self.assertTrue((FIXTURES / "frozen_1.rgf").exists())


if __name__ == "__main__":
    unittest.main()

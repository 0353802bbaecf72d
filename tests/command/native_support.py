"""Comparing native code with the interpreter, having seen in the log that there was some."""

import re
import subprocess
import threading
import time

from support import BINARY, HANG_SECONDS, CommandTest
from test_halt import default_interrupt

ENTRY = re.compile(r"regulus: native: (.*)\n")
GOOD_NEWS = r"^(started LLVM|compiled|\d+ instructions took) "
# The trips with which each engine is tried first.
TIERS = {"native": 3000, "auto": 150000}
MOST_TRIPS = 100_000_000


def compiled(log, name):
    """How often. `name` is a pattern for the start of a name in the log."""
    return len(re.findall(rf"(?i)native: compiled {name}", log))


class TierTest(CommandTest):
    def save(self, source, trips=0):
        name = "program.crexx" if source.startswith("options levelb") else "program.rexx"
        return self.write(name, source.replace("TRIPS", str(trips))).name

    def outcome(self, engine, *words, **options):
        """Gives the status, the output and the errors, and apart from those the log."""
        result = self.regulus(f"--engine={engine}", "--native=log=1", *words, **options)
        for entry in ENTRY.findall(result.stderr):
            self.assertRegex(entry, GOOD_NEWS)
        return (result.returncode, result.stdout, ENTRY.sub("", result.stderr)), result.stderr

    def heated(self, engine, source, hot, *words, **options):
        """Runs with more and more TRIPS, until `hot` is compiled before any error is reported."""
        trips = TIERS[engine]
        while trips < MOST_TRIPS:
            listed = [str(word(trips)) if callable(word) else word for word in words]
            listed.append(self.save(source, trips))
            found, log = self.outcome(engine, *listed, **options)
            if compiled(re.match(f"({ENTRY.pattern})*", log)[0], hot):
                return found, log, listed
            trips *= 4
        self.fail(f"{hot} was not compiled under {engine}:\n{log}{found}")

    def agreed(self, source, hot, *words, **options):
        """What each tier does, which must be what the interpreter does. A word may be a function
        of the trips."""
        outcomes = []
        for engine in TIERS:
            found, _, listed = self.heated(engine, source, hot, *words, **options)
            self.assertEqual(found, self.outcome("threaded", *listed, **options)[0], engine)
            outcomes.append(found)
        return outcomes

    def assert_holds(self, source, hot, *words, status=0, says="", reports="", **options):
        """The engines agree, and on something that matches these patterns."""
        for found in self.agreed(source, hot, *words, **options):
            self.assertEqual(found[0], status, found)
            self.assertRegex(found[1], says or r"\A\Z")
            self.assertRegex(found[2], reports or r"\A\Z")

    def start_hot(self, engine, source, hot, *words, stdin=""):
        """Starts a program that does not end by itself, and waits until `hot` is compiled."""
        command = [BINARY, f"--engine={engine}", "--native=log=1", *words, self.save(source)]
        options = {"stdin": subprocess.PIPE, "preexec_fn": default_interrupt, "bufsize": 0}
        process = self.enterContext(subprocess.Popen(command, **self.with_defaults(options)))
        watchdog = threading.Timer(HANG_SECONDS, process.kill)
        watchdog.start()
        self.addCleanup(process.kill)
        self.addCleanup(watchdog.cancel)
        process.stdin.write(stdin.encode())
        while not compiled(entry := process.stderr.readline().decode(), hot):
            self.assertRegex(ENTRY.sub(r"\1", entry), GOOD_NEWS)
        self.wait_for_work(process)
        return process

    def wait_for_work(self, process):
        """Until its main thread has had two more ticks of the clock, and so is in the new code."""
        def ticks():
            with open(f"/proc/{process.pid}/task/{process.pid}/stat", encoding="ascii") as file:
                return int(file.read().rpartition(")")[2].split()[11])

        enough = ticks() + 2
        while process.poll() is None and ticks() < enough:
            time.sleep(0.002)

    def end(self, process, signal, stdin=""):
        process.send_signal(signal)
        stdout, stderr = process.communicate(stdin.encode())
        return process.returncode, stdout.decode(), ENTRY.sub("", stderr.decode())

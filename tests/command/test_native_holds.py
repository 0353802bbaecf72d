"""What the interpreter promises still holds in native code, early or in the background."""

import re
import resource
import signal
import unittest

from native_support import TIERS, TierTest, compiled
from test_native_command import IS_SANITIZED, needs_module

CLASSIC_NEST = """\
sum = 0
do i = 1 to TRIPS
  sum = (sum + outer(TRIPS - i)) // 1000
end
exit
outer: procedure
  parse arg n
  return middle(n) + 1
middle: procedure
  parse arg n
  call inner
  return result + 2
inner:
  return 1000 % n
"""
TYPED_NEST = """\
options levelb
main: procedure
  sum = 0
  do i = 1 to TRIPS
    sum = (sum + outer(TRIPS - i)) % 1000
  end
outer: procedure = .int
  arg n = .int
  return middle(n) + 1
middle: procedure = .int
  arg n = .int
  return inner(n) + 2
inner: procedure = .int
  arg n = .int
  return 1000 / n
"""
CLASSIC_DIVE = """\
do i = 1 to TRIPS % 4
  sum = dive(7, 1)
end
say dive(LAST)
exit
dive: procedure
  parse arg depth, n
  if depth = 0 then return 1000 % n
  return dive(depth - 1, n) + 1
"""
TYPED_DIVE = """\
options levelb
main: procedure
  do i = 1 to TRIPS
    sum = dive(7, 1)
  end
  say dive(LAST)
dive: procedure = .int
  arg depth = .int, n = .int
  if depth = 0 then return 1000 / n
  return dive(depth - 1, n) + 1
"""
LOOP = r"[\w ]+ \(loop\)"
NESTS = CLASSIC_NEST, TYPED_NEST


def dives(last):
    return [source.replace("LAST", last) for source in (CLASSIC_DIVE, TYPED_DIVE)]


def endless(nest):
    return nest.replace("do i = 1 to TRIPS", "do forever").replace("TRIPS - i", "7")


def small_stack():
    resource.setrlimit(resource.RLIMIT_STACK, (256 << 10, 256 << 10))


@needs_module
class Errors(TierTest):
    def test_in_inlined_frames(self):
        self.assert_holds(CLASSIC_NEST, LOOP, status=214, reports=r"(?s)line 14\b.*42\.3")
        self.assert_holds(TYPED_NEST, LOOP, status=165, reports=r"line 15\b")

    def test_at_the_bottom_of_native_calls(self):
        classic, typed = dives("9, 0")
        self.assert_holds(classic, "dive", status=214, reports=r"(?s)line 8\b.*42\.3")
        self.assert_holds(typed, "dive", status=165, reports=r"line 9\b")

    def test_a_trap_sees_the_innermost_frame(self):
        source = "signal on syntax; " + CLASSIC_NEST + "syntax: say rc sigl n symbol('i'); exit"
        self.assert_holds(source, LOOP, says="^42 14 0 LIT\n$")

    def test_a_guard_sees_the_variables_as_they_were(self):
        source = """options levelb
            main: procedure
              calls = 0
              do
                do i = 1 to TRIPS; sum = dive(7, TRIPS - i, calls); end
              on signal division_by_zero as problem
                say problem.line() (calls - 8 * TRIPS)
              end
            dive: procedure = .int
              arg depth = .int, n = .int, expose calls = .int
              calls = calls + 1
              if depth = 0 then return 1000 / n
              return dive(depth - 1, n, calls) + 1"""
        self.assert_holds(source, "dive", says="^12 0\n$")

    def test_a_handler_resumes_the_innermost_frame(self):
        source = TYPED_DIVE.replace("levelb", "levelb; import rxfnsb").replace(
            "say dive(LAST)", "signal on division_by_zero call mend; say dive(500, 0)") + """
            mend: procedure = .signalaction
              arg problem = .signal
              say problem.line()
              return .signalaction.skip()"""
        self.assert_holds(source, "dive", says="^9\n500\n$")


CLASSIC_TREE = """tree: procedure
    parse arg n
    if n = 0 then return 1
    return (tree(n - 1) + tree(n - 1)) // 7
"""
TYPED_TREE = """tree: procedure = .int
    arg n = .int
    if n = 0 then return 1
    return (tree(n - 1) + tree(n - 1)) % 7
"""
# What is compiled, and a clause that never ends.
CLASSIC_SPINS = [(LOOP, "do forever; n = (n + 1) // 7; end"), ("tree", "call tree 99")]
TYPED_SPINS = [(LOOP, "do forever; n = (n + 1) % 7; end"), ("tree", "n = tree(99)")]


@needs_module
class Interrupts(TierTest):
    def assert_halts(self, template, spins, expected):
        for engine in TIERS:
            for hot, spin in spins:
                with self.subTest(engine=engine, spin=spin):
                    process = self.start_hot(engine, template.replace("SPIN", spin), hot)
                    self.assertEqual(self.end(process, signal.SIGINT), expected)

    def test_signal_on_halt(self):
        source = "signal on halt; n = 0; SPIN\nhalt: say condition('d'); exit 3\n"
        self.assert_halts(source + CLASSIC_TREE, CLASSIC_SPINS, (3, "SIGINT\n", ""))

    def test_call_on_halt_returns_to_the_code(self):
        source = """call on halt; n = 0; twice = 0; done = 0; SPIN; say twice - 2 * n; exit
            halt: done = 1; return
            tree: if done | arg(1) = 0 then return 1
              return (tree(arg(1) - 1) + tree(arg(1) - 1)) // 7"""
        spins = [(LOOP, "numeric digits 18; do until done; n = n + 1; twice = twice + 2; end"),
                 CLASSIC_SPINS[1]]
        self.assert_halts(source, spins, (0, "0\n", ""))

    def test_a_guard(self):
        source = """options levelb
            main: procedure
              n = 0
              do
                SPIN
              on signal posix_int as problem
                say problem.name() (n < 7)
              end
            """
        self.assert_halts(source + TYPED_TREE, TYPED_SPINS, (0, "POSIX_INT 1\n", ""))

    def test_a_handler_returns_to_the_code(self):
        source = """options levelb
            import rxfnsb
            namespace program expose done
            main: procedure
              n = 0; twice = 0; done = 0
              signal on posix_int call stop
              SPIN
              say twice - 2 * n
            stop: procedure = .signalaction
              arg problem = .signal
              done = 1
              return .signalaction.skip()
            """ + TYPED_TREE.replace("if n = 0", "if n = 0 | done = 1")
        spins = [(LOOP, "do until done = 1; n = n + 1; twice = twice + 2; end"),
                 ("tree", "call tree 99")]
        self.assert_halts(source, spins, (0, "0\n", ""))


@needs_module
class Quotas(TierTest):
    def test_fuel_runs_out_at_the_same_place(self):
        trees = "call tree 99\n" + CLASSIC_TREE, \
            "options levelb\nmain: procedure\ncall tree 99\n" + TYPED_TREE
        for hot, sources in (LOOP, map(endless, NESTS)), ("tree", trees):
            for source in sources:
                with self.subTest(source):
                    self.assert_holds(source, hot, "--counters", "--fuel", lambda n: 40 * n + 3,
                                      status=251, reports=r"(?s)run out of fuel.*retired")

    def test_counters_after_an_error(self):
        for source in dives("9, 0"):
            for found in self.agreed(source, "dive", "--counters"):
                self.assertRegex(found[2], r"(?s)Error.*retired")

    def test_memory_runs_out_in_a_hot_loop(self):
        classic = "do i = 1\n  k = max(1, i - TRIPS)\n  a.k = i\nend"
        typed = """options levelb
            a = .int[]; k = 1
            do i = 1; if i > TRIPS then k = k + 1
              a[k] = i
            end"""
        self.assert_holds(classic, LOOP, "--max-memory=2M", status=251, reports=r"line 3\b")
        self.assert_holds(typed, LOOP, "--max-memory=2M", status=251, reports=r"line 4\b")


@needs_module
class Recursion(TierTest):
    def stacks(self):
        """A sanitizer's frames need more."""
        return [None] if IS_SANITIZED else [None, small_stack]

    def test_a_million_deep(self):
        for source in dives("1000000, 1"):
            for stack in self.stacks():
                for engine in TIERS:
                    found, _, _ = self.heated(engine, source, "dive", preexec_fn=stack)
                    self.assertEqual(found, (0, "1001000\n", ""))

    def test_without_end(self):
        for source in dives("-1, 1"):
            for engine in TIERS:
                found, _, words = self.heated(engine, source, "dive", "--max-memory=16M",
                                              preexec_fn=self.stacks()[-1])
                expected, _ = self.outcome("threaded", *words)
                self.assertRegex(found[2], r"\.\.\. \d{5,} more")
                self.assertEqual(*[re.sub(r"\d+ more", "", str(run)) for run in (found, expected)])


@needs_module
class Debugging(TierTest):
    """Ctrl-C stops code that has been compiled, and only then is a breakpoint set in it."""

    def assert_stops(self, source, commands, expected):
        for engine in TIERS:
            process = self.start_hot(engine, source, LOOP, "debug", stdin="continue\n")
            _, output, errors = self.end(process, signal.SIGINT, "\n".join(commands) + "\n")
            self.assertEqual(errors, "")
            self.assertRegex(output.partition("Breakpoint 1 set\n")[2], expected)

    def test_in_an_inlined_label(self):
        commands = ["break 14", "continue", "print n", "backtrace", "set n = 500", "step",
                    "print result"]
        self.assert_stops(endless(CLASSIC_NEST), commands,
                          r"(?s)> +14 \|[^\n]*\n7\n.*11.*8.*3.*> +12 \|[^\n]*\n2\n")

    def test_in_an_inlined_typed_routine(self):
        commands = ["break inner", "continue", "print n", "backtrace", "delete 1", "finish", "next"]
        self.assert_stops(endless(TYPED_NEST), commands,
                          r"(?s)> +1[345] \|[^\n]*\nn: .int = 7\n.*12.*9.*5")

    def test_in_the_loop_itself(self):
        for start in "numeric digits 18", "options levelb":
            source = f"{start}\nn = 0; m = 0\ndo forever\n  n = n + 1\n  m = m - 1\nend\n"
            commands = ["break 4", "continue", "set n = 5", "set m = 9", "continue", "step",
                        "print n", "print m"]
            self.assert_stops(source, commands, r"> +5 \|.*\n(n: .int = )?7\n(m: .int = )?8\n")

    def test_a_breakpoint_that_is_set_first_is_not_compiled_away(self):
        source = "sum = 0\ndo i = 1 to TRIPS\n  sum = (sum + i) // 7\n  if i = TRIPS - 1 then\n" \
                 "    sum = 100\nend"
        self.assert_holds(source, LOOP, "debug", stdin="break 5\ncontinue\nprint sum < 7\n",
                          says=r"> +5 \|.*\n1\n")


@needs_module
class Checkpoints(TierTest):
    """The job goes on until a file appears, and checks what it has kept in native frames."""

    CLASSIC = """numeric digits 18; calls = 0; rounds = 0; sum = 0
        do until stream('enough', 'c', 'query exists') \\== ''
          sum = sum + tree(14); rounds = rounds + 1
        end
        say sum / rounds calls / rounds; exit
        tree: procedure expose calls
          parse arg n; calls = calls + 1
          if n = 0 then return 1
          return tree(n - 1) + tree(n - 1)"""
    TYPED = """options levelb
        main: procedure
          calls = 0; rounds = 0; sum = 0
          do until enough() = 1
            do 40; sum = sum + tree(14, calls); rounds = rounds + 1; end
          end
          say (sum / rounds + sum % rounds) (calls / rounds + calls % rounds)
        tree: procedure = .int
          arg n = .int, expose calls = .int
          calls = calls + 1
          if n = 0 then return 1
          return tree(n - 1, calls) + tree(n - 1, calls)"""

    def test_resumed_under_each_engine(self):
        self.write("enough.rexx", "return stream('enough', 'c', 'query exists') \\== ''")
        for source in self.CLASSIC, self.TYPED:
            for engine in TIERS:
                (self.folder / "enough").unlink(missing_ok=True)
                process = self.start_hot(engine, source, "tree", "--checkpoint", "job.rgf")
                self.assertEqual(self.end(process, signal.SIGTERM), (75, "", ""))
                saved = (self.folder / "job.rgf").read_bytes()
                self.write("enough", "")
                for other in "switch", "threaded", *TIERS:
                    self.write("job.rgf", saved)
                    found, _ = self.outcome(other, "resume", "job.rgf")
                    self.assertEqual(found, (0, "16384 32767\n", ""), (engine, other))


@needs_module
class LateCode(TierTest):
    def test_a_loop_outlives_the_cache_of_interpreted_text(self):
        source = """loop = 'do i = 1 to TRIPS; n = n + 1; if i = TRIPS - 5 then call flood; end'
            n = 0; interpret loop; interpret loop; say n / TRIPS m; exit
            flood: do k = 1 to 1500; interpret 'm =' k copies('+ 0 * k', 10); end; return"""
        self.assert_holds(source, LOOP, says="^2 1500\n$")

    def test_hot_texts_that_overflow_the_cache(self):
        source = """n = 0
            do k = 1 to 80
              interpret 'do 600; n = n +' k '; end;' copies('if k = 0 then say k n;', 60)
            end
            say n"""
        found, log = self.outcome("native", self.save(source))
        self.assertEqual(found, (0, f"{600 * 80 * 81 // 2}\n", ""))
        self.assertGreater(compiled(log, LOOP), 0)

    def test_an_error_in_interpreted_text(self):
        source = "nop\ninterpret 'do i = 1 to TRIPS; n = 9 % (TRIPS - i); end'"
        self.assert_holds(source, LOOP, status=214, reports=r"line 2\b")

    def test_a_class_that_is_loaded_into_a_hot_call_site(self):
        self.write("shapes.crexx", """options levelb
            namespace shapes expose shape dot
            shape: interface
              *: factory
                arg size = .int
              area: method = .int
            dot: class implements .shape
              *: factory
                arg size = .int
                return
              area: method = .int
                return 1""")
        self.write("square.crexx", """options levelb
            namespace square expose square
            import shapes
            square: class implements .shape
              side = .int
              *: factory
                arg size = .int
                side = size
                return
              *: match
                arg size = .int
                return 100
              area: method = .int
                sum = 0
                do side; sum = sum + side; end
                return sum""")
        source = """options levelb
            import rxfnsb
            import shapes
            shape = .shape(3); sum = 0
            do i = 1 to 2 * TRIPS
              sum = sum + shape.area()
              if i = TRIPS then do; call loadmodule 'square'; shape = .shape(3); end
            end
            shape = .shape(20 * TRIPS)
            say (sum / TRIPS) (sum % TRIPS) (shape.area() / TRIPS / TRIPS)"""
        self.assert_holds(source, r".*square\.crexx", says="^10 0 400\n$")

    def test_trace_is_switched_on_in_a_hot_loop(self):
        body = """n = 0
            do i = 1 to TRIPS
              if i = TRIPS - 1 then trace results
              n = twice(i) - 2 * i + 41
            end
            """
        self.assert_holds(body + "exit\ntwice: procedure; return 2 * arg(1)", LOOP, reports='"41"')
        typed = f"options levelb\nmain: procedure\n{body}twice: procedure = .int\n" \
                "arg n = .int\nreturn 2 * n"
        for found in self.agreed(typed, LOOP):
            self.assertIn("41", found[1] + found[2])


@needs_module
class Recompiling(TierTest):
    SOURCE = """parse value '1 2.5 1e30 07 -3.25 123456789012' with v.0 v.1 v.2 v.3 v.4 v.5
        n = 0
        do i = 1 to TRIPS
          k = i % 50 // 6
          if i // 50 = 0 then numeric digits 9 + i % 50 // 11
          if v.k + v.k > v.k * 1 then n = n + 1
        end
        say n > 0"""

    def test_code_whose_types_keep_changing_settles(self):
        self.assert_holds(self.SOURCE, LOOP, says="^1\n$")
        for versions in 2, 12:
            words = f"--native=versions={versions},exits=1", self.save(self.SOURCE, 60000)
            found, log = self.outcome("native", *words)
            self.assertEqual(found, (0, "1\n", ""))
            self.assertIn(compiled(log, LOOP), range(2, versions + 1))


if __name__ == "__main__":
    unittest.main()

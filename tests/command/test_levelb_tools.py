"""The profiler, reflection, check and the trace flags, with Level B and with both languages."""

import csv
import re
import subprocess
import unittest

from support import BINARY, HANG_SECONDS, CommandTest

SHAPES = """\
options levelb
namespace shapes expose shape box measure total
shape: interface
  *: factory
    arg side = .int
  area: method = .int
box: class implements .shape
  side = .int
  *: factory
    arg length = .int
    side = length
    return
  area: method = .int
    return side * side
  width: method = .int
    return side
measure: procedure = .int
  arg length = .int
  return inner(length)
inner: procedure = .int
  arg length = .int
  return classic(length)
total: procedure = .int
  arg numbers = .int[]
  return numbers[0]
"""

COUNTED = """\
options levelb
import shapes
squares = .int[]
square = .box(2)
do i = 1 to 100
  made = .shape(i)
  squares[i] = made.area()
  if i // 4 = 0 then
    say square.width()
end
"""

SIGNALLED = """\
options levelb
import rxfnsb
main: procedure
  signal on division_by_zero call mend
  do i = 1 to 3
    do
      say substr('a', -i)
    on signal invalid_arguments
      say 'caught'
    end
    say 1 % (i - i)
    say 'after'
  end
mend: procedure = .signalaction
  arg problem = .signal
  return .signalaction.skip()
"""


class ToolTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("shapes.crexx", SHAPES)
        self.write("classic.rexx", "return arg(1)")


class Profile(ToolTest):
    def report(self, source, extension, program="program.crexx"):
        self.result = self.regulus(f"--profile=out.{extension}", self.write(program, source))
        return (self.folder / f"out.{extension}").read_text()

    def counts(self, source, kind, key="text", file=""):
        rows = csv.DictReader(self.report(source, "csv").splitlines())
        return {
            row[key]: int(row["count"])
            for row in rows
            if row["kind"] == kind and row["file"].endswith(file)
        }

    def test_routines_have_their_names_and_exact_counts(self):
        self.assertEqual(
            self.counts(COUNTED, "procedure"),
            {
                "program.crexx": 1,
                "main": 1,
                "shape.*": 100,
                "box.*": 101,
                "box.area": 100,
                "box.width": 25,
            },
        )
        self.assertEqual(self.result.stdout, "2\n" * 25)

    def test_slow_paths_do_not_count_twice(self):
        lines = self.counts(COUNTED, "line", "line", "program.crexx")
        self.assertEqual([lines[line] for line in "4679"], [1, 100, 100, 25])

    def test_an_import_has_its_own_lines(self):
        lines = self.counts(COUNTED, "line", "line", "shapes.crexx")
        self.assertEqual([lines.get(str(line)) for line in range(13, 18)], [100, 100, 25, 25, None])

    def test_signals_are_counted_by_name(self):
        expected = {"DIVISION_BY_ZERO": 3, "INVALID_ARGUMENTS": 3}
        self.assertEqual(self.counts(SIGNALLED, "signal"), expected)
        self.assertEqual(self.counts(SIGNALLED, "procedure")["mend"], 3)
        lines = self.counts(SIGNALLED, "line", "line", "program.crexx")
        self.assertEqual([lines[str(line)] for line in (7, 9, 11, 12, 16)], [3] * 5)

    def test_a_handler_that_fails_leaves_the_counts_right(self):
        source = SIGNALLED.replace("skip()", "fail()")
        lines = self.counts(source, "line", "line", "program.crexx")
        self.assert_error(self.result, "91.5")
        self.assertEqual((set(lines.values()), lines.get("12")), ({1}, None))

    def test_stacks_cross_the_languages(self):
        self.write("classic.rexx", "n = 1; do 9000000; n = (n * 31 + 7) // 1009; end; return n")
        source = "call loadmodule 'shapes'; call work; exit; work: return measure(1)"
        stacks = self.report(source, "folded", "program.rexx").splitlines()
        hottest = max(stacks, key=lambda line: int(line.split()[1])).split()[0]
        self.assertEqual(
            hottest, "program.rexx;WORK;shapes.crexx:measure;shapes.crexx:inner;classic.rexx"
        )

    def test_every_form_names_the_routines(self):
        self.assertRegex(self.report(COUNTED, "txt"), r" 100  shapes\.crexx:13  box\.area\n")
        self.assertIn('["box.area","",1,13,100,', self.report(COUNTED, "html"))

    def test_the_library_goes_by_its_own_names(self):
        self.assertRegex(self.report(SIGNALLED, "txt"), r" 3  rxfnsb\.\.\w+:\d+  \S+\n")

    def test_a_module_without_a_program_is_reported(self):
        self.assertEqual(self.counts(SHAPES, "procedure"), {"program.crexx": 1})

    def test_events_name_the_signal(self):
        result = self.regulus("--events", self.write("program.crexx", SIGNALLED))
        self.assertIn("interrupt resumed DIVISION_BY_ZERO\n", result.stderr)


class Reflection(ToolTest):
    def test_routines_are_labels(self):
        output = self.output_of(
            "m = loadmodule('shapes')\n"
            "do n = 1 to modulelabel(m)\n"
            "  kind = modulelabel(m, n, 'K')\n"
            "  if kind \\== 'GENERATED' then say modulelabel(m, n, 'L') modulelabel(m, n) kind\n"
            "  position = modulelabel(m, n, 'P')\n"
            "  if modulecode(m, position, 'L') \\= modulelabel(m, n, 'L') then exit 1\n"
            "end\n"
        )
        self.assertEqual(
            sorted(output.splitlines(), key=lambda line: int(line.split()[0])),
            [
                "4 shape.* FACTORY",
                "6 shape.area ABSTRACT",
                "9 box.* FACTORY",
                "13 box.area METHOD",
                "15 box.width METHOD",
                "17 measure PROCEDURE",
                "20 inner PRIVATE",
                "23 total TYPED",
            ],
        )

    def test_every_operand_of_typed_code_can_be_read(self):
        output = self.output_of(
            "m = loadmodule('shapes')\n"
            "do p = 0 to modulecode(m) - 1\n"
            "  say modulecode(m, p, 'L') modulecode(m, p, 'M') modulecode(m, p, 'A'),\n"
            "    modulecode(m, p, 'B') modulecode(m, p, 'C') '|' modulecode(m, p)\n"
            "end\n"
        )
        self.assertRegex(output, r"(?m)^7 class shapes\.\.box  ")
        self.assertRegex(output, r"(?m)^19 invoke r\d shapes\.\.inner \[r0\] \| invoke ")

    def test_callers_may_be_typed(self):
        self.write(
            "classic.rexx",
            "call getcallstack 's.'\n"
            "do i = 1 to s.0; say s.i; end\n"
            "do i = 1 to 4; say translate(getcaller(i)); end\n"
            "return poolid()\n",
        )
        self.write("outer.crexx", "import shapes\nsay measure(1)\n")
        names = ["shapes.crexx", "outer.crexx", "program.rexx"]
        files = [str(self.folder / name).upper() for name in names]
        self.assertEqual(
            self.output_of("\n\ncall outer").splitlines(),
            ["22 CLASSIC", "19 inner", "2 measure", "3 OUTER", *files, "", "5"],
        )


class Check(ToolTest):
    def warnings(self, source):
        result = self.regulus("check", self.write("program.rexx", source).name)
        return [line.split('"')[1] for line in result.stdout.splitlines()]

    def test_a_typed_file_is_a_routine(self):
        self.assertEqual(self.warnings("say shapes() measure(1)"), ["measure"])

    def test_a_loaded_file_provides_what_classic_code_can_call(self):
        source = "call loadmodule 'shapes'\nsay measure(1) shapes.measure(1) inner(1) total(1)"
        self.assertEqual(self.warnings(source), ["inner", "total"])

    def test_a_loaded_classic_file_provides_its_labels(self):
        self.write("tax.rexx", "rate: procedure; return 2")
        source = "call loadmodule 'tax'\nsay tax.rate() tax.other() rate()"
        self.assertEqual(self.warnings(source), ["tax.other", "rate"])

    def test_a_file_that_cannot_be_told_may_provide_anything(self):
        self.write("broken.crexx", "say 1 +")
        for name in ("arg(1)", "'broken'", "'absent'"):
            with self.subTest(name):
                self.assertEqual(self.warnings(f"call loadmodule {name}\nsay anything()"), [])


class Trace(ToolTest):
    def rexx(self, *arguments):
        return subprocess.run(
            ["rexx", *arguments],
            executable=BINARY,
            timeout=HANG_SECONDS,
            **self.with_defaults({"text": True, "input": ""}),
        )

    def test_the_flag_traces_a_typed_program(self):
        self.write("program.crexx", "n = 1\nsay n f()\nf: procedure = .int\nreturn 2\n")
        for flag, lines in [("-t", ["1", "2", "3", "4"]), ("-tl", ["3"]), ("-to", [])]:
            with self.subTest(flag):
                result = self.rexx(flag, "program.crexx")
                self.assertEqual(re.findall(r"(\d+) \*-\*", result.stdout + result.stderr), lines)
                self.assertEqual(result.returncode, 0)

    def test_what_cannot_be_traced_is_refused(self):
        self.regulus("compile", self.write("program.crexx", "say 1"))
        for words, reason in [("-i program.crexx", "regulus debug"), ("-t program.rgb", "source")]:
            with self.subTest(words):
                result = self.rexx(*words.split())
                self.assertEqual((result.returncode, result.stdout), (2, ""))
                self.assertIn(reason, result.stderr)

    def test_traced_code_calls_typed_code(self):
        self.write("program.rexx", "call loadmodule 'shapes'\nsay measure(7)\nsay 8")
        result = self.rexx("-ti", "program.rexx")
        self.assertEqual(result.stdout, "7\n8\n")
        self.assertRegex(result.stderr, r'(?s)2 \*-\* say measure.*>F> +"7".*3 \*-\* say 8')


if __name__ == "__main__":
    unittest.main()

"""The tools on Level B: compile, asm, disasm and link, with imports."""

import re
import subprocess
import unittest

from support import EMULATOR, ROOT, CommandTest

SHAPES = """\
options levelb
namespace shapes expose shape describe
import data

describe: procedure = .string
  arg side = .int
  parts = .StringArrayList()
  call parts.add("area")
  square = .shape(side)
  return parts.get(1) square.area()

shape: interface
  *: factory
  arg side = .int
  area: method = .int

square: class implements .shape
  _side = .int

  *: factory
    arg side = .int
    _side = side
    return

  area: method = .int
    return _side * _side
"""

PROGRAM = """\
options levelb
import shapes
import data
arg words = .string[]
list = .StringArrayList()
call list.add(describe(words[1] as .int))
say list.get(1) "of" words[0]
"""

CALLER = """\
namespace "caller"
routine.gate "", -, 18
  register "", ".string"
  invoke r0, "callee..name", []
  primitive -, "vm..say", [r0!]
  finish
"""

CALLEE = """\
namespace "callee"
routine.public "callee..name", ".string", 18
  give "Ada"
"""

NESTING = """\
namespace "t"
class "t..box"
  attribute "inner", ".t..box"
routine.gate "", -, 18
  register "box", ".t..box"
  register "outer", "&.t..box"
  register "", ".boolean"
  register "", ".boolean"
  register "", ".t..box"
  register "", ".string"
  new r0, "t..box"
  put [r0, "inner"], r0
  reference r1, [r0]
  put [r1, "*", "inner"], r0
  get r4, [r0, "inner", "inner"]
  primitive r2, "vm..is_initialized", [r4]
  get r4, [r4, "inner"]
  primitive r3, "vm..is_initialized", [r4]
  join r5, [r2, r3]
  primitive -, "vm..say", [r5]
  finish
"""


class TypedToolTest(CommandTest):
    def succeed(self, *arguments):
        result = self.regulus(*arguments)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        return result.stdout

    def refusal(self, *arguments):
        result = self.regulus(*arguments)
        self.assertEqual(result.returncode, 253, result.stderr)
        self.assertFalse((self.folder / "out").exists())
        return result.stderr

    def members(self, name):
        return re.findall(r'^\.module "(.*)"$', self.succeed("disasm", name), re.M)


class ImportTest(TypedToolTest):
    def setUp(self):
        super().setUp()
        self.sources = [self.write("shapes.crexx", SHAPES), self.write("program.crexx", PROGRAM)]

    def remove_sources(self):
        for source in self.sources:
            source.unlink()

    def test_compiled_program_carries_its_imports(self):
        self.succeed("compile", "program.crexx")
        self.remove_sources()
        self.assertEqual(self.succeed("program.rgb", "7", "two words"), "area 49 of 2\n")

    def test_assembly_runs_and_gives_the_same_module(self):
        self.succeed("compile", "-o", "direct", "program.crexx")
        self.succeed("compile", "-S", "program.crexx")
        self.remove_sources()
        self.assertEqual(self.succeed("program.rga", "3"), "area 9 of 1\n")
        self.succeed("asm", "program.rga")
        direct, assembled = (self.folder / "direct", self.folder / "program.rgb")
        self.assertEqual(direct.read_bytes(), assembled.read_bytes())

    def test_module_does_not_depend_on_its_folder(self):
        for name, source in ("shapes.crexx", SHAPES), ("program.crexx", PROGRAM):
            self.write(f"elsewhere/{name}", source)
        here = self.succeed("compile", "-o", "-", "program.crexx")
        self.remove_sources()
        self.assertEqual(self.succeed("compile", "-o", "-", "elsewhere/program.crexx"), here)

    def test_import_from_a_module_file(self):
        self.succeed("compile", "shapes.crexx")
        self.sources[0].unlink()
        self.assertEqual(self.succeed("program.crexx", "5"), "area 25 of 1\n")
        self.succeed("link", "-o", "all.rgb", "program.crexx", "shapes.rgb")
        self.assertEqual(self.succeed("all.rgb", "6"), "area 36 of 1\n")

    def test_shared_imports_are_linked_once(self):
        self.succeed("link", "-o", "all.rgb", "program.crexx", "shapes.crexx")
        self.assertEqual(self.members("all.rgb"), self.members("program.crexx"))
        self.assertEqual(self.members("all.rgb").count("shapes"), 1)

    def test_other_module_with_the_same_name_is_refused(self):
        self.write("old/shapes.crexx", SHAPES.replace('"area"', '"size"'))
        report = self.refusal("link", "-o", "out", "program.crexx", "old/shapes.crexx")
        self.assertIn('two modules have the same name: "shapes"', report)

    def test_executable(self):
        self.succeed("link", "--exe", "-o", "area", "program.crexx")
        self.remove_sources()
        command = [*EMULATOR, self.folder / "area", "4", "--help"]
        output = subprocess.check_output(command, text=True)
        self.assertEqual(output, "area 16 of 2\n")

    def test_classic_program_linked_with_typed_routines(self):
        self.sources.append(self.write("old.rexx", "say shapes.describe(8)\n"))
        self.succeed("link", "-o", "all.rgb", "old.rexx", "shapes.crexx")
        self.remove_sources()
        self.assertEqual(self.succeed("all.rgb"), "area 64\n")

    def test_error_shows_the_line_of_the_saved_import(self):
        self.succeed("compile", "program.crexx")
        self.remove_sources()
        result = self.regulus("program.rgb", "9999999999")
        self.assert_error(result, "91.4")
        self.assertIn("program.rgb(shapes)", result.stderr)
        self.assertIn("return _side * _side", result.stderr)


class AssemblyTest(TypedToolTest):
    def setUp(self):
        super().setUp()
        self.write("caller.rga", CALLER)
        self.write("callee.rga", CALLEE)

    def test_example_in_the_manual(self):
        example = (ROOT / "docs/levelb/assembly.md").read_text().split("```")[1]
        self.assertEqual(self.succeed(self.write("squares.rga", example)), "The sum is 385\n")

    def test_register_stored_in_itself_is_a_copy(self):
        self.assertEqual(self.succeed(self.write("nesting.rga", NESTING)), "10\n")

    def test_names_are_resolved_among_the_linked_files(self):
        self.succeed("link", "-o", "all.rgb", "caller.rga", "callee.rga")
        self.assertEqual(self.succeed("all.rgb"), "Ada\n")

    def test_refusal_has_its_place(self):
        expected = "caller.rga:4:3: routine that is not linked, or cannot be invoked\n"
        self.assertEqual(self.refusal("asm", "-o", "out", "caller.rga"), expected)
        self.assertEqual(self.refusal("caller.rga"), expected)
        self.assertRegex(self.regulus("check", "caller.rga").stdout, r"^caller\.rga:4:3: error: ")

    def test_refusal_names_the_right_one_of_several_files(self):
        self.write("callee.rga", CALLEE.replace('give "Ada"', "give r0"))
        self.write("last.rexx", "say 1")
        for inputs in ["caller.rga", "callee.rga"], ["callee.rga", "caller.rga", "last.rexx"]:
            self.assertEqual(
                self.refusal("link", "-o", "out", *inputs),
                "callee.rga:3:3: register that is not declared\n",
            )

    def test_module_that_does_not_link_can_be_listed(self):
        listing = self.succeed("disasm", "caller.rga")
        self.assertRegex(listing, r'invoke +r0, "callee\.\.name", \[\]')

    def test_refusal_while_running(self):
        result = self.run_program("call loadmodule 'caller.rga'")
        self.assert_error(result, "3.1")
        self.assertIn("routine that is not linked", result.stderr)

    def test_spelling_mistakes(self):
        for line, report in [
            ("copy t0, 1", '2:6: expected a register such as r0; found "t0"'),
            ("copy r0, one", "2:10: expected a register such as r0, a string or a number"),
            ("copy r0!, 1", '2:8: expected "," and another operand; found "!"'),
            ("copy r0, r1073741824", "2:10: the number is too great"),
            ("new r0, square", '2:9: expected a string or a number; found "square"'),
            ("get r0, r1", "2:9: expected a list in square brackets"),
            ("handle [ERROR, BANG]", "2:16: no such signal"),
            ("handle [32]", "2:9: no such signal"),
            ("peek r0, [r1], 0", '2:1: "peek" needs a mode that exists'),
        ]:
            with self.subTest(line=line):
                self.write("bad.rga", f'namespace "bad"\n{line}\n')
                self.assertIn(f"bad.rga:{report}", self.refusal("asm", "-o", "out", "bad.rga"))

    def test_constants_keep_their_spelling(self):
        constants = ["007", "-0", "1.50", '"1."', '"-"', '"1e5"', '"r0"', '"1 "', '"\\x00\\xFF"']
        operand = f"[{', '.join(constants)}]"
        self.write("odd.rga", f'| source\nnamespace "odd"\njoin r0, {operand}\ngive -1\ngive -\n')
        listing = [line.split(None, 1) for line in self.succeed("disasm", "odd.rga").splitlines()]
        expected = [["join", f"r0, {operand}"], ["give", "-1"], ["give"], ["end"]]
        self.assertEqual(listing[-4:], expected)


if __name__ == "__main__":
    unittest.main()

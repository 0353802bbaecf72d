"""Calls between Classic Rexx and Level B, and typed modules that are loaded late."""

import signal
import unittest

from support import CommandTest

GEOMETRY = """options levelb
namespace geometry expose area half calls bounce
area: procedure = .int
  arg width = .int, height = 1
  calls = calls + 1
  return width * height
half: procedure = .float
  arg length = .float
  return length / 2
bounce: procedure = .int
  arg depth = .int
  if depth = 0 then return calls
  return 1 + classic(depth - 1)
main: procedure
  calls = 0
"""

SHAPES = """options levelb
namespace shapes expose shape
shape: interface
  *: factory
    arg sides = .int
  name: method = .string
  describe: method = .string
    return "a" name()
polygon: class implements .shape
  *: factory
    arg sides = .int
    return
  name: method = .string
    return "polygon"
"""

TRIANGLES = """options levelb
namespace triangles expose triangle
import shapes
triangle: class implements .shape
  *: match
    arg sides = .int
    if sides = 3 then return 10
    return 0
  *: factory
    arg sides = .int
    return
  name: method = .string
    return "triangle"
"""


class CallTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("geometry.crexx", GEOMETRY)
        self.write("classic.rexx", "return geometry.bounce(arg(1))")

    def test_classic_calls_exposed_procedures(self):
        source = "call loadmodule 'geometry'; say area(3, 4) geometry.area(' 5 ') half(5)"
        self.assertEqual(self.output_of(source), "12 5 2.5\n")

    def test_a_saved_module_is_called_like_its_source(self):
        self.assertEqual(self.regulus("compile", "geometry.crexx").returncode, 0)
        (self.folder / "geometry.crexx").unlink()
        self.assertEqual(self.output_of("call loadmodule 'geometry'; say area(3, 4)"), "12\n")

    def test_globals_last_and_the_languages_can_nest_deeply(self):
        source = "call loadmodule 'geometry'; call area 1; call area 2; say bounce(50000)"
        self.assertEqual(self.output_of(source), "50002\n")

    def test_a_signal_is_an_error_that_names_both_places(self):
        result = self.run_program("call loadmodule 'geometry'\nsay area(2 ** 29, 'x')")
        self.assert_error(result, "91.6")
        self.assertIn("geometry.crexx", result.stderr)
        self.assertIn("from line 2", result.stderr)

    def test_classic_code_traps_a_signal(self):
        result = self.run_program(
            "call loadmodule 'geometry'; signal on syntax; say area('x')\n"
            "syntax: say rc area(2, 3)"
        )
        self.assertEqual((result.returncode, result.stdout), (0, "40 6\n"))

    def test_level_b_calls_classic_with_classic_settings(self):
        self.write("third.rexx", "parse arg n, unit; return n / 3 unit digits()")
        self.assertEqual(
            self.output_of("options levelb\nsay third(1, 'm')"), "0.333333333 m 9\n"
        )

    def test_level_b_traps_a_classic_error(self):
        self.write("ratio.rexx", "return inner(arg(1))\ninner: procedure; return 1 / arg(1)")
        source = """options levelb
            do n = 0 to 2
              do
                say ratio(n)
              on signal division_by_zero as problem
                say problem.name() problem.line()
              end
            end"""
        self.assertEqual(self.output_of(source), "DIVISION_BY_ZERO 4\n1\n0.5\n")

    def test_a_late_module_provides_for_an_earlier_interface(self):
        self.write("shapes.crexx", SHAPES)
        self.write("later/triangles.crexx", TRIANGLES)
        source = """options levelb
            import rxfnsb
            import shapes
            before = .shape(3)
            if loadmodule("later/triangles.crexx") = 0 then say "not found"
            after = .shape(3)
            other = .shape(4)
            say before.describe() "," after.describe() "," other.describe()"""
        self.assertEqual(self.output_of(source), "a polygon , a triangle , a polygon\n")

    def test_no_typed_loop_outruns_an_interrupt(self):
        for loop in ["do forever; end", "do i = 1 by 0 to 2; end", "do while spin(0); end"]:
            with self.subTest(loop=loop):
                process = self.start_program(
                    f"""options levelb
                    do
                      address system "echo ready"
                      {loop}
                    on signal posix_int
                      say "stopped"
                    end
                    spin: procedure = .boolean
                      arg n = .int
                      return n = 0"""
                )
                self.assertEqual(process.stdout.readline(), b"ready\n")
                process.send_signal(signal.SIGINT)
                self.assertEqual(process.communicate(), (b"stopped\n", b""))


if __name__ == "__main__":
    unittest.main()

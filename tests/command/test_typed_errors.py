"""What the compiler of Level B refuses, where, and in what words."""

import unittest

from support import CommandTest

CLASS = "\nbox: class\n  *: factory\n  size: method = .int\n    return 1"
SHAPE = "shape: interface\n  area: method = .int\n    arg scale = .int\n"

# Each source has a § just before the place that is reported.
TYPES = [
    ('n = 1\nn = §"many"', 'expected .int in this assignment, found the .string "many"'),
    ("n = 1\nn = §2.5", 'expected .int in this assignment, found the .float "2.5"'),
    ("say 1 + §totl", 'expected .float for arithmetic, found "totl", which has no value here'),
    ("a = .int[]\nsay §a", "expected .string for argument 1, found .int[*]"),
    ("a = .int[]\nsay §a + 1", "expected a number, found .int[*]"),
    ("a = .int[]\nsay 1 = §a", "expected a number, string or binary to compare, found .int[*]"),
    ("a = .int[]\nb = .float[]\nb = §a", "expected .float[*] in this assignment, found .int[*]"),
    ("a = .int[]\nb = .int[3]\nb = §a", "expected .int[3] in this assignment, found .int[*]"),
    ("a = .int[0 to 3]\nsay a[§4]", "expected an index within the bounds of .int[0 to 3], found 4"),
    ("a = .int[]\n§a[0] = 1", "an array's count cannot be assigned"),
    ("a = .int[]\nsay §a[1, 2]", "expected an array for index 2, found .int"),
    ("say §a.1", 'expected an array, found "a", which has no value here'),
    ('s = ""\ns = §"ff"x', "expected .string in this assignment, found .binary"),
    ('say §"ff"x as .string', "expected bytes that are UTF-8, to make a .string of"),
    ("x = §.void", "expected the type of a value, found .void"),
    ("x = §.nothing", 'there is no type "nothing"'),
    ("x = .int\n§x = .int[]", 'expected .int, which "x" is already, found .int[*]'),
    ("constant K = 1\n§K = 2", '"k" is a constant, and cannot be assigned'),
    ("n = 1\nconstant K = §n", "expected a short expression of literals and other constants"),
    (
        "say K\nconstant K = §f(unset)\nf: procedure = .int\narg expose n = .int\nreturn n",
        "expected a short expression of literals and other constants",
    ),
    ("constant §A = B\nconstant B = A", 'the constant "a" depends on itself'),
    ("x = 1\nr = reference x\nx = §r", "expected .int in this assignment, found reference .int"),
    ("x = 1\nsay snapshot §x", "expected a reference, found .int"),
    ("r = reference (§1)", "expected a variable, attribute or element to refer to"),
    (
        "x = 1\nr = reference x\nsay §dereference r",
        '"dereference" can only be assigned to a local variable',
    ),
    ("x = 1\nsay <at..u8>(0) §x", "expected .binary, found .int"),
    (
        'constant K = "a" as .binary\n<at..u8>(0) §K = 1',
        "expected a .binary variable to write to",
    ),
    ("say §<sizeof..u64>", "expected u8, i8, u16, i16, u32, i32, i64, f32, f64, int or float"),
]

CALLS = [
    ("say §length('a')", 'there is no routine "length"; is "import rxfnsb" missing?'),
    ("x = §.StringStack()", 'there is no type "stringstack"; is "import data" missing?'),
    ("say §rxfnsb..length('a')", 'the namespace "rxfnsb" is not imported'),
    ("import vm\ncall §vm..say 'a'", 'the namespace "vm" is not imported'),
    ("import rxsocket\nsay §socketcreate()", "cREXX's native plugins are not supported"),
    ("call §f\nf: procedure\narg n = .int", 'expected .int for argument 1 of "f", found none'),
    ("call §f 1\nf: procedure", 'expected at most 0 arguments for "f", found 1'),
    ("say §f()\nf: procedure", 'expected a value, found a call of "f", which has no result'),
    (
        "s = ''\ncall f §s\nf: procedure\narg expose n = .int",
        "expected a variable of .int for argument 1, which is exposed, found .string",
    ),
    ("§f: procedure = .int\nif 0 then return 1", '"f" can reach its end without returning .int'),
    ("f: procedure = .int\n§return", "expected .int to return, found nothing"),
    ("f: procedure\nreturn §1", 'expected nothing to return, as "f" declares no result'),
    ("f: procedure\n§f: procedure", '"f" is declared twice'),
    ("main: procedure = §.string\nreturn ''", "expected .int, found .string"),
    ("say arg(1, , §3)", 'expected a number and then "E" or "O" for "arg"'),
    ("say §?x", 'expected an argument after "?", found "x"'),
]

CLASSES = [
    ("say .box().§area()" + CLASS, 'expected an object with the method "area", found .bad..box'),
    ("x = §.box.big()" + CLASS, '.bad..box has no factory "big"'),
    ("x = .box()\nsay §x[1]" + CLASS, '.bad..box cannot be indexed, as it has no method "get"'),
    ("x = .box\ny = .object\nx = §y" + CLASS, "expected .bad..box in this assignment, found .obj"),
    ("one: class implements §.box" + CLASS, "expected an interface, found .bad..box"),
    (SHAPE + "§box: class implements .shape", 'this class lacks the method "area" of .bad..shape'),
    (
        SHAPE + "box: class implements .shape\n§area: method = .int\nreturn 1",
        'expected the arguments that "area" has in .bad..shape',
    ),
    (
        SHAPE + "box: class implements .shape\n§area: method\narg scale = .int",
        "expected the result .int, as in .bad..shape, found .void",
    ),
    (
        SHAPE + "return 1\nbox: class implements .shape\n§area: method = .int\nreturn 2",
        '"area" has a body in .bad..shape, which is final',
    ),
    ("box: class\n§*: match\nreturn 1", "this match has no factory of its name"),
    ("box: class\nn = §1", 'expected a type such as .int, found "1"'),
    ("box: class\nn = .int §with register.1", '"with register" is not supported'),
]

SYNTAX = [
    ("§assembler say 1", '"assembler" is not supported'),
    ("§do\nsay 1", 'this "do" has no "end"'),
    ("if 1 then§", "expected a statement, found the end of the file"),
    ("if 1\n§say 2", 'expected "then", found "say"'),
    ("say (1§\n", 'expected ")", found the end of the clause'),
    ("say §'open", "this string has no closing quote"),
    ("say 1 §/* open", "this comment has no end"),
    ("say 'é' §$", "this character cannot be used outside a string or comment"),
    ("say '4§g'x", "expected a hexadecimal digit in this string"),
    ("say §1e-9999999999", "this number's exponent is too large"),
    ("§end", 'expected a statement, found "end"'),
    ("§leave", '"leave" must be inside a loop'),
    ("do 2\n§iterate k\nend", '"iterate" must be inside a loop over k'),
    ("x = §do\nnop\nend", 'this "do" is an expression, but has no "leave with"'),
    ("do\nnop\non signal §oops\nend", 'expected the name of a signal, found "oops"'),
    ("n = 3\na = .int[§n]", 'expected a whole number or * as the bound of an array, found "n"'),
    ("numeric digits §0", "expected a number from 1 to 65535"),
    ("here: §say 1", 'expected "procedure", "class" or "interface", found "say"'),
    ("say 1\n§options levelb", '"options" must come first in the file'),
]

DECLARATIONS = [
    ("f: procedure\narg a = 1\n§arg b = 1", "arg"),
    ("numeric digits §many", 'expected a whole number or "inherited"'),
    ("numeric form §round", 'or "inherited", found "round"'),
    ("numeric §speed 1", 'expected "digits", "fuzz", "form", "case" or "standard"'),
    ("§f: procedure\nnumeric digits 3\nnumeric fuzz 3", "fuzz"),
    ("constant K = 1\nconstant §K = 2", '"k" is declared twice'),
    ("box: class\n§box: class", "is declared twice"),
    (SHAPE + "box: class implements .shape §.shape", "this interface is named twice"),
    ("shape: interface\n§size = .int", "expected a method or factory"),
    ("shape: interface\n§*: factory\nreturn", "factory"),
    ("§f: procedure = .int\narg n = f()\nreturn n", 'a default of "f" depends on itself'),
    ("§main: procedure\narg a = .int[]", 'as the arguments of "main"'),
    ("a = §.void[]", "expected the type of a value, found .void"),
    ("a = .int[§3000000000]", "a bound cannot be beyond 2147483647"),
    ("a = .int[§3 to 2]", "the upper bound is below the lower"),
    ("b = .int[]\na.1 = §b", 'expected an element for the new array "a", found .int[*]'),
]

STATEMENTS = [
    ("select\nwhen 1 then nop\n§say 1\nend", 'expected "when", "otherwise" or "end"'),
    ("§then nop", '"then" must come after "if" or "when"'),
    ("signal on error §mend", 'expected "call" and a handler'),
    ("§signal on error call mend", '"mend"'),
    ("signal §oops", 'expected the name of a signal, found "oops"'),
    ("a = .int[]\ndo §a = 1 to 2\nend", "expected a variable that is a number, to count with"),
    ("§leave with 1", "leave with"),
    ("call a.b§\n", "expected arguments in parentheses"),
    ("§f() = 1", "expected a variable or an element to assign"),
    ("x = 1\nr = reference x\ns = reference §r", "a reference cannot refer to another"),
    (
        'x = 1\ns = ""\ny = dereference reference x\ny = dereference reference §s',
        "expected a reference to .int, found reference .string",
    ),
    ("say §0x10000000000000000", "this number has more than 64 bits"),
    ("say §typeof(1, 2)", 'expected 1 argument for "typeof", found 2'),
    ("say §.int(1, 2)", "has no such factory"),
    ('parse value "a" with x §* y', "expected a variable, a period, a string or a position"),
    ('address system "x" §sandbox y', "SANDBOX is for the environments of a host program"),
    ('address system "x" output a §output b', "one each of INPUT, OUTPUT and ERROR"),
    ('address system "x" expose §a', 'EXPOSE names "a", which is not a variable'),
    ("execio 1 diskx f§", "expected DISKR, DISKW or DISKA"),
    ("fsay §1", "expected a template in quotes"),
    ("b = .binary\nsay §<at..u8>(0, 1) b", "in the parentheses"),
    ("b = .binary\nsay §<at..u7>(0) b", "int, float, binary, string or decimal"),
    ("b = .binary\n§<at..u7>(0) b = 1", "int, float, string or decimal to write"),
    ("b = .binary\nsay §<compare..u7>(b, 0, 1)", "int, float, binary or string"),
    ("§<sizeof..u8> = 1", "expected <at..type> to write to"),
]


class ErrorTest(CommandTest):
    def check(self, source):
        self.write("bad.crexx", source)
        return self.regulus("check", "bad.crexx")

    def assert_refusals(self, cases):
        for source, message in cases:
            with self.subTest(source=source):
                source = "options levelb\n" + source
                lines = source[: source.index("§")].split("\n")
                result = self.check(source.replace("§", "").encode())
                place = f"bad.crexx:{len(lines)}:{len(lines[-1]) + 1}: error: "
                self.assertEqual(result.stdout[: len(place)], place, result.stdout)
                self.assertIn(message, result.stdout)
                self.assertEqual(result.returncode, 1)

    def test_types(self):
        self.assert_refusals(TYPES)

    def test_calls(self):
        self.assert_refusals(CALLS)

    def test_classes(self):
        self.assert_refusals(CLASSES)

    def test_syntax(self):
        self.assert_refusals(SYNTAX)

    def test_declarations(self):
        self.assert_refusals(DECLARATIONS)

    def test_statements(self):
        self.assert_refusals(STATEMENTS)

    def test_running_reports_the_line_and_column(self):
        result = self.regulus(self.write("bad.crexx", 'say "never"\nn = 1\nn = "many"\n'))
        self.assert_error(result, "92.1")
        self.assertIn('bad.crexx", line 3, column 5:', result.stderr)
        self.assertIn('3 | n = "many"\n       |     ^\n', result.stderr)
        self.assertEqual(result.stdout, "")

    def test_options(self):
        self.assertIn('found "fast"', self.check("options levelb fast\n").stdout)
        self.assertIn("only levelb and levelc", self.check("options levelg\n").stdout)

    def test_source_that_is_not_utf8(self):
        self.assertIn("2:9: error: a Level B source must be in UTF-8",
                      self.check(b"say 1\nsay 'caf\xe9'\n").stdout)
        self.assertIn("must be in UTF-8", self.check("say 1\n".encode("utf-16")).stdout)

    def test_deep_nesting(self):
        depth = 100000
        for source in [
            "say " + "(" * depth + "1" + ")" * depth,
            "x = 1; say " + "x + " * depth + "1",
            "say " + "- " * depth + "1",
            "do;" * depth + "end;" * depth,
            "if 1 then " * depth + "nop",
            "say f()" + ".g()" * depth,
            "say max(" + "1, " * depth + "1)",
            "".join(f"constant c{n} = c{n + 1}\n" for n in range(depth)),
        ]:
            with self.subTest(source=source[:20]):
                self.assertRegex(self.check(source).stdout, "nested (more than 10000|too) deep")

    def test_length_is_no_depth(self):
        count = 20000
        chain = "else ".join(f"if x = {n} then say {n}\n" for n in range(count))
        source = f"x = {count - 1}\n{chain}say length(''" + " x" * count + ")\n"
        result = self.regulus(self.write("long.crexx", source))
        self.assertEqual(result.stdout, f"{count - 1}\n{count * 6}\n")


if __name__ == "__main__":
    unittest.main()

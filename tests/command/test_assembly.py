"""Assembly that is written by hand."""

import unittest

from support import ROOT, CommandTest


def lines(text):
    """Assembly in which " / " stands for a line end."""
    return text.replace(" / ", "\n") + "\n"


class AssemblyTest(CommandTest):
    def run_assembly(self, text, *arguments):
        self.write("code.rga", text)
        return self.regulus("code.rga", *arguments)

    def assert_says(self, text, expected):
        result = self.run_assembly(lines(text))
        self.assertEqual((result.stdout, result.stderr, result.returncode), (expected, "", 0))

    def test_example_in_the_docs(self):
        example = (ROOT / "docs" / "assembly.md").read_text().split("```")[1]
        self.assert_says(example, "3 to go\n2 to go\n1 to go\n")

    def test_nothing_is_a_program(self):
        self.assertEqual(self.run_assembly("").returncode, 0)
        self.assert_says("; only a comment", "")

    def test_letter_case_and_line_ends(self):
        text = '\xef\xbb\xbfCLAUSE\r\n Jump On\r\na:\r\nON: b: Constant.QUIET T0,"Ab";c\r\nsay t0'
        self.assertEqual(self.run_assembly(text).stdout, "Ab\n")

    def test_lines_that_end_in_carriage_returns(self):
        text = '; a comment\rclause\rconstant t0, "Ab"\rsay t0\r'
        self.assertEqual(self.run_assembly(text).stdout, "Ab\n")

    def test_constants(self):
        self.assert_says(
            r'clause / constant t0, "\x41\xfF\t\"\\;\r\n" / say t0 / constant t0, 1e+3 / say t0',
            'A\xff\t"\\;\r\n\n1E+3\n',
        )

    def test_temporaries_in_any_order(self):
        self.assert_says(
            "clause / variable t7, a / variable t3, b / assign t7, b / assign t3, a"
            ' / element t1, row., [a, "x", 2] / variable t0, b / concatenate.blank t9, t0, t1'
            " / say t9",
            "A ROW.B.x.2\n",
        )

    def test_jump_into_a_clause(self):
        count = "constant t0, 2 / loop_value.repeat t0, t0 / loop_begin loop0, [-, -, t0]"
        self.assert_says(
            "clause / constant t0, 0 / branch.if t0, on / clause loop0 / jump out"
            f" / on: {count} / again: loop_count loop0, out / call -, inner, [] / jump again"
            " / out: exit"
            f" / label inner / clause loop0 / {count} / again2: loop_count loop0, done"
            " / constant t0, x / say t0 / jump again2 / done: return",
            "X\n" * 4,
        )

    def test_several_modules(self):
        text = lines(
            "clause / call t0, half, [] / say t0 / call -, half, []"
            " / .module half / clause / constant t0, 1 / constant t1, 0"
            " /   divide t0, t0, t1 / return t0"
        )
        result = self.run_assembly(text)
        self.assert_error(result, "42.3")
        self.assertIn('code.rga(half)", line 6', result.stderr)
        self.assertIn("9 | divide t0, t0, t1\n", result.stderr)

    def test_source_is_what_errors_show(self):
        result = self.run_assembly(
            lines(
                "| /* mine */ / |   frob twice / clause / constant t0, 2"
                " / call t0, sourceline, [t0] / say t0 / raise 49 @8"
            )
        )
        self.assertEqual(result.stdout, "  frob twice\n")
        self.assertIn("line 2:", result.stderr)
        self.assertIn("     2 | frob twice\n       |      ^\n", result.stderr)

    def test_mistakes(self):
        for text, message in [
            ("clause /   sing t0", '2:3: there is no instruction "sing"'),
            ("compare t0", '1:1: "compare" needs a mode that exists, as in "compare.lt"'),
            ("say.loud t0", '1:1: "say.loud" needs a mode that exists, as in "say"'),
            ("say", "1:4: expected a temporary such as t0; found the end of the line"),
            ("say x", '1:5: expected a temporary such as t0; found "x"'),
            ("say t0, t1", '1:7: expected the end of the line; found ","'),
            ("add t0 t1", '1:8: expected "," and another operand; found "t1"'),
            ("say t99999999999", "1:5: the number is too great"),
            ("variable t0, a.b", '1:14: expected a simple symbol; found "a.b"'),
            ('stem t0, "a."', "1:10: expected a stem; found a string"),
            ("call -, f, [t0", '1:15: expected "," or "]"; found the end of the line'),
            ("procedure [(a]", '1:14: expected ")"; found "]"'),
            ('constant t0, "a\\"', "1:14: the string has no closing quote"),
            ('constant t0, "\xc3\xa9\\x4"', '1:16: an escape is one of \\" \\\\ \\n \\r \\t and'),
            ("\x00", "1:1: expected an instruction; found the byte 0x00"),
            ("trap.signal oops, x", '1:13: expected a condition; found "oops"'),
            ("raise 4.1000", "1:7: no such error"),
            ("label a, b", '1:10: expected "nested"; found "b"'),
            ("clause / jump Away", '2:6: there is no jump label "Away"'),
            ("a: clause / A:", '2:1: there is already a jump label "A"'),
            ("a: clause / .module two / clause / jump a", '4:6: there is no jump label "a"'),
            (".module a / .module A", "2:1: two modules have the same name"),
            ('.module "a/b"', "1:1: a module's name cannot have a slash"),
            ("clause @3", "1:8: a place needs source lines above it"),
            ("clause / | nop", "2:1: the source must start before the code"),
            ("1 | nop / 3 | nop", "2:1: this is line 2 of the source"),
            ("| nop / clause @3:1", "2:9: the source above has no line 3, column 1"),
            ("; comment / exit", "2:1: code before the first clause"),
            ("clause /  say t0", "2:2: no such temporary"),
            ("clause / pull t0 / say t0 /   say t0", "4:3: temporary read while empty"),
            ("clause / pull t0 / clause", "3:1: temporary live at the end of a clause"),
            ("clause / jump x / label a / x: clause", "3:1: jump across a callable label"),
        ]:
            with self.subTest(text=text):
                self.write("code.rga", lines(text))
                for result in self.regulus("asm", "code.rga"), self.regulus("code.rga"):
                    self.assertTrue(result.stderr.startswith("code.rga:" + message), result.stderr)
                    self.assertEqual((result.returncode, result.stderr.count("\n")), (253, 1))
                self.assertFalse((self.folder / "code.rgb").exists())


if __name__ == "__main__":
    unittest.main()

"""Source files as editors and transfers leave them, and sources of extreme shapes."""

import unittest

from support import CommandTest

PROGRAM = ["/* two", "lines */", "say 'a',", "  'b' -- note", "do 2", "  say 1", "end"]
OUTPUT = "a b\n1\n1\n"


def numbered(lines):
    """The lines as 80-column records with sequence numbers."""
    return [f"{line:72}{100 * number:08}" for number, line in enumerate(lines, 1)]


class FileForms(CommandTest):
    def test_crlf(self):
        self.assertEqual(self.output_of("\r\n".join(PROGRAM) + "\r\n"), OUTPUT)

    def test_carriage_returns_alone(self):
        self.assertEqual(self.output_of("\r".join(["#!regulus"] + PROGRAM) + "\r"), OUTPUT)

    def test_crlf_counts_lines_once(self):
        result = self.run_program("nop\r\n\r\nsay 1 +\r\nnop\r\n")
        self.assert_error(result, "35.1")
        self.assertIn("line 3", result.stderr)

    def test_no_last_newline(self):
        for ending in ["", " -- note", " /* note */", ";", "\r"]:
            with self.subTest(ending):
                self.assertEqual(self.output_of("say 'last'" + ending), "last\n")

    def test_unfinished_at_end_of_file(self):
        for source, error in [("say 'a", "6.2"), ("/* *", "6.1"), ("/*/", "6.1"), ("1 |", "35.1")]:
            with self.subTest(source):
                self.assert_error(self.run_program(source), error)

    def test_nothing_to_run(self):
        for source in ["", "\n", "\xef\xbb\xbf", "\x1a", "#!/usr/bin/env regulus", "-- note"]:
            with self.subTest(source):
                self.assertEqual(self.output_of(source), "")

    def test_byte_order_mark(self):
        self.assertEqual(self.output_of("\xef\xbb\xbfsay sourceline(1)\n"), "say sourceline(1)\n")

    def test_end_of_file_mark(self):
        for ending in ["\x1a", "\r\n\x1a", "\r\n\x1a\r\n", "\n\x1a\x1a\x1a"]:
            with self.subTest(ending):
                self.assertEqual(self.output_of("say sourceline()" + ending), "1\n")

    def test_end_of_file_mark_elsewhere(self):
        self.assertEqual(self.output_of("say c2x('\x1a') /* \x1a */\n"), "1A\n")
        self.assert_error(self.run_program("nop\n\x1a\nnop\n"), "13.1")

    def test_shebang_is_line_one(self):
        source = "#!/usr/bin/env regulus 'odd\ncall here\nhere: say sigl\n"
        self.assertEqual(self.output_of(source), "2\n")
        self.assertEqual(self.output_of("\xef\xbb\xbf" + source), "2\n")

    def test_tabs_and_form_feeds(self):
        source = "\tsay\t'a'\t\t'b',\t\n'c'\n\f\nsay c2x('\t')\n"
        self.assertEqual(self.output_of(source), "a b c\n09\n")

    def test_not_sign_in_each_encoding(self):
        for sign in ["\xc2\xac", "\xac", "\xaa"]:
            with self.subTest(sign):
                self.assertEqual(self.output_of(f"say (1 {sign}= 2) ({sign}1)"), "1 0\n")

    def test_zero_bytes(self):
        self.assertEqual(self.output_of("say c2x('a\0b') /* \0 */ -- \0\n"), "610062\n")
        self.assert_error(self.run_program("say 1 \0\nsay 2\n"), "13.1")

    def test_utf16_is_named(self):
        for encoding in ["utf-16-le", "utf-16-be"]:
            for mark in ["\ufeff", ""]:
                with self.subTest(encoding=encoding, mark=mark):
                    result = self.run_program(f"{mark}/* */\nsay 1\n".encode(encoding))
                    self.assertNotEqual(result.returncode, 0)
                    self.assertIn("UTF-16", result.stderr)

    def test_sequence_numbers_throughout_are_ignored(self):
        self.assertEqual(self.output_of("\n".join(numbered(PROGRAM)) + "\n\n"), OUTPUT)
        self.assertEqual(self.output_of("\r\n".join(numbered(PROGRAM))), OUTPUT)

    def test_sequence_numbers_after_utf8(self):
        source = "\n".join(numbered(["say ¬0", "say 2"])).encode()
        self.assertEqual(self.output_of(source), "1\n2\n")

    def test_sequence_numbers_on_some_lines_are_ignored(self):
        full = "say " + "7" * 68
        source = "\n".join(["say 0"] + numbered(["say 1", full, "say 2", "say 3"]))
        self.assertEqual(self.output_of(source), f"0\n1\n{full[4:]}\n2\n3\n")
        self.assertEqual(self.output_of("nop\nnop\n" + numbered(["say 1"])[0]), "1\n")

    def test_sequence_fields_may_start_with_a_name(self):
        source = "".join(f"{line:72}PRO{10 * n:05}\n" for n, line in enumerate(PROGRAM, 1))
        self.assertEqual(self.output_of(source), OUTPUT)

    def test_ebcdic_is_named(self):
        result = self.run_program("/* REXX */\nsay 1\n".encode("cp037"))
        self.assertNotEqual(result.returncode, 0)
        self.assertIn("EBCDIC", result.stderr)

    def test_doubtful_sequence_numbers_are_named(self):
        result = self.run_program(f"do 2\n{'end':72}12345678\n")
        self.assertNotEqual(result.returncode, 0)
        self.assertIn("columns 73 to 80", result.stderr)

    def test_one_line_may_end_in_a_long_number(self):
        self.assertEqual(self.output_of("say " + "7" * 76), "7" * 76 + "\n")


class ExtremeShapes(CommandTest):
    def test_deeply_nested_comments(self):
        self.assertEqual(self.output_of("/* " * 100_000 + "*/ " * 100_000 + "say 1"), "1\n")

    def test_long_expressions(self):
        self.assertEqual(self.output_of("a = 1; say 0" + " + a" * 100_000), "100000\n")
        self.assertEqual(self.output_of("a = 1; say words(" + "a " * 100_000 + ")"), "100000\n")

    def test_long_else_if_chain(self):
        chain = "else ".join(f"if n = {n} then say {n}\n" for n in range(20_000))
        self.assertEqual(self.output_of("n = 19999\n" + chain), "19999\n")

    def test_many_arguments(self):
        arguments = ", ".join(str(n) for n in range(1, 5001))
        source = f"call last {arguments}\nexit\nlast: say arg() arg(5000)"
        self.assertEqual(self.output_of(source), "5000 5000\n")

    def test_many_names(self):
        source = "".join(f"v{n} = {n}\n" for n in range(70_000)) + "say v0 v65536 v69999"
        self.assertEqual(self.output_of(source), "0 65536 69999\n")


if __name__ == "__main__":
    unittest.main()

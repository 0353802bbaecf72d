"""What the compiler of Classic Rexx refuses. The numbers and words are the standard's."""

import unittest

from support import CommandTest

REFUSALS = [
    ("select; say 1; end", "7.1", 'SELECT on line 2 requires WHEN; found "say"'),
    ("select; when 1 then nop; say 1; end", "7.2", "requires WHEN, OTHERWISE, or END"),
    ("then", "8.1", "THEN has no corresponding IF"),
    ("else nop", "8.2", "ELSE has no corresponding THEN"),
    ("when 1 then nop", "9.1", "WHEN has no corresponding SELECT"),
    ("otherwise", "9.2", "OTHERWISE has no corresponding SELECT"),
    ("end", "10.1", "END has no corresponding DO or SELECT"),
    ("do i = 1 to 2\nend j", "10.2", "DO on line 2 must have a symbol following that matches"),
    ("do; end j", "10.3", 'there is no control variable; found "j"'),
    ("select; when 1 then nop; end name", "10.4", "must not have a symbol following"),
    ("do; if 1 then end", "10.5", "END must not immediately follow THEN"),
    ("do; if 1 then nop; else end", "10.6", "END must not immediately follow ELSE"),
    ("say \xc3\xa9", "13.1", "('C3A9'X)"),
    ("select; when 1 then nop", "14.2", "SELECT instruction requires a matching END"),
    ("if 1 then", "14.3", "THEN requires a following instruction"),
    ("if 1 then nop; else", "14.4", "ELSE requires a following instruction"),
    ("say '12 'x", "15.1", "position 3 in hexadecimal string"),
    ("say ' 1'b", "15.2", "position 1 in binary string"),
    ("say 'g'x", "15.3", 'found "g"'),
    ("say '12'b", "15.4", 'found "2"'),
    ("if 1\nsay 2", "18.1", "IF keyword on line 2 requires matching THEN"),
    ("select; when 1\nsay 2; end", "18.2", "WHEN keyword on line 2 requires matching THEN"),
    ("f: procedure expose 3", "20.1", 'Name required; found "3"'),
    ("parse var 3 a", "20.1", 'Name required; found "3"'),
    ("do 2; leave 3; end", "20.2", 'Found "3" where only a name is valid'),
    ("call on syntax", "25.1", 'found "syntax"'),
    ("signal on nothing", "25.3", 'found "nothing"'),
    ("address system 'x' with output nothing", "25.7", 'found "nothing"'),
    ("numeric form nothing", "25.11", "keywords ENGINEERING or SCIENTIFIC;"),
    ("parse nothing a", "25.12", "ARG, LINEIN, PULL, SOURCE, VALUE, VAR, or VERSION;"),
    ("numeric nothing", "25.15", 'found "nothing"'),
    ("do forever 3; end", "25.16", "WHILE or UNTIL"),
    ("f: procedure hide a", "25.17", 'EXPOSE or nothing; found "hide"'),
    ("do i = 1 TO 2 TO 3; end", "27.1", 'Invalid use of keyword "TO"'),
    ("do while 0 UNTIL 1; end", "27.1", 'Invalid use of keyword "UNTIL"'),
    ("3 = 1", "31.1", 'cannot be assigned to a number; found "3"'),
    ("1.5e+3 = 1", "31.1", 'found "1.5e+3"'),
    ("3a = 1", "31.2", 'must not start with a number; found "3a"'),
    (".a = 1", "31.3", 'must not start with a "."'),
    ("if 1 + then nop", "35.1", 'Invalid expression detected at "then"'),
    ("parse var a b + c", "38.2", 'Invalid parsing position detected at "c"'),
    ("parse value 1 a", "38.3", "PARSE VALUE instruction requires WITH"),
    ("drop (a b)", "46.1", 'Extra token ("b")'),
    ("address system 'x' with output stem 3", "53.2", "Variable reference expected after STEM"),
    ("address system 'x' with output stem a", "53.3", "STEM must have one period"),
]


class SyntaxErrors(CommandTest):
    def test_each_is_reported_before_anything_runs(self):
        for source, number, words in REFUSALS:
            with self.subTest(source):
                result = self.run_program(f"say 'ran'; exit\n{source}\n")
                self.assert_error(result, number)
                self.assertIn(words, result.stderr)
                self.assertEqual(result.stdout, "")


if __name__ == "__main__":
    unittest.main()

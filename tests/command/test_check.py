"""regulus check: errors, warnings, and the habits that must draw no warning."""

import os
import re
import unittest

from support import CommandTest

NEVER_SET = 'variable "{}" is read but never set'


class CheckTest(CommandTest):
    def warnings(self, source, **options):
        """The report on a program that must compile, without the file's name."""
        self.write("p.rexx", source)
        result = self.regulus("check", "p.rexx", **options)
        self.assertEqual((result.returncode, result.stderr), (0, ""), result.stdout)
        return [re.sub(r"^p\.rexx:| warning:", "", line) for line in result.stdout.splitlines()]

    def assert_names(self, cases):
        """Each source draws warnings for just these names, in this order."""
        for source, names in cases.items():
            with self.subTest(source):
                found = [line.split('"')[1] for line in self.warnings(source)]
                self.assertEqual(found, names.split())


class Errors(CheckTest):
    def test_nothing_runs(self):
        self.assertEqual(self.warnings("say 1; 'touch made'; call lineout 'made', 1"), [])
        self.assertFalse((self.folder / "made").exists())

    def test_every_file_is_checked(self):
        self.write("a", "nop\n  say (1\n")
        self.write("c", "say x\n")
        (self.folder / "d").mkdir()
        result = self.regulus("check", "a", "b", "c", "d")
        self.assertEqual(result.returncode, 1)
        lines = result.stdout.splitlines()
        self.assertEqual(len(lines), 4)
        self.assertRegex(lines[0], r"^a:2:7: error: Unmatched .* \(error 36\)$")
        self.assertRegex(lines[1], r"^b: error: .*No such file")
        self.assertEqual(lines[2], "c:1:5: warning: " + NEVER_SET.format("x"))
        self.assertRegex(lines[3], r"^d: error: .*directory")

    def test_standard_input(self):
        result = self.regulus("check", "-", stdin="end")
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stdout, r"^<stdin>:1:1: error: .*10\.1")

    def test_no_file(self):
        result = self.regulus("check")
        self.assertEqual(result.returncode, 2)
        self.assertIn("a file must follow", result.stderr)

    def test_lost_report(self):
        with open("/dev/full", "wb") as full:
            result = self.regulus("check", self.write("p", "say x"), stdout=full)
        self.assertEqual(result.returncode, 1)
        self.assertIn("cannot write", result.stderr)

    def test_utf16_is_named(self):
        result = self.regulus("check", self.write("p", "/* */\nsay 1\n".encode("utf-16")))
        self.assertEqual(result.returncode, 1)
        self.assertIn("UTF-16", result.stdout)

    def test_sequence_numbers_are_ignored(self):
        source = f"{'do 2':72}00000100\n{' say x':72}00000200\n{'end':72}00000300\n"
        self.assertEqual(self.warnings(source), ["2:6: " + NEVER_SET.format("x")])

    def test_columns_count_characters(self):
        for source in ["say 'é£' x".encode(), "\ufeffsay\t'日本' x".encode(), b"say '\xa3\xe9' x"]:
            with self.subTest(source):
                self.assertEqual(self.warnings(source), ["1:10: " + NEVER_SET.format("x")])


class Variables(CheckTest):
    def test_likely_spelling_is_as_written(self):
        self.assertEqual(
            self.warnings("lineCount = 1\r\nsay 1 lineCuont LINECUONT\r\n"),
            ["2:7: " + NEVER_SET.format("lineCuont") + '; did you mean "lineCount"?'],
        )

    def test_suggestions(self):
        cases = {"totl": "total", "totall": "total", "tatal": "total", "list": "list."}
        cases |= {"lsit.1": "list.", "adres2": "address", "tot": None, "y": None}
        for name, meant in cases.items():
            with self.subTest(name):
                [line] = self.warnings(f"total = 1; list.1 = 2; address = 3; x = 4; say {name}")
                self.assertEqual((line.split('"') + [None])[3], meant)

    def test_source_order(self):
        self.assert_names({"do until b; say a b; end; call f; say c": "b a f c"})

    def test_ways_to_set(self):
        self.assert_names(
            {
                "parse arg a b.1 . 5 c; pull d; do e = 1; say a b.2 c d e; end": "",
                "say a; a = 1": "",
                "s. = 0; say s.1 t.1": "t.",
                "do k over s.; say k; end": "s.",
                "parse arg a (b) =(c); drop (d)": "b c d",
                "address system 'ls' with output stem out.; say out.0": "",
            }
        )

    def test_updating_is_not_setting(self):
        self.assertEqual(
            self.warnings("do 3; n = n + 1; end"),
            ['1:11: variable "n" is updated but never set to a first value'],
        )
        self.assert_names({"n += 1; upper u": "n u", "n = 0; n += 1": "", "s.1 = s.1 + 1": ""})

    def test_special_variables(self):
        self.assert_names(
            {
                "say rc result sigl": "rc result",
                "'ls'; call length 1; say rc result": "",
                "signal on syntax; exit; syntax: say rc sigl": "",
            }
        )

    def test_symbols_as_constants(self):
        self.assert_names(
            {
                "say date(S) strip(1, L) length(s2)": "s2",
                "pull answer; if answer = YES then nop; if answer = other then nop": "other",
                "person.name = 1; say person.name; names = 2": "",
                "ls mydir": "",
                "call lineout stderr, linein(stdin) linein(file)": "file",
                "filename = 1; 'rm' filenme": "filenme",
                "index = 1; a.index = 2; say a.idnex": "idnex",
            }
        )

    def test_set_out_of_sight(self):
        self.assert_names(
            {
                "'EXECIO * DISKR in (STEM line. FINIS'; say line.0 other.0": "other.",
                "'EXECIO * DISKR in (STEM' line. 'FINIS'; say line.0": "",
                "'EXECIO * DISKR in (STEM row'; say row0 row1": "",
                "call SysFileTree '*', 'files'; say files.0; exit; SysFileTree:": "files.",
                "call value 'a', 1; say a b": "b",
                "if symbol('debug') = 'VAR' then say debug": "",
                "'ls'; say 'count:' count": "count",
                "pull name; call value name, 1; say a": "",
                "pull code; interpret code; say a": "",
                "pull code; amount = 1; interpret code; say amuont": "amuont",
                "address ispexec; 'DISPLAY PANEL(p)'; say zcmd field": "",
            }
        )

    def test_stems_named_to_functions(self):
        source = "call SysFileTree '*', 'files'; call OutTrap lines.; say files.0 lines.0 other.0"
        found = [line.split('"')[1] for line in self.warnings(source) if "variable" in line]
        self.assertEqual(found, ["other."])


class Scopes(CheckTest):
    def test_not_exposed(self):
        [line] = self.warnings("limit = 1; call f; exit\nf: procedure; say limit")
        self.assertRegex(line, r'^2:19: variable "limit" .* in this scope.*EXPOSE')

    def test_what_a_scope_sees(self):
        self.assert_names(
            {
                "a = 1; b = 2; call f; exit; f: procedure expose a c; say a b c": "b c",
                "call f; say a b; exit; f: procedure expose a; a = 1; b = 2": "b",
                "s.1 = 1; call f; exit; f: procedure expose s.1; say s.1": "",
                "a = 1; b = 1; g = 'a'; call f; exit; f: procedure expose (g); say a b": "b",
                "call f; exit; f: procedure; call g; say a; return; g: a = 1; return": "",
                "call f; exit; f: procedure; say a; return; g: a = 1; return": "a",
                "call f; exit; f: procedure; say a; if 0 then return; g: a = 1": "",
                "a = 1; call g; call f; exit; f: procedure; call g; return; g: say a": "",
                "signal on halt; call f; exit; halt: say a; exit; f: procedure; a = 1": "",
                "call ('G'); say a; exit; g: a = 1": "",
                "exit; unused: say a b; return; f: procedure; a = 1": "b",
            }
        )


class Routines(CheckTest):
    def test_missing(self):
        self.assertEqual(
            self.warnings("call repot\nsay lenght(1) lenght(2)\nsignal finsh\nreport: Finish:"),
            [
                '1:6: routine "repot" not found; did you mean "report"?',
                '2:5: routine "lenght" not found; did you mean "LENGTH"?',
                '3:8: label "finsh" not found; did you mean "Finish"?',
            ],
        )

    def test_labels(self):
        self.assert_names(
            {
                "signal on syntax; call on halt name stop; signal off error": "SYNTAX STOP",
                "call 'F'; f:": "F",
                "signal inner; do; inner: nop; end": "inner",
                "call '0a'x": "?",
            }
        )

    def test_external(self):
        self.write("beside.rexx", "")
        self.write("library/far.rex", "")
        path = {"env": os.environ | {"REGULUS_PATH": str(self.folder / "library")}}
        self.assertEqual(self.warnings("call beside; say far()", **path), [])
        self.assert_names({"call beside; say far()": "far"})

    def test_packages(self):
        source = "call RxFuncAdd 'SockLoadFuncs', 'rxsock', 'x'; call SockLoadFuncs; call SockBind"
        self.assertNotIn("Sock", "".join(self.warnings(source)))
        self.assertIn("lenght", "".join(self.warnings(source + " lenght(1)")))

    def test_argument_counts(self):
        self.assertEqual(
            self.warnings("say left(1) max(1,2,3,4,5,6,7)\ncall Length 1, 2\nsay pos(, 1)"),
            [
                '1:5: not enough arguments to "left"; the minimum is 2',
                '2:6: too many arguments to "Length"; the maximum is 1',
                '3:5: missing argument to "pos"; it requires argument 1',
            ],
        )
        self.assert_names({"say left(1) length(1,); left:": "", "say 'LEFT'(1); left:": "LEFT"})

    def test_file_that_replaces_a_function_takes_any_arguments(self):
        source = "say trim(1, 2) hash(1, 2) length(1, 2)"
        self.assert_names({source: "trim hash length"})
        self.write("trim.rexx", "return 1")
        self.write("length.rexx", "return 1")
        self.assert_names({source: "hash length"})

    def test_leave_outside_a_loop(self):
        [line] = self.warnings("select; when 1 then leave; end")
        self.assertRegex(line, r"^1:21: LEAVE .*\(error 28\.1\)$")


class HugePrograms(CheckTest):
    def test_many_unset_names(self):
        source = "".join(f"known{n} = unknown{n}\n" for n in range(50_000))
        self.assertEqual(len(self.warnings(source)), 50_000)

    def test_many_scopes_share_much_code(self):
        scopes = "".join(f"p{n}: procedure; call common; return\n" for n in range(5_000))
        common = "common: a = 1\n" + "say a\n" * 20_000 + "say b"
        self.assertEqual(self.warnings(scopes + common), ["25002:5: " + NEVER_SET.format("b")])


if __name__ == "__main__":
    unittest.main()

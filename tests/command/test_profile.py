"""--profile and its reports. Times vary, so only counts and vast differences are tested."""

import csv
import io
import json
import unittest
from html.parser import HTMLParser

from support import CommandTest

# Far longer than a busy machine is likely to stall any other line.
SPIN = "do 9000000; n = (n * 31 + 7) // 1009; end"

PLANTED = f"""\
n = 1
call cold
call warm
say n
exit
cold: n = n + 1
  return
warm: call hot
  return
hot:
  {SPIN}
  return
"""

COUNTED = """\
total = 0
do i = 1 to 100
  if i // 4 = 0 then
    call add i
end
say total
exit
add:
  total = total + arg(1)
  return
unused:
  say 'never'
"""

# Each is a line that runs once, and how a report shows it.
HOSTILE_LINES = [
    ("x = '</script><script>alert(1)</script><!--<script>'", None),
    ("x = '<img src=x onerror=alert(1)> &amp; %s %n \\ \\u0041'", None),
    ("x = '\",\"' \"','\"", None),
    ("x = '\xc3\xa9\xe2\x82\xac\xf0\x9f\x98\x80'", "x = 'é€😀'"),
    ("x = '\xe9 \xff \xc0\xaf \xed\xa0\xa0 \xe2\xa2'", "x = 'é ÿ À¯ í\xa0\xa0 â¢'"),
    ("x = '\xf4\xa0\xa0\xa0 \xf8\xa1\xa1\xa1'", "x = 'ô\xa0\xa0\xa0 ø¡¡¡'"),
    ("x = '\x00\x07\x1b[2J\x7f'", "x = '␀␇␛[2J␡'"),
    ("x = '\x9b \xc2\x9b \xe2\x80\xae \xe2\x80\xa8'", "x = '\ufffd \ufffd \ufffd \ufffd'"),
]
HOSTILE = "".join(f"{line}\n" for line, _ in HOSTILE_LINES)
SHOWN = [shown or line for line, shown in HOSTILE_LINES]


class Page(HTMLParser):
    """A page's elements, and the data that its script draws."""

    def __init__(self, text):
        super().__init__()
        self.elements = []
        self.profile = None
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.elements.append((tag, dict(attributes)))

    def handle_data(self, data):
        if data.strip() and self.elements[-1][1].get("id") == "profile":
            self.profile = json.loads(data)


class ProfileTest(CommandTest):
    def report(self, source, name, program="program.rexx"):
        """The text of a report, which must be UTF-8. The run's result is kept in `self.result`."""
        self.result = self.regulus(f"--profile={name}", self.write(program, source))
        return (self.folder / name).read_bytes().decode("utf-8")

    def rows(self, source, **options):
        """The CSV report's rows by kind."""
        rows = {}
        text = self.report(source, "out.csv", **options)
        for row in csv.DictReader(io.StringIO(text, newline=""), strict=True):
            self.assertNotIn(None, [*row, *row.values()])
            rows.setdefault(row["kind"], []).append(row)
        return rows

    def stacks(self, source, **options):
        """The folded report's stacks, the hottest first."""
        lines = self.report(source, "out.folded", **options).splitlines()
        for line in lines:
            self.assertRegex(line, r"^[^ ;]+(;[^ ;]+)* [1-9][0-9]*$")
        lines.sort(key=lambda line: -int(line.split(" ")[1]))
        return [line.split(" ")[0] for line in lines]


def counts(rows, key="text"):
    return {row[key]: int(row["count"]) for row in rows}


class Measures(ProfileTest):
    def test_a_planted_hot_line_is_first(self):
        rows = self.rows(PLANTED)
        self.assertEqual((rows["line"][0]["line"], rows["line"][0]["text"]), ("11", f"  {SPIN}"))
        procedure = rows["procedure"][0]
        self.assertEqual((procedure["line"], procedure["text"]), ("10", "HOT"))

    def test_a_total_includes_what_was_called(self):
        procedures = {row["text"]: row for row in self.rows(PLANTED)["procedure"]}
        hot = int(procedures["HOT"]["self_ns"])
        self.assertGreaterEqual(int(procedures["WARM"]["total_ns"]), hot)
        self.assertLess(int(procedures["WARM"]["self_ns"]), hot)
        self.assertLess(int(procedures["COLD"]["total_ns"]), hot)

    def test_counts_are_exact(self):
        rows = self.rows(COUNTED)
        self.assertEqual((self.result.stdout, self.result.stderr), ("1300\n", ""))
        lines = counts(rows["line"], "line")
        expected = {"1": 1, "3": 100, "4": 25, "6": 1, "9": 25, "10": 25, "12": None}
        self.assertEqual({line: lines.get(line) for line in expected}, expected)
        self.assertEqual(counts(rows["procedure"]), {"program.rexx": 1, "ADD": 25})
        self.assertEqual(counts(rows["opcode"])["SAY"], 1)
        self.assertEqual(counts(rows["pair"])["SAY EXIT"], 1)
        self.assertEqual(counts(rows["transition"])["call"], 25)
        self.assertEqual(counts(rows["transition"])["return"], 25)
        self.assertNotIn("signal", rows)

    def test_trapped_conditions_are_counted(self):
        rows = self.rows(
            "call on notready; n = 0\n"
            "do 2; x = linein('absent'); end\n"
            "novalue: n = n + 1\n"
            "if n > 3 then exit\n"
            "signal on novalue; say unset\n"
            "notready: return\n"
        )
        self.assertEqual(counts(rows["signal"]), {"NOVALUE": 3, "NOTREADY": 2})
        self.assertEqual(counts(rows["transition"])["handler of CALL ON"], 2)

    def test_a_run_that_ends_in_an_error_is_reported(self):
        rows = self.rows("call f\nexit\nf: do i = 3 to 0 by -1\n  x = 6 / i\nend\n")
        self.assert_error(self.result, "42.3")
        self.assertEqual(counts(rows["line"], "line")["4"], 4)
        self.assertEqual(counts(rows["signal"]), {"SYNTAX": 1})

    def test_the_exit_status_is_kept(self):
        self.assertEqual(counts(self.rows("exit 7\n")["line"]), {"exit 7": 1})
        self.assertEqual(self.result.returncode, 7)

    def test_an_external_routine_has_its_own_lines(self):
        path = self.write("far.rexx", f"n = 1\ncall work\nreturn n\nwork:\n{SPIN}\nreturn\n")
        source = "call work\nexit\nwork: return far() + far()\n"
        rows = self.rows(source)
        self.assertEqual((rows["line"][0]["file"], rows["line"][0]["line"]), (str(path), "5"))
        calls = {(row["file"] == str(path), row["text"]): row["count"] for row in rows["procedure"]}
        self.assertEqual(
            [calls[True, "far.rexx"], calls[True, "WORK"], calls[False, "WORK"]], ["2", "2", "1"]
        )
        self.assertEqual(self.stacks(source)[0], "program.rexx;WORK;far.rexx;far.rexx:WORK")
        self.assertRegex(self.report(source, "out.txt"), r"Line\n.* far\.rexx:5  do 9000000")
        files = Page(self.report(source, "out.html")).profile["files"]
        self.assertEqual([file["name"] for file in files], ["program.rexx", "far.rexx"])

    def test_interpreted_code_is_charged_to_its_interpret(self):
        rows = self.rows(f"n = 1\ncode = '{SPIN}; call f'\ninterpret code\nexit\nf: return\n")
        self.assertEqual(rows["line"][0]["text"], "interpret code")
        self.assertEqual(counts(rows["procedure"]), {"program.rexx": 1, "F": 1})

    def test_direct_recursion_is_one_frame_and_is_not_counted_twice(self):
        source = (
            "n = 1; call down 50; exit\n"
            "down: procedure expose n\n"
            f"if arg(1) > 1 then call down arg(1) - 1; else {SPIN}\n"
            "return\n"
        )
        self.assertEqual(self.stacks(source)[0], "program.rexx;DOWN")
        down, main = self.rows(source)["procedure"]
        self.assertEqual((down["text"], down["count"]), ("DOWN", "50"))
        self.assertLessEqual(int(down["total_ns"]), int(main["total_ns"]))

    def test_deep_mutual_recursion_keeps_stacks_short(self):
        source = (
            "n = 1; depth = 0; call ping; exit\n"
            "ping: depth = depth + 1; if depth < 5000 then call pong; else call work; return\n"
            "pong: call ping; return\n"
            f"work: {SPIN}; return\n"
        )
        stacks = self.stacks(source)
        self.assertRegex(stacks[0], r";PING;PONG;PING;WORK$")
        self.assertLessEqual(max(stack.count(";") for stack in stacks), 199)
        rows = self.rows(source)["procedure"]
        whole = sum(int(row["self_ns"]) for row in rows)
        self.assertLessEqual(max(int(row["total_ns"]) for row in rows), whole)


class Forms(ProfileTest):
    def test_the_table_goes_to_standard_error(self):
        result = self.regulus("--profile", self.write("program.rexx", PLANTED))
        self.assertEqual((result.returncode, result.stdout), (0, self.output_of(PLANTED)))
        title, *sections = [part.splitlines() for part in result.stderr.split("\n\n")]
        self.assertRegex(title[0], r"^Profile of program\.rexx: [0-9.]+ ms, \d+ instructions$")
        self.assertEqual(
            [section[0].split("  ")[-1] for section in sections],
            ["Procedure", "Line", "Opcode", "Opcode pair", "Transition"],
        )
        self.assertRegex(sections[0][1], r"% +[0-9.]+ +[0-9.]+ +1  10  HOT$")
        self.assertTrue(sections[1][1].endswith(f"  11  {SPIN}"), sections[1][1])

    def test_the_table_is_brief(self):
        table = self.report(f"say '{'long ' * 100}'\n" * 40, "out")
        self.assertIn("(25 more)", table)
        self.assertIn("long ...\n", table)
        self.assertLessEqual(max(map(len, table.splitlines())), 110)

    def test_folded_stacks_follow_the_calls(self):
        self.assertEqual(self.stacks(PLANTED)[0], "program.rexx;WARM;HOT")

    def test_the_page_holds_the_source_and_the_calls(self):
        profile = Page(self.report(PLANTED, "out.html")).profile
        self.assertEqual(profile["files"][0]["source"], PLANTED.splitlines())
        self.assertEqual(profile["line"][0][3], 11)
        parent, procedure, _, _ = max(profile["calls"], key=lambda call: call[2])
        caller = profile["calls"][parent][1]
        self.assertEqual(profile["procedure"][procedure][0], "HOT")
        self.assertEqual(profile["procedure"][caller][0], "WARM")

    def test_the_page_needs_nothing_else(self):
        text = self.report(COUNTED, "out.html")
        self.assertIn("default-src 'none'", text)
        self.assertNotRegex(text, r"https?:|\b(src|href)=|url\(|@import")

    def test_the_last_extension_chooses_the_form_in_any_case(self):
        (self.folder / "a.csv").mkdir()
        starts = {
            "a.CSV": "kind,file,line,count,self_ns,total_ns,text\r\n",
            "a.csv.Html": "<!DOCTYPE html>",
            "a.Folded": "program.rexx",
            "a.html.txt": "Profile of",
            "a.csv/b": "Profile of",
            "csv": "Profile of",
        }
        for name, start in starts.items():
            with self.subTest(name):
                self.assertEqual(self.report(PLANTED, name)[: len(start)], start)

    def test_an_empty_program_has_every_report(self):
        self.assertIn("Profile of program.rexx", self.report("", "out.txt"))
        self.assertEqual(counts(self.rows("")["procedure"]), {"program.rexx": 1})
        self.assertLessEqual(set(self.stacks("")), {"program.rexx"})
        (file,) = Page(self.report("", "out.html")).profile["files"]
        self.assertEqual(file["source"], [])

    def test_a_file_that_cannot_be_opened_stops_the_run(self):
        result = self.regulus("--profile=absent/out.csv", self.write("program.rexx", "say 1\n"))
        self.assertEqual(result.stdout, "")
        self.assertNotEqual(result.returncode, 0)
        self.assertRegex(result.stderr, "absent/out.csv.*No such file or directory")

    def test_a_full_device_is_reported(self):
        for name in "full.txt", "full.csv", "full.folded", "full.html":
            with self.subTest(name):
                (self.folder / name).symlink_to("/dev/full")
                result = self.regulus(f"--profile={name}", self.write("program.rexx", PLANTED))
                self.assertNotEqual(result.returncode, 0)
                self.assertRegex(result.stderr, f"{name}.*No space left on device")


class HostileText(ProfileTest):
    def test_the_table_has_no_control_characters(self):
        table = self.report(HOSTILE, "out.txt", program="a\x1b\nb.rexx")
        self.assertIn("Profile of a␛␊b.rexx", table)
        for shown in SHOWN:
            self.assertIn(f"  {shown}\n", table)

    def test_csv_cells_hold_whole_lines(self):
        rows = self.rows(HOSTILE, program='a",\nb.rexx')["line"]
        self.assertEqual({int(row["line"]): row["text"] for row in rows}, dict(enumerate(SHOWN, 1)))
        self.assertEqual(rows[0]["file"], f'{self.folder}/a",␊b.rexx')

    def test_no_csv_cell_is_a_formula(self):
        lines = ["=1*/ x = 1", "+1*/ x = 2", "-1*/ x = 3", "@x = 4", "\tx = 5", "  =1*/ x = 6"]
        source = "".join(f"/*\n{line}\n" if "*/" in line else f"{line}\n" for line in lines)
        rows = self.rows(f"{source}call @sum\nexit\n@sum: return\n", program="+a.rexx")
        self.assertLessEqual({f"'{line}" for line in lines}, set(counts(rows["line"])))
        self.assertEqual(set(counts(rows["procedure"])), {"'+a.rexx", "'@SUM"})

    def test_names_cannot_split_a_folded_stack(self):
        label = "'A;B 1\t\x1b\xe9'"
        source = f"n = 1; signal value {label}\n{label}: {SPIN}\n"
        self.assertRegex(self.stacks(source)[0], r"(^|;)A_B_1_␛é$")
        self.assertEqual(self.stacks(f"n = 1; {SPIN}", program="a; b\n2.rexx"), ["a__b␊2.rexx"])

    def test_text_adds_no_markup_to_the_page(self):
        name = "<b>\"'&.rexx"
        text = self.report(f"{HOSTILE}'</SCRIPT><I>': nop\n", "out.html", program=name)
        page = Page(text)
        self.assertEqual(page.elements, Page(self.report("nop\n", "out.html")).elements)
        self.assertNotIn("<!--", text)
        self.assertEqual(page.profile["files"][0]["name"], name)
        self.assertEqual(page.profile["files"][0]["source"][:-1], SHOWN)


if __name__ == "__main__":
    unittest.main()

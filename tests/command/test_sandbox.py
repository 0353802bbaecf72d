"""--sandbox and --max-memory."""

import unittest

from support import CommandTest

LEVEL_B = "options levelb\nimport rxfnsb\n"

REFUSALS = {
    "call lineout 'made.txt', 'x'": "files",
    "say linein('kept.txt')": "files",
    "say qualify('kept.txt') directory()": "files",
    "call SysFileDelete 'kept.txt'": "files",
    "queue 1; 'EXECIO 1 DISKW made.txt (FINIS'": "files",
    "'EXECIO 1 DISKR HOME'": "the environment",
    "'touch made.txt'": "commands",
    "address system 'true' with output stream 'made.txt'": "commands",
    "say value('HOME', , 'ENVIRONMENT')": "the environment",
    "say userid()": "the environment",
    "say time()": "the clock",
    "say date()": "the clock",
    "call sleep 1": "the clock",
    LEVEL_B + "call lineout 'made.txt', 'x'": "files",
    LEVEL_B + "say loadmodule('helper')": "files",
    LEVEL_B + "address crexx 'touch made.txt'": "files",
    LEVEL_B + "address system 'touch made.txt'": "commands",
    LEVEL_B + "say getenv('HOME')": "the environment",
    LEVEL_B + "say time()": "the clock",
}


class Sandbox(CommandTest):
    def sandboxed(self, source, **options):
        return self.regulus("--sandbox", "-e", source, **options)

    def test_a_refusal_names_its_grant_and_changes_nothing(self):
        self.write("kept.txt", "secret\n")
        for source, grant in REFUSALS.items():
            with self.subTest(source):
                result = self.sandboxed(source)
                self.assertIn(f"access to {grant} has not been granted", result.stderr)
                self.assertNotEqual(result.returncode, 0)
                self.assertEqual(result.stdout, "")
                self.assertEqual([path.name for path in self.folder.iterdir()], ["kept.txt"])

    def test_a_refusal_can_be_trapped(self):
        classic = "signal on syntax; say time(); syntax: say rc condition('D')"
        self.assertRegex(self.sandboxed(classic).stdout, "^48 .*the clock")
        typed = LEVEL_B + "do\n say time()\non signal notready\n say 'refused'\nend"
        self.assertEqual(self.sandboxed(typed).stdout, "refused\n")

    def test_no_routine_is_looked_for(self):
        self.write("helper.rexx", "return 1")
        self.write("trim.rexx", "return 'from the file'")
        result = self.sandboxed("say trim('a ') || '|'; say helper()")
        self.assert_error(result, "43.1")
        self.assertIn("files has not been granted", result.stderr)
        self.assertEqual(result.stdout, "a|\n")

    def test_imports_must_be_compiled_in(self):
        header = "options levelb\nnamespace kept expose answer\n"
        self.write("kept.crexx", header + "answer: procedure = .int\n  return 42\n")
        self.write("main.crexx", "options levelb\nimport kept\nsay answer()\n")
        self.assert_error(self.regulus("--sandbox", "main.crexx"), "92")
        self.regulus("compile", "-o", "main.rgb", "main.crexx")
        self.assertEqual(self.regulus("--sandbox", "main.rgb").stdout, "42\n")

    def test_standard_streams_and_the_queue_stay(self):
        source = "pull a; push a linein(); 'MAKEBUF'; pull b; say b; call lineout 'stderr', rc"
        result = self.sandboxed(source, stdin="x\ny\n")
        self.assertEqual((result.stdout, result.stderr.splitlines()[-1]), ("X Y\n", "1"))

    def test_runs_are_alike(self):
        programs = {
            "say random() random(0, 99999) date('T', 19700102, 'S')": r"^\d+ \d+ 86400\n$",
            LEVEL_B + "import rxmath\nsay random(0, 99999) uuid()": r"^\d+ [-0-9a-f]{36}\n$",
        }
        for source, pattern in programs.items():
            first, second = (self.sandboxed(source, env={"TZ": zone}) for zone in ("A+5", "B-3"))
            self.assertRegex(first.stdout, pattern)
            self.assertEqual(first.stdout, second.stdout)


class MemoryQuota(CommandTest):
    def held(self, size, source, **options):
        return self.regulus("--max-memory", size, "-e", source, **options)

    def test_units(self):
        source = "say length(copies('x', 900000))"
        for size in "1M", "1024k", "1048576", "1G", "99999999999999999999G":
            self.assertEqual(self.held(size, source).stdout, "900000\n")
        for size in "800K", "1":
            result = self.held(size, source)
            self.assertIn("not enough memory", result.stderr)
            self.assertEqual((result.returncode, result.stdout), (251, ""))

    def test_bad_sizes(self):
        for size in "", "0", "-1", "K", "1KB", "1.5M", "1T":
            result = self.held(size, "say 1")
            self.assertEqual((result.returncode, result.stdout), (2, ""))
            self.assertIn("--max-memory takes", result.stderr)

    def test_buffers_and_caches_shrink_to_fit(self):
        lines = "a line of text\n" * 20000
        copy = "do while lines() > 0; say linein(); end"
        self.assertEqual(self.held("16K", copy, stdin=lines).stdout, lines)
        compile_many = "do i = 1 to 5000; interpret 'x =' i '+ 1'; end; say x"
        self.assertEqual(self.held("64K", compile_many).stdout, "5001\n")

    def test_a_handler_has_room(self):
        source = "signal on syntax; do i = 1; a.i = copies('x', 2000); end; syntax: say 'error' rc"
        self.assertEqual(self.held("256K", source).stdout, "error 5\n")

    def test_regular_expressions_are_held_to_it(self):
        source = LEVEL_B + "say regexmatch(copies('a', 3000), copies('a?', 3000))"
        self.assertEqual(self.held("1G", source).stdout, "1\n")
        self.assertIn("not enough memory", self.held("256K", source).stderr)


if __name__ == "__main__":
    unittest.main()

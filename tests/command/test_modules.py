"""compile, asm, disasm and link, and the files that they make."""

import os
import resource
import stat
import subprocess
import unittest

from support import BINARY, EMULATOR, EXECUTABLE, ROOT, CommandTest

FIXTURES = ROOT / "tests" / "fixtures"


class ToolTest(CommandTest):
    def succeed(self, *arguments, **options):
        result = self.regulus(*arguments, **options)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        return result.stdout

    def names(self):
        return sorted(path.name for path in self.folder.iterdir())


class CompileTest(ToolTest):
    def setUp(self):
        super().setUp()
        self.write("hello.rexx", "say 'hello' arg(1)\n")

    def test_check_verifies_a_module(self):
        self.regulus("compile", self.write("sound.rexx", "say 1"))
        self.assertEqual(self.regulus("check", "sound.rgb").returncode, 0)
        self.write("cut.rgb", (self.folder / "sound.rgb").read_bytes()[:-9])
        report = self.regulus("check", "cut.rgb").stdout
        self.assertRegex(report, r"^cut\.rgb.*(truncated|cut short)")

    def test_output_is_named_after_the_input(self):
        self.write("folder.d/bare", "say 1")
        self.succeed("compile", "folder.d/bare")
        self.succeed("compile", "hello.rexx")
        self.succeed("compile", "-S", "hello.rexx")
        self.assertEqual(self.names(), ["folder.d", "hello.rexx", "hello.rga", "hello.rgb"])
        self.assertEqual(self.succeed("folder.d/bare.rgb"), "1\n")
        self.assertEqual(self.succeed("hello.rgb", "a", "b"), "hello a b\n")
        self.assertEqual(self.succeed("hello.rga", "a"), "hello a\n")

    def test_module_is_recognised_by_its_contents(self):
        saved = self.succeed("compile", "-", stdin="say 6 * 7")
        self.assertEqual(self.succeed(self.write("any.rexx", saved)), "42\n")
        self.assertEqual(self.succeed("-", stdin=saved), "42\n")

    def test_module_does_not_depend_on_where_it_was_made(self):
        elsewhere = self.write("far/away/hello.rexx", "say 'hello' arg(1)\n")
        self.assertEqual(
            self.succeed("compile", elsewhere, "-o", "-"),
            self.succeed("compile", "-o", "-", "hello.rexx"),
        )

    def test_module_is_an_external_routine_but_source_comes_first(self):
        self.succeed("compile", "-o", "answer.rgb", self.write("old.rexx", "return 'saved'"))
        self.assertEqual(self.output_of("say answer()"), "saved\n")
        self.write("answer.rexx", "return 'source'")
        self.assertEqual(self.output_of("say answer()"), "source\n")

    def test_failure_leaves_the_old_output(self):
        output = self.write("hello.rgb", "old")
        self.assert_error(self.regulus("compile", "-o", output, "-", stdin="say ("), "35")

        def limit_files():
            resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10))

        result = self.regulus("compile", "hello.rexx", preexec_fn=limit_files)
        self.assertEqual(result.stderr, "regulus: cannot write hello.rgb: File too large\n")
        self.assertEqual(result.returncode, 208)
        self.assertEqual(output.read_text(), "old")
        self.assertEqual(self.names(), ["hello.rexx", "hello.rgb"])

    def test_input_is_never_overwritten(self):
        self.succeed("compile", "hello.rexx")
        (self.folder / "soft").symlink_to("hello.rexx")
        os.link(self.folder / "hello.rexx", self.folder / "hard")
        for arguments in [
            ["compile", "hello.rgb"],
            ["compile", "-o", "./hello.rexx", "hello.rexx"],
            ["compile", "-o", "soft", "hello.rexx"],
            ["link", "-o", "hard", "hello.rgb", "hello.rexx"],
        ]:
            result = self.regulus(*arguments)
            self.assertIn("would overwrite the input", result.stderr)
            self.assertEqual(result.returncode, 2)
        self.assertEqual(self.succeed("hello.rexx"), "hello \n")

    def test_output_goes_through_links_and_into_pipes(self):
        target = self.write("target", "old")
        (self.folder / "soft").symlink_to(target)
        self.succeed("compile", "-o", "soft", "hello.rexx", umask=0o027)
        self.assertEqual(stat.S_IMODE(target.stat().st_mode), 0o640)
        os.mkfifo(self.folder / "pipe")
        with open(os.open(self.folder / "pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as pipe:
            self.succeed("compile", "-o", "pipe", "hello.rexx")
            self.assertEqual(pipe.read(), target.read_bytes())

    def test_mistakes(self):
        for arguments, status, message in [
            (["compile"], 2, "a file must follow compile"),
            (["compile", "hello.rexx", "-o"], 2, "a file must follow -o"),
            (["compile", "a", "b"], 2, "only link takes a second file: b"),
            (["asm", "--exe", "hello.rexx"], 2, "unknown option --exe"),
            (["link", "hello.rexx"], 2, "link needs -o OUT"),
            (["disasm", "--", "-S"], 253, "cannot read the program: No such file"),
            (["compile", "-o", "no/out", "hello.rexx"], 208, "cannot write no/out: No such file"),
            (["compile", "-o", ".", "hello.rexx"], 208, "cannot write .: Is a directory"),
        ]:
            result = self.regulus(*arguments)
            self.assertIn(message, result.stderr)
            self.assertEqual(result.returncode, status)
        self.assertEqual(self.names(), ["hello.rexx"])

    def test_flags_of_regina(self):
        def rexx(*arguments):
            options = self.with_defaults({"executable": BINARY, "text": True})
            return subprocess.run(["rexx", *arguments], **options)

        self.assertEqual(rexx("-c", "hello.rexx").returncode, 2)
        self.assertEqual(rexx("-c", "hello.rexx", "tokens").returncode, 0)
        self.assertEqual(rexx("-e", "tokens", "you").stdout, "hello you\n")


class LinkTest(ToolTest):
    def setUp(self):
        super().setUp()
        self.write("from/main.rexx", "say Twice(arg(1)) 'lib/twice.rexx'(2); exit 3")
        self.write("from/twice.rexx", "return plus(arg(1), arg(1))")
        self.write("from/plus.rexx", "return arg(1) + arg(2)")
        self.sources = ["from/main.rexx", "from/twice.rexx", "from/plus.rexx"]

    def test_linked_modules_come_before_the_disk(self):
        self.succeed("link", "-o", "all.rgb", *self.sources)
        self.write("twice.rexx", "return 'disk'")
        result = self.regulus("all.rgb", "21")
        self.assertEqual((result.returncode, result.stdout), (3, "42 4\n"))

    def test_any_kind_of_file_can_be_linked(self):
        self.succeed("link", "-o", "two.rgb", *self.sources[:2])
        self.succeed("compile", "-S", "-o", "third.rga", self.sources[2])
        whole = self.succeed("link", "-o", "-", *self.sources)
        self.assertEqual(self.succeed("link", "-o", "-", "two.rgb", "third.rga"), whole)
        listing = self.write("all.rga", self.succeed("disasm", "-", stdin=whole))
        self.assertEqual(self.succeed("asm", "-o", "-", listing), whole)

    def test_routine_on_the_disk_finds_the_programs_modules(self):
        self.write("outside.rexx", "return plus(1, 2)")
        self.succeed("link", "-o", "a.rgb", self.write("a", "say outside()"), self.sources[2])
        self.assertEqual(self.succeed("a.rgb"), "3\n")

    def test_linked_routine_keeps_its_helpers_to_itself(self):
        self.succeed("link", "-o", "twice.rgb", *self.sources[1:])
        result = self.run_program("say twice(4); say plus(1, 2)")
        self.assertEqual(result.stdout, "8\n")
        self.assert_error(result, "43.1")
        self.write("plus.rexx", "return 'disk'")
        self.assertEqual(self.output_of("say plus() twice(4) plus()"), "disk 8 disk\n")

    def test_linked_module_hides_a_yielding_function(self):
        sources = [self.write("a", "say trim('x')"), self.write("from/trim", "return 'mine'")]
        self.succeed("link", "-o", "a.rgb", *sources)
        self.assertEqual(self.succeed("a.rgb"), "mine\n")

    def test_error_names_the_module_and_shows_its_source(self):
        self.succeed("link", "-o", "all.rgb", *self.sources)
        result = self.regulus("all.rgb", "x")
        self.assert_error(result, "41.1")
        self.assertIn(f'running "{self.folder}/all.rgb(plus)", line 1', result.stderr)
        self.assertIn("| return arg(1) + arg(2)", result.stderr)

    def test_names_must_differ(self):
        result = self.regulus("link", "-o", "x", *self.sources, self.write("PLUS.rex", ""))
        self.assertIn('two modules have the same name: "PLUS"', result.stderr)
        self.assertEqual((result.returncode, self.names()), (253, ["PLUS.rex", "from"]))

    def execute(self, *arguments):
        return subprocess.run([*EMULATOR, *arguments], **self.with_defaults({"text": True}))

    def test_executable(self):
        self.succeed("link", "--exe", "-o", "tool", *self.sources)
        (self.folder / "tool").rename(self.folder / "rexx")
        result = self.execute("./rexx", "-4")
        self.assertEqual((result.returncode, result.stdout, result.stderr), (3, "-8 4\n", ""))

    def test_executable_takes_no_options(self):
        source = self.write("echo.rexx", "parse source . . name; say name; say arg() arg(1)")
        self.succeed("link", "--exe", "-o", "echo", source)
        for words in [[], ["--help"], ["compile", "-e", "x"]]:
            self.assertEqual(
                self.execute("./echo", *words).stdout,
                f"{self.folder}/echo\n{min(len(words), 1)} {' '.join(words)}\n",
            )

    def test_executable_that_has_been_cut(self):
        self.succeed("link", "--exe", "-o", "tool", *self.sources)
        tool = self.folder / "tool"
        os.truncate(tool, tool.stat().st_size - 1)
        self.assertIn("truncated", self.execute(tool).stderr)
        os.truncate(tool, EXECUTABLE.stat().st_size)
        self.assertIn("has lost its program", self.execute(tool).stderr)


class LoadingTest(ToolTest):
    def test_loaded_module_is_callable_by_name_from_everywhere(self):
        self.write("plugins/Greet.rexx", "return 'hello' arg(1)")
        self.write("other.rexx", "return greet('other')")
        output = self.output_of(
            "name = loadmodule('plugins/Greet'); say name\n"
            "say greet('main') other(); call (name) 'handle'; say result\n"
            "say loadmodule('greet') == name; do n = 1 to modules(); say modules(n); end"
        )
        greet = f"{self.folder}/plugins/Greet.rexx"
        self.assertEqual(
            output.splitlines(),
            [greet, "hello main hello other", "hello handle", "1"]
            + [f"{self.folder}/program.rexx", greet, f"{self.folder}/other.rexx"],
        )

    def test_first_of_two_with_one_name_keeps_it(self):
        self.write("a/plugin.rexx", "return 'a'")
        self.write("b/plugin.rga", "clause\nconstant t0, b\nreturn t0")
        self.assertEqual(
            self.output_of(
                "call loadmodule 'a/plugin'; b = loadmodule('b/plugin.rga')\n"
                "call (b); say plugin() result"
            ),
            "a B\n",
        )

    def test_loading_a_linked_file_offers_all_its_modules(self):
        sources = [self.write("s/one", "return 1"), self.write("s/two", "return 2")]
        self.succeed("link", "-o", "s/both.rgb", *sources)
        self.assertEqual(
            self.output_of("call loadmodule 's/both'; say one() two() modules(3)"),
            f"1 2 {self.folder}/s/both.rgb(two)\n",
        )

    def test_procedures_of_a_loaded_module(self):
        self.write(
            "math.v2.rexx",
            "say 'main program'\n"
            "gcd.of: procedure; parse arg a, b; if b = 0 then return a; return gcd.of(b, a // b)\n"
            "digits: procedure; numeric digits 'DIGITS'() + 1; call shared; exit n\n"
            "shared: n = 'DIGITS'(); return\n"
            "peek: procedure expose a; return a\n",
        )
        start = "numeric digits 20; a = 7; m = loadmodule('math.v2'); "
        self.assertEqual(
            self.output_of(
                start + "do 2; say math.v2.gcd.of(12, 18) math.v2.digits() a digits(); end\n"
                "name = m'.GCD.OF'; call (name) 9, 6; say result"
            ),
            "6 10 7 20\n6 10 7 20\n3\n",
        )
        for label in ["shared", "peek", "missing"]:
            self.assert_error(self.run_program(start + f"call math.v2.{label}"), "43.1")

    def test_failure_can_be_trapped_and_tried_again(self):
        self.write("bad.rgb", "text")
        output = self.output_of(
            "signal on syntax; call loadmodule 'bad'\n"
            "syntax: say condition('D'); say modules()\n"
            "call lineout 'bad.rexx', 'return 5'; call loadmodule 'bad'; say bad()"
        )
        self.assertRegex(output, "bad.rgb: not a module file.*\n1\n5\n")

    def test_error_in_a_loaded_file_shows_its_place(self):
        self.write("bad.rga", "clause\n  sing t0")
        result = self.run_program("call loadmodule 'bad.rga'")
        self.assert_error(result, "3.1")
        self.assertRegex(result.stderr, r'bad.rga", line 2(.|\n)*2 \| sing t0')

    def test_reflection_yields_to_a_file(self):
        self.write("modules.rexx", "return 'mine'")
        self.assertEqual(self.output_of("say modules()"), "mine\n")


class FixtureTest(ToolTest):
    """These files were saved by earlier releases. They are never to be made again."""

    def test_each_still_runs_and_means_the_same(self):
        fixtures = sorted(FIXTURES.glob("*.rgb"))
        self.assertTrue(fixtures)
        for saved in fixtures:
            output = self.succeed(saved, "one two", stdin="first\nsecond\n")
            self.assertEqual(output, saved.with_suffix(".txt").read_text())
            self.assertEqual(self.succeed("disasm", saved), saved.with_suffix(".rga").read_text())

    def test_current_format_is_written_as_ever(self):
        for name in "format_1", "typed_1", "typed_2", "typed_3":
            self.succeed("asm", "-o", "again", FIXTURES / f"{name}.rga")
            saved = (FIXTURES / f"{name}.rgb").read_bytes()
            self.assertEqual((self.folder / "again").read_bytes(), saved)


if __name__ == "__main__":
    unittest.main()

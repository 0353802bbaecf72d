"""Which files are Level B, and how their imports are found."""

import os
import unittest

from support import CommandTest

TYPED = "options levelb\nsay 7 / 2\n"


def library(space, name, result, rest=""):
    return (
        f"options levelb\nnamespace {space} expose {name}\n{rest}\n"
        f"{name}: procedure = .string\n  return {result}\n"
    )


class TypedTest(CommandTest):
    def run_file(self, name, source, **options):
        result = self.regulus(self.write(name, source), **options)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        return result.stdout


class RecognitionTest(TypedTest):
    def test_by_options_or_extension(self):
        self.assertEqual(self.run_file("a.rexx", "/* first */ OPTIONS LevelB; say 7 / 2"), "3\n")
        self.assertEqual(self.run_file("a.crx", "say 7 / 2"), "3\n")
        self.assertEqual(self.run_file("a.CREXX", "options comments_dash\nsay 7 / 2"), "3\n")
        self.assertEqual(self.regulus("-", stdin=TYPED).stdout, "3\n")

    def test_classic(self):
        self.assertEqual(self.run_file("a.crexx", "options levelc\nsay 7 / 2"), "3.5\n")
        self.assertEqual(self.run_file("a.rexx", "nop\n" + TYPED), "3.5\n")

    def test_marks_line_ends_and_tabs(self):
        source = "options\tlevelb\n\tsay 1,\n\t2 # note\nsay 3\n"
        for variant in [
            "\xef\xbb\xbf" + source,
            source.replace("\n", "\r\n") + "\x1a",
            source.replace("\n", "\r"),
        ]:
            self.assertEqual(self.run_file("a.rexx", variant), "1 2\n3\n")

    def test_any_file_name_makes_a_namespace(self):
        source = "say typeof(.box())\nbox: class\n*: factory\n"
        self.assertEqual(self.run_file("My app.v2.crexx", source), ".my app_v2..box\n")
        self.assertEqual(self.run_file("data.crexx", source), ".data..box\n")


class ImportTest(TypedTest):
    def test_folders_in_order(self):
        self.write("far/tools.crexx", library("tools", "where", "'far'"))
        environment = os.environ | {"REGULUS_PATH": f"/nowhere::{self.folder}/far"}
        program = "import tools\nsay where()"
        self.assertEqual(self.run_file("app/a.crexx", program, env=environment), "far\n")
        self.write("tools.crexx", library("tools", "where", "'current'"))
        self.assertEqual(self.run_file("app/a.crexx", program, env=environment), "current\n")
        self.write("app/tools.crexx", library("tools", "where", "'beside'"))
        self.assertEqual(self.run_file("app/a.crexx", program, env=environment), "beside\n")

    def test_namespace_and_not_file_name_counts(self):
        self.write("one.rexx", library("tools", "one", "1"))
        self.write("two.crx", library("tools", "two", "one() + 1"))
        self.write("tools.crexx", "options levelb\nnamespace other\nsay 'open")
        self.write("junk.rgb", "junk")
        (self.folder / "folder.crexx").mkdir()
        self.assertEqual(self.run_file("a.crexx", "import tools\nsay tools..two()"), "2\n")

    def test_qualified_names_and_files_with_one_name(self):
        self.write("app/words.crexx", library("english", "hello", "'hello'"))
        self.write("words.crexx", library("french", "hello", "'salut'"))
        program = "import english french\nsay english..hello() french::hello()"
        self.assertEqual(self.run_file("app/a.crexx", program), "hello salut\n")

    def test_import_hides_the_standard_library(self):
        self.write("mine.crexx", library("mine", "time", "'mine'"))
        program = "options levelb\nimport rxfnsb mine\nx = rxfnsb..time()\nsay time()"
        self.assertEqual(self.run_file("a.crexx", program), "mine\n")

    def test_only_what_is_exposed(self):
        self.write("tools.crexx", library("tools", "one", "1") + "secret: procedure\n")
        result = self.regulus(self.write("a.crexx", "import tools\ncall secret"))
        self.assertIn('there is no routine "secret"', result.stderr)

    def test_cycle(self):
        for name, other, at_zero in [("even", "odd", 1), ("odd", "even", 0)]:
            self.write(
                f"{name}.crexx",
                f"options levelb\nnamespace {name} expose {name}\nimport {other}\n"
                f"say {name}(7)\n{name}: procedure = .boolean\narg n = .int\n"
                f"if n = 0 then return {at_zero}\nreturn {other}(n - 1)\n",
            )
        self.assertEqual(self.regulus("odd.crexx").stdout, "1\n")

    def test_provider_that_nothing_names(self):
        header = "options levelb\nnamespace cars expose "
        self.write("car.crexx", header + "car\ncar: interface\n*: factory\n")
        self.write("mini.crexx", header + "mini\nmini: class implements .car\n*: factory\n")
        program = "import cars\nsay typeof(.car())"
        self.assertEqual(self.run_file("a.crexx", program), ".cars..mini\n")

    def test_globals_are_shared_within_a_namespace(self):
        self.write(
            "count.crexx",
            "options levelb\nnamespace app expose bump total\n"
            "bump: procedure\ntotal = .float\ntotal = total + 0.5\n",
        )
        inside = "namespace app expose total\nsay total\ncall bump\nsay total"
        self.assertEqual(self.run_file("a.crexx", inside), "0\n0.5\n")
        (self.folder / "a.crexx").unlink()
        self.assertEqual(self.run_file("b.crexx", "import app\ncall bump\nsay total"), "total\n")

    def test_global_that_another_file_declares(self):
        header = "options levelb\nnamespace app expose "
        self.write("a.crexx", header + "total spare\ndeclare: procedure\ntotal = .float\n")
        self.write(
            "b.crexx",
            header + "run total\nrun: procedure\ntotal = 1\nspare = 3\nsay total / 2 spare\n",
        )
        self.assertEqual(self.run_file("c.crexx", "import app\ncall run"), "0.5 3\n")

    def test_exposed_constants(self):
        self.write(
            "layout.crexx",
            "options levelb\nnamespace layout expose SIZE\n"
            "define: procedure\nconstant HALF = 4\nconstant SIZE = HALF * 2\n",
        )
        program = "import layout\nconstant TWICE = SIZE * 2\nsay TWICE layout..SIZE HALF"
        self.assertEqual(self.run_file("a.crexx", program), "16 8 half\n")

    def test_namespaces_of_single_collections(self):
        program = "options levelb\nimport data_StringStack\nsay .StringStack().size()"
        self.assertEqual(self.run_file("a.crexx", program), "0\n")

    def test_error_in_an_import(self):
        path = self.write("tools.crexx", library("tools", "one", "1 + .int[]"))
        self.write("a.crexx", "import tools\nsay one()")
        result = self.regulus("a.crexx")
        self.assert_error(result, "92.1")
        self.assertIn(f'"{path}", line 5, column 14:', result.stderr)
        self.assertIn("5 | return 1 + .int[]", result.stderr)
        self.assertIn(f"{path}:5:14: error: expected", self.regulus("check", "a.crexx").stdout)


if __name__ == "__main__":
    unittest.main()

"""The manual page and the shells' completions know just what the command's parsers do."""

import re
import subprocess
import unittest

from support import HANG_SECONDS, ROOT, CommandTest

PARSERS = "".join((ROOT / "src/cli" / name).read_text() for name in ("options.c", "toolchain.c"))
OPTIONS = set(re.findall(r'"(--[a-z-]+|-[A-Za-z])=?"', PARSERS)) - {"-c"}  # That one is Regina's.
ENGINES = set(re.findall(r'\{"(\w+)", &engine_', PARSERS))
COMPLETE = """source "$1"; shift; COMP_WORDS=(regulus "$@"); COMP_CWORD=$#
current=${COMP_WORDS[-1]}; _regulus regulus "${current#=}" "${COMP_WORDS[-2]}"
echo "${COMPREPLY[@]}"
"""


def packaged(name):
    return (ROOT / "packaging" / name).read_text()


def options_in(text):
    return set(re.findall(r"(?<![\w-])(--[a-z][a-z-]+|-[A-Za-z])\b", text))


class Manual(CommandTest):
    def setUp(self):
        super().setUp()
        self.help = self.regulus("--help").stdout
        self.commands = set(re.findall(r"(?m)^ +regulus ([a-z]+) ", self.help))
        self.assertLess({"check", "resume"}, self.commands)

    def offered(self, *words):
        """By Bash, with the cursor after the last word."""
        command = ["bash", "-c", COMPLETE, "bash", ROOT / "packaging" / "regulus.bash", *words]
        text = subprocess.check_output(command, cwd=self.folder, text=True, timeout=HANG_SECONDS)
        return {word.rstrip("=") for word in text.split()}

    def test_help(self):
        self.assertEqual(options_in(self.help), OPTIONS)

    def test_manual_page(self):
        page = re.sub(r"\\f.", "", packaged("regulus.1")).replace("\\-", "-")
        heads = dict(re.findall(r"(?m)^\.TP\n(.*)\n((?:(?!\.TP|\.SH).*\n)*)", page))
        self.assertEqual(options_in(" ".join(heads)), OPTIONS)
        self.assertEqual(set(re.findall(r"(?m)^[a-z]+", "\n".join(heads))), self.commands)
        self.assertEqual(set(re.findall(r"\.BR? (\w+)", heads["--engine=NAME"])), ENGINES)

    def test_bash_offers_every_word(self):
        self.assertEqual(self.offered(""), self.commands)
        self.assertEqual(self.offered("--engine", "="), ENGINES)
        options = self.offered("-").union(*(self.offered(each, "-") for each in self.commands))
        self.assertEqual(options, OPTIONS)

    def test_bash_knows_where_it_is(self):
        self.write("deal.rexx", "")
        self.assertEqual(self.offered("--fuel", "9", "de"), {"debug", "deal.rexx"})
        self.assertEqual(self.offered("--engine", "=", "auto", "--s"), {"--sandbox"})
        self.assertEqual(self.offered("--engine", "=", "s"), {"switch"})
        self.assertEqual(self.offered("link", "deal.rexx", "--"), {"--exe"})
        self.assertEqual(self.offered("deal.rexx", "--"), set())
        self.assertEqual(self.offered("-e", "nop", "--"), set())

    def test_zsh(self):
        text = packaged("regulus.zsh")
        self.assertEqual(set(re.findall(r"[')](-[\w-]*\w)=?-?\[", text)), OPTIONS)
        self.assertEqual(set(re.findall(r"(?m)^ +'([a-z]+):", text)), self.commands)
        self.assertEqual(set(re.search(r":engine:\((.*)\)", text)[1].split()), ENGINES)

    def test_fish(self):
        text = packaged("regulus.fish")
        found = re.findall(r"(?m)^[$c].* -([sl]) ([\w-]+)", text)
        self.assertEqual({{"s": "-", "l": "--"}[kind] + name for kind, name in found}, OPTIONS)
        self.assertEqual(set(re.findall(r"\$first -a (\w+)", text)), self.commands)
        self.assertEqual(set(re.search(r"-l engine .*-a '(.*?)'", text)[1].split()), ENGINES)


if __name__ == "__main__":
    unittest.main()

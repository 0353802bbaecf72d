"""Standing in for Regina's library: its header, its symbols, and a program that was built for it.

The C tests of the interface are in tests/saa.
"""

import os
import re
import shutil
import subprocess
import unittest
from pathlib import Path

from support import BINARY, HANG_SECONDS, ROOT, CommandTest, not_emulated

COMPAT = Path(BINARY).parent / "compat"
OUR_HEADER = ROOT / "include" / "rexxsaa.h"
REGINA_HEADER = Path("/usr/include/rexxsaa.h")


def output(*command, **options):
    result = subprocess.run(
        command, capture_output=True, encoding="latin-1", timeout=HANG_SECONDS, **options
    )
    assert result.returncode == 0, result.stderr
    return result.stdout


def preprocess(header, *flags):
    return output("cc", "-E", "-P", *flags, header)


def macros(header, *flags):
    """Each macro that the header defines, and its parameters and body."""
    lines = set(preprocess(header, "-dM", *flags).splitlines())
    lines -= set(preprocess("-xc", "-dM", *flags, os.devnull).splitlines())
    return dict(re.match(r"#define (\w+)(.*)", line).groups() for line in lines)


def libraries_of(program, **options):
    return dict(re.findall(r"(\S+) => (\S+)", output("ldd", program, **options)))


class Header(CommandTest):
    """Everything that is checked is read out of Regina's header, so nothing can be forgotten."""

    def test_each_part_defines_the_same_macros(self):
        for part in "NONE REXXSAA RXARI RXFUNC RXMACRO RXQUEUE RXSHV RXSUBCOM RXSYSEXIT".split():
            ours, theirs = (set(macros(h, f"-DINCL_{part}")) for h in (OUR_HEADER, REGINA_HEADER))
            self.assertEqual(theirs - ours, {"__REXXSAA_H_INCLUDED"}, part)
            self.assertEqual(ours - theirs, {"REGULUS_REXXSAA_H", "RX_HANDLER"}, part)

    def test_constants_and_layouts(self):
        facts = []
        for name, body in macros(REGINA_HEADER, "-DINCL_REXXSAA").items():
            if re.fullmatch(r" \(?-?\d\w*\)?", body):
                facts += [name, f"sizeof({name})"]
            elif body.startswith("(x)"):
                facts += [f"{name}(((RXSTRING){{{size}, (char *){bytes_}}}))"
                          for size in (0, 3) for bytes_ in (0, 8)]
        text = preprocess(REGINA_HEADER, "-DINCL_REXXSAA")
        structures = re.findall(r"typedef struct\s*\w*\s*{((?:[^{}]|{[^{}]*})*)}\s*(\w+)", text)
        for body, name in structures:
            facts += [f"sizeof({name})", f"_Alignof({name})"]
            for field in re.findall(r"(\w+)\s*;", re.sub(r"{.*}", "", body, flags=re.S)):
                facts += [f"offsetof({name}, {field})", f"sizeof((({name} *)0)->{field})"]
            for bits, field in re.findall(r"{(.*)}\s*(\w+)", body, flags=re.S):
                facts += [f"({{ static union {{ {name} all; unsigned word; }} both;"
                          f" both.all.{field}.{bit} = 1; both.word; }})"
                          for bit in re.findall(r"(\w+):1", bits)]
        self.assertGreater(len(structures), 15)
        self.assertGreater(len(facts), 400)
        prints = "".join(f'printf("{fact} %ld\\n", (long)({fact}));\n' for fact in facts)
        source = self.write("facts.c", f"#include <stddef.h>\n#include <stdio.h>\n"
                                       f"int main(void) {{\n{prints}}}\n")
        printed = []
        for header in OUR_HEADER, REGINA_HEADER:
            output("cc", "-DINCL_REXXSAA", "-include", header, source, "-o", self.folder / "facts")
            printed.append(output(self.folder / "facts").splitlines())
        self.assertEqual(*printed)

    def test_types_and_prototypes(self):
        """C accepts a second declaration only if it agrees with the first."""
        for flags in ["-DINCL_REXXSAA"], ["-DINCL_REXXSAA", "-DRX_WEAKTYPING"]:
            text = preprocess(REGINA_HEADER, *flags)
            plain = re.sub(r"typedef struct\s*\w*\s*{(?:[^{}]|{[^{}]*})*}\s*\w+\s*;", "", text)
            names = re.findall(r"(\w+)\s*\((?!\s*\*)", plain) + re.findall(r"(\w+)\s*;", plain)
            self.assertGreater(len(names), 50)
            uses = "".join(f"extern __typeof__({name}) *use_{name};\n" for name in names)
            source = self.write("again.c", uses + plain)
            output("cc", "-std=c11", "-Werror", "-fsyntax-only", *flags, "-include", OUR_HEADER,
                   source)


class Library(CommandTest):
    def environment(self):
        """A library with the sanitizers needs their runtime to be loaded before it. The editor
        itself leaks, and copies strings onto themselves."""
        settings = {"LD_LIBRARY_PATH": str(COMPAT),
                    "ASAN_OPTIONS": "detect_leaks=0:replace_str=0"}
        for name, path in libraries_of(COMPAT / "libregina.so.3").items():
            if name.startswith("libasan"):
                settings["LD_PRELOAD"] = path
        return os.environ | settings

    def test_soname_and_symbol_versions(self):
        def interface(library):
            listing = output("objdump", "-T", "-p", library)
            return (re.findall(r"SONAME\s+(\S+)", listing),
                    sorted(re.findall(r"\.text\s+\w+\s+(\S+)\s+(\S+)", listing)))

        theirs = interface(libraries_of(shutil.which("the"))["libregina.so.3"])
        self.assertIn(("regina_3.1", "RexxCallBack"), theirs[1])
        self.assertEqual(interface(COMPAT / "libregina.so.3"), theirs)

    @not_emulated("this machine's programs cannot load another's library")
    def test_editor_writes_the_same_file(self):
        shutil.copytree(ROOT / "tests" / "fixtures" / "editor", self.folder, dirs_exist_ok=True)
        ours = self.environment()
        loaded = libraries_of(shutil.which("the"), env=ours)["libregina.so.3"]
        self.assertEqual(Path(loaded).parent, COMPAT)
        for environment in os.environ, ours:
            edited = shutil.copy(self.folder / "before.txt", self.folder / "f.txt")
            output("the", "-b", "-q", "-p", "./profile.the", edited.name, cwd=self.folder,
                   stdin=subprocess.DEVNULL,
                   env=environment | {"TERM": "dumb", "HOME": str(self.folder)})
            self.assertEqual(edited.read_text(), (self.folder / "after.txt").read_text())

    @not_emulated("this machine's programs cannot load another's library")
    def test_regina_command(self):
        program = self.write("program.rexx", "parse version it; say left(it, 12) arg(1)")
        self.assertEqual(output("regina", program, "word", env=self.environment()),
                         "REXX-Regulus word\n")


if __name__ == "__main__":
    unittest.main()

"""The installed library: the example host is built against it in each way, and run."""

import os
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

from support import BINARY, HANG_SECONDS, ROOT, not_emulated

BUILD = Path(BINARY).parent
EXAMPLE = ROOT / "examples" / "editor"


def output_of(*command, **options):
    result = subprocess.run(
        command, capture_output=True, text=True, timeout=HANG_SECONDS, **options
    )
    if result.returncode != 0:
        raise AssertionError(f"{command} failed:\n{result.stdout}{result.stderr}")
    return result.stdout


def cached(name):
    """A setting of the build under test."""
    lines = (BUILD / "CMakeCache.txt").read_text().splitlines()
    return next(line.partition("=")[2] for line in lines if line.startswith(f"{name}:"))


@unittest.skipIf(
    "ON" in (cached("REGULUS_SANITIZE"), cached("REGULUS_SANITIZE_THREADS"))
    or cached("CMAKE_BUILD_TYPE") == "Coverage",
    "an instrumented library is not for installing",
)
@not_emulated("it builds and runs hosts with this machine's tools")
class Install(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.folder = Path(folder.name)
        cls.prefix = cls.folder / "prefix"
        cls.libraries = cls.prefix / cached("CMAKE_INSTALL_LIBDIR")
        output_of("cmake", "--install", BUILD, "--prefix", cls.prefix)

    def edit(self, editor, macro, *words):
        return subprocess.run(
            [editor, macro, *words],
            input="one\n\nthree\n",
            capture_output=True,
            text=True,
            timeout=HANG_SECONDS,
            env={**os.environ, "LD_LIBRARY_PATH": str(self.libraries)},
        )

    def check_editor(self, editor):
        result = self.edit(editor, EXAMPLE / "number.rexx", "Title")
        self.assertEqual(
            (result.returncode, result.stdout, result.stderr),
            (0, "Title\n  1 one\n  3 three\n", "Dropped 1\n"),
        )

    def test_pkg_config(self):
        environment = {**os.environ, "PKG_CONFIG_PATH": str(self.libraries / "pkgconfig")}
        flags = output_of("pkg-config", "--cflags", "--libs", "regulus", env=environment)
        editor = self.folder / "editor"
        warnings = ["-std=c99", "-pedantic", "-Wall", "-Werror"]
        source = EXAMPLE / "editor.c"
        output_of(cached("CMAKE_C_COMPILER"), *warnings, source, "-o", editor, *shlex.split(flags))
        self.check_editor(editor)

        endless = self.folder / "endless.rexx"
        endless.write_text("do forever; x = copies('a', 100000); end")
        result = self.edit(editor, endless)
        self.assertEqual(
            (result.returncode, result.stderr), (1, "editor: the macro has run for too long\n")
        )

    def test_cmake_package(self):
        build = self.folder / "build"
        output_of("cmake", "-S", EXAMPLE, "-B", build, f"-DCMAKE_PREFIX_PATH={self.prefix}")
        output_of("cmake", "--build", build)
        self.check_editor(build / "editor")
        self.check_editor(build / "editor_static")

    def test_only_public_names_are_exported(self):
        for option, name in ("--dynamic", "libregulus.so"), ("--extern-only", "libregulus.a"):
            listing = output_of("nm", "--defined-only", option, self.libraries / name)
            rows = [line.split() for line in listing.splitlines()]
            names = [row[2] for row in rows if len(row) == 3 and row[1] != "A"]
            self.assertGreater(len(names), 20)
            self.assertEqual([each for each in names if not each.startswith("rgl_")], [])

    def test_the_header_suits_cplusplus(self):
        header = self.prefix / "include" / "regulus.h"
        output_of("c++", "-x", "c++", "-pedantic", "-Wall", "-Werror", "-fsyntax-only", header)

    def test_the_command_is_installed(self):
        self.assertEqual(output_of(self.prefix / "bin" / "regulus", "-e", "say 6 * 7"), "42\n")

    def test_both_languages_run_without_the_native_component(self):
        prefix = self.folder / "plain"
        output_of("cmake", "--install", BUILD, "--prefix", prefix, "--component", "Unspecified")
        self.assertEqual(list(prefix.rglob("regulus-native*")), [])
        typed = self.folder / "typed.crexx"
        typed.write_text('options levelb\nimport rxfnsb\nsay reverse("live")\n')
        command = prefix / "bin" / "regulus"
        self.assertEqual(output_of(command, typed, cwd="/"), "evil\n")
        self.assertEqual(output_of(command, "-e", "say reverse('live')", cwd="/"), "evil\n")

    def test_the_manual_and_the_completions_are_installed(self):
        for name in (
            "man/man1/regulus.1",
            "bash-completion/completions/regulus",
            "fish/vendor_completions.d/regulus.fish",
            "doc/regulus/README.md",
            "doc/regulus/docs/levelb/tour.md",
        ):
            self.assertTrue((self.prefix / "share" / name).is_file(), name)

    def test_nothing_takes_the_place_of_a_file_of_reginas(self):
        files = [path for path in self.prefix.rglob("*") if not path.is_dir()]
        paths = [str(path.relative_to(self.prefix)) for path in files]
        self.assertEqual([path for path in paths if "regulus" not in path.lower()], [])

    @unittest.skipUnless((BUILD / "regulus-native.so").exists(), "built without LLVM")
    def test_the_native_module_is_found_from_the_command_and_the_libraries(self):
        command = self.prefix / "bin" / "regulus"
        self.assertEqual(output_of(command, "--engine=native", "-e", "say 6 * 7"), "42\n")
        source = self.folder / "insist.c"
        source.write_text(
            "#include <regulus.h>\n#include <unistd.h>\n"
            "int main(void) { rgl_admission insisting = {.engine = RGL_ENGINE_NATIVE};\n"
            'return chdir("/") || !rgl_admit("x", rgl_text("nop"), &insisting, NULL); }\n'
        )
        host = self.folder / "insist"
        flags = f"-I{self.prefix / 'include'}", f"-L{self.libraries}", "-lregulus"
        output_of(cached("CMAKE_C_COMPILER"), source, "-o", host, *flags)
        output_of(host, cwd=self.libraries, env={"LD_LIBRARY_PATH": "."})
        compat = {"LD_LIBRARY_PATH": str(self.libraries / "regulus" / "compat")}
        words = "--engine=native", "-e", "say 6 * 7"
        regina = "/usr/bin/regina"
        self.assertEqual(output_of("regulus", *words, executable=regina, env=compat), "42\n")


if __name__ == "__main__":
    unittest.main()

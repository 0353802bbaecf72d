"""Function packages that the command loads: Debian's libregutil.so, and tests/saa/package."""

import os
import unittest
from pathlib import Path

from support import BINARY, CommandTest

SAMPLE = Path(BINARY).parent / "tests" / "libsample.so"
LOAD_SAMPLE = f"call RxFuncAdd 'Load', '{SAMPLE}', 'sample_load'; call Load\n"
LOAD_REGUTIL = "call RxFuncAdd 'SysLoadFuncs', 'regutil', 'SysLoadFuncs'; call SysLoadFuncs\n"
SAY_LIBRARIES = """
    do while lines('/proc/self/maps') > 0
        parse value linein('/proc/self/maps') with . '/libreg' name '.so'
        if name \\== '' & \\abbrev(name, 'ulus') & seen.name \\== 1 then say 'libreg'name
        seen.name = 1
    end
"""


class Regutil(CommandTest):
    def test_loads_without_regina(self):
        self.assertEqual(self.output_of(LOAD_REGUTIL + SAY_LIBRARIES), "libregutil\n")

    def test_reads_and_sets_stems(self):
        self.write("settings.ini", "[PART]\nKEY=value\n")
        self.write("found.txt", "one\ntwo\n")
        source = LOAD_REGUTIL + """
            call inner
            say list.0 list.1 list.2 list.3
            exit
            inner: procedure expose list.
            list.0 = 2; list.1 = 'pear'; list.2 = 'apple'
            say SysStemInsert('list.', 1, 'fig') SysStemSort('list.')
            say SysFileTree('*.txt', 'files.', 'FO') files.0 filespec('Name', files.1)
            say RegStemRead('found.txt', 'line.') line.0 line.2
            call SysIni './settings.ini', 'part', 'ALL:', 'keys.'
            say keys.0 keys.1 SysIni('./settings.ini', 'part', 'key')
            return
        """
        leaky = os.environ | {"ASAN_OPTIONS": "detect_leaks=0"}  # SysIni never frees a file.
        self.assertEqual(self.output_of(source, env=leaky),
                         "0 0\n0 1 found.txt\n0 2 two\n1 KEY value\n3 apple fig pear\n")

    def test_dropping_it_leaves_what_is_built_in(self):
        source = LOAD_REGUTIL + """
            say RxFuncQuery('SysIni') RxFuncAdd('SysIni', 'regutil', 'SysIni')
            call SysDropFuncs
            say RxFuncQuery('SysIni') SysSleep(0)
        """
        self.assertEqual(self.output_of(source), "0 10\n1 0\n")

    def test_rexxutil_is_built_in_as_far_as_that_goes(self):
        preamble = LOAD_REGUTIL.replace("regutil", "RexxUtil")
        self.assertEqual(self.output_of(preamble + "say SysSleep(0)" + SAY_LIBRARIES), "0\n")
        source = """
            say RxFuncAdd('SysIni', 'RexxUtil') RxFuncAdd('Nap', 'RexxUtil', 'SysSleep') Nap(0)
        """
        self.assertEqual(self.output_of(source + SAY_LIBRARIES), "0 0 0\nlibregutil\n")

    def test_preamble_without_the_package(self):
        source = LOAD_REGUTIL + "say result SysSleep(0) RxFuncAdd('SysIni', 'regutil')"
        environment = os.environ | {"REGINA_ADDON_DIR": str(self.folder)}
        self.assertEqual(self.output_of(source + SAY_LIBRARIES, env=environment), "0 0 50\n")

    def test_macro_space(self):
        self.write("source.rexx", "return arg(1) * 2")
        source = LOAD_REGUTIL + """
            say SysAddRexxMacro('Early', 'source.rexx') SysAddRexxMacro('Late', 'source.rexx', 'A')
            say SysQueryRexxMacro('Late') Early(2) Late(3)
        """
        self.assertEqual(self.output_of(source), "0 0\nAfter 4 6\n")


class Sample(CommandTest):
    def test_functions_variables_commands_and_labels(self):
        source = LOAD_SAMPLE + """
            say Assign('a.1', 5) a.1 Apply('twice', 4)
            address sample 'between'
            say rc RxFuncDrop('Assign') RxFuncQuery('Assign') RxFuncDrop('Assign')
            exit
            twice: return arg(1) * 2
        """
        self.assertEqual(self.output_of(source), "set 5 8\nbetween\nobeyed 0 1 30\n")

    def test_failure_is_error_40(self):
        result = self.run_program(LOAD_SAMPLE + "call Assign")
        self.assert_error(result, "40")
        self.assertIn('"ASSIGN" failed', result.stderr)

    def test_names_of_the_library(self):
        names = ["sample", "SAMPLE", "libsample", "libsample.so", SAMPLE.with_suffix("")]
        source = "".join(f"say RxFuncAdd('f{index}', '{name}', 'SAMPLE_LOAD')\n"
                         for index, name in enumerate(names))
        environment = os.environ | {"REGINA_ADDON_DIR": str(SAMPLE.parent)}
        self.assertEqual(self.output_of(source, env=environment), "0\n" * len(names))

    def test_reasons_for_refusal(self):
        self.write("libtext.so", "Not a library. " * 10)
        for arguments, expected in [
            ("'absent'", r"40 libabsent.so: .*No such file"),
            ("'./libtext'", r"40 ./libtext.so: invalid ELF header"),
            (f"'{SAMPLE}', 'absent'", r"50 .* has no function named absent"),
            ("''", r"40 .*cannot be empty"),
            ("copies('x', 100000)", r"40 .*longer"),
            (f"'{SAMPLE}' || '00'x, 'sample_load'", r"40 .*zero byte"),
        ]:
            source = f"say RxFuncAdd('f', {arguments}) RxFuncErrMsg()"
            self.assertRegex(self.output_of(source), expected)
        self.assert_error(self.run_program("call RxFuncAdd 'f'"), "40.3")
        self.assert_error(self.run_program("call RxFuncAdd , 'sample'"), "40.5")
        self.assert_error(self.run_program("call RxFuncDrop"), "40.3")

    def test_sandbox_refuses(self):
        result = self.regulus("--sandbox", self.write("program.rexx", LOAD_SAMPLE))
        self.assert_error(result, "48.1")


if __name__ == "__main__":
    unittest.main()

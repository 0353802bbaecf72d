"""The limits in docs/limits.md: what is within one runs, and what is beyond it is refused by name.

REGULUS_TEST_HUGE=1 adds strings of over 4 GB, which take a minute and 9 GB of memory.
"""

import os
import resource
import subprocess
import unittest

from support import EMULATOR, CommandTest
from test_native_command import IS_SANITIZED

MIB = 1 << 20
GIB = 1 << 30
NESTING = 10_000
SMALL_STACK = (32 if IS_SANITIZED else 128) << 10

HAS_ADDRESS_LIMIT = not IS_SANITIZED and not EMULATOR

needs_address_limit = unittest.skipUnless(
    HAS_ADDRESS_LIMIT, "a sanitizer or an emulator needs much address space of its own"
)


def limited(memory=GIB, stack=32 * MIB):
    """Options that put the command under `ulimit -v` and `ulimit -s`. How much stack a level takes
    depends on the compiler and the machine, so by default there is plenty."""

    def apply():
        if HAS_ADDRESS_LIMIT:
            resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
        size = stack * (8 if IS_SANITIZED else 1)
        hard = resource.getrlimit(resource.RLIMIT_STACK)[1]
        resource.setrlimit(resource.RLIMIT_STACK, (size if hard < 0 else min(size, hard), hard))

    return {"preexec_fn": apply}


def nestings(depth):
    """Programs of either language that print 1 from that deep inside each construct."""
    sources = {
        "parentheses": "say " + "(" * depth + "x" + ")" * depth,
        "operands": "say " + "x * (" * (depth // 2) + "x" + ")" * (depth // 2),
        "functions": "say " + "abs(" * depth + "x" + ")" * depth,
        "prefixes": "say " + "+ " * depth + "x",
        "groups": "do\n" * depth + "say x\n" + "end\n" * depth,
        "loops": "do 1\n" * depth + "say x\n" + "end\n" * depth,
        "ifs": "if x then " * depth + "say x",
        "selects": "select; when x then\n" * depth + "say x\n" + "end\n" * depth,
    }
    return {name: "x = 1\n" + source for name, source in sources.items()}


def typed_chains(length):
    """These are as deep as they are long in Level B."""
    return {
        "product": "x = 1; say x" + " * x" * length,
        "alternatives": "x = 1; say " + "x = 0 | " * length + "x = 1",
        "maximum": "x = 1; say max(" + "x, " * length + "x)",
        "methods": "x = .c(); say x" + ".same()" * length + ".one()\nc: class\n*: factory\nreturn\n"
        "same: method = .c\nreturn self\none: method = .int\nreturn 1",
        "constants": "".join(f"constant c{n} = c{n + 1}\n" for n in range(length))
        + f"constant c{length} = 1\nmain: procedure\nsay c0",
    }


class LimitTest(CommandTest):
    def run_file(self, name, source, *flags, **limits):
        return self.regulus(*flags, self.write(name, source), **limited(**limits))

    def assert_prints(self, result, text):
        self.assertEqual((result.returncode, result.stderr, result.stdout), (0, "", text))

    def assert_refused(self, result, number, words):
        self.assert_error(result, number)
        self.assertIn(words, result.stderr)


class Nesting(LimitTest):
    def test_classic_within_the_limit(self):
        for name, source in nestings(NESTING - 2).items():
            with self.subTest(name):
                self.assert_prints(self.run_file("a.rexx", source), "1\n")

    def test_classic_beyond_the_limit(self):
        for name, source in nestings(NESTING + 2).items():
            with self.subTest(name):
                self.assert_refused(self.run_file("a.rexx", source), "11.1", "more than 10000 deep")

    def test_typed_within_the_limit(self):
        for name, source in (nestings(NESTING // 2 - 9) | typed_chains(NESTING - 9)).items():
            with self.subTest(name):
                self.assert_prints(self.run_file("a.crexx", source), "1\n")

    def test_typed_beyond_the_limit(self):
        for name, source in (nestings(NESTING + 2) | typed_chains(NESTING + 2)).items():
            with self.subTest(name):
                result = self.run_file("a.crexx", source)
                self.assert_refused(result, "92.1", "more than 10000 deep")

    def test_the_usual_stack_holds_half_of_it(self):
        for file, depth in ("a.rexx", NESTING // 2), ("a.crexx", NESTING // 4):
            for name, source in nestings(depth).items():
                with self.subTest(name, file=file):
                    self.assert_prints(self.run_file(file, source, stack=8 * MIB), "1\n")

    def test_a_small_stack(self):
        for file, number in ("a.rexx", "11.1"), ("a.crexx", "92.1"):
            for name, source in nestings(NESTING // 2 - 9).items():
                with self.subTest(name, file=file):
                    result = self.run_file(file, source, stack=SMALL_STACK)
                    self.assert_refused(result, number, "too deeply for this thread's C stack")

    @unittest.skipIf(IS_SANITIZED, "its stack is larger than is asked for")
    def test_long_arithmetic_on_a_small_stack(self):
        source = "numeric digits 60000; say length(7 ** 60000 % 3 ** 40000)"
        self.assert_prints(self.run_file("a.rexx", source, stack=256 << 10), "31622\n")
        self.assert_refused(self.run_file("a.rexx", source, stack=64 << 10), "11.1", "C stack")

    def test_interpret_can_trap_it(self):
        source = "signal on syntax; interpret 'say' copies('(', 99999); exit; syntax: say rc"
        self.assert_prints(self.run_file("a.rexx", source), "11\n")

    def test_what_has_no_depth(self):
        count = 50_000
        chain = "x = 1\n" + "if x = 0 then nop; else " * count + "say x"
        for name, source in [
            ("a.rexx", chain),
            ("a.crexx", chain),
            ("a.rexx", "x = 1; say x" + " * x" * 100_000),
            ("a.crexx", "x = ''; say 1" + " || x" * count),
            ("a.crexx", "/*" * count + "*/ " * count + "say 1"),
            ("a.crexx", "options levelb\nimport rxfnsb rxjson\n"
             "say jsonvalid(copies('[', 1000000) || copies(']', 1000000))"),
            ("a.rga", "clause\nconstant t0, 1\n" + "plus t0, t0\n" * count + "say t0\n"),
        ]:
            with self.subTest(name, source=source[:30]):
                self.assert_prints(self.run_file(name, source, stack=256 << 10), "1\n")

    def test_a_long_chain_of_imports(self):
        for n in range(300):
            self.write(f"m{n}.crexx", f"options levelb\nnamespace m{n} expose p{n}\n"
                       f"import m{n + 1}\np{n}: procedure = .int\n"
                       + (f"return p{n + 1}()" if n < 299 else "return 1"))
        source = "options levelb\nimport m0\nsay p0()"
        self.assert_prints(self.run_file("a.crexx", source, stack=256 << 10), "1\n")

    def test_a_deep_tree_of_folders(self):
        self.addCleanup(subprocess.run, ["rm", "-r", self.folder / "a"], check=True)
        subprocess.run(["mkdir", "-p", "a/" * 1900], cwd=self.folder, check=True)
        source = "say SysFileTree('a', 'found.', 'DSO') (found.0 = 1900)"
        self.assert_prints(self.run_file("a.rexx", source, stack=256 << 10), "0 1\n")
        subprocess.run(["mkdir", "-p", "a/" * 2100], cwd=self.folder, check=True)
        self.assert_prints(self.run_file("a.rexx", source, stack=256 << 10), "2 0\n")

    def test_a_pattern(self):
        source = "say regexmatch(copies('a', {0}), copies('a?.', {0}) || '|a')"
        self.assert_prints(self.run_file("a.crexx", source.format(9), stack=256 << 10), "1\n")
        result = self.run_file("a.crexx", source.format(100_000), stack=256 << 10)
        self.assert_refused(result, "91.7", "too large")


class Calls(LimitTest):
    def test_endless_recursion(self):
        for name, source, number in [
            ("a.rexx", "f: call f", "11.1"),
            ("a.rexx", "call f; f: procedure; return f(1) + 1", "11.1"),
            ("a.rexx", "s = 'interpret s'; interpret s", "11.1"),
            ("a.rexx", "call a", "11.1"),
            ("a.crexx", "say f()\nf: procedure = .int\nreturn f() + 1", "11.1"),
            ("a.rga", "label f\nclause\ncall -, f, []\n", "11.1"),
        ]:
            with self.subTest(source):
                result = self.run_file(name, source, "--max-memory=16M", stack=256 << 10)
                self.assert_refused(result, number, "too deeply for a stack of 4194304 bytes")

    def test_nested_objects_are_freed_and_frozen(self):
        source = """
            x = .link(); do 200000; y = .link(); call y.hold(x); x = y; end
            address system 'kill -TERM $PPID'
            do 2; call length 'a'; end
            x = .link(); y = x; say 1
            link: class
              next = .object
              *: factory
                return
              hold: method
                arg other = .object
                next = other"""
        result = self.run_file("a.crexx", source, "--checkpoint", "a.rgf", stack=256 << 10)
        self.assertEqual((result.returncode, result.stderr, result.stdout), (75, "", ""))
        self.assert_prints(self.regulus("resume", "a.rgf", **limited(stack=256 << 10)), "1\n")


class Sources(LimitTest):
    def test_an_endless_one(self):
        result = self.regulus("/dev/zero", **limited(memory=3 * GIB))
        self.assert_refused(result, "3.1", "gave more than 1 GiB")

    @needs_address_limit
    def test_an_endless_one_in_little_memory(self):
        for words in ["/dev/zero"], ["-"], ["check", "/dev/zero"], ["resume", "/dev/zero"]:
            with self.subTest(words), open("/dev/zero", "rb") as zeros:
                result = self.regulus(*words, stdin=zeros, **limited(memory=64 * MIB))
                self.assertGreater(result.returncode, 0)
                self.assertIn("memory", result.stdout + result.stderr)

    def test_names(self):
        source = "{0}a = 1; {0}b = 2; say {0}a"
        self.assert_prints(self.run_file("a.rexx", source.format("x" * 100_000)), "1\n")
        self.assert_prints(self.run_file("a.crexx", source.format("x" * 249)), "1\n")
        self.assert_refused(self.run_file("a.crexx", source.format("x" * 250)), "92.1", "250")

    def test_attributes(self):
        def source(count):
            return "say 1\nc: class\n" + "".join(f"a{n} = .int\n" for n in range(count))

        self.assert_prints(self.run_file("a.crexx", source(4096)), "1\n")
        result = self.run_file("a.crexx", source(4097))
        self.assertNotEqual(result.returncode, 0)
        self.assertIn("4096", result.stderr)

    def test_digits(self):
        source = "numeric digits 10; numeric digits {}; say 1 / 1"
        self.assert_prints(self.run_file("a.rexx", source.format(10**9 - 1)), "1\n")
        self.assert_refused(self.run_file("a.rexx", source.format(10**9)), "33.2", "999999999")
        source = "numeric digits {}; say 1"
        self.assert_prints(self.run_file("a.crexx", source.format(65535)), "1\n")
        self.assert_refused(self.run_file("a.crexx", source.format(65536)), "92.1", "65535")


class Memory(LimitTest):
    SIZES = [2**31 + 8, 2**32 + 8, 2**60]
    CALLS = [
        "copies('x', n)", "left('x', n)", "right('x', n)", "center('x', n)", "substr('x', 1, n)",
        "insert('x', 'y', n)", "overlay('x', 'y', n)", "space('a b', n)", "justify('a b', n)",
    ]

    def test_a_size_is_never_cut_to_32_bits(self):
        classic = ["d2c(1, n)", "d2x(1, n)", "format(1, n)", "trunc(1, n)", "format(1, , n)"]
        lines = [f"call try \"{call}\"" for call in self.CALLS + classic]
        for size in self.SIZES:
            source = "\n".join([f"numeric digits 20; n = {size}", *lines, "exit"]) + (
                "\ntry: signal on syntax; interpret 'say length('arg(1)')'; syntax: say rc; return")
            result = self.run_file("a.rexx", source, "--max-memory=64M")
            self.assert_prints(result, "5\n" * len(lines))
            source = f"n = {size}\n" + "".join(
                f"do; say length({call}); on signal failure; say 5; end\n" for call in self.CALLS)
            result = self.run_file("a.crexx", source, "--max-memory=64M")
            self.assert_prints(result, "5\n" * len(self.CALLS))

    def test_a_position_is_never_cut_to_32_bits(self):
        calls = "pos('a', s, n) '['substr(s, n, 1)word(s, n)subword(s, n)']' delstr(s, n)"
        for name, start in ("a.rexx", "numeric digits 20;"), ("a.crexx", ""):
            result = self.run_file(name, f"{start} s = 'a'; n = {2**32 + 1}; say {calls}")
            self.assert_prints(result, "0 [ ] a\n")

    def test_the_limit_is_named(self):
        result = self.run_file("a.rexx", "s = 'x'; do forever; s = s s; end", "--max-memory=1M")
        self.assert_refused(result, "5.1", "The memory limit is 1048576 bytes.")

    def test_loaded_modules_take_room_in_proportion(self):
        count = 1000
        for n in range(count):
            self.write(f"m{n}.crexx", f"options levelb\nnamespace m{n} expose p{n}\n"
                       f"p{n}: procedure = .int\nreturn {n}")
        source = f"do n = 0 for {count}; call loadmodule 'm'n; end; say p0() p500() p999()"
        self.assert_prints(self.run_file("a.rexx", source, "--max-memory=16M"), "0 500 999\n")

    def test_an_array(self):
        result = self.run_file("a.crexx", f"a = .int[]; a[{2**32 + 1}] = 1")
        self.assert_refused(result, "91.8", "4294967295")

    @needs_address_limit
    def test_the_system_may_refuse_first(self):
        for source in [
            "s = 'x'; do forever; s = s s; end",
            "do i = 1; k = 'a long key' i; a.k = i; end",
            "do forever; queue copies('x', 99); end",
            "f: call f",
            "say linein('/dev/zero')",
            "numeric digits 99999999; say length(7 ** 99999999)",
        ]:
            with self.subTest(source):
                result = self.run_file("a.rexx", source, memory=32 * MIB)
                self.assert_refused(result, "5.1", "not enough memory")
                self.assertNotIn("memory limit", result.stderr)

    @needs_address_limit
    def test_the_default_engine_works_in_any_address_space(self):
        """The native module is loaded from 1 GiB up, when the program may have taken most of it."""
        source = """
            signal on syntax; do n = 1 to arg(1); block.n = copies('x', 2 ** 20); end
            syntax: sum = 0; drop block.1; do i = 1 to 3000000; sum = sum + i // 7; end; say sum"""
        path = self.write("a.rexx", source)
        for memory, blocks in (16 * MIB, 0), (100 * MIB, 999), (GIB, 0), (GIB, 9999):
            with self.subTest(memory=memory, blocks=blocks):
                words = "--engine=auto", "--native=warmup=0", path, str(blocks)
                self.assert_prints(self.regulus(*words, **limited(memory)), "8999997\n")


@unittest.skipUnless(os.environ.get("REGULUS_TEST_HUGE"), "set REGULUS_TEST_HUGE to run these")
class HugeStrings(LimitTest):
    """`s` is n - 3 x's and then " yz"."""

    SHARED = {
        "length(s)": "n", "pos('y', s)": "n - 1", "lastpos('y', s)": "n - 1",
        "pos('z', s, n - 1)": "n", "substr(s, n - 1)": "'yz'", "right(s, 2)": "'yz'",
        "words(s)": "2", "word(s, 2)": "'yz'", "wordindex(s, 2)": "n - 1",
        "wordlength(s, 1)": "n - 3", "wordpos('yz', s)": "2", "subword(s, 2)": "'yz'",
        "verify(s, 'x')": "n - 2", "countstr('y', s)": "1", "compare(s, 'x', 'x')": "n - 2",
        "delstr(s, 1, n - 2)": "'yz'", "delword(s, 1, 1)": "'yz'", "strip(s, 'L', 'x')": "' yz'",
        "s == left(s, 8)": "0", "pos('Y', upper(s))": "n - 1", "pos('y', reverse(s))": "2",
        "pos('q', changestr('y', s, 'qq'))": "n - 1", "pos('q', overlay('q', s, n))": "n",
        "pos('q', insert('q', s, n - 1))": "n", "length(space(s, 0))": "n - 1",
        "pos('q', translate(s, 'q', 'z'))": "n",
    }

    def check(self, name, start, heading, cases, also=""):
        """Each case has a procedure, so that no result outlives it."""
        source = f"{start} n = {2**32 + 8}; s = left('', n - 3, 'x') || ' yz'\n"
        source += "".join(f"call case{n} s, n\n" for n in range(len(cases))) + f"{also}\nexit\n"
        for n, (call, right) in enumerate(cases.items()):
            source += f"case{n}: procedure\n{heading}\n"
            source += f'if ({call}) \\== ({right}) then say "{call}"\nreturn\n'
        self.assert_prints(self.run_file(name, source, memory=10 * GIB), "")

    def test_classic(self):
        cases = {"datatype(s, 'L')": "0", "pos('Y', bitxor(s, '', '20'x))": "n - 1"}
        parse = """
            parse var s a b; if length(a) \\= n - 3 | b \\== 'yz' then say 'words'
            parse var s =(n) b; if b \\== 'z' then say 'position'
            parse var s a 'y' b; if length(a) \\= n - 2 then say 'pattern'
            a.s = 1; b = left(s, 8); if a.s \\== 1 | a.b == 1 then say 'tail'"""
        self.check("a.rexx", "numeric digits 20;", "parse arg s, n", self.SHARED | cases, parse)

    def test_typed(self):
        self.check("a.crexx", "", "arg s = .string, n = .int", self.SHARED)


if __name__ == "__main__":
    unittest.main()

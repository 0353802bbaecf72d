"""No script outruns its fuel. Work is judged by the counters and by a bound on memory."""

import itertools
import re
import unittest

from support import ENGINE, ROOT, CommandTest

FUEL = 200_000
CREDIT = 65_536
OVERRUN = 100_000  # What may be owed for work on values that so much fuel has made.
MEMORY = "64M"
LEVEL_B = "options levelb\nimport rxfnsb\n"

ENDLESS = {
    "loop": "do forever; end",
    "signal": "top: signal top",
    "trap": "top: signal on syntax name top; say 1 / 0",
    "trap by call": "call on notready; call linein 'none'; exit; notready: do forever; end",
    "trapped error on a long value": "s = copies('x', 1e6); top: signal on syntax name top; s + 1",
    "recursion": "call f; f: procedure; call f",
    "branching recursion": "say f(99); f: procedure; if arg(1) = 0 then return 1;"
    " return f(arg(1) - 1) + f(arg(1) - 1)",
    "interpret": "do i = 1; interpret 'x =' i; end",
    "interpret of the same": "s = copies('nop;', 1000); do forever; interpret s; end",
    "interpret within itself": "s = 'interpret s'; interpret s",
    "comparison": "s = copies('x', 1e6); t = copies('x', 1e6); do while s = t & s == t; end",
    "blanks": "s = copies(' ', 1e6); do while s = ''; end",
    "search": "s = copies('x', 1e6); do while pos('y', s) = 0; end",
    "words": "s = copies('x ', 5e5); do forever; n = words(s) wordpos('y', s); end",
    "parse": "s = copies('x', 1e6); do forever; parse var s a 'y' b; parse var s a b; end",
    "prefix": "s = copies('x', 1e6); do forever; t = s || 'y'; end",
    "tail": "s = copies('x', 1e6); do forever; a.s = 1; b.1.s = a.s; end",
    "do over": "do i = 1 to 5000; a.i = i; end; do forever; do t over a.; leave; end; end",
    "expose": "l = copies('a ', 1e4); do forever; call f; end; f: procedure expose (l); return",
    "drop": "l = copies('a ', 1e4); do forever; drop (l); end",
    "sum": "numeric digits 1e5; x = 1 / 3; do forever; y = x + x; end",
    "search of a stem": "a. = copies('x', 1e6); a.0 = 1e14; say regstemsearch('y', 'a.')",
}

# Each of these is refused before it is begun.
HUGE = {
    "quotient": "numeric digits 999999999; say 1 / 3",
    "power": "numeric digits 999999999; say 3 ** 999999999",
    "sum": "numeric digits 999999999; say 1 + 1e-999999990",
    "zeros": "numeric digits 999999999; say 1e999999990 + 0",
    "d2x": "numeric digits 999999999; say d2x(1e99999999)",
    "c2d": "numeric digits 999999999; say c2d(copies('x', 100000))",
    "copies": "say copies('xy', 1e15)",
    "left": "say left('x', 1e12)",
    "substr": "say substr('x', 2, 1e12)",
    "right": "say right('x', 1e12)",
    "center": "say center('x', 1e12)",
    "insert": "say insert('x', 'y', 1e12)",
    "space": "say space('x y', 1e12)",
    "justify": "say justify('x y', 1e12)",
    "upper": "say upper('x', 1, 1e12)",
    "changestr": "s = copies('x', 1e5); say changestr('x', s, s)",
    "format": "say format(1, 1e12)",
    "trunc": "say trunc(1, 1e12)",
    "d2c": "say d2c(1, 1e12)",
    "interpret": "interpret copies('nop;', 1e5)",
    "sort": "a.0 = 1e12; call sysstemsort 'a.'",
    "insert in a stem": "a.0 = 1e12; call syssteminsert 'a.', 1, 'x'",
    "copy of a stem": "a.0 = 1; call sysstemcopy 'a.', 'b.', 1, 1e12",
}

ENDLESS_LEVEL_B = {
    "loop": "do forever; end",
    "recursion": "call f\nf: procedure\n  call f",
    "search": "s = copies('é', 100000); do while pos('y', s) = 0; end",
    "comparison": "s = copies('x', 1000000); t = s || ''; do while s = t; end",
    "copy on write": "a = .int[]; a[100000] = 1; do forever; b = a; b[1] = 2; end",
    "prepending": "a = .string[]; do forever; call arrayprepend a, 'x'; end",
    "sort": "a = .string[]; a[2000] = 'x'; do forever; call arraysort a, 1, 'ASC', 0; end",
    "search of an array": "a = .string[]; call arrayappend a, copies('x', 1000000), 100000\n"
    "say arrayfind('y', a)",
    "quotient": "numeric digits 65535\nx = 1d; y = 3d; do forever; z = x / y * (x / y); end",
    "backtracking": "say regexmatch(copies('a', 200), copies('a*', 30) || '[bc]')",
    "json": "import rxjson\ns = '[' || copies('1,', 100000) || '1]'\n"
    "do while jsonvalid(s); end",
}

HUGE_LEVEL_B = {
    "copies": "say copies('x', 1000000000000)",
    "left": "say left('é', 1000000000000)",
    "array": "a = .int[]; a[4000000000] = 1",
    "append": "a = .string[]; call arrayappend a, 'x', 4000000000",
    "binary": "b = .binary; call binresize b, 4000000000",
    "join": "a = .string[]; a[1000] = 'x'; say arrayjoin(a, copies('x', 100000))",
}


class FuelTest(CommandTest):
    def counters(self, result):
        return {name: int(count) for name, count in re.findall(r"(?m)^(\w+) units (\d+)$",
                                                               result.stderr)}

    def run_metered(self, source, *options, name="program.rexx"):
        return self.regulus("--counters", *options, self.write(name, source.encode()))

    def units_until_exhausted(self, source, fuel):
        result = self.run_metered(source, "--fuel", str(fuel), "--max-memory", MEMORY)
        self.assert_error(result, "5.1")
        self.assertIn("run out of fuel", result.stderr)
        self.assertEqual(result.stdout, "")
        return sum(self.counters(result).values())


class Exhaustion(FuelTest):
    def check_endless(self, programs, heading=""):
        for name, source in programs.items():
            with self.subTest(name):
                units = self.units_until_exhausted(heading + source, FUEL)
                self.assertLess(units, FUEL + CREDIT + OVERRUN)

    def check_huge(self, programs, heading=""):
        for name, source in programs.items():
            with self.subTest(name):
                self.assertLess(self.units_until_exhausted(heading + source, FUEL), FUEL // 10)

    def test_endless_work_ends(self):
        self.check_endless(ENDLESS)

    def test_endless_level_b_work_ends(self):
        self.check_endless(ENDLESS_LEVEL_B, LEVEL_B)

    def test_huge_work_is_not_begun(self):
        self.check_huge(HUGE)

    def test_huge_level_b_work_is_not_begun(self):
        self.check_huge(HUGE_LEVEL_B, LEVEL_B)

    def test_doubling_without_a_jump_ends(self):
        source = "s = 'xx';" + "s = s || s;" * 60
        self.assertLess(self.units_until_exhausted(source, FUEL), FUEL + CREDIT)

    def test_work_on_long_values_is_done_in_proportion_to_the_fuel(self):
        source = "s = copies('x', 64000); do forever; t = reverse(s); say; end"
        for fuel in (100_000, 1_000_000):
            rounds = len(self.run_metered(source, "--fuel", str(fuel)).stdout)
            self.assertAlmostEqual(rounds * 1000 / fuel, 1, delta=0.03)


class Rates(FuelTest):
    def units(self, source, kind="sized"):
        result = self.run_metered(source)
        self.assertEqual(result.returncode, 0, result.stderr)
        return self.counters(result)[kind]

    def test_rates_are_those_of_the_manual(self):
        long = "s = '" + "x" * 8192 + "';"
        for source, units in {
            "x = copies('x', 255) || 'y'": 0,
            "x = copies('x', 6400)": 100,
            long + "x = s || 'y'": 2,
            long + "x = 'y' || s": 128,
            long + "x = substr(s, 2)": 1,
            long + "x = substr(s, 8000, 1) length(s)": 0,
            long + "x = pos('y', s, 4097)": 64,
            long + "x = word(s, 1)": 2,
            long + "x = s == s": 128,
            long + "x = s = 'y'": 0,
            long + "a.s = 1": 128,
            "do 3; interpret 'nop'; end": 72,
            "call f 1; exit; f: if arg(1) < 10 then call f arg(1) + 1; else parse source x": 40,
            "numeric digits 999999999; x = 1 / 4": 0,
        }.items():
            with self.subTest(source[-40:]):
                self.assertEqual(self.units(source), units)

    def test_maintenance_is_for_growth_and_copies(self):
        grown = LEVEL_B + "a = .int[]; a[800] = 1;"
        self.assertEqual(self.units(grown, "maintenance"), 100)
        self.assertEqual(self.units(grown + "b = a; b[1] = 2; b[2] = a[1]", "maintenance"), 200)
        appended = LEVEL_B + "a = .int[]; do i = 1 to 9999; a[i] = i; end"
        self.assertEqual(self.units(appended, "maintenance"), 0)

    def test_a_late_module_is_charged_by_its_length(self):
        self.write("other.rexx", "return".ljust(1000))
        self.assertEqual(self.units("call other; call other"), 8000)

    def test_building_and_walking_a_string_cost_about_their_instructions(self):
        for walk in (
            "do i = 1 to length(s); c = substr(s, i, 1); end",
            "do i = 1 to words(s); w = word(s, i); end",
            "p = 0; do until p = 0; p = pos(' ', s, p + 1); end",
            "do while s <> ''; parse var s w s; end",
        ):
            with self.subTest(walk):
                source = "s = ''; do i = 1 to 10000; s = s i; end;" + walk
                self.assertLess(self.units(source), self.units(source, "fixed"))

    def test_do_over_finds_what_is_left_of_a_stem_that_was_large(self):
        source = """
            do i = 1 to 20000; a.i = i; k = 'key'i; a.k = i; a.i.1 = i; end
            do i = 2 to 19999; k = 'key'i; drop a.i a.k a.i.1; end
            do 2; all = ''; do t over a.; all = all t'='a.t; end; say space(all); end"""
        line = "1=1 20000=20000 1.1=1 20000.1=20000 key1=1 key20000=20000\n"
        self.assertEqual(self.output_of(source), line * 2)


LONG_STRINGS = ["a" + "b" * 5000 + " é", " " * 5000 + "a", "é " * 2500, "1" * 5000]
STRINGS = [*LONG_STRINGS, "a"]
INTEGERS = ["2", "300", "1", "0", "-300", "5000"]
MOST_CALLS = 100
TYPES = {"i": "int", "f": "float", "b": "boolean", "s": "string", "d": "decimal", "y": "binary",
         "o": "object"}
REGISTERS = [*TYPES, *"".join(TYPES).upper()] * 2  # For arguments, and then for results.


def rows(pattern, *paths):
    text = "".join(path.read_text() for path in paths).replace("\\\n", "")
    return [row for row in re.findall(pattern, text) if row[-1] != "FIXED"]


def some(choices):
    """Combinations that are spread over all of them."""
    combinations = list(itertools.product(*choices))
    return combinations[:: len(combinations) // MOST_CALLS | 1]


@unittest.skipUnless(ENGINE == "threaded", "a function's body is the same in every engine")
class EveryFunction(FuelTest):
    """A function whose row does not say FIXED charges for some call with long arguments."""

    def charge(self, source, name, grants=("--sandbox",)):
        path = self.write(name, source.encode())
        result = self.regulus("--counters", *grants, path, "x" * 1000)
        self.assertEqual(result.returncode, 0, result.stderr)
        counters = self.counters(result)
        return counters["sized"] + counters["maintenance"]

    def test_built_in_functions(self):
        found = rows(r"X\((\w+), \w+, (\d), (\w+), [A-Z]+, ([A-Z]+)\)",
                     ROOT / "src/module/signatures.h")
        self.assertGreater(len(found), 100)
        names = [f"s{index}" for index in range(len(LONG_STRINGS))]
        setup = "numeric digits 5000;" + "".join(
            f"{name} = '{text}'\n" for name, text in zip(names, LONG_STRINGS))
        for name, required, most, tariff in found:
            count = 1 if most == "BUILTIN_ANY" else min(int(most), 3)
            choices = names + INTEGERS if tariff == "OWN" else names[:1]
            counts = {max(int(required), 1), count} if most != "0" else {0}
            calls = [call for size in counts for call in some([choices] * max(size, int(required)))]
            source = setup + "".join(
                f"signal on syntax name l{index}; call {name} {','.join(call)}; l{index}:\n"
                for index, call in enumerate(calls))
            with self.subTest(name):
                self.assertGreater(self.charge(source + "exit 0", "program.rexx"), 0)

    def call(self, name, result, parameters, integers=INTEGERS, strings=STRINGS):
        lends = "".join(f"lend [r{REGISTERS.index(letter)}]\n"
                        for letter in re.findall("&(.)", parameters))
        named = [f"r{len(REGISTERS) + STRINGS.index(text)}" for text in strings]
        uses = {"n": ["18"], "i": integers, "s": named, "d": ['"' + "1" * 300 + '"']}
        choices = [uses.get(letter) or [f"r{REGISTERS.index(letter)}"]
                   for letter in re.sub(r"&.|[*+]", "", parameters)]
        target = "-" if result == "v" else f"r{REGISTERS.index(result, 2 * len(TYPES))}"
        return "".join(f'{lends}primitive {target}, "{name}", [{", ".join(call)}]\n'
                       for call in some(choices))

    def module(self, calls, has_chain):
        """Its arrays are long, and so is its binary: text, or a chain that is out of order."""
        binary = f'put [r{REGISTERS.index("y")}], "{"x" * 6000}\\x00"\n'
        types = [f".{name}" for name in TYPES.values()]
        types = (types + [f"[1:*]{name}" for name in types]) * 2 + [".string"] * len(STRINGS)
        return "".join([
            '| A test.\nnamespace "t"\nclass "t..thing"\nroutine.handler "t..skip", -, 18\n',
            'resume 1\nroutine.gate "", -, 18\n',
            *(f'register "x", "{name}"\n' for name in types),
            'handle [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 30], "t..skip"\n',
            *(f'put [r{len(REGISTERS) + index}], "{text}"\n' for index, text in enumerate(STRINGS)),
            *(f"put [r{REGISTERS.index(letter)}, 900], 1\n" for letter in "FS"),
            f'new r{REGISTERS.index("o")}, "t..thing"\n',
            f'put [r{REGISTERS.index("O")}, 900], r{REGISTERS.index("o")}\n',
            self.call("vm..list_insert", "i", "&yi", ["1"]) * 600 if has_chain else binary,
            self.call("rxfnsb..regexfind", "i", "ssi", ["1"], STRINGS[:1]),
            self.call("vm..parse_start", "v", "s", strings=STRINGS[:1]),
            'primitive -, "vm..parse_find", ["a", 0]\nprimitive -, "vm..parse_end", []\n',
            calls,
            "finish\n",
        ])

    def test_primitives(self):
        found = rows(r'X\((\w+), (\w+), "(\w)", "([^"]*)",\s+"[^"]*",\s+([A-Z]+)\)',
                     *sorted((ROOT / "src/module/primitives").glob("*.h")))
        self.assertGreater(len(found), 150)
        setups = [self.charge(self.module("", has_chain), "program.rga") for has_chain in (0, 1)]
        for space, name, result, parameters, tariff in found:
            choices = (INTEGERS, STRINGS) if tariff == "OWN" else (["2"], STRINGS[:1])
            calls = self.call(f"{space}..{name}", result, parameters, *choices)
            grants = () if name == "variables" else ("--sandbox",)
            has_chain = name.startswith(("chain_", "list_"))
            with self.subTest(name):
                units = self.charge(self.module(calls, has_chain), "program.rga", grants)
                self.assertGreater(units, setups[has_chain])


if __name__ == "__main__":
    unittest.main()

"""One loop of float stack code, written out as the programs that `shootout` compares.

A program takes a seed, the entries to its loop, the trips of each, and how many times to time that.
It prints the bits of the sums of its results, and then the best time.
"""

import math
import re
from dataclasses import dataclass

FLOATS = ["x", "y", "z", "p0", "p1", "p2", "p3", "u"]
INTS = ["n", "j", "k", "s0", "s1", "s2", "i", "at", "t", "status"]
RESULTS = ["p0", "p1", "p2", "p3", "j", "k", "s0", "s1", "s2"]
SLOTS = [f"slot{level}" for level in range(8)]
CONSTANTS = {"fld1": "1.0", "fldpi": repr(math.pi)}
OPERATORS = {
    "add": ("add", "+"),
    "sub": ("subtract", "-"),
    "mul": ("multiply", "*"),
    "div": ("divide", "/"),
}
INT_OPERATORS = {"int_and": "&", "int_xor": "^", "int_shift_right": ">>"}

# Each is an array with an element for every trip. Half of the `z`s are NaN or equal to `x`.
INPUTS = {"x": "float", "y": "float", "z": "float", "n": "int"}
ARRAYS = {f"all_{name}": f"[1:*].{kind}" for name, kind in INPUTS.items()}
ROWS = 512


@dataclass
class Step:
    name: str
    operands: list[str]

    def __str__(self) -> str:
        return f"{self.name} {', '.join(self.operands)}"


def parse(text: str) -> list[Step]:
    words = [each.replace(",", " ").split() for each in text.split(";")]
    return [Step(name, operands) for name, *operands in words]


def among(names: list[str], steps: list[Step]) -> list[str]:
    return [name for name in names if any(name in step.operands for step in steps)]


def flatten(steps: list[Step]) -> list[Step]:
    """The same work on fixed slots, where a push, a pop and an exchange are all copies."""
    flat: list[Step] = []
    depth = 0
    for step in steps:
        name, operands = step.name, step.operands
        stack = SLOTS[:depth][::-1]
        arithmetic = re.fullmatch("f(add|sub|mul|div)(r?)(p?)", name)
        if name in ("fld", "fld_st", "fild", *CONSTANTS):
            source = CONSTANTS.get(name) or (
                stack[int(operands[0])] if name == "fld_st" else operands[0]
            )
            flat.append(Step("float_of_int" if name == "fild" else "copy", [SLOTS[depth], source]))
            depth += 1
        elif name in ("fstp", "fstp_st"):
            flat.append(
                Step("copy", [operands[0] if name == "fstp" else stack[int(operands[0])], stack[0]])
            )
            depth -= 1
        elif name == "fxch":
            other = stack[int(operands[0])]
            flat += [
                Step("copy", pair) for pair in (["u", other], [other, stack[0]], [stack[0], "u"])
            ]
        elif arithmetic:
            pair = [stack[int(index)] for index in [*operands, "0"][:2]]
            flat.append(Step(arithmetic[1], [pair[0], *(pair[::-1] if arithmetic[2] else pair)]))
            depth -= len(arithmetic[3])
        elif name in ("fabs", "fchs"):
            flat.append(Step(name, [stack[0]]))
        elif name in ("fcom", "fcomp", "ftst"):
            flat.append(Step("compare", [stack[0], stack[int(operands[0])] if operands else "0.0"]))
            depth -= name == "fcomp"
        elif name == "fstsw":
            flat.append(Step("int_or", [operands[0], "status", str(-depth % 8 << 11)]))
        else:
            flat.append(step)
    return flat


# Assembly


def routine(head: str, registers: dict[str, str], parameters: int, lines: list[str]) -> str:
    """Registers are written by name."""
    numbers = {name: f"r{index}" for index, name in enumerate(registers)}
    declarations = [
        f'register{".parameter" if index < parameters else ""} "{name}", "{kind}"'
        for index, (name, kind) in enumerate(registers.items())
    ]
    words = re.split(r'("[^"]*"|[\w.]+)', "\n".join(lines))
    body = "".join(numbers.get(word, word) for word in words)
    return "\n".join([head, *declarations, body, ""])


def say_float(name: str) -> list[str]:
    return [
        f'primitive text, "vm..string_of_float", [17, {name}]',
        'primitive -, "vm..say", [text]',
    ]


def read_clock(name: str) -> list[str]:
    return [
        'primitive text, "rxfnsb..time", ["E"]',
        f'primitive {name}, "vm..float_of_string", [text]',
    ]


def gate() -> str:
    words = ["seed", "entries", "trips", "calls"]
    lines = []
    for index, name in enumerate(words):
        lines += [f'primitive text, "vm..argument", [{index + 1}]']
        lines += [f'primitive {name}, "vm..int_of_string", [text]']
    lines += ["fill: int_add at, at, 1"]
    for name in "xy":
        lines += ["int_multiply seed, seed, 48271", "int_remainder seed, seed, 2147483647"]
        lines += [f"float_of_int {name}, seed", f"float_multiply {name}, {name}, 0.000000001"]
        lines += [f"float_subtract {name}, {name}, 1"]
    lines += ["int_and t, seed, 3", "float_divide z, 0, 0", "jump_if.zero t, chosen", "copy z, x"]
    lines += ["int_and t, seed, 2", "jump_if.zero t, chosen", "float_multiply z, x, y", "chosen:"]
    lines += [f"put [all_{name}, at], {'seed' if name == 'n' else name}" for name in INPUTS]
    lines += [f"int_compare.lt t, at, {ROWS}", "jump_if t!, fill", "copy z, 1000000"]
    lines += ["again:", *read_clock("x"), "int_compare.eq t, calls, 1"]
    lines += [f'invoke -, "b..kernel", [entries, trips, t, {", ".join(ARRAYS)}]']
    lines += [*read_clock("y"), "float_subtract y, y, x", "float_compare.lt t, y, z"]
    lines += ["jump_if.zero t!, slower", "copy z, y", "slower: int_subtract calls, calls, 1"]
    lines += ["jump_if calls, again", *say_float("z"), "finish"]
    registers = dict.fromkeys([*words, "at", "t"], ".int") | dict.fromkeys("xyz", ".float")
    return routine('routine.gate "", -, 18', registers | ARRAYS | {"text": ".string"}, 0, lines)


def program(lines: list[str], results: list[str]) -> str:
    registers = dict.fromkeys(["entries", "trips", "shows"], ".int") | ARRAYS
    parameters = len(registers)
    registers |= dict.fromkeys(FLOATS + SLOTS, ".float") | dict.fromkeys(INTS, ".int")
    registers |= {"text": ".string", "bits": ".binary"}
    registers |= {f"sum_{name}": registers[name] for name in results}
    lines = [*lines, "jump_if.zero shows, done", 'copy bits, "12345678"']
    for name in results:
        lines += [f"poke.{'f64' if name in FLOATS else 'i64'} [bits], 0, sum_{name}"]
        lines += ["peek.i64 t, [bits], 0", "join text, [t]", 'primitive -, "vm..say", [text]']
    kernel = routine('routine "b..kernel", -, 18', registers, parameters, [*lines, "done: give"])
    lender = 'routine "b..touch", -, 18\nregister.lent "slot", ".float"\ngive\n'
    return f'namespace "b"\n{lender}{kernel}{gate()}end\n'


def loops(body: list[str], between: list[str]) -> list[str]:
    step = ["int_add i, i, 1", "int_compare.le t, i, trips", "jump_if t!, trip"]
    repeat = ["int_subtract entries, entries, 1", "jump_if entries, entry"]
    return [*between, "entry: copy i, 1", "trip:", *body, *step, *between, *repeat]


def workload(steps: list[Step], before: list[str], body: list[str]) -> str:
    lines = [f"get {name}, [all_{name}, i]" for name in among(list(INPUTS), steps)]
    results = among(RESULTS, steps)
    sums = [
        f"{'float' if name in FLOATS else 'int'}_add sum_{name}, sum_{name}, {name}"
        for name in results
    ]
    return program(before + loops(lines + body + sums, []), results)


def on_stack(steps: list[Step]) -> str:
    return workload(steps, [], [str(step) for step in steps])


def slot_instructions(step: Step, label: str) -> list[str]:
    first = step.operands[0]
    if step.name in OPERATORS:
        return [str(Step(f"float_{OPERATORS[step.name][0]}", step.operands))]
    if step.name == "fchs":
        return [f"float_multiply {first}, {first}, -1"]
    if step.name == "fabs":
        test = [f"float_compare.lt t, {first}, 0", f"jump_if.zero t!, {label}"]
        return [*test, f"float_multiply {first}, {first}, -1", f"{label}:"]
    if step.name == "compare":
        lines = ["copy status, 17664"]
        for relation, bits in ("lt", 17408), ("eq", 1280), ("gt", 17664):
            lines += [f"float_compare.{relation} t, {first}, {step.operands[1]}"]
            lines += [f"int_multiply t, t, {bits}", "int_xor status, status, t"]
        return lines
    return [str(step)]


def in_slots(steps: list[Step]) -> str:
    """A register that has been lent stays in memory, in native code too."""
    lend = [line for slot in SLOTS for line in (f"lend [{slot}]", 'invoke -, "b..touch", []')]
    flat = enumerate(flatten(steps))
    return workload(
        steps, lend, [line for at, step in flat for line in slot_instructions(step, f"l{at}")]
    )


def in_short_region(steps: list[Step], live: int) -> str:
    """No region holds a string's instruction, so that is the cheapest way to end one."""
    repeated = loops([str(step) for step in steps], ['copy text, ""'])
    lines = [
        "get x, [all_x, 1]",
        "finit",
        *(f"fld {value + 1}" for value in range(live)),
        *repeated,
    ]
    lines += ["fstp sum_p0", "fstp sum_p1"] if live else ["copy sum_p0, p0"]
    return program(lines, ["p0", "p1"])


# C

C_PROGRAM = """
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { ROWS = @rows };

double all_x[ROWS], all_y[ROWS], all_z[ROWS];
int64_t all_n[ROWS];

static int64_t compare(double a, double b) {
    return a > b ? 0 : a < b ? 0x100 : a == b ? 0x4000 : 0x4500;
}

static void show(const void *sum) {
    long long bits;
    memcpy(&bits, sum, sizeof bits);
    printf("%lld\\n", bits);
}

__attribute__((noinline)) void kernel(int64_t entries, int64_t trips, int shows) {
    @declarations
    for (; entries > 0; entries--) {
        for (i = 0; i < trips; i++) {
            @body
        }
    }
    if (shows) {
        @results
    }
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + time.tv_nsec * 1e-9;
}

int main(int count, char **words) {
    int64_t seed = atoll(words[1]);
    for (int i = 0; i < ROWS; i++) {
        all_x[i] = (seed = seed * 48271 % 2147483647) * 1e-9 - 1;
        all_y[i] = (seed = seed * 48271 % 2147483647) * 1e-9 - 1;
        all_z[i] = seed % 4 == 0 ? NAN : seed % 4 == 1 ? all_x[i] : all_x[i] * all_y[i];
        all_n[i] = seed;
    }
    double best = INFINITY;
    for (int calls = atoi(words[4]); calls > 0; calls--) {
        double start = now();
        kernel(atoll(words[2]), atoll(words[3]), calls == 1);
        best = fmin(best, now() - start);
    }
    printf("%g\\n", best);
}
"""


def statement(step: Step) -> str:
    result, *operands = step.operands
    signs = {name: sign for name, (_, sign) in OPERATORS.items()} | INT_OPERATORS | {"int_or": "|"}
    if step.name == "compare":
        return f"status = compare({result}, {operands[0]});"
    value = {"fabs": f"fabs({result})", "fchs": f"-{result}"}.get(step.name)
    return f"{result} = {value or f' {signs.get(step.name)} '.join(operands)};"


def in_c(steps: list[Step]) -> str:
    """The slots are local variables, so the compiler sees only the expression."""
    results = among(RESULTS, steps)
    parts = {
        "rows": [str(ROWS)],
        "declarations": [f"double {name}, sum_{name} = 0;" for name in FLOATS + SLOTS]
        + [f"int64_t {name}, sum_{name} = 0;" for name in INTS],
        "body": [f"{name} = all_{name}[i];" for name in INPUTS]
        + [statement(step) for step in flatten(steps)]
        + [f"sum_{name} += {name};" for name in results],
        "results": [f"show(&(typeof({name})){{sum_{name}}});" for name in results],
    }
    return re.sub(r"@(\w+)", lambda name: "\n".join(parts[name[1]]), C_PROGRAM)

"""Shrinks a program while it keeps some property. It knows only the generators' indentation, and
brackets. A candidate that is not valid simply lacks the property."""

import re
from collections.abc import Callable, Iterator

from writer import INDENT

Lines = list[str]
Edit = Callable[[Lines, int], Iterator[Lines]]

OPENS_BLOCK = re.compile(r"\s*(do|select)\b(?!.*\bend$)|.* do$")


def depth_of(line: str) -> int:
    return len(line) - len(line.lstrip())


def block_end(lines: Lines, start: int) -> int:
    """The index after the statement or routine that starts at `start`."""
    depth = depth_of(lines[start])
    has_end = OPENS_BLOCK.match(lines[start]) is not None
    for index in range(start + 1, len(lines)):
        if depth_of(lines[index]) > depth:
            continue
        if not has_end or depth_of(lines[index]) < depth:
            return index
        if lines[index].strip() == "end":
            return index + 1
    return len(lines)


def without_statements(lines: Lines, start: int) -> Iterator[Lines]:
    """Without some statements from `start`: as many as possible first, since most do not matter."""
    ends = [start]
    while (ends[-1] < len(lines) and depth_of(lines[ends[-1]]) == depth_of(lines[start])
           and lines[ends[-1]].strip() != "end"):
        ends.append(block_end(lines, ends[-1]))
    for count in (8, 3, 1):
        if count < len(ends):
            yield lines[:start] + lines[ends[count]:]


def unwrapped(lines: Lines, start: int) -> Iterator[Lines]:
    """With the body of a block or of an IF in the place of the whole."""
    line, end = lines[start], block_end(lines, start)
    if OPENS_BLOCK.match(line):
        body = lines[start + 1:end - 1]
        size = next((index for index, inner in enumerate(body)
                     if depth_of(inner) == depth_of(line)), len(body))
        yield lines[:start] + [inner.removeprefix(INDENT) for inner in body[:size]] + lines[end:]
    elif match := re.fullmatch(r"(\s*)if .*? then (.*)", line):
        yield lines[:start] + [match[1] + match[2]] + lines[end:]


def brackets(line: str) -> list[tuple[int, int]]:
    """The span of each bracket, with any function's name before it, the outer ones first."""
    spans, opened = [], []
    for match in re.finditer(r"[\w.]*\(|\)", line):
        if match[0] != ")":
            opened.append(match.start())
        elif opened:
            spans.append((opened.pop(), match.end()))
    return sorted(spans)


def simplified(lines: Lines, index: int) -> Iterator[Lines]:
    """With 1 or an inner bracket in the place of a bracket, or with half of a SAY."""
    line = lines[index]
    spans = brackets(line)
    versions = []
    for start, end in spans:
        parts = ["1"] + [line[left:right] for left, right in spans if start < left < end][:2]
        versions += [line[:start] + part + line[end:] for part in parts]
    if match := re.fullmatch(r"(.*\bsay) (.+ .+)", line):
        words = match[2].split()
        halves = words[:len(words) // 2], words[len(words) // 2:]
        versions += [" ".join([match[1], *half]) for half in halves]
    for version in versions:
        yield lines[:index] + [version] + lines[index + 1:]


def reduce(source: str, holds: Callable[[str], bool], most_tries: int) -> str:
    tried: set[str] = set()

    def is_better(candidate: Lines) -> bool:
        text = "\n".join(candidate) + "\n"
        if text in tried or len(tried) >= most_tries:
            return False
        tried.add(text)
        return holds(text)

    def sweep(lines: Lines, edit: Edit) -> Lines:
        index = 0
        while index < len(lines):
            better = next(filter(is_better, edit(lines, index)), None)
            if better is None:
                index += 1
            else:
                lines = better
        return lines

    lines = source.splitlines()
    edits: list[Edit] = [without_statements, unwrapped, simplified]
    stage = 0
    while stage < len(edits):
        before, lines = lines, sweep(lines, edits[stage])
        stage = stage + 1 if lines == before else 0
    return "\n".join(lines) + "\n"

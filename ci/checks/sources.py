"""C++ sources as the checks see them, and how a check reports."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path, PurePosixPath
from typing import NamedTuple

LAYERS = ("heap", "policies", "mutators", "harness")

_PROSE = re.compile(
    r"""
    (?P<include> ^[ \t]*\#[ \t]*include[ \t]*["<][^">\n]*[">] )
    | //[^\n]* | /\*.*?\*/
    | R"(?P<delimiter>\w*)\(.*?\)(?P=delimiter)"
    | "(?:\\.|[^"\\\n])*"
    | (?<!\w)'(?:\\.|[^'\\\n])+'
    """,
    re.VERBOSE | re.MULTILINE | re.DOTALL,
)


class Line(NamedTuple):
    file: PurePosixPath
    number: int
    code: str


class Finding(NamedTuple):
    line: Line
    problem: str


def without_prose(text: str) -> str:
    """Drops comments and literals, and keeps every line's number."""
    return _PROSE.sub(lambda found: found["include"] or "\n" * found[0].count("\n"), text)


def lines_under(root: Path, folders: Iterable[str]) -> Iterator[Line]:
    for folder in folders:
        for path in sorted((root / folder).rglob("*.[ch]pp")):
            code = without_prose(path.read_text(encoding="utf-8"))
            for number, line in enumerate(code.split("\n"), start=1):
                yield Line(PurePosixPath(path.relative_to(root)), number, line)


def run(check: Callable[[Path], Iterable[Finding]]) -> None:
    """Checks the tree that the command line names, or else this one, and exits."""
    root = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).resolve().parents[2]
    findings = list(check(root))
    for line, problem in findings:
        print(f"{line.file}:{line.number}: {problem}")
    sys.exit(1 if findings else 0)

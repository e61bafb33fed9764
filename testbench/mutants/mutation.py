"""Mutants of the arithmetic: one small change each to the text of the C model or of the RTL."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SEED = 1

# Of these files, only the ones that compute: the others describe a record or a checkpoint.
C_FILES = "cmodel/arith/*.[ch]"
RTL_FILES = "rtl/arith/*.sv", "rtl/dot/*.sv"
NOT_ARITHMETIC = {"event", "record", "trace"}

LEFT_ALONE = {
    "c": [
        r"(?s:/\*.*?\*/)",
        r"^#.*",
        r"\bassert\(.*",
        r"^static inline size_t scales_count(?s:.*?)^}",  # only the readers of files call it
        r"^(\w+ ){1,2}(trace\w*|dot_\w*layout|dot_latency|dot_checkpoints)\((?s:.*?)^}",
    ],
    "rtl": [
        r"//.*",
        r"^`ifdef MFMA_TRACE(?s:.*?)^`endif",
        r"^ *parameter .*",  # a default, which every instance overrides or shares
        r"^ *assign unused_.*",
        # The checks for legal parameters.
        r"^  function automatic logic between(?s:.*?)(mfma_illegal_ExpFloor|mfma_illegal_AccMsb)",
    ],
}

NAME = r"[A-Za-z_]\w*(?:(?:\.|->|::)\w+)*"
OPERAND = rf"[!~]?(?:{NAME}|\d+)(?:'?\([^()]*\)|\[[^][]*\])?"
ENDS_A_TERM = r"(?=[;,)\]}]| [-+|?:]| &&)"

# Binary operators have a space on each side, which tells them from pointers and reductions.
SWAPS = {
    "comparison": {"<": "<=", "<=": "<", ">": ">=", ">=": ">", "==": "!=", "!=": "=="},
    "operator": {"+": "-", "-": "+", "&&": "||", "||": "&&", "&": "|", "|": "&", "^": "|"},
}
REWRITES = {
    "c": [
        ("width", r"(?<=\()(u?int)128(?=\))", r"\g<1>64_t"),
        ("width", r"\b(u?int)128(?= \w+ =)", r"\g<1>64_t"),
        ("width", r"\b(u?int)64_t(?= \w+ =|\))", r"\g<1>32_t"),
        ("dropped term", r" [|+]= ", " = "),
    ],
    "rtl": [
        (
            "width",
            r"(localparam int \w*(?:Width|Bits) *= [^;,\n]*(?:\(.*\))?[^;,\n]*);",
            r"\1 - 1;",
        ),
        ("width", r"(logic (?:signed )? *\[[^]:]*)-1:0\]", r"\1-2:0]"),
        ("constant", r"(?<=1'b)0", "1"),
        ("constant", r"(?<=1'b)1", "0"),
        ("constant", r"'0\b", "'1"),
        ("constant", r"'1\b", "'0"),
        ("dropped term", r"if \(en_i\) ", ""),
        ("dropped term", r"\$signed", ""),
    ],
}
SHARED_REWRITES = [
    ("dropped term", rf" (?:[-+|^]|&&|\|\|) {OPERAND}{ENDS_A_TERM}", ""),
    ("dropped term", r"[!~](?=[\w({])", ""),
    ("comparison", r"\bmax(?=(_int)?\()", "min"),
    ("comparison", r"\bmin(?=(_int)?\()", "max"),
]


@dataclass(frozen=True)
class Mutant:
    path: str
    line: int  # from 0
    kind: str
    before: str
    after: str
    repeat: int  # how many lines above this one read the same

    @property
    def key(self) -> str:
        """Names the mutant by its text, so that edits elsewhere in the file leave it the same."""
        place = self.path + (f", repeat {self.repeat}" if self.repeat else "")
        return f"{place}\n- {' '.join(self.before.split())}\n+ {' '.join(self.after.split())}"

    def write(self, tree: Path) -> None:
        """Changes the file in a copy of the repository."""
        lines = (ROOT / self.path).read_text().split("\n")
        lines[self.line] = self.after
        (tree / self.path).write_text("\n".join(lines))


def changes(code: str, language: str) -> Iterator[tuple[str, tuple[int, int], str]]:
    """The kind, span and new text of each change to a line."""
    for kind, swaps in SWAPS.items():
        for match in re.finditer(r"(?<= )[-+<>=!&|^]+(?= |$)", code):
            assigns = language == "rtl" and match[0] == "<="
            if match[0] in swaps and not assigns:
                yield kind, match.span(), swaps[match[0]]
    for kind, pattern, replacement in REWRITES[language] + SHARED_REWRITES:
        for match in re.finditer(pattern, code):
            yield kind, match.span(), match.expand(replacement)

    # A declaration's range only narrows, above: one that is too wide is seldom a fault.
    if not re.search(r"\blogic\b", code) or "=" in code:
        for match in re.finditer(r"(?<![\w'])\d+(?![\w'])", code):
            for value in (int(match[0]) + 1, int(match[0]) - 1):
                if value >= 0:
                    yield "constant", match.span(), str(value)


def mutants_of(path: Path, language: str) -> Iterator[Mutant]:
    text = code = path.read_text()
    for pattern in LEFT_ALONE[language]:
        code = re.sub(pattern, lambda match: re.sub(".", " ", match[0]), code, flags=re.MULTILINE)

    seen: Counter[str] = Counter()
    for number, (line, live) in enumerate(zip(text.split("\n"), code.split("\n"))):
        words = " ".join(line.split())
        for kind, (start, end), new in changes(live, language):
            after = line[:start] + new + line[end:]
            yield Mutant(str(path.relative_to(ROOT)), number, kind, line, after, seen[words])
        seen[words] += 1


def shuffled(language: str) -> list[Mutant]:
    """Every mutant, in an order that follows from the seed and each one's own text."""
    patterns = [C_FILES] if language == "c" else RTL_FILES
    paths = [p for pattern in patterns for p in ROOT.glob(pattern) if p.stem not in NOT_ARITHMETIC]
    by_key = {mutant.key: mutant for path in paths for mutant in mutants_of(path, language)}
    order = sorted(by_key, key=lambda key: hashlib.sha256(f"{SEED} {key}".encode()).digest())
    return [by_key[key] for key in order]

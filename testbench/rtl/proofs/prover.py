"""Proves that a harness never raises its one output: Yosys makes the gates and ABC decides."""

import re
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
RTL = HERE.parents[2] / "rtl"
SOURCES = (RTL / "files.f").read_text().split()

PROVED, REFUTED, UNDECIDED = "proved", "refuted", "undecided"

Parameters = dict[str, int]


@dataclass(frozen=True)
class Fault:
    """A change to one place in one file of rtl/."""

    file: str
    old: str
    new: str

    def plant(self, folder: Path) -> None:
        text = (folder / self.file).read_text()
        assert text.count(self.old) == 1, f"{self.file} must have {self.old!r} once"
        (folder / self.file).write_text(text.replace(self.old, self.new))


def overrides(parameters: Parameters) -> str:
    return ", ".join(f".{name}({value})" for name, value in parameters.items())


class Prover:
    """Leaves its sources, `script.ys` and `model.aig` in the folder, to repeat a proof by hand."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def run(self, *command: str) -> str:
        """A tool that runs out of time raises an error: that neither proves nor refutes."""
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, timeout=900)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def yosys(self, top: str, steps: list[str], fault: Fault | None = None) -> None:
        """Runs steps on a copy of the RTL, the harnesses, and the Verilog text `top`."""
        shutil.copytree(RTL, self.folder, dirs_exist_ok=True)
        harnesses = [Path(shutil.copy(path, self.folder)).name for path in HERE.glob("*.sv*")]
        if fault:
            fault.plant(self.folder)
        (self.folder / "top.sv").write_text("`define BLOCK\n`define PROMOTION\n" + top)
        sources = [*SOURCES, "top.sv", *sorted(x for x in harnesses if x.endswith(".sv"))]
        script = [f"read_verilog -sv -defer {' '.join(sources)}", *steps]
        (self.folder / "script.ys").write_text("\n".join(script) + "\n")
        self.run("yosys", "-q", "-e", ".*", "script.ys")

    def parts(self, units: list[Parameters]) -> dict[str, list[Parameters]]:
        """Each module that the units instantiate, with every set of parameters that it gets."""
        tops = ["mfma_unit" if "RandomBits" in unit else "mfma_dot" for unit in units]
        cells = [f"{tops[n]} #({overrides(unit)}) u{n} ();" for n, unit in enumerate(units)]
        top = "\n".join(["`define UNIT", "module top;", *cells, "endmodule"])
        self.yosys(top, ["hierarchy -check -top top", "write_rtlil design.il"])

        parts: dict[str, list[Parameters]] = {}
        header = r"^module \S*?\\mfma_(\w+).*\n((?:  parameter .*\n)*)"
        for name, lines in re.findall(header, (self.folder / "design.il").read_text(), re.M):
            values = re.findall(r"parameter \\(\w+) (?:\d+'([01]+)|(-?\d+))", lines)
            parameters = {key: signed(int(bits, 2)) if bits else int(n) for key, bits, n in values}
            if parameters not in parts.setdefault(name, []):
                parts[name].append(parameters)
        return parts

    def prove(
        self,
        harness: str,
        parameters: Parameters,
        method: str,
        unit: Parameters | None = None,
        fault: Fault | None = None,
        **more: Parameters,
    ) -> str:
        """`unit` becomes the macro UNIT, and each of `more` a macro of its name."""
        macros = {"UNIT": unit or {}, **more}
        # chparam cannot read a minus sign.
        settings = [f"-set {name} 32'sh{value % 2**32:x}" for name, value in parameters.items()]
        steps = [
            f"chparam {' '.join(settings)} {harness}",
            f"hierarchy -check -top {harness}",
            "proc; flatten; opt_expr -keepdc; wreduce -keepdc; opt_clean -purge; check -assert",
            "setundef -anyseq; techmap t:$sh* t:$ssh* t:$mul t:$neg t:$pmux t:$l[te] t:$g[te]",
            "techmap t:$fa t:$dff; aigmap",
            f"write_aiger {'-zinit' if method == FOR_EVER or ' -i ' in method else ''} model.aig",
        ]
        top = "".join(f"`define {name} {overrides(macros[name])}\n" for name in macros)
        self.yosys(top, steps, fault)
        said = self.run("yosys-abc", "-c", f"read model.aig; strash; {method}; print_status")
        print(said)
        status = re.search(r"^Status = (-?\d)", said, re.M)
        assert status, said
        return {"1": PROVED, "0": REFUTED}.get(status[1], UNDECIDED)


def signed(word: int) -> int:
    return word - 2**32 if word >= 2**31 else word


# ABC's methods. A whole datapath takes SAT far longer to prove than a decision diagram, but the
# diagram of a faulty one is huge.
SAT = "dc2; dsat"
SWEEP = "iprove"
DIAGRAM = "dc2; collapse; strash; dsat"
FOR_EVER = "scorr; dc2; pdr"


def after(clocks: int, method: str, initialised: bool = False) -> str:
    """Decides the output in that clock. Registers start in any state, or `initialised`, in any that
    their declarations allow."""
    return f"frames {'-i ' * initialised}-F {clocks + 1}; cone -O {clocks}; strash; {method}"

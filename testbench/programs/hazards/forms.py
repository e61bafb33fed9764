"""One kernel as a source file, as an object file and as a listing."""

import json
import subprocess
from pathlib import Path
from typing import Any

KEYS = ("offset", "producer_offset", "register", "needed", "missing", "rule")


def assemble(source: Path, target: str, version: int = 19) -> Path:
    """LLVM 19 is not the one that `hazards` takes if there is a newer one."""
    options = [
        "-triple=amdgcn-amd-amdhsa",
        f"-mcpu={target}",
        "-filetype=obj",
        f"-I{source.parent}",
    ]
    options.append("--amdhsa-code-object-version=4")  # which Debian's ld.lld can link
    command = [f"llvm-mc-{version}", *options, str(source), "-o", str(source.with_suffix(".o"))]
    subprocess.run(command, check=True)
    return source.with_suffix(".o")


def same_findings(mfmasim: Any, source: Path, target: str, version: int = 19) -> list[Any]:
    """The source's violations, once the other forms have given the same."""
    built, listing = assemble(source, target, version), source.with_suffix(".lst")
    listing.write_bytes(subprocess.check_output([f"llvm-objdump-{version}", "-d", built]))
    results = [mfmasim("hazards", x, "--arch", target, "--json") for x in (source, built, listing)]
    assert len({result.returncode for result in results}) == 1, results
    reports = [json.loads(result.stdout) for result in results]
    findings = [
        [
            [[found[key] for key in KEYS] for found in report[kind]]
            for kind in ("violations", "warnings")
        ]
        for report in reports
    ]
    assert findings[0] == findings[1] == findings[2]
    assert [report["unclassified"] for report in reports] == [[], [], []]
    return list(reports[0]["violations"])

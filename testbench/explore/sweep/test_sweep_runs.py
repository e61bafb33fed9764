"""A sweep over ranks, after a kill, and with the real tools."""

import csv
import fcntl
import os
import shutil
import subprocess
import time
from xml.etree import ElementTree

SWEEP = "sweep cdna3.f16 --vary align_bits=16..28 --vary merge_round=rd,rz,rne".split()
TINY = "cdna3.f16,a=ieee-e2m2,b=ieee-e2m2,out=ieee-e5m4,block=2,family=fused"


def test_csv_is_the_same_alone_over_ranks_and_after_a_kill(mfmasim, mpirun, tmp_path):
    def command(name):
        return *SWEEP, "--samples", "256", "--csv", tmp_path / f"{name}.csv"

    def cache(name):
        return {"MFMASIM_CACHE": str(tmp_path / name)}

    def entries():
        return {path: path.stat().st_ino for path in (tmp_path / "killed").glob("*.errors")}

    alone = mfmasim(*command("alone"), env=cache("alone"))
    spread = mpirun(2, *command("ranks"), env=cache("ranks"))
    assert (alone.returncode, spread.returncode, spread.stdout) == (0, 0, alone.stdout)

    # While the lock of a late point is held, the sweep cannot finish before it is killed.
    late = max((tmp_path / "alone").glob("*.errors"), key=lambda path: path.stat().st_mtime_ns)
    (tmp_path / "killed").mkdir()
    with open(tmp_path / "killed" / f"{late.name}.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        arguments = [mfmasim.path, *command("killed"), "--threads", "2"]
        with subprocess.Popen(arguments, env=os.environ | cache("killed")) as process:
            while len(entries()) < 3:
                assert process.poll() is None
                time.sleep(0.005)
            process.kill()
    before = entries()
    assert len(before) < 44 and not list(tmp_path.glob("*killed.csv*"))
    assert mfmasim(*command("killed"), env=cache("killed")).returncode == 0
    assert len(entries()) == 44 and before.items() <= entries().items()

    tables = [(tmp_path / f"{name}.csv").read_bytes() for name in ("alone", "ranks", "killed")]
    assert tables[0].count(b"\n") == 1 + 44 * 4 and tables == [tables[0]] * 3


def test_ranks_say_an_error_once(mpirun):
    result = mpirun(2, *SWEEP, "--csv", "/absent/t.csv")
    assert result.returncode == 2 and result.stderr.count("/absent/t.csv") == 1


def test_costs_are_those_of_synth_and_decide_the_front(mfmasim, tmp_path):
    arguments = "sweep", TINY, "--vary", "align_bits=2,12,20", "--synth", "asic", "--k", 16
    report = mfmasim.json(*arguments, "--csv", tmp_path / "t.csv", "--svg", tmp_path / "p.svg")
    crude, enough, wasteful = points = report["points"]
    alone = mfmasim.json("synth", enough["unit"])
    assert (enough["area"], enough["delay_ns"]) == (alone["area"], alone["delay_ns"])
    assert (
        crude["area"] < enough["area"] < wasteful["area"] == 2 * wasteful["area_per_multiply_add"]
    )
    assert [point["errors"]["normal"]["pareto"] for point in points] == [True, True, False]

    rows = csv.DictReader((tmp_path / "t.csv").read_text().splitlines())
    assert [row["pareto"] for row in rows if row["workload"] == "normal"] == ["1", "1", "0"]
    assert "multiply-add" in "".join(ElementTree.parse(tmp_path / "p.svg").getroot().itertext())
    table = mfmasim(*arguments, "--workload", "normal").stdout.splitlines()
    assert [line[0] for line in table[2:5]] == ["*", "*", " "]


def test_wrong_rtl_gets_no_price(mfmasim, pytestconfig, tmp_path):
    rtl = shutil.copytree(pytestconfig.rootpath / "rtl", tmp_path / "rtl")
    path = rtl / "dot" / "mfma_dot_integer.sv"
    path.write_text(path.read_text().replace("Saturate && overflow", "overflow"))
    line = "sweep cdna1.i8,block=1 --synth asic --no-landmarks --samples 16"
    report = mfmasim.json(*line.split(), "--rtl", rtl, status=1)
    assert report["points"] == [] and "C and RTL differ" in report["failed"][0]["cause"]

    path.write_text("not Verilog")
    report = mfmasim.json(*line.split(), "--vary", "block=1,2", "--rtl", rtl, status=2)
    assert ["cannot build" in point["cause"] for point in report["failed"]] == [True, True]

"""Under mpirun, cosim reports what a single process does."""

import shutil

from checkout import RTL


def test_two_ranks_give_the_same_report(mfmasim, mpirun):
    arguments = "cosim", "cdna3.f16", "cdna1.i8", "--count", 150001, "--json"
    alone, spread = mfmasim(*arguments), mpirun(2, *arguments)
    assert (spread.returncode, spread.stdout) == (0, alone.stdout)
    assert '"passed": 300002' in spread.stdout


def test_a_mismatch_on_another_rank_is_shown_once(mfmasim, mpirun, tmp_path):
    rtl = shutil.copytree(RTL, tmp_path / "rtl")
    path = rtl / "dot" / "mfma_dot_integer.sv"
    path.write_text(path.read_text().replace("Saturate && overflow", "overflow"))
    arguments = "cosim", "cdna1.i8", "--count", 500, "--rtl", rtl  # one batch, which rank 1 takes
    alone, spread = mfmasim(*arguments), mpirun(2, *arguments)
    assert (alone.returncode, spread.returncode) == (1, 1)
    assert spread.stdout == alone.stdout and spread.stdout.count("mismatch at clock") == 1


def test_an_error_is_said_once(mpirun):
    result = mpirun(2, "cosim", "cdna3.f17")
    assert result.returncode == 2 and result.stderr.count("unknown unit") == 1


def test_ranks_that_mpi_cannot_see_are_refused(mfmasim):
    result = mfmasim("cosim", "cdna1.i8", env={"PMI_SIZE": "2", "OMPI_MCA_btl": "self"})
    assert result.returncode == 2 and "MPI sees only this one" in result.stderr


def test_a_process_of_a_slurm_step_can_run_on_its_own(mfmasim):
    arguments = "sweep", "cdna1.i8", "--no-landmarks", "--samples", 4
    step = {"SLURM_STEP_NUM_TASKS": "2", "OMPI_MCA_btl": "self"}
    stopped = mfmasim(*arguments, env=step)
    assert stopped.returncode == 2 and "set MFMASIM_NO_MPI=1" in stopped.stderr
    alone = mfmasim(*arguments, env=step | {"MFMASIM_NO_MPI": "1"})
    assert (alone.returncode, alone.stdout) == (0, mfmasim(*arguments).stdout)

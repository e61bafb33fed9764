"""mfma_shared_dot against its members' own units, beyond the sets that the cores' tests cover."""

import itertools

import pytest
from checkout import RTL
from shared_bench import SETS, varied, wrong_results

NARROW = ["e4m3", "e5m2", "e2m3", "e3m2", "e2m1"]
PAIRS = [(a, b, 2 if {a, b} & {*NARROW[:2]} else 4) for a, b in itertools.product(NARROW, NARROW)]
ALL_PAIRS = pytest.param(varied("cdna3.fp8_fp8", *PAIRS), 0, marks=pytest.mark.soak)


@pytest.mark.parametrize("names, c_delay", [*SETS.values(), ALL_PAIRS], ids=[*SETS, "25 pairs"])
def test_a_shared_unit_gives_each_members_results(mfmasim, tmp_path, names, c_delay):
    assert wrong_results(mfmasim.path, RTL, tmp_path, names, c_delay) == 0

"""Inner accumulators and stochastic rounding, against fractions and the rules in the manual."""

from fractions import Fraction

import numpy as np
import pytest

pytestmark = pytest.mark.sanitize


@pytest.fixture
def gemm(mfmasim, tmp_path):
    def run(unit, a, b, c=None, options=""):
        for name, matrix in zip("abc", (a, b, np.zeros((len(a), b.shape[1])) if c is None else c)):
            np.save(tmp_path / f"{name}.npy", matrix)
        line = f"gemm {unit} a.npy b.npy --c c.npy -o d.npy {options}"
        result = mfmasim(*line.split(), cwd=tmp_path)
        assert result.returncode == 0, result.stderr
        return np.load(tmp_path / "d.npy")

    return run


def normal(m, n, k):
    random = np.random.default_rng(k)
    return [random.standard_normal(shape).astype("f2") for shape in ((m, k), (k, n), (m, n))]


def nearest_f32(exact):
    lead = abs(exact.numerator).bit_length() - exact.denominator.bit_length()
    ulp = Fraction(2) ** (lead - 23)  # the denominator is a power of two
    return round(exact / ulp) * ulp


def test_kulischs_accumulator_rounds_a_million_products_correctly(gemm):
    """Products of every size cancel in pairs, and leave a few small ones."""
    random = np.random.default_rng(1)
    a, b = random.integers(0, 0x7C00, (2, 2**19), dtype="u2").view("f2")
    a, b = np.concatenate([a, -a]), np.concatenate([b, b])
    a[:1000] = a[2**19 :][:1000] = b[:1000] = b[2**19 :][:1000] = random.random(1000) / 1024
    columns = np.stack([b, np.where(a > 0, b, -b)], axis=1)  # the second has no cancellation
    whole = [(x.astype("f8") * 2**24).astype("i8").astype(object) for x in (a, columns)]
    exact = [Fraction(total, 2**48) for total in whole[0] @ whole[1]]

    d = gemm("cdna3.f16,family=fixed", a[None], columns)
    assert [Fraction(float(x)) for x in d[0]] == [nearest_f32(x) for x in exact]
    assert (gemm("cdna3.f16", a[None], columns) != d).all()


@pytest.mark.parametrize("options", ["", "--engine scalar", "--split-k 2 --c-last"])
def test_the_key_promote_gives_the_bits_of_the_option(gemm, options):
    a, b, c = normal(20, 40, 1500)
    d = gemm("hopper.e4m3,promote=128", a, b, c, options)
    assert d.tobytes() == gemm("hopper.e4m3", a, b, c, f"--promote 128 {options}").tobytes()
    assert d.tobytes() != gemm("hopper.e4m3", a, b, c, options).tobytes()


@pytest.mark.parametrize(
    "unit",
    [
        "cdna3.f16,acc=bf16",
        "cdna2.f16,acc=f16,promote=24,promote_round=rd,ieee=1",
        "hopper.f16,acc=f32,out=f16,promote=32,promote_round=rz",
        "cdna3.f16,acc=ieee-e8m32,sum_bits=41,c_bits=33,norm_bits=40",
        "cdna3.f16,family=fixed,acc_msb=5,acc_lsb=-12,acc_clamp=1",
        "cdna3.f16,round=sr",
        "cdna1.f16,acc=f16,round=sr,promote=8,promote_round=sr,out=bf16",
    ],
)
def test_no_result_depends_on_the_engine_or_the_threads(gemm, unit):
    a, b, c = normal(70, 37, 1100)
    d = gemm(unit, a, b, c, "--engine scalar --threads 1").tobytes()
    for threads in (1, 3):
        assert gemm(unit, a, b, c, f"--threads {threads}").tobytes() == d


def mix(h):
    h = np.asarray(h, "u8") % 2**32
    h = (h ^ h >> 16) * 0x85EBCA6B % 2**32
    h = (h ^ h >> 13) * 0xC2B2AE35 % 2**32
    return h ^ h >> 16


@pytest.mark.parametrize(
    "keys, n", [("round=sr", 11), ("family=fixed,promote_round=sr", 12)]  # of block 5
)
@pytest.mark.parametrize("options", ["--threads 1", "--threads 3", "--split-k 3"])
def test_random_bits_follow_the_element_and_the_blocks_number(gemm, keys, n, options):
    """Only the last block is not zero. Its sum is 1 and 5/16 of an ulp."""
    rows, cols = 1100, 130
    a, b = np.zeros((rows, 24), "f2"), np.zeros((24, cols), "f2")
    a[:, 20:22], b[20:22] = [1, 5 * 2**-14], [[1], [2**-13]]
    i, j = np.indices((rows, cols), "u8")
    element = mix(mix(mix([77 + 0x9E3779B9]) + i) + j)
    r = mix(element + 0x9E3779B9 * n % 2**32) >> 24
    d = gemm(f"cdna1.f16,{keys},seed=77", a, b, None, options)
    assert np.array_equal(d, 1 + (r + 80 >= 256) * 2**-23)


@pytest.mark.parametrize("keys", ["round=sr", "family=fixed,promote_round=sr"])
@pytest.mark.parametrize("bits", [2, 8])
def test_stochastic_rounding_is_unbiased_to_within_its_random_bits(gemm, keys, bits):
    """Each row rounds one value many times: 1 or -1, and some 1024ths of an ulp."""
    parts, draws = np.array([0, 1, 100, 256, 341, 512, 700, 1023]) / 1024, 40000
    a = np.stack([np.ones(len(parts)), parts], axis=1)
    b = np.repeat([[1], [2**-23]], draws, axis=1)
    d = gemm(f"cdna1.f16,{keys},random_bits={bits}", np.vstack([a, -a]), b)
    mean = (np.abs(d.astype("f8")).mean(axis=1) - 1) * 2**23
    seen = np.tile(np.floor(parts * 2**bits) / 2**bits, 2)
    assert (abs(mean - seen) <= 4 * np.sqrt(seen * (1 - seen) / draws)).all()


@pytest.mark.parametrize("keys", ["round={}", "family=fixed,promote=1,promote_round={}"])
def test_ones_summed_in_bf16_stop_at_256_unless_rounded_stochastically(gemm, keys):
    a, b = np.ones((20, 2000), "f2"), np.ones((2000, 20), "f2")
    assert (gemm(f"ieee.bf16,{keys.format('rne')}", a, b, None, "--cast f32") == 256).all()
    d = gemm(f"ieee.bf16,{keys.format('sr')}", a, b, None, "--cast f32")
    assert abs(d.mean() - 2000) < 4 * d.std() / d.size**0.5 < 25


WINDOW = "cdna3.f16,family=fixed,out=bf16,block=2,acc_msb=8,acc_lsb=-2,promote=4"
DRAWN = "cdna1.f16,block=1,acc=e5m2,promote=2,round=sr"  # blocks 1 and 3 draw 107 and 89


@pytest.mark.parametrize(
    "unit, products, c, d",
    [
        ("ieee.f32,acc=bf16", "256,1,1,1", 0, "256"),
        ("ieee.f32,acc=bf16,promote=2", "256,1,1,1", 0, "258"),
        ("ieee.f32,family=fixed", "256,1,1,1", 0, "259"),
        ("ieee.f32,family=fixed,acc_msb=8,acc_lsb=0", "256,1,1,1", 0, "-253"),
        (WINDOW, "-0.375", 0, "-0.25"),
        (WINDOW, "128,128,-1", 0, "255"),  # wraps up, and then back down
        (f"{WINDOW},acc_clamp=1", "200,200,-200", 0, "55.75"),
        (WINDOW, "1,0,1", 256, "258"),
        (WINDOW, "1,0,0,0,1", 256, "256"),  # each run meets c alone
        (WINDOW, "inf,0,-inf", 0, "nan"),
        (WINDOW, "-0", "-0", "0"),
        (DRAWN, "8,1.15625", 0, "8"),  # 148/256 of an ulp
        (DRAWN, "-8,-1.1640625,-8,-1.1640625", 0, "-18"),  # 149/256, twice
    ],
)
def test_results_worked_out_by_hand(mfmasim, unit, products, c, d):
    ones = ",".join("1" for _ in products.split(","))
    assert mfmasim.json("dot", unit, "--a", products, "--b", ones, "--c", c)["value"] == d


@pytest.mark.parametrize("engine", ["c", "fast"])
def test_the_shared_vectors_pass(mfmasim, shared, engine):
    result = mfmasim("replay", shared / "accumulators" / "vectors.vec", "--engine", engine)
    assert result.returncode == 0, result.stdout + result.stderr


def test_diff_shows_the_worst_element_with_its_own_random_bits(mfmasim, gemm, tmp_path):
    units = ["cdna1.f16,acc=bf16,round=sr", "cdna3.f16,family=fixed"]
    a, b, _ = normal(9, 11, 200)
    results = [gemm(unit, a, b).view("u4") for unit in units]
    worst = mfmasim.json("diff", *units, tmp_path / "a.npy", tmp_path / "b.npy")["worst"]
    assert worst["bits"] == [f"{d[worst['row'], worst['col']]:08x}" for d in results]
    assert worst["vectors"] == [None, None]

"""Kernels that are built for the host give the bits of `gemm`, and compile for real GPUs too."""

import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from checkout import ROOT

KERNELS = Path(__file__).parent / "kernels"
M, N, K = 32, 64, 48
STORED = {"f16": "f2", "bf16": "u2", "i8": "i1", "i32": "i4", "f64": "f8"}


def matrix(rng, shape, name):
    """Values over a wide range, so that units round differently."""
    if name[0] == "i":
        return rng.integers(-128, 128, shape).astype(STORED[name])
    values = rng.standard_normal(shape) * 2.0 ** rng.integers(-8, 4, shape)
    if name == "bf16":
        return (values.astype("f4").view("u4") >> 16).astype("u2")
    return values.astype(STORED.get(name, "f4"))


@pytest.fixture
def compare(mfmasim, tmp_path):
    def run(program, device, unit, inputs="f16", out="f32", *options):
        rng = np.random.default_rng(1)
        shapes = {"a": ((M, K), inputs), "b": ((K, N), inputs), "c": ((M, N), out)}
        raw = b""
        for name, (shape, kind) in shapes.items():
            values = matrix(rng, shape, kind)
            raw += values.tobytes()
            values = (values.astype("u4") << 16).view("f4") if kind == "bf16" else values
            np.save(tmp_path / f"{name}.npy", values)
        command = "a.npy b.npy --c c.npy -o d.npy".split()
        assert mfmasim("gemm", unit, *command, *options, cwd=tmp_path).returncode == 0
        result = program(device, M, N, K, stdin=raw)
        assert (result.returncode, result.stderr) == (0, b"")
        assert result.stdout == np.load(tmp_path / "d.npy").tobytes()
        return result.stdout

    return run


@pytest.mark.parametrize("compiler", ["clang++", "clang++-22"])
def test_an_mfma_kernel_with_shared_memory_equals_gemm(for_host, compare, compiler):
    program = for_host(KERNELS / "mfma.hip", "-O2", compiler=compiler)
    devices = ["mi100", "mi250x", "mi300x", "mi355x"]
    assert len({compare(program, device, f"{device}.f16") for device in devices}) == 3


def test_one_wmma_source_gives_each_gpus_bits(for_host, compare):
    program = for_host(KERNELS / "wmma.cu", "-O2")
    devices = ["a100", "MI300X", "h100", "v100"]
    assert len({compare(program, device, f"{device}.f16") for device in devices}) == 4


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.soak)


@pytest.mark.parametrize(
    "macros, device, unit, inputs, out",
    [
        ("ROCWMMA IN=bfloat16_t", "mi250x", "cdna2.bf16_1k", "bf16", "f32"),
        ("OUT=half", "a100", "ampere.f16.f16", "f16", "f16"),
        slow("ROCWMMA IN=float16_t", "mi300x", "cdna3.f16", "f16", "f32"),
        slow("ROCWMMA IN=float32_t DEPTH=4", "mi100", "cdna1.f32", "f32", "f32"),
        slow("ROCWMMA IN=xfloat32_t DEPTH=8", "mi300x", "cdna3.xf32", "f32", "f32"),
        slow("ROCWMMA IN=double OUT=double DEPTH=4", "mi300x", "cdna3.f64", "f64", "f64"),
        slow("IN=precision::tf32 DEPTH=8", "a100", "ampere.tf32", "f32", "f32"),
        slow("IN=precision::tf32 DEPTH=8", "mi300x", "cdna3.xf32", "f32", "f32"),
        slow("IN=__nv_bfloat16", "b200", "blackwell.bf16", "bf16", "f32"),
        slow("IN=int8_t OUT=int", "a100", "cdna3.i8", "i8", "i32"),
    ],
)
def test_fragments_of_other_types_equal_gemm(for_host, compare, macros, device, unit, inputs, out):
    program = for_host(KERNELS / "wmma.cu", *(f"-D{macro}" for macro in macros.split()))
    compare(program, device, unit, inputs, out)


@pytest.mark.soak
def test_amd_rounds_an_f16_accumulator_after_each_call(for_host, compare):
    program = for_host(KERNELS / "wmma.cu", "-DOUT=half", f"-DDEPTH={K}")
    compare(program, "mi300x", "cdna3.f16", "f16", "f16", "--cast", "f16")


@pytest.mark.parametrize("target", ["gfx908", "gfx90a", "gfx942", "gfx950"])
def test_the_mfma_kernel_compiles_for_real_gpus(for_amd, target):
    assembly = for_amd(KERNELS / "mfma.hip", target)
    assert "v_mfma_f32_16x16x16" in assembly and "s_barrier" in assembly


@pytest.mark.soak
@pytest.mark.parametrize("compiler", ["nvcc", "clang++-22"])
def test_the_wmma_kernel_compiles_for_an_a100(compiler):
    if not shutil.which("nvcc"):
        pytest.skip("NVIDIA's headers come with nvcc, which is not here")
    clang = "-x cuda --cuda-device-only --offload-arch=sm_80 -S -O2"
    options = "-arch=sm_80 -ptx" if compiler == "nvcc" else clang
    command = [compiler, *options.split(), KERNELS / "wmma.cu", "-o", "/dev/stdout"]
    assert "wmma.mma.sync" in subprocess.check_output(command, text=True)


def test_the_manuals_example_builds_from_an_installation(mfmasim, for_host, tmp_path):
    folder = mfmasim.path.parent / "sim" / "bindings" / "hip"
    subprocess.run(["cmake", "--install", folder, "--prefix", tmp_path / "old"], check=True)
    found = next((tmp_path / "old").rename(tmp_path / "moved").rglob("mfmasim-hip.pc"))
    program = for_host(ROOT / "testbench/examples/hip/port.cu", found_in=found.parent)
    assert [program(device).stdout for device in ("a100", "mi300x")] == [b"0\n", b"-0.25\n"]


@pytest.fixture(scope="module")
def lanes(for_host):
    return for_host(KERNELS / "lanes.hip")


EXPECTED = {
    "shfl": lambda t: t // 16 * 16 + 3,
    "up": lambda t: t if t % 64 < 2 else t - 2,
    "down": lambda t: t if t % 32 > 26 else t + 5,
    "xor": lambda t: t ^ 33,
    "ballot": lambda t: 122 if t < 64 else 1021,
    "branch": lambda t: t if t % 64 == 63 else (t + 1) ^ (t % 64 < 7),
    "first": lambda t: t // 64 * 64 + 5 if t % 64 > 4 else 0,
    "atomic": lambda t: sum(range(t, 128, 2)) if t < 2 else 0,
    "halves": lambda t: round(t / 2),
    "bfloat": lambda t: 256 + 2 * round(t / 2),
    "float16": lambda t: 2048 + 2 * round(t / 2),
    "fma": lambda t: 258,  # 259 is a tie, which a sum in doubles would send up to 260
    "mfma": lambda t: 4,
}


@pytest.mark.parametrize("kernel", EXPECTED)
def test_what_each_thread_gets(lanes, kernel):
    printed = lanes("mi300x", kernel, 128).stdout.split()
    assert list(map(int, printed)) == list(map(EXPECTED[kernel], range(128)))


def test_fragments_load_and_store_in_either_layout(lanes):
    def stored(kernel):
        return list(map(int, lanes("mi300x", kernel, 64).stdout.split()))

    assert stored("rows") == [t % 4 * 32 + t // 4 for t in range(64)]
    assert stored("columns") == [t % 16 * 32 + t // 16 for t in range(64)]


@pytest.mark.parametrize(
    "device, kernel, threads, words",
    [
        (
            "mi300x",
            "lane_leaves",
            128,
            "wavefront 1 of block (0, 0, 0): lane 0 is here, but lane 6",
        ),
        ("mi300x", "lane_skips", 64, "lane 5 waits at __syncthreads ("),
        ("mi300x", "two_barriers", 64, "lane 1 waits at __syncthreads ("),
        ("mi300x", "mask", 64, "lane 1 waits at __shfl ("),
        ("mi300x", "mfma", 96, "wavefront 1 has 32; give the block a multiple"),
        ("mi300x", "modifier", 64, "CBSZ and BLGP go from 0 to 7"),
        ("a100", "mfma", 64, "only AMD's GPUs have this builtin"),
        ("mi355", "mfma", 64, "unknown device 'mi355'; did you mean"),
        ("cdna3.f16", "mfma", 64, "unknown device"),
    ],
)
def test_a_kernel_that_cannot_go_on_says_why(lanes, device, kernel, threads, words):
    result = lanes(device, kernel, threads)
    assert result.returncode == 2 and words in result.stderr.decode()
    assert "lanes.hip:" in result.stderr.decode() or "unknown device" in words


@pytest.mark.parametrize(
    "device, kernel, words",
    [("mi300x", "wavefront_leaves", b"wavefront 1 has left"), ("", "mfma", b"device is mi300x")],
)
def test_a_kernel_that_can_go_on_gets_a_warning(lanes, device, kernel, words):
    result = lanes(device, kernel, 128)
    assert result.returncode == 0 and result.stderr.count(words) == 1


def test_a_block_that_is_too_large_is_an_error_of_the_launch(lanes):
    result = lanes("mi300x", "shfl", 1025)
    assert (result.returncode, result.stdout) == (1, b"invalid configuration argument\n")

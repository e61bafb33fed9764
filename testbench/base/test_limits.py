"""Past each limit of docs/commands.md, the refusal is quick and takes little memory."""

import json
import struct
from resource import RLIMIT_AS, RLIMIT_CPU

import pytest

CAPS = {RLIMIT_AS: 512 << 20, RLIMIT_CPU: 10}
UNIT = "cdna3.f16"
MEBI = 1 << 20
WAVES = "run - --arch cdna3 --waves"
PROBE = "probe --a f16 --b f16 --out f32 --command cat"

# A command, and the limit as its message gives it.
OPTIONS = [
    (f"units {UNIT}" + ",block=8" * 124, "1000"),
    (f"units {UNIT},block=65", "64"),
    (f"cosim {UNIT} --threads 1025", "1024"),
    (f"cosim {UNIT} --count 1000000000000001", "1000000000000000"),
    ("cosim --variations 100001", "100000"),
    (f"export {UNIT} -o out --count 100001", "100000"),
    (f"explain {UNIT} --a 1{',1' * 256} --b 1{',1' * 256}", "256"),
    (f"{PROBE} --count 1000001", "1000000"),
    (f"check {UNIT} --capture - --latency 257", "256"),
    (f"sweep {UNIT} --k 65537", "65536"),
    (f"sweep {UNIT} --samples 1048577", "1048576"),
    (f"sweep {UNIT} --k 65536 --samples 16641", "16777216"),
    (f"sweep {UNIT} --vary c_cutoff=1..10001", "10000"),
    (f"{WAVES} 9", "8"),
    (f"{WAVES} 1 --memory-size 1073741825", "1073741824"),
    (f"{WAVES} 1 --max-cycles 10000001", "10000000"),
]


def npy(rows, columns):
    header = f"{{'descr': '|i1', 'fortran_order': False, 'shape': ({rows}, {columns})}}"
    return b"\x93NUMPY\1\0\x76\0" + header.ljust(117).encode() + b"\n"


def safetensors(rows, columns):
    tensor = {"dtype": "I8", "shape": [rows, columns], "data_offsets": [0, rows * columns]}
    header = json.dumps({"a": tensor}).encode()
    return struct.pack("<Q", len(header)) + header


@pytest.fixture
def refusal(capped, tmp_path):
    def run(command, **options):
        # Each thread reserves a stack and a heap, which the cap would count.
        result = capped(
            CAPS, *command.split(), cwd=tmp_path, env={"OMP_NUM_THREADS": "1"}, **options
        )
        assert result.returncode == 2, result.stderr
        return result.stderr.replace(",", "")

    return run


@pytest.mark.parametrize("command, limit", OPTIONS, ids=lambda text: text[:60])
def test_an_option_past_its_limit(refusal, command, limit):
    assert f" {limit}" in refusal(command, stdin="s_endpgm\n")


@pytest.mark.parametrize(
    "command",
    [
        "replay --engine c /dev/zero",
        f"gen {UNIT} --fill /dev/zero",
        f"gemm {UNIT} /dev/zero /dev/zero -o d.npy",
        "run /dev/zero --arch cdna3 --engine c",
        "run /dev/zero --arch cdna3 --waves 1",
        "hazards /dev/zero --arch gfx942",
        f"check {UNIT} --capture /dev/zero",
    ],
)
def test_a_line_without_end(refusal, command):
    assert "48 MiB" in refusal(command)


def test_a_row_past_its_limit(refusal):
    operands = "0 " * (MEBI + 1)
    row = f"unit: {UNIT}\n{operands}| {operands}| 0 | 0\n"
    assert "1048576" in refusal("replay --engine c -", stdin=row)


@pytest.mark.soak
@pytest.mark.parametrize("command", ["run - --arch cdna3 --engine c", f"{WAVES} 1"])
def test_a_program_past_its_limit(refusal, command):
    assert "1048576" in refusal(command, stdin="s_nop 0\n" * (MEBI + 1))


@pytest.mark.soak
def test_a_capture_past_its_limit(refusal):
    samples = "a,b,c,d\n" + "0,0,0,0\n" * (MEBI + 1)
    assert "1048576" in refusal(f"check {UNIT} --capture -", stdin=samples)


@pytest.mark.parametrize("header", [npy, safetensors])
def test_a_matrix_past_its_limit(refusal, tmp_path, header):
    name, shape = f"a.{header.__name__}", (32769, 32768)
    with open(tmp_path / name, "wb") as file:
        file.truncate(file.write(header(*shape)) + shape[0] * shape[1])  # a hole takes no room
    assert "1073741824" in refusal(f"gemm cdna3.i8 {name} {name} --transpose-b -o d.npy")


@pytest.mark.parametrize("size, engine, limit", [(32769, "fast", 1 << 30), (1449, "rtl", 128)])
def test_a_product_past_its_limit(refusal, tmp_path, size, engine, limit):
    (tmp_path / "a.npy").write_bytes(npy(size, 1) + bytes(size))
    command = f"gemm cdna3.i8 a.npy a.npy --transpose-b --engine {engine} -o d.npy"
    assert str(limit) in refusal(command)


def test_a_memory_image_past_its_limit(refusal, tmp_path):
    with open(tmp_path / "memory", "wb") as file:
        file.truncate((1 << 30) + 1)
    assert "1073741824" in refusal(f"{WAVES} 1 --memory memory", stdin="s_endpgm\n")

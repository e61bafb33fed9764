"""Matrix files, as `gemm` reads and writes them."""

import io
import json
import struct

import numpy as np
import pytest

pytestmark = pytest.mark.sanitize

MATRIX = np.array([[1, -2.5, 0], [0.5, 3, 0]])
WORDS = "3c00 c100 0000 3800 4200 0000".split()
F16 = ("--a-format", "f16")
ENCODINGS = {"e4m3fn": "e4m3", "e5m2": "e5m2", "e4m3fnuz": "fp8", "e5m2fnuz": "bf8"}


def npy(array, version=None):
    stream = io.BytesIO()
    np.lib.format.write_array(stream, np.asanyarray(array), version)
    return stream.getvalue()


def npy_claiming(shape, data=b""):
    header = f"{{'descr': '<f4', 'fortran_order': False, 'shape': {shape}}}\n".encode()
    return b"\x93NUMPY\1\0" + struct.pack("<H", len(header)) + header + data


def safetensors(index, data):
    header = json.dumps(index).encode()
    return struct.pack("<Q", len(header)) + header + data


def entry(begin=0, end=24, shape=(2, 3), dtype="F32"):
    return {"dtype": dtype, "shape": shape, "data_offsets": [begin, end]}


@pytest.fixture
def put(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def copy(mfmasim, put, tmp_path):
    """Multiplies a file by the identity, and returns the path of the product."""

    def run(path, *options, cols=3, unit="cdna3.f64", to="d.npy"):
        identity = put("identity.npy", npy(np.eye(cols)))
        result = mfmasim("gemm", unit, path, identity, "-o", tmp_path / to, *options)
        assert result.returncode == 0, result.stderr
        return tmp_path / to

    return run


@pytest.fixture
def read(copy):
    return lambda *arguments, **options: np.load(copy(*arguments, **options)).tolist()


@pytest.fixture
def reason(refused, put, tmp_path):
    def run(path, *options):
        identity = put("identity.npy", npy(np.eye(3)))
        return refused("gemm", "cdna3.f64", path, identity, "-o", tmp_path / "d.npy", *options)

    return run


def test_every_shared_sample_is_read_or_refused_with_its_reason(shared, read, reason):
    samples = sorted((shared / "samples").iterdir())
    assert samples
    for path in samples:
        if path.suffix == ".hex":
            assert ":5: '3f80xx00' has an x or z digit" in reason(path, "--a-format", "f32")
        elif path.suffix == ".csv":
            assert read(path) == np.loadtxt(path, delimiter=",").tolist()
        elif path.suffix == ".npy" and path.stem.startswith("float8_"):
            message = reason(path)
            assert all(word in message for word in ["--a-format", *ENCODINGS.values()])
            assert read(path, "--a-format", ENCODINGS[path.stem[7:]]) == MATRIX.tolist()
        elif "transposed" in path.stem:
            assert read(path, cols=2) == MATRIX.T.tolist()
        else:
            assert read(path) == MATRIX.tolist(), path


@pytest.mark.parametrize("dtype", "<f2 >f2 >f4 <f8 >f8 i1 >i2 <i4 >i8 <u4 >u8 ?".split())
def test_npy_types_read_by_value_in_either_order(read, put, dtype):
    array = (abs(MATRIX) if "u" in dtype else MATRIX).astype(dtype)
    assert read(put("a.npy", npy(array, (2, 0)))) == array.tolist()
    assert read(put("a.npy", npy(np.asfortranarray(array[None]), (3, 0)))) == array.tolist()


def test_integers_are_bit_patterns_if_a_format_says_so(read, put):
    bits = MATRIX.astype("f2").view("u2")
    for dtype in "u2", "i2", "V2":
        assert read(put("a.npy", npy(bits.view(dtype))), *F16) == MATRIX.tolist()
    assert read(put("a.npy", npy(bits)), "--a-format", "i32") == bits.tolist()


def test_a_tensor_is_chosen_by_name(read, reason, put):
    index = {"__metadata__": {}, "bias": entry(0, 12, [3]), "weight": entry(12, 36)}
    data = struct.pack("<3f", 7, 8, 9) + MATRIX.astype("<f4").tobytes()
    path = put("layer.safetensors", safetensors(index, data))
    assert read(f"{path}:weight") == MATRIX.tolist()
    assert read(f"{path}:bias") == [[7, 8, 9]]
    assert "bias, weight" in reason(path)
    assert "did you mean 'weight'?" in reason(f"{path}:wieght")


def test_a_binary_file_cut_anywhere_is_refused(reason, put):
    files = {"a.npy": npy(MATRIX), "a.safetensors": safetensors({"a": entry()}, bytes(24))}
    for name, whole in files.items():
        for length in [*range(0, len(whole), 9), len(whole) - 1]:
            assert name in reason(put(name, whole[:length]))


@pytest.mark.parametrize(
    "text",
    [
        "1,-2.5,0\n.5,3,0",
        '\ufeff"1";"-2.5";"0";\r\n;;;\r\n\r\n0.5; +3 ;0;\r\n',
        "# by hand\n 1  -2.5\t0 # first\n0x1p-1 3e0 0\n",
        "Layer 7 weights of 2024\n\nx\ty\tz\n1\t-2.5\t0\n0.5\t3\t0\n",
    ],
)
def test_text_reads_as_people_save_it(read, put, text):
    assert read(put("a.csv", text)) == MATRIX.tolist()


def test_hex_takes_its_shape_from_the_option_or_its_lines(read, put):
    column = put("a.mem", "// dump\n@0\n" + "\n".join(WORDS))
    assert read(column, *F16, "--a-shape", "2x3") == MATRIX.tolist()
    rows = put("a.hex", "3c_00 C100 0 /* two\nlines */\n@3 3800 4200 0000 // end\r\n")
    assert read(rows, *F16) == MATRIX.tolist()


REFUSALS = [
    ("a.npy", npy_claiming((2, 3), bytes(28)), (), "needs 24 bytes, but the file has 28"),
    ("a.npy", npy_claiming((30000, 30000)), (), "needs 3600000000 bytes"),
    ("a.npy", npy_claiming((2**32, 2**32)), (), "more than the limit"),
    ("a.npy", npy_claiming((-2, 3)), (), "header is damaged"),
    ("a.npy", npy_claiming((1,) * 65, bytes(4)), (), "header is damaged"),
    ("a.npy", npy(np.zeros((2, 2, 3))), ("--transpose-a",), "this is a batch of 2x2x3"),
    ("a.npy", npy_claiming((2**32, 2**32, 3)), (), "more than the limit"),
    ("a.npy", npy_claiming((2, 0, 3)), (), "has no elements"),
    ("a.npy", npy(np.zeros((0, 3))), (), "no elements"),
    ("a.npy", npy(MATRIX.astype(complex)), (), "c16 is not supported"),
    ("a.npy", npy([[1, 2, 2**31]]), (), "2147483648 does not fit"),
    ("a.npy", npy(np.ones(3, "u1")), (), "give --a-format"),
    ("a.npy", npy(np.zeros(3, "V1")), F16, "contradicts --a-format f16"),
    ("a.npy", npy(MATRIX.astype("f2")), ("--a-format", "bf16"), "contradicts"),
    ("a.npz", b"PK", (), "save the matrix as .npy"),
    ("a.safetensors", b"\xff" * 16, (), "header claims"),
    ("a.safetensors", safetensors({"a": entry(8, 0)}, bytes(24)), (), "damaged"),
    ("a.safetensors", safetensors({"a": entry(0, 12)}, bytes(24)), (), "needs 24 bytes"),
    (
        "a.safetensors",
        safetensors({"a": entry(0, 6, dtype="F8_E4M3")}, bytes(6)),
        ("--a-format", "fp8"),
        "holds e4m3",
    ),
    ("a.csv", "x,y,z\n", (), "no row of numbers"),
    ("a.csv", "1,2,3\n\n4,5\n", (), ":3: this row has 2 numbers, but line 1 has 3"),
    ("a.csv", "1,,3\n", (), ":1: column 2 is empty"),
    ("a.csv", "1,5;2,5;3,5\n4;5;6\n", (), "decimal commas"),
    ("a.csv", "1,5\t2,5\n", (), "decimal commas"),
    ("a.csv", "x,2,3\n4,5,6\n", (), ":1: column 1: 'x' is not a number"),
    ("a.csv", "x,y,3\n4,5,6\n", (), "if the line is a title"),
    ("a.csv", "NA,NA,NA\n4,5,6\n", (), "'NA' is not a number"),
    ("a.csv", "1,2,3\n#N/A,5,6\n", (), ":2: column 1"),
    ("a.csv", "0,1,2\n4.5,5,6\n", (), "like a header"),
    ("a.csv", ",0,1\n0,5,6\n1,7,8\n", (), "index column"),
    ("a.csv", "0,5.0,6.5\n1,7.5,8.0\n", (), "like an index"),
    ("a.csv", "id,x,y\n1,5,6\n2,7,8\n", (), "like an index"),
    ("a.csv", "1,2,1e999\n", (), "beyond the range"),
    ("a.txt", "0x3c00 0x3c00 0x3c00\n", (), "bit pattern"),
    ("a.txt", "3800 4200 0000\n", F16, "text holds values"),
    ("a.hex", " ".join(WORDS), (), "--a-format"),
    ("a.hex", "\n".join(WORDS), F16, "--a-shape"),
    ("a.hex", "\n".join(WORDS), (*F16, "--a-shape", "3x3"), "6 words do not make 3x3"),
    ("a.hex", "3c00 0\n0 0\n0 0\n", (*F16, "--a-shape", "2x3"), "transpose"),
    ("a.hex", "3c00 3c00\n@3 3c00\n", F16, ":2: @3 leaves words undefined"),
    ("a.hex", "3c00 3z00 3c00\n", F16, "x or z digit"),
    ("a.hex", "3f800000 0 0\n", F16, "too wide"),
    ("a.hex", " ".join(WORDS), ("--a-format", "f32"), "f32 has 8"),
    ("a.hex", "3c00 0 0 /*\n0 0 0\n", F16, "never closed"),
]


@pytest.mark.parametrize("name, content, options, why", REFUSALS, ids=[r[3] for r in REFUSALS])
def test_a_doubtful_file_is_refused_with_its_reason(reason, put, name, content, options, why):
    assert why in reason(put(name, content), *options)


@pytest.mark.parametrize("to, options", [("d.csv", ()), ("d.hex", ("--a-format", "f64"))])
def test_written_text_reads_back_exactly(copy, read, put, to, options):
    array = [[0, 1, 2], [1 / 3, -5e-324, 1.7976931348623157e308]]
    assert read(copy(put("a.npy", npy(array)), to=to), *options) == array


@pytest.mark.parametrize(
    "unit, dtype", [("cdna3.f16", "f4"), ("volta.f16.f16", "f2"), ("cdna3.i8", "i4")]
)
def test_numpy_loads_the_result_in_its_own_type(copy, put, unit, dtype):
    loaded = np.load(copy(put("a.npy", npy(2 * MATRIX)), unit=unit))
    assert loaded.dtype == dtype and loaded.tolist() == (2 * MATRIX).tolist()


def test_conversion_rounds_as_numpy_does_and_counts_each_change_once(mfmasim, put, tmp_path):
    ties = np.arange(0x32000000, 0x47900000, 0x1000, dtype="u4")[::3]
    values = np.concatenate([ties, ties + 0x80000001]).view("f4")[:, None]
    with np.errstate(over="ignore"):
        halves = values.astype("f2")
    files = put("a.npy", npy(values)), put("one.csv", "1"), "-o", tmp_path / "d.npy"
    report = mfmasim.json("gemm", "cdna1.f16", *files)
    assert np.array_equal(np.load(tmp_path / "d.npy"), halves)
    overflowed, vanished = np.isinf(halves).sum(), (halves == 0).sum()
    assert report["conversions"]["a"] == {
        "rounded": (halves != values).sum() - overflowed - vanished,
        "overflowed": overflowed,
        "vanished": vanished,
    }


@pytest.mark.parametrize("format", ["bf16", "f16", "e5m2", "f64"])
def test_our_hex_files_read_back_with_no_option(copy, read, put, format):
    written = copy(put("a.npy", npy(MATRIX)), "--cast", format, to="d.hex")
    assert written.read_text().startswith(f"// 2x3 {format}\n")
    assert read(written) == MATRIX.tolist()


def test_a_hex_header_gives_format_and_shape_and_must_be_true(read, reason, put):
    column = put("a.hex", "\n// 2x3 f16\n" + "\n".join(WORDS))
    assert read(column) == read(column, *F16, "--a-shape", "2x3") == MATRIX.tolist()
    assert "says f16, not bf16" in reason(column, "--a-format", "bf16")
    assert "says 2x3, not 3x2" in reason(column, "--a-shape", "3x2")
    assert "says 3x3, but it has 6 words" in reason(put("b.hex", "// 3x3 f16\n" + " ".join(WORDS)))
    assert "--a-format" in reason(put("c.hex", "// 2x3 weights\n" + " ".join(WORDS)))


@pytest.mark.parametrize("letter", ["<e", "<f", ">f", "<d", "|b", "<h", "<i", "<q"])
def test_an_npy_type_may_be_a_letter_alone(read, put, letter):
    values = np.array([[1, -2, 0], [5, 3, 0]], letter)
    content = npy(values).replace(f"'{values.dtype.str}'".encode(), f"'{letter}' ".encode(), 1)
    assert f"'{letter}' ".encode() in content
    assert read(put("a.npy", content)) == values.tolist()


def test_a_first_row_of_missing_values_is_no_heading(reason, put):
    assert "a.csv:1" in reason(put("a.csv", "missing,missing,missing\n1,2,3\n"))


def test_the_index_of_a_sharded_checkpoint_is_explained(reason, put):
    index = put("model.safetensors.index.json", '{"weight_map": {"w": "model-1.safetensors"}}')
    for path in (index, f"{index}:w"):
        assert "index of a sharded checkpoint" in reason(path)

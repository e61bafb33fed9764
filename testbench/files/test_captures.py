"""Small capture folders in the layout of the paper authors' model_validation/."""

import struct

import pytest

pytestmark = pytest.mark.sanitize


def bits(value):
    return int.from_bytes(struct.pack(">f", value), "big")


@pytest.fixture
def capture(tmp_path):
    """Writes two cases of 1 * 2 + 3 * 4 + c, with the given results."""

    def write(gpu, input_format, c=1, fp32=15, fp16=None, newline="\n"):
        folder = tmp_path / gpu / input_format
        lines = {
            f"a_{gpu}_{input_format}": f"{bits(1):08x} {bits(3):08x} ",
            f"b_{gpu}_{input_format}": f"{bits(2):08x} {bits(4):08x} ",
            f"c_{gpu}_fp32": f"{bits(c):032b}",
            f"d_{gpu}_fp32": f"{bits(fp32):032b}",
        }
        if fp16 is not None:
            lines[f"d_{gpu}_fp16"] = f"{bits(fp16):032b}"
        folder.mkdir(parents=True)
        for name, line in lines.items():
            (folder / f"{name}.txt").write_bytes(2 * (line + newline).encode())
        return folder

    return write


@pytest.fixture
def passed(mfmasim, tmp_path):
    def run():
        units = mfmasim.json("replay", "--engine", "c", tmp_path)["units"]
        return {unit["unit"]: unit["evidence"]["silicon"]["passed"] for unit in units}

    return run


@pytest.mark.parametrize(
    "gpu, input_format, unit",
    [
        ("V100", "fp16", "volta.f16"),
        ("A2", "bf16", "ampere.bf16"),
        ("Ada", "E5M2", "ada.e5m2"),
        ("L40S", "E4M3", "ada.e4m3"),
        ("B200", "tf32", "blackwell.tf32"),
    ],
)
def test_file_names_choose_the_unit(capture, passed, gpu, input_format, unit):
    capture(gpu, input_format, newline="\r\n")
    assert passed() == {unit: 2}


def test_f16_results_take_c_rounded_to_f16_first(capture, passed):
    # c rounds to -14, so the f16 unit's sum cancels.
    capture("A100", "fp16", c=-14 - 2**-10, fp32=-(2**-10), fp16=0)
    assert passed() == {"ampere.f16": 2, "ampere.f16.f16": 2}


@pytest.mark.parametrize("gpu", ["H100", "H200"])
def test_hopper_fp8_ignores_the_c_file(capture, passed, gpu):
    capture(gpu, "E4M3", c=100, fp32=14)
    assert passed() == {"hopper.e4m3": 2}


def test_fp8_through_mma_sync_takes_c_and_nothing_is_skipped(mfmasim, capture, passed, tmp_path):
    capture("B200", "E5M2")
    capture("H100", "E4M3", fp32=14, fp16=15)
    assert passed() == {"blackwell_sync.e5m2": 2, "hopper.e4m3": 2, "hopper_sync.e4m3.f16": 2}
    assert mfmasim.json("replay", "--engine", "c", tmp_path)["skipped"] == []


def test_wrong_result_is_blamed_on_the_d_file(mfmasim, capture):
    folder = capture("A100", "bf16", fp32=16)
    failure = mfmasim.json("replay", "--engine", "c", folder, status=1)["failures"][1]
    assert (failure["place"], failure["got"]) == (f"{folder}/d_A100_fp32.txt:2", "41700000")


@pytest.mark.parametrize("name", ["a_A100_fp16", "b_A100_fp16", "c_A100_fp32", "d_A100_fp32"])
@pytest.mark.parametrize("kept", [0.5, 0.75, 0.9], ids=["a line", "a value", "some digits"])
def test_truncated_file_is_named(refused, capture, name, kept):
    path = capture("A100", "fp16") / f"{name}.txt"
    text = path.read_text()
    path.write_text(text[: int(len(text) * kept)])
    assert f"{path}:2: " in refused("replay", "--engine", "c", path.parent)


def test_missing_file_is_named(refused, capture):
    path = capture("A100", "fp16") / "c_A100_fp32.txt"
    path.unlink()
    assert f"cannot read {path}" in refused("replay", "--engine", "c", path.parent)


def test_input_outside_its_format_is_not_rounded_silently(refused, capture):
    path = capture("A100", "fp16") / "a_A100_fp16.txt"
    path.write_text(2 * f"{bits(2049):08x} 0\n")
    assert "2049 is not a value of f16" in refused("replay", "--engine", "c", path.parent)

"""probe --command, against units hidden behind hidden_unit."""

import json
import random
import resource
import shlex
import subprocess

import pytest

FAMILIES = ["exact", "pairwise", "late", "fused"]
MODES = ["rne", "rna", "rz", "rd", "ru", "ro"]
INPUTS = "f32 xf32 f16 bf16 fp8 bf8 e4m3 e5m2 ieee-e3m2 ieee-e6m9".split()
OUTPUTS = "f32 f16 bf16 ieee-e6m17 ieee-e8m30".split()
WIDTHS = range(1, 57)
COMMON_KEYS = {
    "a": INPUTS,
    "b": INPUTS,
    "out": OUTPUTS,
    "block": range(1, 65),
    "round": MODES,
    "out_bits": range(1, 24),
    "flush": [0, 1],
    "saturate": [0, 1],
}
ALIGNING_KEYS = {**COMMON_KEYS, "align_bits": WIDTHS, "align_round": MODES}
KEYS = {
    "exact": COMMON_KEYS,
    "pairwise": {**COMMON_KEYS, "block": [1, 2, 4, 8, 16, 32, 64]},
    "fused": {**ALIGNING_KEYS, "exp_floor": range(-160, 21)},
    "late": {
        **ALIGNING_KEYS,
        "groups": [1, 2, 4, 8, 16],
        "group_by": ["stride", "run"],
        "merge_bits": WIDTHS,
        "sum_bits": WIDTHS,
        "c_bits": WIDTHS,
        "norm_bits": WIDTHS,
        "merge_round": MODES,
        "c_cutoff": range(0, 64),
    },
}


def float_presets(mfmasim):
    units = [unit for unit in mfmasim.json("units")["units"] if unit["listed"]]
    return [
        unit
        for unit in units
        if unit["parameters"]["family"] != "integer" and not unit["parameters"].get("scale_block")
    ]


def variations(mfmasim, seed, count):
    """The families in turn: a preset of the family, and 2 to 4 of its keys with new values."""
    draw, presets, names = random.Random(seed), float_presets(mfmasim), []
    while len(names) < count:
        family = FAMILIES[len(names) % 4]
        preset = draw.choice(
            [
                unit
                for unit in presets
                if unit["parameters"]["family"] == family and not unit["parameters"]["promote"]
            ]
        )
        name = preset["unit"]
        for key in draw.sample(sorted(KEYS[family]), draw.randint(2, 4)):
            values = [value for value in KEYS[family][key] if value != preset["parameters"][key]]
            name += f",{key}={draw.choice(values)}"
        if mfmasim("units", name).returncode == 0:
            names.append(name)
    return names


@pytest.fixture
def probe(mfmasim):
    """Probes a unit, whose answers go through the shell pipeline `then`."""

    def run(unit, *arguments, then="cat"):
        keys = mfmasim.json("units", unit)["parameters"]
        script = f"{shlex.quote(str(mfmasim.path.parent / 'hidden_unit'))} {unit} | {then}"
        formats = [word for key in ("a", "b", "out") for word in (f"--{key}", keys[key])]
        return mfmasim("probe", *formats, "--command", shlex.join(["sh", "-c", script]), *arguments)

    return run


def name_in(result):
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout.splitlines()[-1]


def agrees(mfmasim, unit, rows):
    result = mfmasim("replay", "-", "--engine", "c", "--unit", unit, stdin=rows)
    assert result.returncode in (0, 1), result.stderr
    return result.returncode == 0


def same_on_fresh_rows(mfmasim, hidden, found, count):
    return agrees(mfmasim, found, mfmasim("gen", hidden, "--count", count, "--seed", 9001).stdout)


def result_of(mfmasim, unit, row):
    a, b, c, _ = row.split("|")
    return mfmasim.json("dot", unit, "--bits", "--a", a, "--b", b, "--c", c)["bits"]


@pytest.mark.parametrize(
    "unit",
    [
        "cdna1.f16",
        "cdna2.bf16",
        "cdna2.f64",
        "cdna3.fp8_bf8",
        "hopper.bf16",
        "ada.e4m3.f16",
        "cdna3.f16,merge_round=rz",
        "cdna3.f16,norm_bits=20",
        "cdna3.fp8_fp8,sum_bits=31",
        "ampere.f16,family=exact",
        "ampere.f16,exp_floor=-74,round=ro",
        "ieee.f16,round=ru",
        "cdna3.f16,nan=ieee",
        "hopper.bf16,ieee=1",
        "cdna3.i8,saturate=1",
        "cdna4.e4m3_e4m3",
        "cdna4.e5m2_e5m2,groups=4,merge_bits=20",
        "cdna3.fp8_fp8,group_by=run",
        "hopper_sync.e4m3.f16",
    ],
)
def test_the_last_line_is_the_shortest_name(probe, unit):
    assert name_in(probe(unit, "--count", 2000)) == unit


def test_a_sample_of_variations_is_identified(mfmasim, probe):
    for unit in variations(mfmasim, seed=1, count=8):
        found = name_in(probe(unit, "--count", 5000))
        assert same_on_fresh_rows(mfmasim, unit, found, 10000), (unit, found)


def test_the_comparison_sees_one_wrong_key(mfmasim):
    assert not same_on_fresh_rows(mfmasim, "cdna3.f16", "cdna3.f16,c_bits=25", 10000)


def test_each_feature_comes_with_rows_that_show_it(mfmasim, probe):
    unit = "cdna3.fp8_fp8"
    features = json.loads(probe(unit, "--count", 2000, "--json").stdout)["features"]
    settings = {feature["setting"] for feature in features}
    assert settings >= {"flush=0", "round=rne", "family=late", "block=16", "align_bits=24"}
    assert settings >= {"align_round=rz", "groups=2", "c_bits=24", "c_cutoff=25", "saturate=0"}
    for feature in features:
        refuted = [rival for rival in feature["rivals"] if rival["row"]]
        assert refuted, feature
        for rival in refuted:
            if "=" in rival["setting"]:
                seen = rival["row"].split()[-1]
                other = result_of(mfmasim, f"{unit},{rival['setting']}", rival["row"])
                assert result_of(mfmasim, unit, rival["row"]) == seen
                assert other == rival["d"] != seen


def test_a_key_that_makes_no_difference_is_said_to_be_open(probe):
    result = probe("cdna3.f16,norm_bits=20", "--count", 100)
    assert "no row rules out round=rz\n" in result.stdout


def test_the_unit_agrees_with_every_row_that_was_asked(mfmasim, probe, tmp_path):
    log = tmp_path / "rows.vec"
    hidden = "cdna3.f16,align_bits=30,sum_bits=41,merge_round=rne"
    report = json.loads(probe(hidden, "--count", 3000, "--json", then=f"tee -a {log}").stdout)
    assert report["rows"] == log.read_text().count("\n") > report["fresh_rows"] == 3000
    assert agrees(mfmasim, report["unit"], log.read_text())


def test_one_wrong_answer_in_the_last_batch_leaves_no_unit(mfmasim, probe, tmp_path):
    log = tmp_path / "rows.vec"
    spoil = "awk 'NR == 2500 { $NF = \"123456789abcdef0\" } 1'"
    result = probe("cdna3.f64", "--count", 5000, "--json", then=f"{spoil} | tee -a {log}")
    report = json.loads(result.stdout)
    assert log.read_text().count("123456789abcdef0") == 1
    assert (result.returncode, report["unit"]) == (1, None)
    assert report["nearest"]["unit"] == "cdna2.f64"
    assert report["nearest"]["counterexample"].endswith("| 123456789abcdef0")


def test_a_nan_that_no_unit_gives_is_noted_and_spoils_nothing(probe):
    result = probe("cdna3.f64", "--count", 2000, then="sed 's/fff8000000000000$/7ff8000000000001/'")
    note, row = result.stdout.splitlines()[-5:-3]
    assert name_in(result) == "cdna2.f64"
    assert note.startswith("NaN results: have bits that no unit gives")
    assert row.endswith("| 7ff8000000000001  # nan=amd gives fff8000000000000")


def test_nans_that_pass_their_payload_on_leave_the_commonest_pattern(probe):
    pass_on = "sed -E 's/([7f]f[c-f][0-9a-f]{5}) [|] 7fc00000$/\\1 | \\1/'"
    result = probe("ieee.f32", "--count", 2000, then=pass_on)
    assert name_in(result) == "ieee.f32"
    assert "have bits that no unit gives, so any NaN counts as right (nan=ieee)" in result.stdout


@pytest.mark.parametrize("mode", ["rne", "rz", "rd"])
def test_the_hosts_fma_is_named_with_its_mode(mfmasim, shared, tmp_path, mode):
    source, program = shared / "inputs/designs/ieee_fma.c", tmp_path / "ieee_fma"
    subprocess.run(["cc", "-frounding-math", source, "-o", program, "-lm"], check=True)
    options = ["--command", shlex.join([str(program), mode]), "--count", 5000]
    report = mfmasim.json("probe", *"--a f32 --b f32 --out f32".split(), *options)
    rivals = {feature["setting"]: feature["rivals"] for feature in report["features"]}
    assert report["unit"] == ("ieee.f32" if mode == "rne" else f"ieee.f32,round={mode}")
    assert "ieee=1" not in rivals if mode == "rne" else rivals["ieee=1"][0]["row"]
    assert all(rival["row"] for rival in rivals["nan=ieee"])


@pytest.mark.parametrize(
    "arguments, cause",
    [
        ("--a f16 --b f16 --command cat", "--out is missing"),
        ("--a fp16 --b f16 --out f32 --command cat", "--a: unknown format 'fp16'"),
        ("--a f16 --b f16 --out fp8 --command cat", "out needs IEEE special values"),
        ("--a f16 --b f16 --out f32 --command cat --count 2e6", "--count"),
        ("--a F16 --b f16 --out f32 --command cat", "fill in the result"),
        ("--a f16 --b f16 --out f32 --command true", "answered 0 of"),
        ("--a f16 --b f16 --out f32", "--command"),
    ],
)
def test_bad_usage_is_refused(mfmasim, arguments, cause):
    result = mfmasim("probe", *arguments.split())
    assert (result.returncode, result.stdout) == (2, "")
    assert cause in result.stderr


def cpu_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def missed(mfmasim, probe, units):
    """The units that are not identified. With -s, prints each with its CPU time."""
    misses = []
    for unit in units:
        start = cpu_seconds()
        result = probe(unit)
        seconds, found = cpu_seconds() - start, result.stdout.splitlines()[-1]
        if result.returncode or not same_on_fresh_rows(mfmasim, unit, found, 100000):
            misses.append(unit)
        print(f"{'MISSED' if unit in misses else 'ok'} {seconds:.1f} s {unit} -> {found}")
    return misses


@pytest.mark.soak
def test_all_floating_point_presets_are_identified(mfmasim, probe):
    units = [unit["unit"] for unit in float_presets(mfmasim)]
    assert len(units) == 53
    assert missed(mfmasim, probe, units) == []


@pytest.mark.soak
def test_95_of_100_variations_are_identified(mfmasim, probe):
    assert len(missed(mfmasim, probe, variations(mfmasim, seed=27182, count=100))) <= 5


def test_check_identifies_a_design_with_a_nan_of_its_own(mfmasim):
    unit = "cdna3.f16,a=e5m2,b=e5m2,out=f16,block=2"
    fill = shlex.join([str(mfmasim.path), "gen", f"{unit},round=rz", "--fill", "-"])
    command = shlex.join(["sh", "-c", f"{fill} | sed 's/fe00$/7e00/'"])
    report = mfmasim.json("check", unit, "--command", command, "--count", 500, status=1)
    assert report["behaves_as"] == f"{unit},round=rz"


@pytest.mark.parametrize(
    "unit, exact",
    [
        ("cdna3.f16,family=fixed", True),
        ("hopper.e4m3,family=fixed,promote_round=rz", True),
        ("cdna3.f16,family=fixed,acc_msb=12,acc_lsb=-19", False),
    ],
)
def test_register_is_recognised(mfmasim, probe, unit, exact):
    result = probe(unit, "--count", 10000)
    assert "family=fixed" in name_in(result)
    assert ("an exact accumulator" in result.stdout) == exact
    assert same_on_fresh_rows(mfmasim, unit, name_in(result), 5000)

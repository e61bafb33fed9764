"""Every step of `explain --json`, recomputed with fractions from what the step itself lists."""

import copy
import math
import random
import re
from fractions import Fraction

import pytest

TINY = "a=ieee-e3m2,b=ieee-e3m2,out=ieee-e4m3"
UNITS = [
    "cdna1.f16",
    "cdna1.bf16,round=ru,flush=1,block=16",
    "cdna2.f32,saturate=1,round=rd",
    "cdna2.f64",
    f"cdna1.f16,{TINY},round=rna",
    "cdna2.f16",
    "cdna2.bf16_1k,block=16,round=ro,out_bits=9,saturate=1",
    f"cdna2.f16,{TINY},flush=0",
    "cdna2.bf16,block=1",
    "cdna3.f16",
    "cdna3.bf16,saturate=1",
    "cdna3.xf32",
    "cdna3.fp8_bf8",
    "cdna3.f16,block=6,groups=3,align_bits=9,align_round=rne,merge_round=ru,norm_bits=12,flush=1",
    "cdna3.bf16,block=64,groups=64,align_bits=56,sum_bits=3,c_bits=56,c_cutoff=4,norm_bits=56",
    "volta.f16.f16",
    "hopper.e4m3",
    "ampere.tf32,align_round=rd,exp_floor=-3,round=rna,saturate=1",
    "ieee.f16,round=rz,out_bits=6,saturate=1",
    f"cdna2.f16,{TINY},ieee=1,round=rd",
    "cdna3.bf16,ieee=1,round=ru",
    "cdna3.i8",
    "cdna1.i8,saturate=1",
    "cdna3.bf16,family=fixed,out=f16,promote_round=sr",
    "cdna2.f16,family=fixed,acc_msb=6,acc_lsb=-9,align_round=rne,promote=4",
    "cdna3.f16,family=fixed,acc_msb=3,acc_lsb=-20,acc_clamp=1",
    "cdna2.f16,acc=f16,promote=4,saturate=1,promote_round=rz,ieee=1",
    "cdna3.f16,acc=bf16,round=sr,random_bits=32",
    "cdna1.f16,out=f16,round=sr,random_bits=3,flush=1",
    "cdna4.e4m3_e2m1.mx",
    "cdna4.e5m2,groups=1,merge_bits=5",
    "cdna4.bf16,groups=2,group_by=run,scale_block=8,saturate=1",
    "blackwell.e2m1.mx,order=pairs,block=8",
    "cdna3.f16,family=fixed,acc_msb=40,acc_lsb=-40,scale_block=16",
    "hopper_sync.e4m3.f16,flush=1",
]
FORMATS = {  # exponent bits, fraction bits as stored, bias
    "f16": (5, 10, 15),
    "bf16": (8, 7, 127),
    "f32": (8, 23, 127),
    "xf32": (8, 23, 127),
    "tf32": (8, 23, 127),
    "f64": (11, 52, 1023),
    "fp8": (4, 3, 8),
    "bf8": (5, 2, 16),
    "e4m3": (4, 3, 7),
    "e5m2": (5, 2, 15),
    "e2m1": (2, 1, 1),
    "ieee-e3m2": (3, 2, 3),
    "ieee-e4m3": (4, 3, 7),
}
INTEGERS = {"i8": 8, "i32": 32}
SCALES = [0, 1, 60, *range(120, 135), 200, 254, 255]
KEYS = ("value", "kept")
TWO = Fraction(2)


def number(text):
    """A fraction, or the word for a value that is not finite."""
    if text in ("inf", "-inf", "nan"):
        return text
    if text in ("0", "-0"):
        return Fraction(0)
    sign, digits, exp = re.fullmatch(r"(-?)0x1\.?([0-9a-f]*)p(-?\d+)", text).groups()
    return int(f"{sign}1{digits}", 16) * TWO ** (int(exp) - 4 * len(digits))


def decode(name, text):
    bits = int(text, 16)
    if name in INTEGERS:
        return Fraction(bits - (bits >> INTEGERS[name] - 1 << INTEGERS[name]))
    exp_bits, frac_bits, bias = FORMATS[name]
    negative, magnitude = divmod(bits, 1 << exp_bits + frac_bits)
    field, fraction = divmod(magnitude, 1 << frac_bits)
    if name in ("fp8", "bf8", "e4m3"):
        if magnitude == 127 if name == "e4m3" else bits == 128:
            return "nan"
    elif field == (1 << exp_bits) - 1 and name != "e2m1":
        return "nan" if fraction else "-inf" if negative else "inf"
    sig = fraction + (bool(field) << frac_bits)
    return (-1) ** negative * sig * TWO ** (max(field, 1) - bias - frac_bits)


def add(values):
    words = {value for value in values if isinstance(value, str)}
    if not words:
        return sum(values, Fraction(0))
    return words.pop() if len(words) == 1 else "nan"


def multiply(x, y):
    if isinstance(x, str) or isinstance(y, str):
        signs = [float(v) if isinstance(v, str) else (v > 0) - (v < 0) for v in (x, y)]
        return str(signs[0] * signs[1])
    return x * y


def to_integer(x, mode):
    down, up = math.floor(x), math.ceil(x)
    return {
        "rd": down,
        "ru": up,
        "rz": math.trunc(x),
        "rne": round(x),
        "rna": math.trunc(x + Fraction(1 if x > 0 else -1, 2)),
        "ro": down if down % 2 else up,
    }[mode]


def replaced(value, rule, unit, is_sum):
    out = unit["out"]
    if "acc_msb" in unit:
        half = TWO ** unit["acc_msb"]
        if rule == "wrap":
            return (value + half) % (2 * half) - half
        return min(max(value, -half), half - TWO ** unit["acc_lsb"])
    if rule == "wrap":
        return (value + 2**31) % 2**32 - 2**31
    if out in INTEGERS:
        return min(max(value, -(2**31)), 2**31 - 1)
    _, frac_bits, bias = FORMATS[out]
    largest = (2 - TWO**-frac_bits) * TWO**bias
    if rule == "saturate":
        return {"inf": largest, "-inf": -largest, "nan": 0}[value]
    if rule == "overflow":
        assert abs(value) > largest
        if unit["ieee"] and unit["round"] in ("rz", "rd" if value > 0 else "ru") and is_sum:
            return largest if value > 0 else -largest
        return "inf" if value > 0 else "-inf"
    assert rule == "cutoff" or (rule == "flush" and abs(value) < TWO ** (1 - bias))
    return 0


def check_quantity(quantity, unit, is_sum=False):
    value, kept, rule = number(quantity["value"]), number(quantity["kept"]), quantity["rule"]
    if "lsb" in quantity:
        scaled = value / TWO ** quantity["lsb"]
        if rule == "sr":
            push = Fraction(quantity["random"], 2 ** unit["random_bits"])
            rounded = math.trunc(scaled + (push if scaled > 0 else -push))
        else:
            rounded = to_integer(scaled, rule)
        assert kept == rounded * TWO ** quantity["lsb"]
        guard, rest = divmod(abs(scaled) % 1 * 2, 1)
        assert (quantity["guard"], quantity["sticky"]) == (guard, rest != 0)
    elif rule != "input":
        assert kept == (value if rule == "exact" else replaced(value, rule, unit, is_sum))
    return value, kept


def is_set(unit, key):
    return unit.get(key) not in (None, "none")


def check_steps(report, unit):
    """Each operand is an earlier step's value, each sum adds up, and no change goes unlisted."""
    products = [
        multiply(decode(unit["a"], a), decode(unit["b"], b))
        for a, b in zip(report["a"], report["b"])
    ]
    for side in ("scale_a", "scale_b") if is_set(unit, "scale_block") else ():
        scales = ["nan" if s == "ff" else TWO ** (int(s, 16) - 127) for s in report[side]]
        products += [Fraction(0)] * (-len(products) % 32 if unit["order"] == "pairs" else 0)
        products = [multiply(p, scales[i // unit["scale_block"]]) for i, p in enumerate(products)]
    running = c = decode(unit["out"], report["c"])
    known, changes, block, outer = {}, [], 0, c
    has_inner = unit["family"] == "fixed" or is_set(unit, "acc") or is_set(unit, "promote")
    inner = unit | {"out": unit["acc"]} if is_set(unit, "acc") else unit
    promoter = {key: unit.get(key) for key in ("out", "ieee", "random_bits")}
    promoter["round"] = unit.get("promote_round")
    rules = promoter if has_inner else unit
    for step in report["steps"]:
        if step["block"] != block:
            block = step["block"]
            if rules is promoter:
                outer, running = running, Fraction(0)
            rules = inner
            known = {f"p{i}": product for i, product in enumerate(products)}
            known["acc" if has_inner else "c"] = running
        if step["stage"] == "promote":
            rules, known = promoter, {"c": outer, "acc": running}
        operands = [check_quantity(operand, rules) for operand in step["operands"]]
        for operand, (value, _) in zip(step["operands"], operands):
            assert value == known.get(operand["name"], 0)
        changes += operands
        if step["sum"]:
            value, running = check_quantity(step["sum"], rules, is_sum=True)
            assert value == add([kept for _, kept in operands])
            known[step["sum"]["name"]] = running
            changes.append((value, running))
        else:
            known = {o["name"]: kept for o, (_, kept) in zip(step["operands"], operands)}

    exact = add([*products, c])
    assert running == decode(unit["out"], report["bits"])
    assert number(report["exact"]) == exact
    if not any(isinstance(value, str) for change in changes for value in change):
        assert number(report["error"]) == running - exact
        assert sum(kept - value for value, kept in changes) == running - exact
        if unit["out"] in FORMATS and report["ulps"] is not None:
            _, frac_bits, bias = FORMATS[unit["out"]]
            lead = int(report["exact"].partition("p")[2]) if exact else 1 - bias
            ulp = TWO ** (max(lead, 1 - bias) - frac_bits)
            assert report["ulps"] == pytest.approx(float((running - exact) / ulp))


def describe(mfmasim, name):
    return mfmasim.json("units", name)["parameters"]


def cases(mfmasim, name, count, span):
    """Cases aimed at corners, a third of them joined into rows of several blocks."""
    text = mfmasim("gen", name, "--count", count, "--seed", 7).stdout
    rows = [line.split("#")[0].split("|") for line in text.splitlines() if "|" in line]
    rows = [(a.split("*")[0].split(), b.split("*")[0].split(), c.strip()) for a, b, c, _ in rows]
    assert len(rows) == count
    chance = random.Random(name)
    for i, (a, b, c) in enumerate(rows):
        if i % 3 == 2:
            more_a, more_b, _ = chance.choice(rows)
            extra = chance.randint(1, min(len(more_a), 64))
            a, b = a + more_a[:extra], b + more_b[:extra]
        operands = ["--bits", "--a", ",".join(a), "--b", ",".join(b), "--c", c]
        for option in ("--scale-a", "--scale-b") if span else ():
            scales = chance.choices(SCALES, k=math.ceil(len(a) / span))
            operands += [option, ",".join(f"{scale:x}" for scale in scales)]
        yield operands


def check_unit(mfmasim, name, count):
    unit = describe(mfmasim, name)
    for operands in cases(mfmasim, name, count, unit.get("scale_block")):
        print("mfmasim explain", name, *operands)
        report = mfmasim.json("explain", name, *operands)
        check_steps(report, unit)
        assert mfmasim("dot", name, *operands).stdout.split() == [report["bits"], report["value"]]

        text = mfmasim("explain", name, *operands).stdout
        assert f"(0x{report['bits']})" in text
        assert text.isascii() and max(map(len, text.splitlines())) <= 100
        check_grids(text, report)


def check_grids(text, report):
    """Where a step's grid folds nothing, its rows read back as the step's values."""
    for step in report["steps"]:
        if not step["step"] or not step["sum"]:
            continue
        part = text.split(f"\n\n{step['step']}. {step['stage']}: ")[1].split("\n\n")[0]
        ruler = re.search(r"^( {14,})2\^(-?\d+)", part, re.M)
        if not ruler or re.search("[:*]", part[ruler.start() :].split("\n   Last bit")[0][:-1]):
            continue
        lines = part[ruler.start() :].splitlines()[1:]
        margin, top = len(ruler[1]), int(ruler[2])
        rows = [line for line in lines if re.match(r"   [a-z ]\w* +[-+ ] [ 01.|x]+  \S+$", line)]
        cells = [row[margin : row.rindex("  ")] for row in rows]
        gaps = {i for row in cells for i, cell in enumerate(row) if cell in ".|"}
        drawn = set()
        for row, digits in zip(rows, cells):
            digits = [cell for i, cell in enumerate(digits) if i not in gaps]
            value = sum(TWO ** (top - i) for i, cell in enumerate(digits) if cell == "1")
            drawn.add(-value if row[margin - 2] == "-" else value)
        listed = {number(q[key]) for q in [*step["operands"], step["sum"]] for key in KEYS}
        assert drawn - {0} == listed - {0, "inf", "-inf", "nan"}, part


@pytest.mark.parametrize("name", UNITS)
def test_each_addition_recomputes_and_the_result_is_dots(mfmasim, name):
    check_unit(mfmasim, name, 12)


@pytest.mark.soak
@pytest.mark.parametrize("name", UNITS)
def test_many_more_additions_recompute(mfmasim, name):
    check_unit(mfmasim, name, 150)


@pytest.mark.parametrize(
    "plant",
    [
        lambda join: join["operands"][1].update(rule="rz"),
        lambda join: join["operands"][1].update(lsb=-3),
        lambda join: join["operands"][1].update(sticky=0),
        lambda join: join["operands"][1].update(value="-0x1p-9"),
        lambda join: join["operands"].pop(),
        lambda join: join["sum"].update(value="-0x1p-3", kept="-0x1p-3"),
    ],
)
def test_a_planted_fault_is_found(mfmasim, plant):
    operands = "--a 2048,2048 --b 2048,-2048 --c -0x1p-10".split()
    unit, report = describe(mfmasim, "cdna3.f16"), mfmasim.json("explain", "cdna3.f16", *operands)
    faulty = copy.deepcopy(report)
    plant(next(step for step in faulty["steps"] if step["stage"] == "join"))
    check_steps(report, unit)
    with pytest.raises(AssertionError):
        check_steps(faulty, unit)


def aligned_names(report):
    steps = [step for step in report["steps"] if step["stage"] == "align" and step["operands"]]
    return [[o["name"] for o in step["operands"] if o["name"][0] == "p"] for step in steps]


def test_runs_are_groups_and_the_merge_has_its_own_width(mfmasim):
    a, b = "16,0.125,-16,0,0,0,0,0,0.125", "16,0.125,16,0,0,0,0,0,0.125"
    report = mfmasim.json("explain", "cdna4.e4m3", "--a", a, "--b", b)
    assert aligned_names(report) == [["p0", "p1", "p2"], ["p8"]]
    (merge,) = (step for step in report["steps"] if step["stage"] == "merge")
    assert [o["lsb"] for o in merge["operands"]] == [8 - 24] * 2
    assert report["value"] == "0.015625"


def test_products_show_in_pair_order_with_widened_and_scaled_exponents(mfmasim):
    operands = ["hopper_sync.e4m3,scale_block=32", "--a", "0x1p-9,1,1,1,1", "--b", "1,1,1,1,1"]
    operands += ["--scale-b", "0x1p-20"]
    report = mfmasim.json("explain", *operands)
    assert aligned_names(report) == [["p0", "p1", "p4"], ["p2", "p3"]]
    text = mfmasim("explain", *operands).stdout
    assert re.search(r"sb0 +0x6b .* x 2\^-20\n", text)
    assert re.search(r"is widened to .*\+1\.0 x 2\^-9\n.*\n +p0 .*\+1\.0 x 2\^-29\n", text)

"""PyTorch under `emulate`: Debian's old one, and in the soak test conda-forge's new one too."""

import contextlib
import copy
import doctest
import importlib.util
import os
import runpy
import subprocess

import numpy as np
import pytest
import torch
from checkout import ROOT
from torch import nn
from torch.nn import functional as F
from torch.utils._python_dispatch import TorchDispatchMode

aten = torch.ops.aten
pytestmark = pytest.mark.filterwarnings("error:.*is left to PyTorch")

# So coarse that a product which escaped it, or ran in another order, cannot match by luck.
COARSE = "cdna3.bf16,align_bits=6"
MODES = [contextlib.nullcontext, torch.no_grad, torch.inference_mode]


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)
    torch.set_num_threads(1)


def cnn():
    first, second = nn.Conv2d(3, 4, 3, padding=1), nn.Conv2d(4, 6, 3, 2, 2, 2, groups=2)
    model = nn.Sequential(first, nn.ReLU(), second, nn.Flatten(), nn.Linear(96, 5))
    return model, torch.randn(2, 3, 8, 8)


def block():
    return nn.TransformerEncoderLayer(16, 2, 32, 0, batch_first=True), torch.randn(2, 5, 16)


class Recorder(TorchDispatchMode):
    """Sits above the emulation, and keeps each product with its result."""

    def __init__(self):
        super().__init__()
        self.calls = []

    def __torch_dispatch__(self, operator, types, args=(), kwargs=None):
        result = operator(*args, **(kwargs or {}))
        self.calls.append((operator.overloadpacket, *copied((args, result))))
        return result


def copied(x):
    if isinstance(x, (tuple, list)):
        return list(map(copied, x))
    return x.detach().clone() if isinstance(x, torch.Tensor) else x


def unfolded(x, weight, stride, padding, dilation):
    return F.unfold(x.float(), weight.shape[2:], dilation, padding, stride).mT.flatten(0, 1)


def convolved(gemm, x, weight, bias, stride, padding, dilation, groups):
    biases = [None] * groups if bias is None else bias.chunk(groups)
    parts = zip(x.chunk(groups, 1), weight.chunk(groups), biases)
    rows = [gemm(unfolded(x, w, stride, padding, dilation), w.flatten(1).T, c) for x, w, c in parts]
    return torch.cat(rows, 1).unflatten(0, (len(x), -1)).mT


def convolution_gradients(gemm, grad, x, weight, stride, padding, dilation, groups):
    spaced = torch.zeros(*grad.shape[:2], *(2 * size + 8 for size in x.shape[2:]))
    spans = [d * (taps - 1) for d, taps in zip(dilation, weight.shape[2:])]
    for i, j in np.ndindex(*grad.shape[2:]):
        top, left = (n * s + span - p for n, s, span, p in zip((i, j), stride, spans, padding))
        spaced[..., top, left] = grad[..., i, j]
    spaced = spaced[..., : x.shape[2] + spans[0], : x.shape[3] + spans[1]]
    mirrored = torch.cat([w.flip(2, 3).transpose(0, 1) for w in weight.chunk(groups)])
    yield convolved(gemm, spaced, mirrored, None, 1, 0, dilation, groups)
    parts = zip(grad.chunk(groups, 1), x.chunk(groups, 1))
    yield torch.cat(
        [
            gemm(g.transpose(0, 1).flatten(1), unfolded(x, weight, stride, padding, dilation))
            for g, x in parts
        ]
    )


def count_equal_products(package, unit, calls):
    """Computes each recorded product again with `gemm`."""

    def gemm(a, b, c=None, cast="bf16"):
        return package.gemm(unit, a, b, c, cast=cast)

    pairs = []
    for operator, args, result in calls:
        if operator in (aten.mm, aten.bmm):
            pairs.append((result, gemm(*args)))
        elif operator in (aten.addmm, aten.baddbmm):
            pairs.append((result, gemm(*args[1:], args[0])))
        elif operator == aten.convolution:
            pairs.append((result, convolved(gemm, *args[:6], args[8])))
        elif operator == aten.convolution_backward:
            wanted = convolution_gradients(gemm, *args[:3], *args[4:7], args[9])
            pairs += [pair for pair in zip(result, wanted) if pair[0] is not None]
        elif "flash_attention" in str(operator):
            hidden = [None] * (2 if "backward" in str(operator) else 1)
            pairs += zip(hidden + result, attention(gemm, operator, args, result))
    for got, want in pairs:
        assert got is None or torch.equal(
            got.flatten().view(torch.int16), want.flatten().view(torch.int16)
        )
    return len(pairs)


def attention(gemm, operator, args, result):
    """Yields each product. The first ones show only through the later."""
    backward = "backward" in str(operator)
    grad, q, k, v, out, log_sum = args[:6] if backward else (None, *args[:3], *result)
    scale = 1 / q.shape[-1] ** 0.5
    scores = gemm(q, k.mT, cast="f32") * scale
    yield scores
    assert torch.equal(scores.logsumexp(-1), log_sum)
    weights = (scores - log_sum[..., None]).exp()
    if not backward:
        yield gemm(weights, v)
        return
    of_weights = gemm(grad, v.mT, cast="f32")
    yield of_weights
    of_scores = weights * (of_weights - (grad.float() * out).sum(-1, keepdim=True))
    yield (gemm(of_scores, k, cast="f32") * scale).bfloat16()
    yield (gemm(of_scores.mT, q, cast="f32") * scale).bfloat16()
    yield gemm(weights.mT, grad)


@pytest.mark.parametrize("target, unit", [("mi300x", "cdna3.bf16"), (COARSE, COARSE)])
@pytest.mark.parametrize("make, forward, least_backward", [(cnn, 3, 5), (block, 6, 11)])
def test_each_product_equals_gemm(package, make, forward, least_backward, target, unit):
    model, x = make()
    recorder = Recorder()
    with package.emulate(target) as run, recorder:
        with torch.autocast("cpu", torch.bfloat16):
            y = model(x)
        y.backward(torch.randn_like(y))
    ways = [sum(x.products for x in run.layers if x.backward == way) for way in (False, True)]
    assert ways[0] == forward and ways[1] >= least_backward
    assert count_equal_products(package, unit, recorder.calls) == sum(ways)
    assert {layer.unit for layer in run.layers} == {unit}


@pytest.mark.parametrize("make, products", [(cnn, 3), (block, 6)])
@pytest.mark.parametrize("autocast", [False, True])
def test_nothing_escapes_without_gradients(package, make, products, autocast):
    model, x = make()
    results = []
    for mode in MODES:
        with package.emulate(COARSE) as run, mode(), torch.autocast("cpu", enabled=autocast):
            results.append(model.eval()(x))
        assert sum(layer.products for layer in run.layers) == products
    assert torch.equal(results[0], results[1]) and torch.equal(results[0], results[2])


def agree(package, function, *inputs):
    """In f64, results and gradients must be PyTorch's own but for rounding."""
    outcomes = []
    for context in contextlib.nullcontext(), package.emulate("mi300x"):
        leaves = [x.double().requires_grad_() for x in inputs]
        with context as run:
            y = function(*leaves)
            outcomes.append((y, *torch.autograd.grad(y.sin().sum(), leaves)))
    torch.testing.assert_close(*outcomes, rtol=1e-10, atol=1e-10)
    assert {layer.backward for layer in run.layers} == {False, True}


@pytest.mark.parametrize(
    "function, shapes",
    [
        (torch.matmul, [(2, 1, 3, 4), (5, 4, 2)]),
        (torch.matmul, [(4,), (4, 2)]),
        (lambda a, x: (a @ x) @ a, [(3, 4), (4,)]),
        (lambda a, x: (x @ x) * a @ x, [(3, 4), (4,)]),
        (F.linear, [(2, 3, 4), (5, 4), (5,)]),
        (lambda *x: torch.addmm(*x, beta=0.5, alpha=-2), [(5,), (3, 4), (4, 5)]),
        # With beta=0, PyTorch 1.13's own baddbmm reads uninitialised memory.
        (lambda *x: torch.baddbmm(*x, beta=2), [(1,), (2, 3, 4), (2, 4, 5)]),
        (lambda *x: torch.addmm(*x, beta=0), [(1,), (3, 4), (4, 5)]),
        (lambda c, a, b: c.clone().addmm_(a, b), [(3, 5), (3, 4), (4, 5)]),
        (torch.addbmm, [(3, 5), (2, 3, 4), (2, 4, 5)]),
        (torch.addmv, [(3,), (3, 4), (4,)]),
        (lambda *x: torch.einsum("bij,kj->bki", *x), [(2, 3, 4), (5, 4)]),
        (lambda *x: F.conv1d(*x, 3, 5), [(2, 3, 9), (4, 3, 2), (4,)]),
        (lambda *x: F.conv2d(*x, (2, 3), (0, 2), (2, 1), 2), [(2, 4, 8, 9), (6, 2, 3, 2), (6,)]),
        (lambda *x: F.conv2d(*x, padding="same", groups=3), [(3, 5, 5), (3, 1, 3, 3)]),
        (lambda *x: F.conv3d(*x, 2), [(1, 2, 4, 5, 6), (3, 2, 1, 2, 3), (3,)]),
        (lambda *x: F.conv_transpose2d(*x, 2, 1, 1, 2), [(2, 4, 3, 4), (4, 3, 3, 2), (6,)]),
        (lambda *x: F.conv_transpose1d(*x, 1, 0, 2, 1, 3), [(2, 4, 5), (4, 3, 2), (3,)]),
    ],
)
def test_operators_keep_their_meaning(package, function, shapes):
    agree(package, function, *map(torch.randn, shapes))


def test_pytorchs_own_models_keep_their_meaning(package):
    transformer = nn.Transformer(8, 2, 1, 1, 16, 0, batch_first=True).double()
    mask = transformer.generate_square_subsequent_mask(4).double()
    agree(
        package,
        lambda *x: transformer(*x, tgt_mask=mask),
        torch.randn(2, 3, 8),
        torch.randn(2, 4, 8),
    )
    for recurrent in nn.LSTM(3, 4, 2, bidirectional=True), nn.GRU(3, 4):
        x = torch.randn(3, 2, 3)
        for mode in MODES:
            with package.emulate("mi300x") as run, mode():
                recurrent(x)
            assert run.layers
        wide = copy.deepcopy(recurrent).double()
        agree(package, lambda x: wide(x)[0], x)


def test_empty_tensors_and_out(package):
    a, out = torch.ones(2, 3), torch.empty(0)
    with package.emulate("mi300x"):
        assert torch.addmm(torch.ones(2), a[:, :0], a.T[:0]).tolist() == [[1, 1]] * 2
        assert F.conv2d(torch.ones(0, 2, 4, 4), torch.ones(3, 2, 2, 2)).shape == (0, 3, 3, 3)
        assert torch.mm(a, a.T, out=out) is out and out.tolist() == [[3, 3]] * 2


def test_pytorch_still_refuses_bad_operands(package):
    a, image = torch.ones(2, 3), torch.ones(1, 2, 3, 3)
    for bad in (
        lambda: a @ a,
        lambda: a @ a.T.double(),
        lambda: F.conv2d(image, torch.ones(1, 3, 2, 2)),
        lambda: F.conv2d(image, torch.ones(1, 2, 4, 4)),
    ):
        with pytest.raises(RuntimeError) as own:
            bad()
        with pytest.raises(RuntimeError) as emulated, package.emulate("mi300x"):
            bad()
        assert str(emulated.value) == str(own.value)
    assert torch.backends.mkldnn.enabled and not nn.modules.module._global_forward_hooks


@pytest.mark.parametrize(
    "device, dtype, tf32, unit",
    [
        ("MI250X", torch.bfloat16, False, "cdna2.bf16_1k"),
        ("mi300x", torch.float32, False, "cdna3.f32"),
        ("mi300x", torch.float32, True, "cdna3.xf32"),
        ("h100", torch.float32, True, "hopper.tf32"),
        ("a100", torch.float16, False, "ampere.f16"),
    ],
)
def test_a_device_has_a_unit_for_each_type(package, monkeypatch, device, dtype, tf32, unit):
    monkeypatch.setattr(torch.backends.cuda.matmul, "allow_tf32", tf32)
    a = torch.randn(3, 64).to(dtype)
    with package.emulate(device, split_k=2) as run:
        d = a @ a.T
    assert [layer.unit for layer in run.layers] == [unit]
    assert torch.equal(d, package.gemm(unit, a, a.T, split_k=2, cast="f32").to(dtype))


@pytest.mark.parametrize(
    "target, cause",
    [("mi301x", "not modelled"), ("cdna3.bf61", "did you mean"), ("h100,block=4", "only a unit")],
)
def test_a_bad_target_is_refused_at_once(package, target, cause):
    with pytest.raises(ValueError, match=cause):
        package.emulate(target)


def test_what_is_left_alone_is_named(package):
    model, x = nn.Sequential(nn.Linear(3, 3)), torch.ones(2, 3)
    with pytest.warns(RuntimeWarning, match="left to PyTorch"), package.emulate("h100") as run:
        y = model(x)
        F.bilinear(x, x, torch.ones(1, 3, 3))
        torch.mm(x.to_sparse(), x.T)
    assert torch.equal(y, model(x))
    assert [key[:2] for key in run.left_alone] == [
        ("0", "addmm"),
        ("(no module)", "_trilinear"),
        ("(no module)", "mm"),
    ]
    assert "1 x addmm in 0: h100 has no unit for float32" in str(run)


def test_each_layer_has_its_error_and_overflows(package):
    model, x = nn.Sequential(nn.Linear(40, 8), nn.Linear(8, 2)), torch.randn(4, 40)
    with package.emulate(COARSE) as run:
        hidden = model[0](x).detach()
        model(x).sum().backward()
    rows = [(x.name, x.backward, x.products, x.multiply_adds) for x in run.layers]
    assert rows[1:] == [
        ("0", False, 1, 1280),
        ("1", False, 1, 64),
        ("1", True, 2, 128),
        ("0", True, 1, 1280),
    ]
    exact = model[0].double()(x.double())
    assert run.layers[1].error == pytest.approx(((hidden - exact).norm() / exact.norm()).item())
    with pytest.warns(RuntimeWarning, match="A as f16"), package.emulate("cdna3.f16") as run:
        torch.full((2, 3), 1e5) @ torch.ones(3, 1)
    assert run.layers[0].overflowed == 6


def test_layers_keep_their_names_through_exceptions_and_namesakes(package):
    first, second, x = (
        nn.Sequential(nn.Linear(2, 2)),
        nn.Sequential(nn.Linear(2, 2)),
        torch.ones(1, 2),
    )
    with package.emulate("mi300x") as run:
        with pytest.raises(RuntimeError):
            first(x.T)
        (second(first(x)) @ x.T).backward()
    names = ["0", "0 (2)", "(no module)"]
    assert [layer.name for layer in run.layers] == names + names[::-1]


def test_a_repeated_stochastic_product_gets_the_next_seed(package):
    unit, a = "cdna3.bf16,out=bf16,round=sr,seed=", torch.randn(2, 6, 64)
    for seed in 7, 8, 9:
        with package.emulate(f"{unit}7"):
            d = a @ a.mT
        assert torch.equal(d, package.gemm(f"{unit}{seed}", a, a.mT, cast="f32"))
        assert not torch.equal(d, package.gemm(f"{unit}{seed + 1}", a, a.mT, cast="f32"))


def test_tensors_are_taken_as_they_are(package):
    a = torch.randn(4, 8).bfloat16().requires_grad_()
    assert package._format.Patterns.of_numbers("a", a.T).bits.ctypes.data == a.data_ptr()
    d = package.gemm("cdna3.bf16", a, a.T, cast="bf16")
    wide = a.detach().float().numpy()
    assert d.dtype == torch.bfloat16 and package.gemm("cdna3.bf16", a, a.T).dtype == np.float32
    assert d.tolist() == package.gemm("cdna3.bf16", wide, wide.T, cast="bf16").tolist()
    assert package.dot("cdna3.bf16", a[0], a[1]) == package.dot("cdna3.bf16", wide[0], wide[1])
    assert "bf16" in package.diff("cdna2.bf16", "cdna3.bf16", a, a.T, observed=d)


def test_manual_shows_what_happens(package, tmp_path):
    _, section = (ROOT / "docs" / "python.md").read_text().split("## PyTorch models")
    (tmp_path / "page").write_text(section)
    failed, tried = doctest.testfile(str(tmp_path / "page"), False)
    assert tried and not failed


def test_the_example_learns_and_plots(package, monkeypatch, capsys, tmp_path):
    example, unit = ROOT / "testbench/examples/torch/fashion_mnist.py", "mi300x.bf16"
    monkeypatch.setattr("sys.argv", ["", unit, "--steps=6", f"--plot={tmp_path / 'plot.svg'}"])
    runpy.run_path(str(example), run_name="__main__")
    assert float(capsys.readouterr().out.split()[-2].rstrip("%")) > 25
    assert unit in (tmp_path / "plot.svg").read_text()


class TestNewerPyTorch:
    __test__ = hasattr(torch, "float8_e4m3fn") and bool(importlib.util.find_spec("ml_dtypes"))

    @pytest.mark.parametrize(
        "kind, unit",
        [
            ("bfloat16", "cdna3.bf16"),
            ("float8_e4m3fn", "hopper.e4m3"),
            ("float8_e5m2", "hopper.e5m2"),
            ("float8_e4m3fnuz", "cdna3.fp8_fp8"),
            ("float8_e5m2fnuz", "cdna3.bf8_bf8"),
        ],
    )
    def test_narrow_types_are_not_copied(self, package, kind, unit):
        import ml_dtypes

        tensor = torch.randn(4, 40).to(getattr(torch, kind))
        wide = tensor.float().numpy()
        array = wide.astype(getattr(ml_dtypes, kind))
        stored = package._format.FORMATS[kind]
        want = package.gemm(unit, wide, wide.T, cast=stored).tolist()
        for a, place in (tensor, tensor.data_ptr()), (array, array.ctypes.data):
            operand = package._format.Patterns.of_numbers("a", a)
            assert operand.to(package._format.named(stored)).bits.ctypes.data == place
            d = package.gemm(unit, a, a.T, cast=stored)
            assert d.dtype == a.dtype and d.tolist() == want
            assert package.diff(unit, "cdna3.f32", a, a.T, json=True)

    @pytest.mark.parametrize("heads", [4, 2])
    @pytest.mark.parametrize(
        "options",
        [{}, dict(is_causal=True, scale=0.3), dict(attn_mask=torch.ones(5, 6).tril(-1) > 0)],
    )
    def test_fused_attention_keeps_its_meaning(self, package, heads, options):
        def attend(*inputs):
            with nn.attention.sdpa_kernel(nn.attention.SDPBackend.FLASH_ATTENTION):
                return F.scaled_dot_product_attention(*inputs, enable_gqa=True, **options)

        agree(package, attend, torch.randn(2, 4, 5, 8), *torch.randn(2, 2, heads, 6, 8))

    def test_attention_with_dropout_stays_narrow(self, package):
        with package.emulate("h100") as run:
            F.scaled_dot_product_attention(*torch.randn(3, 1, 2, 4, 8).bfloat16(), dropout_p=0.5)
        assert [(layer.unit, layer.products) for layer in run.layers] == [("hopper.bf16", 2)]

    def test_scaled_and_integer_products(self, package):
        a, rows = torch.randn(16, 32).to(torch.float8_e4m3fn), torch.rand(16, 1)
        small = torch.randint(-128, 128, (16, 32), dtype=torch.int8)
        with package.emulate("h100") as run:
            d = torch._scaled_mm(a, a.T, rows, rows.T, out_dtype=torch.bfloat16)
        want = package.gemm("hopper.e4m3", a, a.T, scale_a=rows, scale_b=rows.T, cast="bf16")
        assert torch.equal(d, want) and run.layers[0].error < 1e-3
        with package.emulate("mi300x") as run:
            d = torch._int_mm(small, small.T)
        assert torch.equal(d, small.int() @ small.int().T) and run.layers[0].unit == "cdna3.i8"


@pytest.mark.soak
def test_with_conda_forges_pytorch(conda):
    path = conda("pytorch-cpu", "ml_dtypes", "pytest")
    command = ["python", "-m", "pytest", "-v", "-m", "not soak", __file__]
    done = subprocess.run(command, env={**os.environ, "PATH": path}, capture_output=True, text=True)
    assert done.returncode == 0 and "TestNewerPyTorch" in done.stdout, done.stdout + done.stderr

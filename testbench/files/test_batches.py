"""A bias and a batch of activations, against the full matrices that numpy makes of them."""

import numpy as np
import pytest

pytestmark = pytest.mark.sanitize

RANDOM = np.random.default_rng(3)
X, W = (RANDOM.normal(size=shape).astype("f2") for shape in [(2, 3, 32), (32, 5)])


@pytest.fixture
def save(tmp_path):
    def write(name, content):
        if isinstance(content, str):
            (tmp_path / name).write_text(content)
        else:
            np.save(tmp_path / name, content)
        return tmp_path / name

    return write


@pytest.fixture
def line(save, tmp_path):
    def make(a, *options, b=W, to="d.npy"):
        output = to if to == "-" else tmp_path / to
        return ["gemm", "cdna3.f16", save("a.npy", a), save("b.npy", b), "-o", output, *options]

    return make


@pytest.fixture
def gemm(mfmasim, line, tmp_path):
    def run(*given, **named):
        mfmasim.json(*line(*given, **named))
        return np.load(tmp_path / "d.npy")

    return run


@pytest.mark.parametrize(
    "shape", [(), (5,), (1, 5), (3, 1), (3, 5), (2, 1, 5), (2, 3, 1), (2, 3, 5)]
)
def test_a_bias_is_broadcast_as_numpy_does(gemm, save, shape):
    bias = np.random.default_rng(4).normal(size=shape).astype("f4")
    full = np.broadcast_to(bias, (2, 3, 5)).reshape(6, 5)
    flat = gemm(X.reshape(6, 32), "--c", save("c.npy", full))
    assert gemm(X, "--c", save("c.npy", bias)).tolist() == flat.reshape(2, 3, 5).tolist()
    if len(shape) < 3:
        assert gemm(X[0], "--c", save("c.npy", bias)).tolist() == flat[:3].tolist()


@pytest.mark.parametrize("name, text", [("c.csv", "2\n"), ("c.hex", "// 1x1 f32\n40000000\n")])
def test_a_bias_may_be_text(gemm, save, name, text):
    assert gemm(0 * X, "--c", save(name, text)).tolist() == np.full((2, 3, 5), 2).tolist()


def test_a_batch_keeps_its_shape_where_the_file_can(mfmasim, line, gemm):
    x = np.arange(2 * 3 * 4 * 5, dtype="f2").reshape(2, 3, 4, 5)
    for stored in x, np.asfortranarray(x):
        assert gemm(stored, b=np.eye(5)).tolist() == x.tolist()
    text = mfmasim(*line(x, b=np.eye(5), to="-")).stdout
    assert np.loadtxt(text.splitlines(), delimiter=",").tolist() == x.reshape(24, 5).tolist()
    assert gemm(X[:1]).shape == (3, 5)


def test_a_batch_has_a_scale_for_each_row(gemm, refused, line, save):
    scales = 2.0 ** np.arange(6).reshape(2, 3, 1)
    assert gemm(X, "--scale-a", save("s.npy", scales)).tolist() == (gemm(X) * scales).tolist()
    for wrong in scales[:, :, 0], scales[:, :1]:
        assert "as in 2x3x1" in refused(*line(X, "--scale-a", save("s.npy", wrong)))


def test_diff_and_sweep_take_them_too(mfmasim, gemm, save):
    bias = np.float32([1, 2, 3, 4, 5])
    d, b = gemm(X, "--c", save("c.npy", bias)), save("b.npy", W)
    reports = []
    for x, c, seen in (X, bias, d), (X.reshape(6, 32), np.tile(bias, (6, 1)), d.reshape(6, 5)):
        a, with_c = save("a.npy", x), ("--c", save("c.npy", c))
        diff = ("diff", "cdna3.f16", "hopper.f16", a, b, "--observed", save("y.npy", seen))
        sweep = ("sweep", "cdna3.f16", "--no-landmarks", "--a", a, "--b", b)
        reports.append([mfmasim.json(*diff, *with_c), mfmasim.json(*sweep, *with_c)["points"]])
    assert reports[0] == reports[1] and reports[0][0]["observed"]["match"] == "first"


def test_shapes_that_do_not_fit_are_refused(refused, line, save):
    for shape in (3,), (5, 1), (3, 2, 5), (2, 5):
        assert "A times B is 2x3x5; a bias is" in refused(
            *line(X, "--c", save("c.npy", np.ones(shape)))
        )
    assert "(2, 32, 5) is not a matrix" in refused(*line(X, b=np.stack([W, W])))
    assert "A is 2x3x32 and B is 5x32" in refused(*line(X, b=W.T))


def test_a_column_that_could_be_a_saved_vector_draws_a_warning(mfmasim, line, save):
    result = mfmasim(*line(0 * X[0], "--c", save("c.csv", "4\n5\n7\n"), b=W[:, :3], to="-"))
    assert result.stdout == "4,4,4\n5,5,5\n7,7,7\n" and "is a column" in result.stderr


@pytest.mark.parametrize("option", ["--scale-a", "--c"])
def test_a_spoilt_first_row_does_not_pass_for_a_header(mfmasim, refused, line, save, option):
    path = save("s.csv", "oops\n0.5\n")
    assert "s.csv:1: column 1: 'oops' is not a number" in refused(*line(X[0, :2], option, path))

    headed = mfmasim(*line(X[0], option, path, to="-"))
    assert "header, above one number for the whole matrix" in headed.stderr
    plain = mfmasim(*line(X[0], option, save("s.csv", "# scale\n0.5\n"), to="-"))
    assert (plain.stdout, plain.stderr) == (headed.stdout, "")
    assert mfmasim(*line(X[0, :2], option, save("s.csv", "scale\n0.5\n2\n"))).stderr == ""


def test_a_lost_cell_does_not_stretch_the_rest_in_silence(mfmasim, refused, line, save):
    assert "one row short" in refused(*line(X[0, :2], "--scale-a", save("s.csv", "about 1\n2\n")))
    for option, text in ("--scale-a", "\n0.5\n"), ("--c", "0.5,\n"):
        assert "empty" in mfmasim(*line(X[0, :2], option, save("s.csv", text))).stderr

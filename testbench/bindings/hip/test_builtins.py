"""Each builtin does on the host what `run` does with the instruction that clang makes of it."""

import re

import numpy as np
import pytest

DECLARED = re.compile(r"mfmasim::(\w+)_builtin<(.+?), (.+?), (.+)>\n +__builtin_amdgcn_(\w+)")
MODIFIERS = {"dense": "1, 1, 2", "sparse": "x, 0, 1", "scaled": "1, 0, 1, x, 2, y"}
HEAD = """
#include <hip/hip_runtime.h>
#include <cstdio>
#include <cstring>
namespace own {
template <class T, int N> using vector = T __attribute__((vector_size(N * sizeof(T))));
template <int N> using registers = vector<int, N>;
}
alignas(128) static unsigned lanes[64][64]; // A from word 0, B from 8, x and y from 16, C from 32
"""
KERNEL = """
#if !defined(__HIP__) || defined(HAS_{name})
extern "C" __global__ void {name}(unsigned (*all)[64])
{{
    unsigned *w = all[threadIdx.x];
    [[maybe_unused]] const int x = w[16], y = w[17];
    auto *c = ({c} *)(w + 32);
    *c = __builtin_amdgcn_{name}(*({a} *)w, *({b} *)(w + 8), *c, {modifiers});
}}
#endif
"""
MAIN = """
#ifndef __HIP__
int main(int, char **argv)
{{
    if (!std::fread(lanes, sizeof lanes, 1, stdin))
        return 3;
    {launches}
    return !std::fwrite(lanes, sizeof lanes, 1, stdout);
}}
#endif
"""


@pytest.fixture(scope="module")
def builtins(mfmasim, for_host, tmp_path_factory):
    header = mfmasim.path.parent / "sim/bindings/hip/include/mfmasim_hip/builtins.h"
    source, text, names = tmp_path_factory.mktemp("builtins") / "all.hip", HEAD, []
    for kind, *types, name in DECLARED.findall(header.read_text()):
        a, b, c = (each.replace("mfmasim", "own") for each in types)
        one_block = kind == "dense" and (
            "f64" in name or re.search(r"16x16.*, 4>|32x32.*16>", name + c)
        )
        modifiers = "0, 0, 2" if one_block else MODIFIERS[kind]
        text += KERNEL.format(name=name, a=a, b=b, c=c, modifiers=modifiers)
        names.append(name)
    launch = 'if (!std::strcmp(argv[1], "{0}")) hipLaunchKernelGGL({0}, 1, 64, 0, 0, lanes);'
    source.write_text(text + MAIN.format(launches="\n    ".join(map(launch.format, names))))
    return source, for_host(source), names


def with_our_registers(line):
    """The instruction with A from v0, B from v8, x and y in v16 and v17, and C and D from a0."""
    mnemonic, rest = line.split(" ", 1)
    operands = re.findall(r"\b[av](?:\d+|\[(\d+):(\d+)\])", rest)
    firsts = [0, 0, 8, 16] if "smfmac" in mnemonic else [0, 0, 8, 0, 16, 17]
    ours = [
        f"{'v' if first or i == 1 else 'a'}[{first}:{first + int(high or 0) - int(low or 0)}]"
        for i, (first, (low, high)) in enumerate(zip(firsts, operands))
    ]
    return " ".join(
        [
            mnemonic,
            ", ".join(ours),
            *re.findall(r"\w+:(?:\[.*?\]|\d+)", re.sub(r"\b[av]\[.*?\]", "", rest)),
        ]
    )


@pytest.mark.parametrize("target", ["gfx908", "gfx90a", "gfx942", "gfx950"])
def test_builtins_are_clangs(mfmasim, builtins, for_amd, target, tmp_path):
    source, program, names = builtins
    words = np.random.default_rng(1).integers(0, 2**32, (64, 64), dtype="u4") & 0xBBBBBBBB
    words[:, 16:18] = words[:, 16:18] & 0x07070707 | 0x78787878
    results = {name: program(target, name, stdin=words.tobytes()) for name in names}
    had = [name for name in names if b"lacks this builtin" not in results[name].stderr]

    macros = [f"-DHAS_{name}" for name in had]
    assembly = for_amd(source, target, "-flax-vector-conversions=all", *macros)
    real = dict(re.findall(r"^(s?mfma\w+):.*?\t(v_s?mfma[^\n]*)", assembly, re.M | re.S))
    listed = set(re.findall(r"v_s?mfma\w+", mfmasim("layout", target).stdout))
    assert {line.split()[0] for line in real.values()} == {
        mnemonic for mnemonic in listed if "f8f6f4" not in mnemonic or "scale" in mnemonic
    }

    register = [f"v{n}" for n in range(32)] + [f"a{n}" for n in range(32)]
    lines = (f"{register[n]}: " + " ".join(f"{w:x}" for w in words[:, n]) for n in range(64))
    (tmp_path / "in.regs").write_text("\n".join(lines))
    for name in had:
        (tmp_path / "one.s").write_text(with_our_registers(real[name]))
        command = f"run one.s --arch {target} --engine c --load in.regs --dump out.regs"
        ran = mfmasim(*command.split(), cwd=tmp_path)
        assert ran.returncode == 0, ran.stderr
        dump = dict(re.findall(r"^(\w+): *(.*)", (tmp_path / "out.regs").read_text(), re.M))
        expected = [[int(word, 16) for word in dump[each].split()] for each in register]
        got = np.frombuffer(results[name].stdout, "u4").reshape(64, 64)
        assert got.T.tolist() == expected, name

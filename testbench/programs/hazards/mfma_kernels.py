"""Small kernels in LLVM's IR, each written around any one matrix instruction."""

import subprocess
from dataclasses import dataclass

HALVES, SHORTS = "<4 x half>", "<4 x i16>"


@dataclass
class Mfma:
    name: str
    a: str
    count: int
    element: str = "float"
    b: str = ""  # given for a sparse form
    modifiers: str = "i32 0, i32 0, i32 0"  # of a dense one

    @property
    def c(self) -> str:
        return f"<{self.count} x {self.element}>" if self.count > 1 else self.element

    @property
    def add(self) -> str:
        return "add" if self.element == "i32" else "fadd"

    def call(self, c: str, a: str = "%a") -> str:
        kind = "smfmac" if self.b else "mfma"
        modifiers = "i32 %id, i32 0, i32 0" if self.b else self.modifiers
        return (
            f"call {self.c} @llvm.amdgcn.{kind}.{self.name}"
            f"({self.a} {a}, {self.b or self.a} %b, {self.c} {c}, {modifiers})"
        )


COMMON = [
    Mfma("f32.4x4x4f16", HALVES, 4),
    Mfma("f32.16x16x16f16", HALVES, 4),
    Mfma("f32.32x32x8f16", HALVES, 16),
    Mfma("f32.32x32x1f32", "float", 32),
    Mfma("f32.16x16x4f32", "float", 4),
    Mfma("f32.4x4x1f32", "float", 4),
    Mfma("i32.4x4x4i8", "i32", 4, "i32"),
    Mfma("f32.16x16x4f16", HALVES, 16),
    Mfma("f32.32x32x2f32", "float", 16),
]
LATER = [
    Mfma("f32.32x32x8bf16.1k", SHORTS, 16),
    Mfma("f64.16x16x4f64", "double", 4, "double"),
    Mfma("f64.4x4x4f64", "double", 1, "double"),
]
MFMAS = {
    "gfx908": COMMON,
    "gfx90a": COMMON + LATER,
    "gfx942": COMMON
    + LATER
    + [
        Mfma("f32.16x16x32.fp8.fp8", "i64", 4),
        Mfma("f32.16x16x32.f16", HALVES, 4, b="<8 x half>"),
    ],
}
SCALES = "i32 1, i32 %id, i32 2, i32 %n"
MFMAS["gfx950"] = MFMAS["gfx942"] + [
    Mfma("f32.16x16x32.f16", "<8 x half>", 4),
    Mfma("i32.32x32x32.i8", "<4 x i32>", 16, "i32"),
    Mfma("f32.16x16x64.f16", "<8 x half>", 4, b="<16 x half>"),
    Mfma("scale.f32.16x16x128.f8f6f4", "<4 x i32>", 4, modifiers=f"i32 4, i32 4, {SCALES}"),
    Mfma("scale.f32.32x32x64.f8f6f4", "<8 x i32>", 16, modifiers=f"i32 0, i32 1, {SCALES}"),
]


def store(m: Mfma) -> str:
    return f"""
  %d = {m.call("%c")}
  store {m.c} %d, ptr addrspace(1) %pc"""


def chain(m: Mfma) -> str:
    """A bias before, two products onto one accumulator, and a sum after."""
    return f"""
  %biased = {m.add} {m.c} %c, %c
  %x = {m.call("%biased")}
  %y = {m.call("%x")}
  %d = {m.add} {m.c} %y, %y
  store {m.c} %d, ptr addrspace(1) %pc"""


def loop(m: Mfma) -> str:
    """The K loop of a GEMM, whose result goes to LDS."""
    return f"""
  br label %step
step:
  %k = phi i32 [0, %entry], [%next, %step]
  %sum = phi {m.c} [%c, %entry], [%d, %step]
  %pk = getelementptr {m.a}, ptr addrspace(1) %pa, i32 %k
  %ak = load {m.a}, ptr addrspace(1) %pk
  %d = {m.call("%sum", "%ak")}
  %next = add i32 %k, 64
  %more = icmp slt i32 %next, %n
  br i1 %more, label %step, label %done
done:
  %ps = getelementptr {m.c}, ptr addrspace(3) %lds, i32 %id
  store {m.c} %d, ptr addrspace(3) %ps"""


def branch(m: Mfma) -> str:
    """A result that is used after a join."""
    return f"""
  %x = {m.call("%c")}
  %odd = icmp eq i32 %n, 1
  br i1 %odd, label %extra, label %join
extra:
  %y = {m.call("%x")}
  br label %join
join:
  %z = phi {m.c} [%x, %entry], [%y, %extra]
  %d = {m.add} {m.c} %z, %c
  store {m.c} %d, ptr addrspace(1) %pc"""


def feed(m: Mfma) -> str:
    """A result that becomes the next product's A, as in attention."""
    bits = m.count * (64 if m.element == "double" else 32)
    widths = {"float": 32, "i32": 32, "<8 x half>": 128, "<4 x i32>": 128, "<8 x i32>": 256}
    narrow = widths.get(m.a, 64)
    return f"""
  %x = {m.call("zeroinitializer")}
  %parts = bitcast {m.c} %x to <{bits // narrow} x i{narrow}>
  %part = extractelement <{bits // narrow} x i{narrow}> %parts, i32 0
  %fed = bitcast i{narrow} %part to {m.a}
  %d = {m.call("%c", "%fed")}
  store {m.c} %d, ptr addrspace(1) %pc"""


SHAPES = [store, chain, loop, branch, feed]


def kernel(name: str, m: Mfma, body: str, threads: int = 256) -> str:
    """With 1,024 threads LLVM keeps C in ordinary registers where the target allows it."""
    return f"""
define amdgpu_kernel void @{name}(ptr addrspace(1) %in, ptr addrspace(1) %out,
    ptr addrspace(3) %lds, i32 %n) "amdgpu-flat-work-group-size"="1,{threads}" {{
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr {m.a}, ptr addrspace(1) %in, i32 %id
  %pb = getelementptr i8, ptr addrspace(1) %pa, i32 1024
  %pc = getelementptr {m.c}, ptr addrspace(1) %out, i32 %id
  %a = load {m.a}, ptr addrspace(1) %pa
  %b = load {m.b or m.a}, ptr addrspace(1) %pb
  %c = load {m.c}, ptr addrspace(1) %pc{body}
  ret void
}}
"""


# Wait states that have nothing to do with the matrix core: DPP, and a scalar written by a vector.
SHUFFLE = """
  %sum = fadd float %a, %b
  %near = call float @llvm.amdgcn.update.dpp.f32(float %sum, float %sum, i32 273, i32 15, i32 15,
      i1 false)
  %root = call float @llvm.amdgcn.sqrt.f32(float %near)
  %d = fdiv float %root, %a
  store float %d, ptr addrspace(1) %pc"""


def module(target: str) -> str:
    return kernel("shuffle", Mfma("", "float", 1), SHUFFLE) + "".join(
        kernel(f"{shape.__name__}_{i}", m, shape(m), 1024 if (i + j) % 2 else 256)
        for i, m in enumerate(MFMAS[target])
        for j, shape in enumerate(SHAPES)
    )


def compile_ir(text: str, target: str, *options: str, version: int = 22) -> str:
    command = [f"llc-{version}", "-mtriple=amdgcn-amd-amdhsa", f"-mcpu={target}", *options]
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout

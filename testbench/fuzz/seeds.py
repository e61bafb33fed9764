"""Where each fuzzer starts: small inputs that its parser accepts."""

import json
import struct
import zlib
from pathlib import Path

PROGRAMS = Path(__file__).resolve().parent.parent / "programs"


def npy(descr: str, shape: str, data: bytes, fortran: bool = False, version: int = 1) -> bytes:
    header = f"{{'descr': '{descr}', 'fortran_order': {fortran}, 'shape': {shape}, }}\n".encode()
    length = struct.pack("<H" if version == 1 else "<I", len(header))
    return b"\x93NUMPY" + bytes([version, 0]) + length + header + data


def safetensors(dtype: str, shape: list[int], data: bytes, **more: object) -> bytes:
    entry = {"dtype": dtype, "shape": shape, "data_offsets": [0, len(data)]}
    header = json.dumps({"w": entry, **more}, separators=(",", ":")).encode()
    return struct.pack("<Q", len(header)) + header + data


def framed(message: bytes) -> bytes:
    body = message[:1] + bytes(4) + message[1:]
    body += struct.pack("<I", zlib.crc32(body))
    return b"\x7e" + body.replace(b"\x7d", b"\x7d\x5d").replace(b"\x7e", b"\x7d\x5e") + b"\x7e"


def ila(heading: str, line: str) -> str:
    """Blocks of two f16 products, both zero, whose c comes back a clock later."""
    c = [0x3F800000 + 0x1234 * i * i for i in range(7)]
    return heading + "".join(line.format(i=i, c=c[i + 1], d=c[i]) for i in range(6))


IDENTITY = bytes([0x81, 1, 10, 5, 0, 0, 3, 4, 0, 0, 23, 8, 0, 0, 8, 9])
ONE = f"{0x3F800000:032b}\n"

CORE_PROGRAM = """.text
start: v_mov_b32 v0, 1.0 ; one
v_accvgpr_write_b32 a1, v0 /* two */
s_nop 7
v_mfma_f32_16x16x4_f32 a[0:3], v0, v1, a[0:3] blgp:1
v_mfma_f32_4x4x1f32 a[4:7], v0, v1, 0 cbsz:2 abid:1
v_mfma_f64_4x4x4f64 v[8:9], v[2:3], v[4:5], 1.0 neg:[1,0,1]
v_smfmac_f32_16x16x32_f16 a[8:11], v[0:1], v[4:7], v9
v_accvgpr_read_b32 v3, a0
s_endpgm
"""

WAVE_PROGRAM = """s_movk_i32 s4, 0x10
loop: global_load_dwordx2 v[2:3], v0, s[0:1] offset:-16
s_waitcnt vmcnt(0) & lgkmcnt(1)
ds_write_b64 v1, v[2:3] offset:8
v_add_f32_dpp v4, v4, v4 row_shr:1 row_mask:0xf bank_mask:0xf bound_ctrl:0
v_add_f32_dpp v5, v4, v4 quad_perm:[1,0,3,2]
s_setprio 1
s_cmp_lt_u32 s4, -1
s_cbranch_scc1 loop
"""

COMPILED = """.amdgcn_target "amdgcn-amd-amdhsa--gfx90a:xnack-"
n = 4
1: v_mfma_f32_4x4x1f32 a[0:3], v0, v1, a[0:3]
s_cbranch_scc1 .LBB0_2
v_cmpx_eq_u32_e64 s[2:3], v0, v1
.LBB0_2: v_accvgpr_read_b32 v1, a3 ; early
global_store_dwordx2 v[0:1], a[0:1], off
buffer_load_dword v1, v2, s[0:3], 0 offen
s_branch 1b
.amdgpu_metadata
.end_amdgpu_metadata
"""

LISTING = """k.o: file format elf64-amdgpu
0000000000000000 <k>:
 v_mfma_f32_4x4x1f32 a[0:3], v0, v1, a[0:3] // 000000000000: D3C28000 04020300
 s_nop 1 // 000000000008: BF800001
 s_cbranch_scc1 65532 // 00000000000C: BF85FFFC <k>
 s_endpgm // 000000000010: BF810000
"""

LIBERTY = """library ("l") { /* cells */
cell (BUF) { area : 1.5; pin (A) { } pin (Y) { function : "(A)"; } dont_use : false; }
cell (DFF) { area : 9; ff (Q, QN) { next_state : "D"; } } // last
}
"""

# Coverage does not lead a fuzzer towards a limit on a length or a count, so these start at one.
LONGEST_NAME = "cdna3.f16,block=4".ljust(1000)
DEEPEST_NPY = npy("<f4", f"({'1,' * 64})".ljust(160), bytes(4))
LONGEST_WORD = f"v_mov_b32 v0, {'1.'.ljust(47, '0')}\n"
LONGEST_LINE = f"v_mov_b32 v0, v[{'1]'.rjust(495)}\n"

SEEDS: dict[str, list[str | bytes]] = {
    "units": [
        "cdna3.f16",
        "MI250X.bf16, flush=0",
        "hopper.f16,exp_floor=-20,out_bits=none,align_round=rne",
        "cdna3.f16,a=ieee-e5m7,b=e4m3,block=16,groups=2,c_cutoff=25",
        LONGEST_NAME,
    ],
    "numbers": ["1.5e-3", "-0x1.8p+7", "0x3c00", "-inf", "NaN", "65519.99999999999999999999"],
    "vectors": [
        "\ufeffformat: mfmasim-vectors 1\r\nunit: cdna3.f16\r\nevidence: spec\r\n"
        "3c00, 0x4000 | 1 2 | 0 | nan # label\r\nsource: x\r\n1|1|00000000|3f8",
        "unit: cdna3.f64,round=rz\n3ff0000000000000 | 1 | 0 | ?\n0 | 0 | 0 | zero\n",
    ],
    "npy": [
        npy("<f4", "(2, 2)", bytes(range(16))),
        npy(">f2", "(2, 3)", bytes(range(12)), fortran=True, version=2),
        npy("|V2", "(4,)", bytes(range(8))),
        npy("<i8", "(1, 1, 2)", bytes(16)),
        DEEPEST_NPY,
    ],
    "safetensors": [
        safetensors("F32", [2, 2], bytes(range(16))),
        safetensors("BF16", [4], bytes(range(8)), __metadata__={"format": "pt"}),
        safetensors("F8_E4M3", [1, 2, 2], bytes(range(4))),
        safetensors("F6_E2M3", [2, 4], bytes(range(6))),
        safetensors("U8", [1, 2, 16], bytes(range(32))),
        safetensors("F32", [1] * 64, bytes(4)),
    ],
    "text": ["1,2.5\n-inf,0x1p3\n", '\ufeffTitle\r\nx;y\r\n\r\n"1.5";2e3\r\n', "# c\n1\t2\n3\t4\n"],
    "hex": ["3c00 3f80 // row\n/* and */ 00_01 ffff\n", "@0\n3f800000 0\n@2 1 2\n"],
    "registers": ["v0:" + " 1" * 64 + " # ones\n\nA255: 0xffffffff" + ",0" * 63 + "\n"],
    "program": [CORE_PROGRAM, "v_mfma_f32_32x32x2f32 a[0:15], v0, v1, a[0:15]\n", LONGEST_WORD],
    "waves": [WAVE_PROGRAM, CORE_PROGRAM, (PROGRAMS / "reduce_bpermute.s").read_text()],
    "hazards": [COMPILED, LISTING, CORE_PROGRAM, WAVE_PROGRAM, LONGEST_LINE],
    "ila": [
        ila("a_i,b_i,c_i,d_o,valid_i,ready_o,valid_o,ready_i\n", "0,0,{c:x},{d:x},1,1,1,1\n"),
        ila(
            "Sample in Buffer,Sample in Window,TRIGGER,u/a_i[31:0],b_i[31:0],c_i[31:0],d_o[31:0]\n"
            "Radix - UNSIGNED,UNSIGNED,UNSIGNED,BINARY,SIGNED,OCTAL,UNSIGNED\n",
            "{i},{i},0,{i:032b},0,{c:011o},{d}\n",
        ),
        ila("--map a=x+y,b=z,c=p,d=q,rst=r\nx[15:0];y[15:0];z;p;q;r\n", "0;0;0;{c:x};{d:x};0\r\n"),
    ],
    "folder": ["--\n".join(["3f800000 40000000\n", "3f800000 0\n", ONE, ONE])],
    "frames": [IDENTITY, framed(IDENTITY), framed(b"\x82\x7e\x7d\x00\x01") * 2],
    "liberty": [LIBERTY],
}


def write(folder: Path, inputs: list[str | bytes]) -> list[Path]:
    folder.mkdir(parents=True, exist_ok=True)
    paths = [folder / f"seed-{i}" for i in range(len(inputs))]
    for path, data in zip(paths, inputs):
        path.write_bytes(data.encode() if isinstance(data, str) else data)
    return paths

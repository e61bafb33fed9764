"""The TLM target's address map, timing and responses. The period is 10 ns."""

import ctypes
from typing import NamedTuple

import pytest

INSTRUCTION, MODE, CLOCKS, IDLE = 0x20000, 0x20008, 0x20010, 0x20018
A0 = 256 * 256
OK = "TLM_OK_RESPONSE"
MULTIPLY = "v_mfma_f32_16x16x16_f16 a[0:3], v[0:1], v[2:3], a[0:3]"  # idle after 16 + 13 clocks


class Answer(NamedTuple):
    status: str
    end: int  # ns
    value: int


def request(command, address, value=0, size=8, call="b", option=""):
    return f"{call} {command} {address:x} {value.to_bytes(size, 'little').hex() or '-'} {option}"


def read(address, **options):
    return request("read", address, **options)


def write(address, value, **options):
    return request("write", address, value, **options)


def in_every_lane(word, registers=1):
    return int.from_bytes(word.to_bytes(4, "little") * 64 * registers, "little")


ONES = write(0, in_every_lane(0x3C003C00, 4), size=4 * 256)  # MULTIPLY then adds 16
SIXTEEN = 0x41800000


@pytest.fixture(scope="module")
def issue(library):
    isa, word = ctypes.c_void_p(), ctypes.c_uint64()
    assert library.mfmasim_isa_create(b"cdna3", ctypes.byref(isa), None, ctypes.c_size_t(0)) == 0

    def line_for(text, **options):
        arguments = (isa, text.encode(), ctypes.byref(word), None, ctypes.c_size_t(0))
        assert library.mfmasim_assemble(*arguments) == 0
        return write(INSTRUCTION, word.value, **options)

    yield line_for
    library.mfmasim_isa_destroy(isa)


def transact(driver, backend, lines, arch="cdna3"):
    output = driver("transact", arch, backend, stdin="\n".join(lines))
    rows = (line.split(" ")[1:] for line in output.splitlines() if line.startswith("= "))
    return [
        Answer(status, int(end), int.from_bytes(bytes.fromhex(data), "little"))
        for status, end, data in rows
    ]


@pytest.fixture(params=["c", "rtl"])
def core(driver, request):
    return lambda *lines: transact(driver, request.param, lines)


def test_register_access_takes_a_clock_a_register_and_leaves_other_lanes(core):
    answers = core(write(0x1FEFC, 0x2222222211111111), read(0x1FEF8, size=16), read(CLOCKS))
    assert answers[1:] == [(OK, 40, 0x2222222211111111 << 32), (OK, 40, 4)]


def test_instructions_issue_at_their_interval_and_a_read_waits_for_them(core, issue):
    answers = core(ONES, issue(MULTIPLY), issue(MULTIPLY), read(CLOCKS), read(A0, size=4))
    assert [answer.end for answer in answers] == [40, 50, 210, 210, 500]
    assert answers[-1].value == 0x42000000


def test_idle_waits_and_counts(core, issue):
    assert core(issue(MULTIPLY), read(IDLE), read(IDLE))[1:] == [(OK, 290, 29)] * 2


@pytest.mark.parametrize("pause, expected", [(0, 0), (60, 0), (7 * 40, SIXTEEN)])
def test_time_that_passes_counts_as_wait_states(core, issue, pause, expected):
    copy = "v_accvgpr_read_b32 v9, a3"
    start, end = (ONES, issue(MULTIPLY)), read(9 * 256 + 252, size=4)
    waited = core(*start, f"wait {pause}", issue(copy), end)
    annotated = core(*start, issue(copy, option=f"delay {pause}"), end)
    assert waited == annotated
    assert waited[-1].value == expected


def test_arrival_is_rounded_up_to_a_clock_and_a_long_sleep_costs_no_work(core, issue):
    answers = core(issue(MULTIPLY), "wait 1000000000001", issue("s_nop 0"), read(CLOCKS))
    assert answers[-1] == (OK, 10**12 + 30, 10**11 + 3)


def test_transaction_that_arrives_early_queues_behind_the_one_before(core, issue):
    answers = core(issue("s_nop 0", option="delay 500"), issue("s_nop 0", call="nb"))
    assert [answer[:2] for answer in answers] == [(OK, 510), (OK, 550)]


@pytest.mark.parametrize("mode, expected", [(0, 0x7F800000), (1, 0x7F7FFFFF)])
def test_mode_is_taken_at_issue(core, issue, mode, expected):
    answers = core(
        write(0, in_every_lane(0x7F000000), size=256),
        write(MODE, mode),
        issue("v_mfma_f32_16x16x4_f32 a[0:3], v0, v0, 0"),
        read(MODE),
        write(MODE, 1 - mode),
        read(A0, size=4),
    )
    assert (answers[3].value, answers[5].value) == (mode, expected)


@pytest.mark.parametrize("backend", ["c", "rtl"])
def test_a_scaled_form_is_written_whole_and_its_prefix_costs_no_interval(driver, backend):
    # v_mfma_scale_f32_16x16x128_f8f6f4 a[0:3], v[0:3], v[0:3], a[0:3], v4, v4 cbsz:4 blgp:4
    prefix, word = 0x00020904D3AC0000, 0x84020100D3AD8C00
    scaled = write(INSTRUCTION, word << 64 | prefix, size=16)
    lines = [
        write(0, in_every_lane(0x22222222, 4), size=4 * 256),  # ones
        write(4 * 256, in_every_lane(0x80), size=256),  # twos
        *(write(INSTRUCTION, prefix), write(INSTRUCTION, word), scaled, scaled),
        read(A0, size=4),
    ]
    answers = transact(driver, backend, lines, "cdna4")[2:]
    refused = ("TLM_GENERIC_ERROR_RESPONSE", 50)
    assert [answer[:2] for answer in answers[:4]] == [refused, refused, (OK, 70), (OK, 230)]
    assert answers[4].value == 0x44800000  # twice 128 products of 4


def test_debug_takes_no_time_and_needs_an_idle_core(core, issue):
    peek = read(A0, size=4, call="dbg")
    answers = core(
        ONES.replace("b ", "dbg ", 1),
        issue(MULTIPLY),
        *("wait 279", peek, "wait 1", peek),
        write(0x1FFFD, 0x0102030405, call="dbg"),
        read(0x1FFFC, size=4),
        read(CLOCKS, call="dbg"),
    )
    assert [answer[:2] for answer in answers[:2]] == [("1024", 0), (OK, 10)]
    assert answers[2:4] == [("0", 289, 0), ("4", 290, SIXTEEN)]
    assert (answers[4].status, answers[5].value, answers[6].status) == ("3", 0x03040500, "0")


@pytest.mark.parametrize(
    "line, error",
    [
        (write(2, 1, size=4), "ADDRESS"),
        (write(0x1FFFC, 1), "ADDRESS"),
        (read(0x20020), "ADDRESS"),
        (read(MODE + 4, size=4), "ADDRESS"),
        (read(2**64 - 4), "ADDRESS"),
        (write(0, 1, size=6), "BURST"),
        (read(0, size=0), "BURST"),
        (write(INSTRUCTION, 0xBF800000, size=4), "BURST"),
        (write(0, 1, option="streaming 4"), "BURST"),
        (write(0, 1, option="enables 4"), "BYTE_ENABLE"),
        (read(INSTRUCTION), "COMMAND"),
        (write(CLOCKS, 1), "COMMAND"),
        (write(IDLE, 1), "COMMAND"),
        (write(INSTRUCTION, 2**64 - 1), "GENERIC"),
        (write(MODE, 3), "GENERIC"),
        (request("ignore", 0, 1), None),
    ],
)
def test_refused_transaction_takes_no_time_and_changes_nothing(driver, line, error):
    first, *after = transact(driver, "c", [line, read(MODE), read(IDLE), read(0, size=0x20000)])
    assert first[:2] == (f"TLM_{error}_ERROR_RESPONSE" if error else OK, 0)
    assert after == [(OK, 0, 0), (OK, 0, 0), (OK, 5120, 0)]


@pytest.mark.parametrize(
    "arguments, cause",
    [
        (("cdna9", "c"), "cdna9"),
        (("cdna3", "c", "edited"), "an RTL folder needs Backend::rtl"),
        (("cdna3", "rtl", "missing"), "missing/files.f"),
    ],
)
def test_constructor_reports_its_failure(driver, arguments, cause):
    output = driver("transact", *arguments, status=1)
    assert "Error: mfmasim: core: " in output and cause in output

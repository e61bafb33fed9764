#include "programs/cu/effects.h"

#include <inttypes.h>
#include <string.h>

enum { DWORD = 4, LOW_24 = 0xffffff };

static uint32_t add_f32(uint32_t x, uint32_t y)
{
    union {
        uint32_t bits;
        float value;
    } sum = {x}, addend = {y};

    sum.value += addend.value;
    return sum.bits;
}

/* Sums and differences are exact; anything else is right in its low 32 bits. */
static inline int64_t compute(enum alu alu, int64_t x, int64_t y, int64_t z)
{
    const uint32_t ux = (uint32_t)x, uy = (uint32_t)y;

    switch (alu) {
    case ALU_ADD:
        return x + y;
    case ALU_ADD_CARRY:
        return x + y + z;
    case ALU_SUBTRACT:
        return x - y;
    case ALU_MULTIPLY:
        return (uint32_t)(ux * uy);
    case ALU_MULTIPLY_24:
        return (x & LOW_24) * (y & LOW_24);
    case ALU_LEFT:
        return ux << uy % 32;
    case ALU_RIGHT:
        return ux >> uy % 32;
    case ALU_LEFT_REVERSED:
        return uy << ux % 32;
    case ALU_RIGHT_REVERSED:
        return uy >> ux % 32;
    case ALU_LEFT_ADD:
        return (ux << uy % 32) + z;
    case ALU_AND:
        return x & y;
    case ALU_OR:
        return x | y;
    case ALU_XOR:
        return x ^ y;
    case ALU_ADD_F32:
        return add_f32(ux, uy);
    default:
        return x;
    }
}

static uint32_t source_bits(const struct wave_registers *registers, struct cu_source source,
                            int lane)
{
    if (source.kind == FROM_VECTOR)
        return registers->vector.word[source.value][lane];
    return source.kind == FROM_SCALAR ? registers->scalar[source.value] : source.value;
}

static int64_t scalar_source(const struct cu_instruction *in,
                             const struct wave_registers *registers, int index)
{
    const int64_t bits = source_bits(registers, in->source[index], 0);

    return in->opcode->is_signed && bits > INT32_MAX ? bits - UINT32_MAX - 1 : bits;
}

void apply_scalar(const struct cu_instruction *in, struct wave_registers *registers)
{
    const struct cu_opcode *opcode = in->opcode;
    const int64_t x = scalar_source(in, registers, 0), y = scalar_source(in, registers, 1);

    if (opcode->form == FORM_COMPARE) {
        registers->scc = opcode->condition & (x < y ? IF_LESS : x == y ? IF_EQUAL : IF_GREATER);
        return;
    }

    const int64_t result = compute(opcode->alu, x, y, registers->scc);

    registers->scalar[in->scalar_target] = (uint32_t)result;
    if (opcode->scc == SCC_NONZERO)
        registers->scc = (uint32_t)result != 0;
    else if (opcode->scc == SCC_CARRY)
        registers->scc = result < 0 || result > UINT32_MAX;
    else if (opcode->scc == SCC_OVERFLOW)
        registers->scc = result < INT32_MIN || result > INT32_MAX;
}

void apply_vector(const struct cu_instruction *in, struct wave_registers *registers)
{
    const bool plain = in->dpp.pattern == DPP_NONE;
    uint32_t *target = registers->vector.word[in->op.d.first], first[LANES];

    for (int lane = 0; lane < LANES; lane++) {
        const int from = plain ? lane : dpp_source_lane(&in->dpp, lane);

        first[lane] = from < 0 ? 0 : source_bits(registers, in->source[0], from);
    }
    for (int lane = 0; lane < LANES; lane++) {
        if (plain || dpp_writes_lane(&in->dpp, lane))
            target[lane] = (uint32_t)compute(in->opcode->alu, first[lane],
                                             source_bits(registers, in->source[1], lane),
                                             source_bits(registers, in->source[2], lane));
    }
}

static uint64_t lane_address(const struct cu_instruction *in,
                             const struct wave_registers *registers, int lane)
{
    const uint32_t low = registers->vector.word[in->op.a.first][lane];
    const uint32_t *base = &registers->scalar[in->base.first];

    if (in->base.count)
        return ((uint64_t)base[1] << 32 | base[0]) + low + (uint64_t)in->offset;
    if (in->op.a.count == 2)
        return ((uint64_t)registers->vector.word[in->op.a.first + 1][lane] << 32 | low) +
               (uint64_t)in->offset;
    return low + (uint32_t)in->offset;
}

static void permute(const struct cu_instruction *in, struct wave_registers *registers)
{
    uint32_t data[LANES];

    memcpy(data, registers->vector.word[in->op.b.first], sizeof data);
    for (int lane = 0; lane < LANES; lane++)
        registers->vector.word[in->op.d.first][lane] =
            data[lane_address(in, registers, lane) / DWORD % LANES];
}

bool apply_access(const struct cu_instruction *in, struct wave_registers *registers,
                  const struct byte_memory *memory, struct message *error)
{
    const enum cu_form form = in->opcode->form;
    const uint64_t bytes = (uint64_t)in->opcode->dwords * DWORD;

    if (form == FORM_BPERMUTE) {
        permute(in, registers);
        return true;
    }
    for (int lane = 0; lane < LANES; lane++) {
        const uint64_t address = lane_address(in, registers, lane);

        if (address > memory->size || bytes > memory->size - address)
            return fail(error,
                        "address out of range: lane %d %s %" PRIu64 " bytes at 0x%" PRIx64
                        ", and %s 0x%" PRIx64 " bytes",
                        lane, in->op.d.count ? "reads" : "writes", bytes, address,
                        form == FORM_LDS_READ || form == FORM_LDS_WRITE ? "the LDS has"
                                                                        : "--memory-size is",
                        memory->size);

        uint8_t *place = memory->byte + address;

        for (int i = 0; i < in->opcode->dwords; i++, place += DWORD) {
            if (in->op.d.count)
                memcpy(&registers->vector.word[in->op.d.first + i][lane], place, DWORD);
            else
                memcpy(place, &registers->vector.word[in->op.b.first + i][lane], DWORD);
        }
    }
    return true;
}

void matrix_result(const struct operation *op, uint32_t mode, const mfmasim_registers *registers,
                   uint32_t (*d)[LANES])
{
    enum { STRIP = 4 }; /* registers at a time, for which factors_results is fast */
    const struct instruction *in = op->instruction;
    const int items = in->size * in->size * in->blocks / LANES;
    const int strip = STRIP * items / in->regs_c;
    struct factors factors;

    factors_read(&factors, op, mode, registers);
    memset(d, 0, (size_t)op->d.count * sizeof *d);
    for (int first = 0; first < items; first += strip) {
        const int count = items < strip ? items : strip;
        uint64_t values[STRIP][LANES];

        for (int i = 0; i < count; i++)
            read_accumulators(op, registers, first + i, 0, LANES, values[i]);
        factors_results(&factors, first, count, values);
        for (int i = 0; i < count; i++) {
            struct place place = result_place_at(in, first + i, 0);

            for (; place.lane < LANES; place.lane++)
                place_set(d, place, values[i][place.lane]);
        }
    }
}

/* The public calls on instructions. */
#include "api/host.h"
#include "api/status.h"
#include "isa/assemble.h"
#include "isa/execute.h"

mfmasim_status mfmasim_isa_create(const char *name, mfmasim_isa **isa, char *message,
                                  size_t message_size)
{
    struct message error = {OUT_OF_MEMORY};
    struct mfmasim_isa *made = malloc(sizeof *made);
    const struct host host = host_set_aside();

    *isa = kept_if(made && isa_init(made, name, &error), made);
    host_restore(&host);
    return status_of(*isa, &error, message, message_size);
}

void mfmasim_isa_destroy(mfmasim_isa *isa)
{
    free(isa);
}

mfmasim_status mfmasim_assemble128(const mfmasim_isa *isa, const char *line, uint64_t words[2],
                                   char *message, size_t message_size)
{
    struct message remark;
    struct encoding code;
    const struct host host = host_set_aside();
    const bool ok = assemble(isa, line, &code, &remark);

    host_restore(&host);
    snprintf(message, message_size, "%s", remark.text);
    if (!ok)
        return MFMASIM_INVALID;
    words[0] = code.prefix ? code.prefix : code.word;
    words[1] = code.prefix ? code.word : 0;
    return MFMASIM_OK;
}

static bool decode_matrix(const mfmasim_isa *isa, const uint64_t words[2], struct operation *op)
{
    struct message unused;

    return encoding_decode(isa, encoding_of(words), op, &unused) && op->kind == OP_MATRIX;
}

const mfmasim_unit *mfmasim_instruction_unit128(const mfmasim_isa *isa, const uint64_t words[2])
{
    struct operation op;

    return decode_matrix(isa, words, &op) ? op.instruction->unit : NULL;
}

mfmasim_status mfmasim_matrix_shape128(const mfmasim_isa *isa, const uint64_t words[2],
                                       mfmasim_matrix matrix, size_t shape[3])
{
    struct operation op;

    if ((unsigned)matrix >= MATRICES || !decode_matrix(isa, words, &op))
        return MFMASIM_INVALID;

    const struct shape own = matrix_shape(op.instruction, matrix);

    shape[0] = (size_t)own.blocks;
    shape[1] = (size_t)own.rows;
    shape[2] = (size_t)own.cols;
    return own.cols ? MFMASIM_OK : MFMASIM_INVALID;
}

/* Whether the instruction has that matrix in registers, with `count` elements. */
static bool has_matrix(const mfmasim_isa *isa, const uint64_t words[2], mfmasim_matrix matrix,
                       size_t count, struct operation *op)
{
    return (unsigned)matrix < MATRICES && decode_matrix(isa, words, op) &&
           matrix_range(op, matrix).count &&
           count == (size_t)shape_size(matrix_shape(op->instruction, matrix));
}

static struct place place_in_array(const struct operation *op, mfmasim_matrix matrix, size_t index)
{
    const struct element element = element_at(matrix_shape(op->instruction, matrix), (int)index);

    return matrix >= MFMASIM_MATRIX_INDEX ? place_read(op, matrix, element)
                                          : place_of(op->instruction, matrix, element);
}

mfmasim_status mfmasim_pack128(const mfmasim_isa *isa, const uint64_t words[2],
                               mfmasim_matrix matrix, const uint64_t *elements, size_t count,
                               mfmasim_registers *registers)
{
    struct operation op;

    if (!has_matrix(isa, words, matrix, count, &op))
        return MFMASIM_INVALID;

    const int bits = place_in_array(&op, matrix, 0).bits;

    for (size_t i = 0; bits < 64 && i < count; i++) {
        if (elements[i] >> bits)
            return MFMASIM_INVALID;
    }
    for (size_t i = 0; i < count; i++)
        place_set(&registers->word[matrix_range(&op, matrix).first], place_in_array(&op, matrix, i),
                  elements[i]);
    return MFMASIM_OK;
}

mfmasim_status mfmasim_unpack128(const mfmasim_isa *isa, const uint64_t words[2],
                                 mfmasim_matrix matrix, uint64_t *elements, size_t count,
                                 const mfmasim_registers *registers)
{
    struct operation op;

    if (!has_matrix(isa, words, matrix, count, &op))
        return MFMASIM_INVALID;
    for (size_t i = 0; i < count; i++)
        elements[i] = place_get(&registers->word[matrix_range(&op, matrix).first],
                                place_in_array(&op, matrix, i));
    return MFMASIM_OK;
}

mfmasim_status mfmasim_execute128(const mfmasim_isa *isa, const uint64_t words[2], uint32_t mode,
                                  mfmasim_registers *registers)
{
    struct operation op;
    struct message unused;

    if (!encoding_decode(isa, encoding_of(words), &op, &unused) || (mode & ~MFMASIM_FP16_OVFL))
        return MFMASIM_INVALID;
    execute(&op, mode, registers);
    return MFMASIM_OK;
}

/* The same for instructions of 64 bits. Neither half of a scaled form decodes alone. */

mfmasim_status mfmasim_assemble(const mfmasim_isa *isa, const char *line, uint64_t *word,
                                char *message, size_t message_size)
{
    uint64_t words[2];

    if (mfmasim_assemble128(isa, line, words, message, message_size) != MFMASIM_OK)
        return MFMASIM_INVALID;
    if (words[1]) {
        snprintf(message, message_size,
                 "a scaled instruction has 128 bits: use mfmasim_assemble128");
        return MFMASIM_INVALID;
    }
    *word = words[0];
    return MFMASIM_OK;
}

const mfmasim_unit *mfmasim_instruction_unit(const mfmasim_isa *isa, uint64_t word)
{
    return mfmasim_instruction_unit128(isa, (uint64_t[2]){word});
}

mfmasim_status mfmasim_matrix_shape(const mfmasim_isa *isa, uint64_t word, mfmasim_matrix matrix,
                                    size_t shape[3])
{
    return mfmasim_matrix_shape128(isa, (uint64_t[2]){word}, matrix, shape);
}

mfmasim_status mfmasim_pack(const mfmasim_isa *isa, uint64_t word, mfmasim_matrix matrix,
                            const uint64_t *elements, size_t count, mfmasim_registers *registers)
{
    return mfmasim_pack128(isa, (uint64_t[2]){word}, matrix, elements, count, registers);
}

mfmasim_status mfmasim_unpack(const mfmasim_isa *isa, uint64_t word, mfmasim_matrix matrix,
                              uint64_t *elements, size_t count, const mfmasim_registers *registers)
{
    return mfmasim_unpack128(isa, (uint64_t[2]){word}, matrix, elements, count, registers);
}

mfmasim_status mfmasim_execute(const mfmasim_isa *isa, uint64_t word, uint32_t mode,
                               mfmasim_registers *registers)
{
    return mfmasim_execute128(isa, (uint64_t[2]){word}, mode, registers);
}

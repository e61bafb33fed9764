#include "programs/cu/dpp.h"

#include <string.h>

#include "isa/tokens.h"

enum { ROW = 16, BANK = 4, ALL_FOUR = 15 };

/* The modifiers after the patterns. */
enum { ROW_MASK = DPP_ROW_BCAST + 1, BANK_MASK, BOUND_CTRL };

static bool read_quad(const char *value, int *amount)
{
    *amount = 0;
    if (strlen(value) != strlen("[0,1,2,3]"))
        return false;
    for (int i = 0; i < BANK; i++, value += 2) {
        if (value[0] != (i ? ',' : '[') || value[1] < '0' || value[1] > '3')
            return false;
        *amount |= (value[1] - '0') << 2 * i;
    }
    return *value == ']';
}

static bool read_value(int modifier, const char *name, const char *value, int *number,
                       struct message *error)
{
    const int least = modifier < ROW_MASK, most = modifier == BOUND_CTRL ? 1 : 15;

    switch (modifier) {
    case DPP_QUAD_PERM:
        return read_quad(value, number) ||
               fail(error, "quad_perm takes four lanes from 0 to 3, as in quad_perm:[1,0,3,2]");
    case DPP_ROW_MIRROR:
    case DPP_ROW_HALF_MIRROR:
        return !*value || fail(error, "%s takes no value", name);
    case DPP_ROW_BCAST:
        return (token_integer(value, 15, 31, number) && (*number == 15 || *number == 31)) ||
               fail(error, "row_bcast takes 15 or 31, as in row_bcast:15");
    default:
        return token_integer(value, least, most, number) ||
               fail(error, "%s takes a number from %d to %d, as in %s:1", name, least, most, name);
    }
}

bool dpp_read_modifier(struct dpp *dpp, char *word, struct message *error)
{
    static const char *const names[BOUND_CTRL] = {
        "quad_perm",       "row_shl",   "row_shr",  "row_ror",   "row_mirror",
        "row_half_mirror", "row_bcast", "row_mask", "bank_mask", "bound_ctrl"};
    char *value = word + strcspn(word, ":");
    int index, number = 0;

    if (*value)
        *value++ = '\0';
    if (!choose("a modifier", word, names, BOUND_CTRL, &index, error))
        return false;

    const int modifier = DPP_QUAD_PERM + index;

    if (!read_value(modifier, word, value, &number, error))
        return false;
    if (modifier == ROW_MASK) {
        dpp->rows_off = number ^ ALL_FOUR;
    } else if (modifier == BANK_MASK) {
        dpp->banks_off = number ^ ALL_FOUR;
    } else if (modifier == BOUND_CTRL) {
        dpp->bound_ctrl = true; /* LLVM sets the bit for bound_ctrl:0 too */
    } else if (dpp->pattern == DPP_NONE) {
        dpp->pattern = (enum dpp_pattern)modifier;
        dpp->amount = number;
    } else {
        return fail(error, "%s is a second pattern of lanes; DPP takes one", word);
    }
    return true;
}

int dpp_source_lane(const struct dpp *dpp, int lane)
{
    const int place = lane % ROW, row_start = lane - place;

    switch (dpp->pattern) {
    case DPP_QUAD_PERM:
        return lane - lane % BANK + (dpp->amount >> 2 * (lane % BANK) & 3);
    case DPP_ROW_SHL:
        return place + dpp->amount < ROW ? lane + dpp->amount : -1;
    case DPP_ROW_SHR:
        return place >= dpp->amount ? lane - dpp->amount : -1;
    case DPP_ROW_ROR:
        return row_start + (place + ROW - dpp->amount) % ROW;
    case DPP_ROW_MIRROR:
        return lane ^ (ROW - 1);
    case DPP_ROW_HALF_MIRROR:
        return lane ^ (ROW / 2 - 1);
    case DPP_ROW_BCAST: /* the last lane of the 16 or 32 before */
        return lane - lane % (dpp->amount + 1) - 1;
    default:
        return lane;
    }
}

bool dpp_writes_lane(const struct dpp *dpp, int lane)
{
    return !(dpp->rows_off >> lane / ROW & 1) && !(dpp->banks_off >> lane % ROW / BANK & 1) &&
           (dpp->bound_ctrl || dpp_source_lane(dpp, lane) >= 0);
}

#include "teach/explain/account.h"

/* A place among the quantities of all steps. `quantity` is NULL before the first and at the end. */
struct change {
    const struct explain_step *step;
    const struct quantity *quantity;
    size_t next_step, next_quantity;
};

static bool next_change(const struct step_list *list, struct change *at)
{
    for (; at->next_step < list->count; at->next_step++, at->next_quantity = 0) {
        at->step = &list->step[at->next_step];
        while (at->next_quantity <= at->step->operands) {
            at->quantity = step_quantity(at->step, at->next_quantity++);
            if (quantity_changed(at->quantity))
                return true;
        }
    }
    at->quantity = NULL;
    return false;
}

#define APPEND(account, ...) append_text((account)->text, sizeof(account)->text, __VA_ARGS__)

static void append_change(struct account *account, const struct change *change)
{
    const struct quantity *quantity = change->quantity;
    const struct dyadic by = dyadic_subtract(&quantity->kept, &quantity->value);
    const struct phrase from = dyadic_brief(&quantity->value);
    const struct phrase to = dyadic_brief(&quantity->kept);

    APPEND(account, "step %d (%s), where %s was %s", change->step->number, change->step->stage,
           quantity->name, keep_rule_words(quantity->rule));
    if (by.special || (from.text[0] != '~' && to.text[0] != '~'))
        APPEND(account, " from %s to %s.", from.text, to.text);
    else
        APPEND(account, ", a change of %s.", dyadic_brief(&by).text);
}

struct account account_of_error(const struct explanation *explanation)
{
    struct change at = {0}, largest = {0};
    struct account account = {""};
    struct dyadic most = {0};
    int count = 0;

    for (; next_change(&explanation->steps, &at); count++) {
        const struct dyadic by = dyadic_subtract(&at.quantity->kept, &at.quantity->value);

        if (!most.special && (by.special || dyadic_exceeds(&by, &most))) {
            most = by;
            largest = at;
        }
    }

    const bool is_exact = dyadic_is_zero(&explanation->error);

    if (is_exact && explanation->exact.special) {
        APPEND(&account, "The result follows from the infinity or NaN among the terms.");
    } else if (!largest.quantity) {
        APPEND(&account, "No step lost a bit, so the result is exact.");
    } else if (is_exact) {
        APPEND(&account, "The steps changed %d values, but the changes cancel.", count);
    } else {
        if (count == 1 || most.special)
            APPEND(&account, "The error comes from ");
        else
            APPEND(&account, "The error is the sum of %d changes. The largest comes from ", count);
        append_change(&account, &largest);
    }
    return account;
}

static void append_side(struct account *account, const struct explanation *side,
                        const struct change *change, bool shared_some)
{
    if (change->quantity) {
        APPEND(account, "In %s that is ", side->unit->name);
        append_change(account, change);
    } else {
        APPEND(account, "%s loses nothing%s.", side->unit->name, shared_some ? " more" : "");
    }
}

struct account account_of_parting(const struct explanation *first, const struct explanation *second,
                                  int steps[2])
{
    struct change x = {0}, y = {0};
    struct account account = {""};
    int shared = -1;

    do {
        shared++;
        next_change(&first->steps, &x);
        next_change(&second->steps, &y);
    } while (x.quantity && y.quantity && dyadic_equal(&x.quantity->value, &y.quantity->value) &&
             dyadic_equal(&x.quantity->kept, &y.quantity->kept));

    steps[0] = x.quantity ? x.step->number : 0;
    steps[1] = y.quantity ? y.step->number : 0;
    if (second->converted) {
        steps[0] = steps[1] = 1;
        APPEND(&account,
               "They part at the operands: some do not fit the formats of %s, and were "
               "rounded to them.",
               second->unit->name);
    } else if (!x.quantity && !y.quantity) {
        APPEND(&account, "They never part: %s.",
               shared ? "both change the same values in the same way" : "neither loses a bit");
    } else {
        APPEND(&account, "They part at the first change that they do not share. ");
        append_side(&account, first, &x, shared);
        APPEND(&account, " ");
        append_side(&account, second, &y, shared);
    }
    return account;
}

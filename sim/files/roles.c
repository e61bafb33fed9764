#include "files/roles.h"

#include <limits.h>

#define OPERAND(x) "(i_|io_|in_|op_?)?" x "(_in|_?data)?|(s_axis_)?" x "_tdata"
#define MARK(word) "(i_|io_|in_|acc_)?" word "(_i|_in)?"
#define PREFIXED(words) "(i_|io_|ap_|a|s|s_axis_a|sys_?)?(" words ")(_?i|_in)?"

const struct role_names roles[ROLES] = {
    {"a", "a_i", INPUT, OPERAND("a")},
    {"b", "b_i", INPUT, OPERAND("b")},
    {"c", "c_i", INPUT, OPERAND("c")},
    {"d", "d_o", OUTPUT,
     "(o_|io_)?(d|out|res|result)(_o|_out)?|ap_return|(m_axis_)?((d|result)_)?tdata"},
    {"random", "random_i", INPUT, MARK("(rand|rnd|random)")},
    {"scale_a", "scale_a_i", INPUT, MARK("(scale_?a|a_?scale|sa)")},
    {"scale_b", "scale_b_i", INPUT, MARK("(scale_?b|b_?scale|sb)")},
    {"in_valid", "valid_i", INPUT, "(io_)?in_?valid(_i)?|i_valid|valid_in|ap_start"},
    {"in_ready", "ready_o", OUTPUT, "(io_)?in_?ready(_o)?|o_ready|ready_in|ap_ready"},
    {"out_valid", "valid_o", OUTPUT, "(io_)?out_?valid(_o)?|o_valid|valid_out|ap_done"},
    {"out_ready", "ready_i", INPUT, "(io_)?out_?ready(_i)?|i_ready|ready_out|ap_continue"},
    {"clear", "clear_i", INPUT, MARK("(clear|clr)")},
    {"first", "first_i", INPUT, MARK("first")},
    {"last", "last_i", INPUT, MARK("last") "|s_axis_(a_)?tlast"},
    {"rst_n", "rst_ni", INPUT, PREFIXED("(rst|reset)_?[nbl]|n_?(rst|reset)")},
    {"rst", "rst_i", INPUT, PREFIXED("rst|reset")},
    {"clk", "clk_i", INPUT, PREFIXED("clk|clock")},
};

int role_elements(const struct shape *shape, enum role role)
{
    if (role == ROLE_A || role == ROLE_B)
        return shape->block * (role == ROLE_A ? shape->rows : shape->cols);
    if (role_is_scale(role))
        return shape_scales(shape) * (role == ROLE_SCALE_A ? shape->rows : shape->cols);
    return role_is_bit(role) ? 1 : shape->rows * shape->cols;
}

const struct format *role_format(const struct shape *shape, enum role role)
{
    if (role == ROLE_A || role == ROLE_B)
        return role == ROLE_A ? &shape->unit->a : &shape->unit->b;
    return role <= ROLE_D ? &shape->unit->out : NULL;
}

int role_element_bits(const struct shape *shape, enum role role)
{
    if (role == ROLE_RANDOM)
        return shape->unit->random_bits * (shape->half_random ? 1 : 2);
    if (role_is_scale(role))
        return CHAR_BIT;
    return role_is_bit(role) ? 1 : format_width(role_format(shape, role));
}

/* What a design's ports are for, whether it is simulated or a capture holds their samples. */
#ifndef FILES_ROLES_H
#define FILES_ROLES_H

enum role {
    ROLE_A,
    ROLE_B,
    ROLE_C,
    ROLE_D,
    ROLE_IN_VALID, /* this and the rest are single bits, and optional */
    ROLE_IN_READY,
    ROLE_OUT_VALID,
    ROLE_OUT_READY,
    ROLE_RST_N,
    ROLE_RST,
    ROLE_CLK,
    ROLES,
    SAMPLED_ROLES = ROLE_CLK /* a capture has one sample a clock, and so no column for that */
};

/* Each role's key in --ports and --map, and its port on mfma_dot. */
static const struct {
    const char *name, *port;
} roles[ROLES] = {
    {"a", "a_i"},
    {"b", "b_i"},
    {"c", "c_i"},
    {"d", "d_o"},
    {"in_valid", "valid_i"},
    {"in_ready", "ready_o"},
    {"out_valid", "valid_o"},
    {"out_ready", "ready_i"},
    {"rst_n", "rst_ni"},
    {"rst", "rst_i"},
    {"clk", "clk_i"},
};

#endif

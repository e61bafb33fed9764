// What the page calls each architecture, and what it says of each key and stage.
"use strict";

/** @type {Record<string, string>} */
const GPUS = {
    cdna1: "AMD MI100", cdna2: "AMD MI250", cdna3: "AMD MI300", cdna4: "AMD MI355",
    volta: "NVIDIA V100", ampere: "NVIDIA A100", ada: "NVIDIA L40S", hopper: "NVIDIA H100",
    blackwell: "NVIDIA B200", hopper_sync: "NVIDIA H100, mma.sync",
    blackwell_sync: "NVIDIA B200, mma.sync", ieee: "IEEE 754 FMA",
};

/** @type {Record<string, string>} */
const KEY_HELP = {
    family: "How the datapath is built. Each family has keys of its own.",
    a: "The format of the left factors.",
    b: "The format of the right factors.",
    out: "The format of c and of the result.",
    block: "How many products the unit adds in one pass.",
    groups: "How many groups of products are aligned and added apart.",
    group_by: "Whether a group takes every nth product (stride) or neighbours (run).",
    align_bits: "How many bits a term keeps below the largest exponent.",
    align_round: "How a term is rounded when it is aligned.",
    exp_floor: "The lowest exponent that terms are aligned to.",
    merge_bits: "How many bits each group's sum keeps when the groups are added.",
    sum_bits: "How many bits the products' sum keeps when it meets c.",
    c_bits: "How many bits c keeps when it meets the products' sum.",
    c_cutoff: "c is dropped whole if its exponent is more than this far below the products'.",
    norm_bits: "How many bits the total keeps before its final rounding.",
    merge_round: "How the groups, their sum, c and the total are rounded on the way.",
    round: "The final rounding: to nearest (rne, rna), toward zero (rz), down (rd), up (ru), " +
        "to odd (ro) or by chance (sr).",
    out_bits: "How many fraction bits the result keeps, if fewer than its format has.",
    flush: "1 turns subnormal numbers into zero.",
    saturate: "1 gives the largest number in place of an overflow.",
    nan: "Which bit pattern a NaN result has.",
    ieee: "1 follows IEEE 754 for overflow and for the sign of zero, in rz, rd and ru.",
    acc: "The format of an inner accumulator, which sums the products before c joins.",
    acc_msb: "The exponent of the register's sign bit.",
    acc_lsb: "The exponent of the register's last bit.",
    acc_clamp: "1 stops the register at the end of its range; 0 lets it wrap around.",
    promote: "After how many products the inner accumulator is added to c and cleared.",
    promote_round: "How the sum of c and the inner accumulator is rounded.",
    random_bits: "How many random bits a stochastic rounding uses.",
    seed: "Chooses the random bits of stochastic rounding.",
    scale_block: "How many products share one pair of power-of-two scales.",
    widen: "1 converts a and b to f16 before they are multiplied.",
    order: "Whether products enter in rising order, or in the interleaved pairs of mma.sync.",
};

/** @type {Record<string, string>} */
const STAGE_HELP = {
    multiply: "Forms each product exactly.",
    align: "Shifts terms to one exponent.",
    sum: "Adds the terms.",
    add: "Adds two values.",
    merge: "Aligns and adds the groups.",
    join: "Adds c to the products' sum.",
    normalise: "Shifts the leading one up.",
    round: "Rounds to the bits that are kept.",
    wrap: "Fits the total into the result.",
    accumulate: "Adds to the fixed-point register.",
    promote_add: "Adds the accumulator to c.",
    promote_norm: "Shifts the leading one up.",
    promote_round: "Rounds to the result's format.",
};

/** @param {string} stage a tree's stages end in their level */
function stageHelp(stage) {
    return STAGE_HELP[stage.replace(/\d+$/, "")] || "";
}

/** @param {string} preset */
function gpuOf(preset) {
    return GPUS[preset.split(".")[0]] || preset;
}

/** @param {Answer<Unit>} unit */
function titleOf(unit) {
    if ("error" in unit)
        return "Unknown unit";
    return gpuOf(unit.preset) + (unit.name === unit.preset ? "" : ", varied");
}

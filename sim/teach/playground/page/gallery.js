// Cases whose results surprise. testbench/teach/playground checks the results that the notes state.
"use strict";

const SIX_BITS = "cdna1.f16,a=ieee-e3m2,b=ieee-e3m2,out=ieee-e3m2";

/** @type {({title: string, note: string} & Omit<State, "clock">)[]} */
const GALLERY = [
    {
        title: "−0.001 becomes −0.25",
        note: "2048² − 2048² cancels, but c has already met the products' coarse grid. The MI300 " +
            "rounds it down, to a whole step of −0.25. Click the sign of c.",
        units: ["cdna3.f16", "cdna1.f16"], a: ["2048", "2048"], b: ["2048", "-2048"],
        c: "-0.0009765625",
    },
    {
        title: "+0.001 becomes 0",
        note: "A positive c is rounded down too, and vanishes. Both errors are negative: that is " +
            "the MI300's bias. Vary the unit, and raise c_bits until c survives.",
        units: ["cdna3.f16", "cdna1.f16"], a: ["2048", "2048"], b: ["2048", "-2048"],
        c: "0.0009765625",
    },
    {
        title: "Three GPUs, three answers",
        note: "2²⁴ + 1 − 2²⁴ + 1. The MI100 adds exactly, the MI250's tree rounds one of the ones away, " +
            "and the V100's alignment drops both.",
        units: ["cdna1.f16", "cdna2.f16", "volta.f16"],
        a: ["4096", "1", "-4096", "1"], b: ["4096", "1", "4096", "1"], c: "0",
    },
    {
        title: "A lost subnormal",
        note: "2⁻¹⁵ × 2¹⁵ is 1. But 2⁻¹⁵ is subnormal in f16, and the MI250 reads it as 0.",
        units: ["cdna2.f16", "cdna3.f16"], a: ["0x1p-15"], b: ["32768"], c: "0",
    },
    {
        title: "A speck costs a bit",
        note: "1 − 2⁻⁴⁰ should round to 1. The MI300 first rounds c down to −2⁻²⁴, which is 65,536 " +
            "times as large.",
        units: ["cdna3.f16", "cdna3.f16,merge_round=rne"], a: ["1"], b: ["1"], c: "-0x1p-40",
    },
    {
        title: "NaN from finite numbers",
        note: "2¹²⁸ − 2¹²⁸. The MI300 takes each product for an infinity, and the MI100's " +
            "accumulator is wide enough for both.",
        units: ["cdna3.bf16", "cdna1.bf16"], a: ["0x1p64", "0x1p64"], b: ["0x1p64", "-0x1p64"], c: "0",
    },
    {
        title: "Unread bits",
        note: "xf32 is stored like f32, but its low 13 bits are never read, so 1.0009 − 1 is 0.",
        units: ["cdna3.xf32", "cdna3.f32"], a: ["1.0009"], b: ["1"], c: "-1",
    },
    {
        title: "A tie in six bits",
        note: "1.5 × 1.5 lies halfway between 2 and 2.5. One unit takes the even neighbour, and " +
            "the other the one farther from zero. Small enough to work by hand.",
        units: [SIX_BITS, `${SIX_BITS},round=rna`], a: ["1.5"], b: ["1.5"], c: "0",
    },
];

/** @param {Page} page */
function galleryView({state, change}) {
    const link = linkOf({...state, clock: 0});
    const current = GALLERY.find((item) => linkOf({...item, clock: 0}) === link);
    const choices = GALLERY.map((item) => {
        const {title, units, a, b, c} = item;

        return button(title, true, () => change({units, a, b, c, sa: [], sb: [], clock: 1}),
            {"aria-pressed": `${item === current}`});
    });

    return h("nav", {id: "gallery", "aria-label": "Surprising cases"},
        h("div", {class: "row"}, ...choices),
        h("p", {"aria-live": "polite"},
            current ? current.note :
                "Your own case. The link in the address bar keeps it. Choose an operand to see its bits."));
}

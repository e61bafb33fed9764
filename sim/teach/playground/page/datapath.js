// A unit's datapath, drawn downward: wires and parts on the left, and beside each part its bits.
"use strict";

/** @typedef {Map<string, number>} Wires the place of each, in percent of the drawing's width */

const SYMBOLS = {multiply: "×", input: "▾", shift: "»", add: "+", normalise: "«", round: "≈"};
const ADDENDS = ["c", "acc"];

/**
 * The model's ~ before a shortened number is hard to tell from a minus on a projector.
 * @param {string} text
 */
function aboutText(text) {
    return text.replaceAll("~", "≈");
}

/** @param {Part} part */
function wireBitsView({bits}) {
    if (!bits)
        return "";

    const {negative, lead, kept, dropped} = bits;
    /** @param {string} digits */
    const pointed = (digits) => (kept + dropped).length > 1 ? `${digits[0]}.${digits.slice(1)}` : digits;

    return h("div", {class: "binary"},
        (negative ? "−" : "") + pointed(kept),
        dropped ? h("del", {title: "dropped bits"}, kept ? dropped : pointed(dropped)) : "",
        h("span", {class: "scale"}, "×2", h("sup", {}, `${lead}`)));
}

/**
 * The wires that end in a part. The record leaves out terms that are zero, but they are added too.
 * @param {Part} part
 * @param {Wires} wires
 */
function inputsOf({kind, name, inputs}, wires) {
    const takesAll = kind === "add" && (name === "total" || name === "acc");
    const takesProducts = kind === "add" && name === "sum";

    return [...wires.keys()].filter((wire) =>
        takesAll || (takesProducts ? !ADDENDS.includes(wire) : inputs.includes(wire)));
}

/**
 * @param {Iterable<number>} places
 * @param {string} kind
 */
function wireViews(places, kind) {
    return [...places].map((place) => h("i", {class: `wire ${kind}`, style: `left: ${place}%`}));
}

/**
 * Draws a part, and replaces its inputs among the wires by its output.
 * @param {Part} part
 * @param {Wires} wires
 * @param {number} start where its wire is, if it has no input
 */
function partDrawing(part, wires, start) {
    const inputs = inputsOf(part, wires);
    const places = inputs.length ? inputs.map((name) => wires.get(name) || 0) : [start];
    const [left, right] = [Math.min(...places), Math.max(...places)];

    inputs.forEach((name) => wires.delete(name));

    const passing = [...wires.values()];
    const output = passing.some((place) => place > left && place < right) ? left : (left + right) / 2;

    wires.set(part.name, output);
    return h("div", {class: "drawing", "aria-hidden": "true"},
        ...wireViews(passing, "passing"),
        ...wireViews(inputs.length ? places : [], "in"),
        ...wireViews([output], "out"),
        h("i", {class: "tap", style: `left: ${right}%`}),
        h("b", {class: part.kind, style: `left: ${left}%; --span: ${right - left}%`}, SYMBOLS[part.kind]));
}

/**
 * @param {Part[]} parts those of one stage
 * @param {Wires} wires
 * @param {number} pitch the distance between two multipliers
 */
function partViews(parts, wires, pitch) {
    return parts.flatMap((part) => {
        const {kind, name, value, change} = part;

        if (kind !== "multiply" && kind !== "input" && !inputsOf(part, wires).length)
            return []; // it works only on the zeros that fill a block up

        const start = kind === "input" ? 100 - pitch / 2 : (wires.size + 0.5) * pitch;

        return [h("div", {class: change ? "part lossy" : "part"},
            partDrawing(part, wires, start),
            h("div", {class: "signal"},
                h("div", {}, h("b", {}, name), change ? " → " : value.startsWith("~") ? " " : " = ",
                    h("data", {}, aboutText(value))),
                wireBitsView(part)))];
    });
}

/**
 * @param {Column} column
 * @param {number} index
 */
function datapathView({unit, result, steps}, index) {
    if ("error" in unit || "error" in result || "error" in steps)
        return h("article", {id: `path${index}`, class: "card"}, "This unit has no result to draw.");

    const block = Math.max(result.block, 1);
    const parts = steps.parts.filter((part) => part.block === block);
    const pitch = 100 / (parts.filter(({kind}) => kind === "multiply").length + 1);
    /** @type {Wires} */
    const wires = new Map();
    const stages = result.stages.map((stage, i) => {
        const passing = () =>
            h("div", {class: "drawing", "aria-hidden": "true"}, ...wireViews(wires.values(), "passing"));
        const isLive = i === result.stage;

        return h("li", {class: isLive ? "live" : ""},
            h("div", {class: "head"}, passing(),
                h("div", {class: "row"},
                    h("h4", isLive ? {"aria-current": "step"} : {}, stage),
                    button("RTL", true, () => showRtl([placeOfStage(unit, result.stages, stage)]),
                        {"aria-label": `RTL of ${stage} in unit ${index + 1}`}),
                    h("small", {}, stageHelp(stage)))),
            ...partViews(parts.filter((part) => part.stage === stage), wires, pitch),
            h("div", {class: "flops"}, passing(), isLive ? registerView(result) : ""));
    });

    return h("article", {id: `path${index}`, class: "card datapath"},
        h("h3", {}, h("b", {}, `${titleOf(unit)} `),
            `${unit.preset}, ${describe(unit)}` +
            (result.blocks > 1 ? `, block ${block} of ${result.blocks}` : "")),
        h("ol", {"aria-label": `Stages of unit ${index + 1}`}, ...stages));
}

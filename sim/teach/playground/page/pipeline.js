// The clock that all units share, and each unit's stages with the register that holds the block.
"use strict";

/**
 * @param {Page} page
 * @param {number} last the clock at which the slowest unit has its result
 */
function clockView({state, change}, last) {
    const clock = Math.min(state.clock, last);

    return h("div", {class: "row", role: "group", "aria-label": "Clock"},
        button("Reset", clock > 0, () => change({clock: 0}), {id: "reset"}),
        button("Back", clock > 0, () => change({clock: clock - 1}), {id: "back"}),
        button("Step the clock", clock < last, () => change({clock: clock + 1}), {id: "step"}),
        h("output", {id: "clock"}, `clock ${clock} of ${last}`));
}

/** @param {Result} result */
function pipelineView({stages, stage, block, blocks, register}) {
    const boxes = stages.map((name, i) =>
        h("li", i === stage ? {"aria-current": "step"} : {class: i < stage ? "passed" : ""}, name));
    const rows = register.map(({name, value, bits}) =>
        h("tr", {}, h("th", {scope: "row"}, name), h("td", {}, value), h("td", {}, bits || "")));
    const caption = stage < 0 ? "The pipeline is empty. Step the clock." :
        `The register after ${stages[stage]}` + (blocks > 1 ? `: block ${block} of ${blocks}` : "");

    return h("div", {class: "pipeline"},
        h("ol", {"aria-label": "Stages"}, ...boxes),
        h("table", {}, h("caption", {}, caption), h("tbody", {}, ...rows)));
}

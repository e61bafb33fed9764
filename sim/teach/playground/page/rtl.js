// The SystemVerilog of a stage, in a dialog. page.cmake puts each module's source into the page.
"use strict";

/** @type {Record<string, string[]>} the modules that hold each family's stages */
const FAMILY_MODULES = {
    fma: ["dot_fma"], exact: ["dot_accumulator"], late: ["late_group", "late_join", "dot_late"],
    fused: ["dot_fused"], integer: ["dot_integer"], fixed: ["dot_fixed"],
};

/** @param {string} module */
function sourceOf(module) {
    return document.getElementById(module)?.textContent || "";
}

/**
 * A stage's module, and the comment with which the stage starts there.
 * @param {Unit} unit
 * @param {string[]} stages
 * @param {string} stage
 */
function placeOfStage({family}, stages, stage) {
    /** @type {Record<string, string>} */
    const promotion = {promote_add: "add", promote_norm: "normalise", promote_round: "round"};
    const comment = `// Stage: ${promotion[stage] || stage}`;

    if (family === "pairwise" && !promotion[stage])
        return {module: stages.indexOf(stage) < 2 ? "mfma_float_multiply" : "mfma_float_add", comment};

    const own = promotion[stage] ? ["promote"] : FAMILY_MODULES[stages.includes("add") ? "fma" : family];
    const modules = [...own, "finish"].map((name) => `mfma_${name}`);

    return {module: modules.find((name) => sourceOf(name).includes(comment)) || modules[0], comment};
}

/**
 * Comments are set apart, and the name of another module opens that module.
 * @param {string} text
 * @param {string} module
 * @param {(module: string) => void} open
 */
function sourceViews(text, module, open) {
    return text.split(/(\/\/.*|\bmfma_\w+)/).map((piece) => {
        if (piece.startsWith("//"))
            return h("i", {}, piece);
        return piece.startsWith("mfma_") && piece !== module && sourceOf(piece) ?
            button(piece, true, () => open(piece)) : piece;
    });
}

/** @param {{module: string, comment?: string}[]} trail the modules opened so far; the last is shown */
function showRtl(trail) {
    const dialog = /** @type {HTMLElement & {open: boolean, showModal(): void, close(): void}} */ (
        document.getElementById("rtl"));
    const {module, comment} = trail[trail.length - 1];
    const pieces = sourceOf(module).split(/(?=^ *\/\/ Stages?: |^`ifdef MFMA_TRACE)/m).map((text) =>
        h(comment && text.trimStart().startsWith(comment) ? "mark" : "span", {},
            ...sourceViews(text, module, (next) => showRtl([...trail, {module: next}]))));

    paint(dialog, [
        h("div", {class: "row"},
            h("h2", {}, `${module}.sv`),
            button("Close", true, () => dialog.close(), {id: "close-rtl"}),
            button("Back", trail.length > 1, () => showRtl(trail.slice(0, -1)))),
        h("pre", {tabindex: 0}, ...pieces),
    ]);
    if (!dialog.open)
        dialog.showModal();

    const source = dialog.querySelectorAll("pre")[0];

    source.scrollTop = source.querySelector("mark")?.offsetTop || 0;
    source.focus();
}

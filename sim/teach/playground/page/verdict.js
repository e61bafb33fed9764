// What each unit makes of the case, how far off it is, and where the units part.
"use strict";

/**
 * @typedef {Operand & {label: string, typed: string}} Fit an operand as one unit holds it
 * @typedef {{name: string, unit: Answer<Unit>, result: Answer<Result>, steps: Answer<Steps>,
 *            fits: Fit[]}} Column all that the page shows of one unit
 * @typedef {{at: "operands" | "nowhere"} | {at: "change", shared: number}} Parting
 */

/**
 * @param {Model} model
 * @param {State} state
 * @returns {Column[]}
 */
function columnsOf(model, state) {
    const shown = model.shown(state);

    return state.units.map((name) => ({
        name,
        unit: model.unit(name),
        result: model.dot(name, state),
        steps: model.explain(name, state),
        fits: slotsOf(state).flatMap(({side, label, word}) => {
            const operand = model.operand(name, shown, side, word);

            return "error" in operand ? [] : [{...operand, label, typed: word}];
        }),
    }));
}

/** @param {Fit} fit */
function isMisfit({fit}) {
    return fit === "overflowed" || fit === "replaced";
}

/** @param {Fit} fit */
function fitWords({label, typed, fit, format, value, word}) {
    if (fit === "rounded")
        return `${label} = ${typed} is rounded to ${word} in ${format}.`;
    return `${label} = ${typed} ${fit === "overflowed" ? "overflows" : "does not exist in"} ${format}, ` +
        `and becomes ${value}.`;
}

/** @param {Fit[]} fits */
function fitsView(fits) {
    const rounded = fits.filter(({fit}) => fit === "rounded");
    const lines = rounded.map((fit) => h("p", {}, fitWords(fit)));

    return h("div", {class: "fits"},
        ...fits.filter(isMisfit).map((fit) => h("p", {class: "error"}, fitWords(fit))),
        ...lines.length < 2 ? lines :
            [h("details", {}, h("summary", {}, `${lines.length} operands are rounded to fit`), ...lines)]);
}

/** @param {Column} column */
function changesOf({steps}) {
    return "error" in steps ? [] : steps.parts.filter((part) => part.change);
}

/** @param {unknown[]} items */
function allSame(items) {
    return new Set(items).size < 2;
}

/**
 * As in `mfmasim explain`, units part at the first change of a value that they do not share.
 * @param {Column[]} columns
 * @returns {Parting}
 */
function partingOf(columns) {
    const working = columns.filter(({steps}) => !("error" in steps));
    const lists = working.map((column) =>
        changesOf(column).map(({change}) => `${change?.before} ${change?.after}`));
    const held = working.map(({fits}) => fits.map(({word, value}) => word[0] === "#" ? value : word).join());

    if (!allSame(held))
        return {at: "operands"};
    for (let shared = 0; lists.some((list) => shared < list.length); shared++) {
        if (!allSame(lists.map((list) => list[shared])))
            return {at: "change", shared};
    }
    return {at: "nowhere"};
}

/**
 * The exact answer if it is the same for all units, or else "".
 * @param {Column[]} columns
 */
function sharedExact(columns) {
    const exact = columns.flatMap(({steps}) => "error" in steps ? [] : [steps.exact]);

    return allSame(exact) && !columns.some(({fits}) => fits.some(isMisfit)) && exact[0] || "";
}

/**
 * @param {Column[]} columns
 * @param {Parting} parting
 */
function verdictViews(columns, parting) {
    const exact = sharedExact(columns);
    const values = columns.flatMap(({result}) => "error" in result ? [] : [result.value]);
    const isRounded = columns.some(({fits}) => fits.some(({fit}) => fit === "rounded"));
    const words = {
        operands: "The units part before they multiply: their formats hold different operands.",
        nowhere: "The units never part.",
        change: allSame(values) ? "The results agree, but the units part on the way." :
            "Below each result is the step at which the units part.",
    };

    return [
        exact && h("strong", {}, "The exact answer is ", h("data", {}, aboutText(exact))),
        exact && (isRounded ? " for the rounded operands. " : ". "),
        values.length > 1 ? words[parting.at] : "",
    ];
}

/**
 * @param {Column} column
 * @param {Steps} steps
 * @param {Parting} parting
 */
function reasonView(column, {account}, parting) {
    if (parting.at !== "change")
        return h("div", {class: "reason"}, aboutText(account));

    const part = changesOf(column)[parting.shared];

    if (!part?.change)
        return h("div", {class: "reason"}, parting.shared ? "Loses nothing more." : "Loses nothing.");

    const {stage, rule, from, by} = part.change;
    const effect = `${from}${part.value}`.includes("~") ? `, a change of ${aboutText(by)}` :
        ` from ${from} to ${part.value}`;

    return h("div", {class: "reason lossy"},
        h("b", {}, `Step ${part.step}, ${stage}: `), `${part.name} is ${rule}${effect}.`,
        wireBitsView(part));
}

/**
 * @param {Steps} steps
 * @param {Fit[]} fits
 * @param {boolean} showsExact
 */
function errorView({exact, deviation, ulps}, fits, showsExact) {
    if (fits.some(isMisfit))
        return h("p", {}, "No error is measured, because an operand does not fit.");
    return h("dl", {},
        ...showsExact ? [h("dt", {}, "exact"), h("dd", {}, aboutText(exact))] : [],
        h("dt", {}, "error"),
        h("dd", {}, aboutText(deviation),
            ulps && h("span", {title: "An ulp is the last place of the exact answer."},
                ` (${aboutText(ulps)} ulps)`)));
}

// The units side by side: each one's name, result, error and variation.
"use strict";

/** @param {Unit} unit */
function describe({name, family}) {
    const changes = name.split(",").slice(1).filter((change) => !change.startsWith("family="));

    return [`${family} family`, ...changes].join(", ");
}

/** @param {Result} result */
function resultView({value, format, hex}) {
    return h("div", {class: "result"},
        h("output", {style: `--length: ${value.length}`}, value),
        h("span", {class: "reading hex"}, `${format} ${hex}`));
}

/**
 * @param {string[]} presets
 * @param {Attributes} attributes
 */
function presetMenu(presets, attributes) {
    const gpus = [...new Set(presets.map(gpuOf))];

    return h("select", attributes, ...gpus.map((label) => h("optgroup", {label},
        ...presets.filter((preset) => gpuOf(preset) === label).map((preset) => h("option", {}, preset)))));
}

/**
 * @param {Page} page
 * @param {number} index
 * @param {Column} column
 * @param {{parting: Parting, exact: string}} shared
 */
function unitView(page, index, column, {parting, exact}) {
    const {model: {catalogue: {presets}}, state: {units}, change} = page;
    const {unit, result, steps, fits} = column;
    const known = !("error" in unit);
    /** @type {Handler} */
    const onchange = (event) => change({units: replaced(units, index, event.target.value)});
    const name = h("input", {
        id: `unit${index}-name`, "aria-label": `Name of unit ${index + 1}`, value: units[index],
        spellcheck: "false", autocomplete: "off", autocapitalize: "off", onchange,
    });

    return h("article", {id: `unit${index}`, class: "card unit", "aria-label": `Unit ${index + 1}`},
        h("div", {class: "title"},
            h("h3", {}, titleOf(unit)),
            presetMenu(known && !presets.includes(unit.preset) ? [...presets, unit.preset] : presets, {
                "aria-label": `Preset of unit ${index + 1}`, value: known ? unit.preset : "", onchange,
            }),
            button("×", units.length > 1, () => change({units: replaced(units, index)}),
                {"aria-label": `Remove unit ${index + 1}`, title: "Remove this unit"})),
        "error" in result ? h("p", {class: "error"}, result.error) : resultView(result),
        "error" in steps ? "" : errorView(steps, fits, !exact),
        "error" in steps || fits.some(isMisfit) ? "" : reasonView(column, steps, parting),
        fitsView(fits),
        h("details", {class: "variation"},
            h("summary", {}, "Vary this unit ",
                h("span", {class: "reading name"}, known ? describe(unit) : "")),
            name,
            ...known ? variationViews(page, index, unit) : []));
}

/**
 * @param {Page} page
 * @param {Column[]} columns
 * @param {string} unfinished the operand that is not a number, if the columns are of an earlier case
 */
function unitsView(page, columns, unfinished) {
    const {model, state: {units}, change} = page;
    const parting = partingOf(columns);
    const shared = {parting, exact: sharedExact(columns)};
    const waiting = `${unfinished} cannot be read yet. These are the results from before.`;

    return h("section", {id: "units"},
        h("div", {class: "verdict"},
            h("p", {id: "verdict", "aria-live": "polite"},
                ...unfinished ? [h("span", {class: "error"}, waiting)] : verdictViews(columns, parting)),
            button("Add a unit", units.length < MOST_UNITS,
                () => change({units: [...units, units[0]]}), {id: "add-unit"})),
        h("div", {class: "columns"}, ...columns.map((column, i) => unitView(page, i, column, shared))),
        h("datalist", {id: "formats"},
            ...model.catalogue.formats.map((format) => h("option", {}, format))));
}

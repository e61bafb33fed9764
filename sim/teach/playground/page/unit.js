// The units side by side: each one's result, variation, pipeline, command line and steps.
"use strict";

/** @param {Unit} unit */
function describe({name, family}) {
    const changes = name.split(",").slice(1).filter((change) => !change.startsWith("family="));

    return [`${family} family`, ...changes].join(", ");
}

/** @param {Result} result */
function resultView({value, format, hex, fields, rounded}) {
    return h("div", {class: "result"},
        h("output", {}, value),
        h("div", {class: "row reading"},
            h("span", {class: "pattern"},
                ...fields.map(({name, digits}) => h("span", {class: name, title: name}, digits))),
            h("span", {class: "hex"}, `${format} ${hex}`)),
        rounded ? h("p", {class: "reading"}, "Some operands were rounded to fit this unit.") : "");
}

/**
 * @param {Page} page
 * @param {string} name
 * @param {Result} result
 */
function stepsView({model, state}, name, {command}) {
    const steps = model.explain(name, state);

    return h("div", {class: "steps"},
        h("code", {tabindex: 0, role: "group", "aria-label": "The matching command line"},
            ...command.split(/(?=--)/).map((option) => h("span", {}, option))),
        h("pre", {tabindex: 0, role: "group", "aria-label": `The steps of ${name}`},
            "error" in steps ? steps.error : steps.text));
}

/**
 * @param {Page} page
 * @param {number} index
 * @param {Answer<Result>} result
 */
function unitView(page, index, result) {
    const {model, state: {units}, change} = page;
    const unit = model.unit(units[index]);
    const known = !("error" in unit);
    const failed = "error" in result;
    const {presets} = model.catalogue;
    /** @type {Handler} */
    const onchange = (event) => change({units: replaced(units, index, event.target.value)});

    return h("article", {id: `unit${index}`, class: "card unit", "aria-label": `Unit ${index + 1}`},
        h("div", {class: "row"},
            menu(known && !presets.includes(unit.preset) ? [...presets, unit.preset] : presets, {
                "aria-label": `Preset of unit ${index + 1}`, value: known ? unit.preset : "", onchange,
            }),
            h("input", {
                id: `unit${index}-name`, "aria-label": `Name of unit ${index + 1}`, value: units[index],
                spellcheck: "false", autocomplete: "off", autocapitalize: "off", onchange,
            }),
            button("Remove", units.length > 1, () => change({units: replaced(units, index)}),
                {"aria-label": `Remove unit ${index + 1}`})),
        known ? h("p", {class: "reading name"}, describe(unit)) : "",
        failed ? h("p", {class: "error"}, result.error) : resultView(result),
        known ? variationView(page, index, unit) : "",
        failed ? "" : pipelineView(result),
        failed ? "" : stepsView(page, units[index], result));
}

/** @param {Page} page */
function unitsView(page) {
    const {model, state, change} = page;
    const {units} = state;
    const results = units.map((unit) => model.dot(unit, state));
    const last = Math.max(...results.map((result) => "error" in result ? 0 : result.clocks));

    return h("section", {id: "units"},
        h("div", {class: "row bar"},
            h("h2", {}, "Units"),
            clockView(page, last),
            h("label", {}, h("input", {id: "stacked", type: "checkbox"}), " Full width"),
            button("Add a unit", units.length < MOST_UNITS,
                () => change({units: [...units, units[0]]}), {id: "add-unit"})),
        h("div", {class: "cards"}, ...results.map((result, i) => unitView(page, i, result))),
        h("datalist", {id: "formats"},
            ...model.catalogue.formats.map((format) => h("option", {}, format))));
}

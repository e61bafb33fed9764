// A control for each key of a unit's family, with the range that the C tables give it.
"use strict";

/**
 * @param {string[]} choices
 * @param {Attributes} attributes
 */
function menu(choices, attributes) {
    return h("select", attributes, ...choices.map((choice) => h("option", {}, choice)));
}

/**
 * @param {Key} key
 * @param {string} id
 * @param {string} value
 * @param {(value: string) => void} set
 */
function keyControl({type, min, max, choices}, id, value, set) {
    /** @type {Handler} */
    const onchange = (event) => set(event.target.value);

    if (type === "format")
        return h("input", {id, list: "formats", spellcheck: "false", value, onchange});
    if (type === "text")
        return h("input", {id, spellcheck: "false", value, onchange});
    if (type === "choice")
        return menu(choices, {id, value, onchange});

    const none = `${min - 1}`; // one notch below the range

    return h("div", {class: "slider"},
        h("input", {
            id, type: "range", min: type === "optional" ? none : min, max, "aria-valuetext": value,
            value: value === "none" ? none : value,
            oninput: ({target}) => set(target.value === none ? "none" : target.value),
        }),
        h("span", {}, value));
}

/**
 * A refused value stays in its control, so that a slider can pass over it to the next legal one.
 * @param {Page} page
 * @param {number} index
 * @param {Unit} unit
 */
function variationViews({model, state, refusal, change}, index, unit) {
    const controls = unit.keys.map((key) => {
        const id = `unit${index}-${key.name}`;
        const refused = refusal && refusal.unit === index && refusal.key === key.name && refusal;
        /** @param {string} value */
        const set = (value) => {
            const varied = model.unit(unit.name, key.name, value.trim().toLowerCase());

            if ("error" in varied)
                change({}, {refusal: {unit: index, key: key.name, value, error: varied.error}});
            else
                change({units: replaced(state.units, index, varied.name)}, {edit: id});
        };

        return h("div", {class: "key"},
            h("label", {for: id}, key.name),
            keyControl(key, id, refused ? refused.value : key.value, set),
            h("small", {}, KEY_HELP[key.name] || ""),
            h("span", {class: "error", role: "alert"}, refused ? `Not applied: ${refused.error}` : ""));
    });

    return [
        h("div", {class: "keys"}, ...controls),
        button(`Back to ${unit.preset}`, unit.name !== unit.preset,
            () => change({units: replaced(state.units, index, unit.preset)})),
    ];
}

// Each unit's steps as `mfmasim explain` prints them, and the command line that does so.
"use strict";

/** @param {string} id */
function selectText(id) {
    getSelection()?.selectAllChildren(document.querySelectorAll(`#${id}`)[0]);
}

/**
 * On a narrow screen sentences wrap, and each run of lines in columns scrolls.
 * @param {string} text
 */
function textViews(text) {
    return text.split(/((?:^ {3}(?: |.*\S {2}).*\n)+)/m)
        .map((piece, i) => h("span", {class: i % 2 ? "sum" : ""}, piece));
}

/**
 * @param {Column} column
 * @param {number} index
 */
function stepsView({unit, result, steps, fits}, index) {
    const id = `command${index}`;
    const copy = () => {
        selectText(id);
        document.execCommand("copy"); // navigator.clipboard is missing from a page served by http
    };

    if ("error" in result || "error" in steps)
        return "";
    return h("article", {id: `steps${index}`, class: "card steps"},
        h("h3", {}, `${titleOf(unit)}, step by step`),
        h("div", {class: "command"},
            h("code",
                {id, tabindex: 0, role: "group", "aria-label": "Command line", onfocus: () => selectText(id)},
                ...result.command.split(/(?=--)/).map((option) => h("span", {}, option))),
            button("Copy", true, copy, {"aria-label": `Copy command ${index + 1}`})),
        ...fits.filter(isMisfit).map((fit) => h("p", {class: "error"}, fitWords(fit))),
        h("pre", {}, ...textViews(steps.text)));
}

// The hardware: the clock that all units share, and their datapaths side by side.
"use strict";

/** Brings the live stages into view, those of the leftmost datapath on the screen for certain. */
function followLiveStage() {
    const hardware = document.querySelectorAll("#hardware")[0];
    const stages = [...document.querySelectorAll(".live")].reverse().filter((stage) => {
        const {left, right} = stage.getBoundingClientRect();

        return left >= 0 && right <= innerWidth;
    });

    if (hardware.getBoundingClientRect().top > 0) // from here on, Step stays under the pointer
        hardware.scrollIntoView();
    stages.forEach((stage) => stage.scrollIntoView({block: "nearest"}));
}

/**
 * @param {Page} page
 * @param {number} last the clock at which the slowest unit has its result
 */
function clockView({state, change}, last) {
    const clock = Math.min(state.clock, last);
    /** @param {number} next */
    const goTo = (next) => () => {
        change({clock: next});
        followLiveStage();
    };

    return h("div", {class: "row", role: "group", "aria-label": "Clock"},
        button("Reset", clock > 0, goTo(0), {id: "reset"}),
        button("Back", clock > 0, goTo(clock - 1), {id: "back"}),
        button("Step the clock", clock < last, goTo(clock + 1), {id: "step"}),
        h("output", {id: "clock"}, `clock ${clock} of ${last}`));
}

/** @param {Result} result */
function registerView({stages, stage, register}) {
    const rows = register.map(({name, value, bits}) =>
        h("tr", {}, h("th", {scope: "row"}, name), h("td", {}, value), h("td", {}, bits || "")));

    return h("table", {},
        h("caption", {}, `The register after ${stages[stage]}`), h("tbody", {}, ...rows));
}

/**
 * A unit's name, result and live stage, which stay in view. On a phone it turns to that datapath.
 * @param {Column} column
 * @param {number} index
 */
function tabView({unit, result}, index) {
    const onclick = () => {
        const paths = document.querySelectorAll("#hardware .columns")[0];
        const lefts = [...paths.children].map((path) => path.getBoundingClientRect().left);

        paths.scrollLeft = lefts[index] - lefts[0];
        followLiveStage();
    };

    return h("button", {type: "button", onclick},
        h("b", {}, titleOf(unit)),
        h("data", {}, "error" in result ? "" : result.value),
        h("span", {}, "error" in result ? "" : result.stages[result.stage] || "empty"));
}

/**
 * @param {Page} page
 * @param {Column[]} columns
 */
function hardwareView(page, columns) {
    const last = Math.max(...columns.map(({result}) => "error" in result ? 0 : result.clocks));
    const symbols = Object.entries(SYMBOLS).filter(([kind]) => kind !== "input");

    return h("section", {id: "hardware"},
        h("div", {class: "bar"},
            h("div", {class: "row"},
                h("h2", {}, "Inside the hardware"),
                clockView(page, last),
                h("label", {}, h("input", {id: "registers", type: "checkbox"}), " Show the register")),
            h("div", {class: "tabs"}, ...columns.map(tabView))),
        h("p", {class: "row symbols"},
            ...symbols.map(([kind, symbol]) => h("span", {}, h("b", {}, symbol), ` ${kind}`)),
            h("span", {}, h("del", {}, "101"), " dropped bits"),
            h("span", {}, "A dark bar is a register.")),
        h("div", {class: "columns"}, ...columns.map(datapathView)));
}

// Loads the model, and keeps the page and its link in step with the state.
"use strict";

/**
 * @param {Page} page
 * @param {State} computed the page's state, or an earlier one while an operand is half typed
 * @param {string} unfinished that operand
 */
function pageViews(page, computed, unfinished) {
    const columns = columnsOf(page.model, computed);

    return [
        galleryView(page),
        operandsView(page),
        h("p", {id: "notice", role: "alert"}, ...page.notice ? [page.notice] : []),
        h("div", {class: `outcome of${columns.length}${unfinished ? " stale" : ""}`},
            unitsView(page, columns, unfinished),
            hardwareView(page, columns),
            h("section", {id: "steps"}, ...columns.map(stepsView))),
    ];
}

/**
 * @param {Model} model
 * @param {Element} main
 */
function start(model, main) {
    const address = new Address();
    let chosen = "c";
    /** @type {State | undefined} */
    let readable;

    /**
     * @param {State} state
     * @param {Passing} passing
     */
    function show(state, passing) {
        /** @type {Page["change"]} */
        const change = (part, more = {}) => {
            const {state: next, notice} = keepValues(model, state, {...state, ...part});

            if (linkOf({...next, clock: 0}) === linkOf({...state, clock: 0}))
                address.amend(linkOf(next));
            else
                address.add(linkOf(next), more.edit || "");
            show(next, {notice, ...more});
        };
        /** @param {string} id */
        const choose = (id) => {
            chosen = id;
            show(state, passing);
        };
        const unreadable = firstUnreadable(model, state);

        if (!unreadable)
            readable = state;
        paint(main, pageViews({model, state, chosen, ...passing, change, choose},
            {...readable || state, units: state.units, clock: state.clock}, readable ? unreadable : ""));
    }

    function followLink() {
        const first = {...GALLERY[0], clock: 1};
        const state = location.hash ? stateOf(location.hash, model.catalogue.products) : first;

        address.forget();
        readable = undefined;
        if ("error" in state)
            show(first, {notice: `This link cannot be shown: ${state.error}.`});
        else
            show(state, {});
    }

    addEventListener("hashchange", followLink);
    followLink();
}

const modelLoaded = Model.load(document.querySelectorAll("#wasm")[0].textContent || "");

modelLoaded.then((model) => start(model, document.querySelectorAll("main")[0]));

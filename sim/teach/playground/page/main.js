// Loads the model, and keeps the page and its link in step with the state.
"use strict";

const LINK_DELAY_MS = 150; // browsers limit how often the address may change

/**
 * @param {Model} model
 * @param {Element} main
 */
function start(model, main) {
    let pendingLink = 0;

    /**
     * @param {State} state
     * @param {{refusal?: Refusal, notice?: string}} passing what the next change clears
     */
    function show(state, {refusal, notice}) {
        /** @type {Page["change"]} */
        const change = (part, refused) => {
            const next = {...state, ...part};

            show(next, {refusal: refused});
            pendingLink = setTimeout(() => history.replaceState(null, "", linkOf(next)), LINK_DELAY_MS);
        };
        const page = {model, state, refusal, change};

        clearTimeout(pendingLink);
        paint(main, [
            h("p", {id: "notice", class: "error", role: "alert"}, ...(notice ? [notice] : [])),
            galleryView(page),
            operandsView(page),
            unitsView(page),
        ]);
    }

    function followLink() {
        const first = {...GALLERY[0], clock: 1};
        const state = location.hash ? stateOf(location.hash, model.catalogue.products) : first;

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

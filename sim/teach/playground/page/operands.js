// The operands as a sum to type in, and the bits of the chosen one in the first unit's format.
"use strict";

/**
 * The bits of one value are one tab stop, within which the arrow keys move.
 * @type {Handler}
 */
function moveAmongBits(event) {
    const bits = [.../** @type {Element} */ (event.currentTarget).querySelectorAll("button")];
    const here = bits.findIndex((bit) => bit === document.activeElement);
    /** @type {Record<string, number>} */
    const places = {ArrowLeft: here - 1, ArrowRight: here + 1, Home: 0, End: bits.length - 1};
    const next = bits[places[event.key]];

    if (next) {
        next.focus();
        event.preventDefault();
    }
}

/**
 * @param {Pattern} pattern
 * @param {string} label
 * @param {(bit: number) => void} flip
 */
function bitsView({fields}, label, flip) {
    const views = fields.map(({name, top, digits}) => h("span", {class: name},
        ...[...digits].map((digit, i) => button(digit, true, () => flip(top - i), {
            "aria-label": `${label} bit ${top - i}, ${name}`,
            "aria-pressed": `${digit === "1"}`,
            tabindex: name === "sign" ? 0 : -1,
        }))));

    return h("div",
        {class: "bits", role: "toolbar", "aria-label": `Bits of ${label}`, onkeydown: moveAmongBits},
        ...views);
}

/**
 * @param {string} id
 * @param {string} label
 * @param {string} word
 * @param {boolean} failed
 * @param {Attributes} more
 */
function fieldViews(id, label, word, failed, more) {
    return [
        h("label", {for: id}, label),
        h("input", {
            id, value: word, spellcheck: "false", autocomplete: "off", autocapitalize: "off",
            "aria-invalid": `${failed}`, "aria-describedby": `${id}-reading`, ...more,
        }),
    ];
}

/** @param {Page} page */
function scaleViews({model, state, change}) {
    const {span, ...sides} = model.scales(state);

    return sides.sa.flatMap((_, i) => /** @type {const} */ (["sa", "sb"]).map((name) => {
        const id = name + i;
        const scale = model.scale(sides[name][i]);
        const failed = "error" in scale;
        const last = Math.min((i + 1) * span, state.a.length) - 1;
        const reading = failed ? scale.error : `e8m0 ${scale.hex}, scales ${name[1]}[${i * span}…${last}]`;

        return h("div", {class: "row"},
            ...fieldViews(id, `${name}[${i}]`, sides[name][i], failed, {
                oninput: ({target}) => change({[name]: replaced(sides[name], i, target.value)}, {edit: id}),
            }),
            h("span", {id: `${id}-reading`, class: failed ? "error" : "reading"}, reading));
    }));
}

/**
 * The chosen operand's bits follow its field in the tab order, but are laid out below all fields.
 * @param {Page} page
 * @param {Slot} slot
 * @param {boolean} isChosen
 */
function operandViews(page, slot, isChosen) {
    const {model, state, change, choose} = page;
    const {side, id, label, word} = slot;
    const shown = model.shown(state);
    const pattern = model.operand(shown, shown, side, word);
    const failed = "error" in pattern;
    const drawn = failed ? model.operand(shown, shown, side, "0") : pattern; // keeps the bits' room
    const reading = failed ? pattern.error : `${pattern.format} ${pattern.hex}` +
        (pattern.value === word ? "" : ` ${pattern.fit === "exact" ? "=" : "→"} ${pattern.value}`);

    return [
        h("div", {class: `operand ${side}${isChosen ? " chosen" : ""}`},
            h("span", {}, side === "b" ? "×" : id === "a0" ? "" : "+"),
            ...fieldViews(id, label, word, failed, {
                onfocus: () => isChosen || choose(id),
                oninput: ({target}) => change(withWord(state, slot, target.value), {edit: id}),
            })),
        !isChosen ? "" : h("div", {class: `row strip${failed ? " unread" : ""}`},
            h("b", {}, label),
            "error" in drawn ? "" : bitsView(drawn, label, (bit) => flipBit(page, slot, bit)),
            h("span", {id: `${id}-reading`, class: failed ? "error" : "reading"}, reading)),
    ];
}

/** @param {Page} page */
function operandsView(page) {
    const {model, state, chosen, change} = page;
    const {a, b} = state;
    const slots = slotsOf(state);
    const current = slots.find(({id}) => id === chosen) || slots[slots.length - 1];
    const legend = ["sign", "exponent", "fraction"].map((name) => h("span", {class: name}, name));

    return h("section", {id: "operands", class: "card", "aria-label": "Operands"},
        h("div", {class: "terms"}, ...slots.flatMap((slot) => operandViews(page, slot, slot === current))),
        h("div", {class: "tools"},
            button("Add a product", a.length < model.catalogue.products,
                () => change({a: [...a, "1"], b: [...b, "1"]}), {id: "add-product"}),
            button("Drop the last", a.length > 1, () => change({a: a.slice(0, -1), b: b.slice(0, -1)})),
            h("span", {class: "legend"}, ...legend)),
        h("div", {class: "row scales"}, ...scaleViews(page)));
}

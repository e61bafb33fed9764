// The operands, each as a typed value and as bits to click, in the first unit's formats.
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
 * @param {{reading: string, failed: boolean}} outcome
 * @param {(text: string) => void} set
 */
function wordView(id, label, word, {reading, failed}, set) {
    return h("div", {class: "row"},
        h("label", {for: id}, label),
        h("input", {
            id, value: word, spellcheck: "false", autocomplete: "off", autocapitalize: "off",
            "aria-invalid": `${failed}`, "aria-describedby": `${id}-reading`,
            oninput: (event) => set(event.target.value),
        }),
        h("span", {id: `${id}-reading`, class: failed ? "error" : "reading"}, reading));
}

/** @param {Page} page */
function scaleViews({model, state, change}) {
    const {span, ...sides} = model.scales(state);

    return sides.sa.flatMap((_, i) => /** @type {const} */ (["sa", "sb"]).map((name) => {
        const scale = model.scale(sides[name][i]);
        const failed = "error" in scale;
        const last = Math.min((i + 1) * span, state.a.length) - 1;
        const reading = failed ? scale.error : `e8m0 ${scale.hex}, scales ${name[1]}[${i * span}…${last}]`;

        return h("div", {class: `operand ${name[1]}`},
            wordView(name + i, `${name}[${i}]`, sides[name][i], {reading, failed},
                (text) => change({[name]: replaced(sides[name], i, text)})));
    }));
}

/**
 * @param {Page} page
 * @param {"a" | "b" | "c"} name
 * @param {number} index
 */
function operandView({model, state, change}, name, index) {
    const label = name === "c" ? name : `${name}[${index}]`;
    const id = name === "c" ? name : name + index;
    const word = name === "c" ? state.c : state[name][index];
    const pattern = model.operand(state.units[0], name, word);
    /** @param {string} text */
    const set = (text) => change({[name]: name === "c" ? text : replaced(state[name], index, text)});
    /** @param {number} bit */
    const flip = (bit) => {
        const flipped = model.operand(state.units[0], name, word, bit);

        if ("word" in flipped)
            set(flipped.word);
    };
    const failed = "error" in pattern;
    const reading = failed ? pattern.error :
        `${pattern.format} ${pattern.hex}` +
        (pattern.value === word ? "" : ` ${pattern.rounded ? "≈" : "="} ${pattern.value}`);

    return h("div", {class: `operand ${name}`},
        wordView(id, label, word, {reading, failed}, set),
        failed ? "" : bitsView(pattern, label, flip));
}

/** @param {Page} page */
function operandsView(page) {
    const {model, state: {a, b}, change} = page;
    const legend = ["sign", "exponent", "fraction"].map((name) => h("span", {class: name}, name));

    return h("section", {id: "operands", class: "card"},
        h("div", {class: "row"},
            h("h2", {}, "Operands"),
            h("span", {class: "legend row"}, ...legend),
            button("Add a product", a.length < model.catalogue.products,
                () => change({a: [...a, "1"], b: [...b, "1"]}), {id: "add-product"}),
            button("Drop the last", a.length > 1,
                () => change({a: a.slice(0, -1), b: b.slice(0, -1)}))),
        h("div", {class: "terms"},
            ...a.flatMap((_, i) => [operandView(page, "a", i), operandView(page, "b", i)]),
            ...scaleViews(page),
            operandView(page, "c", 0)));
}

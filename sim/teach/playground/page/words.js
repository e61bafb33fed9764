// The operands as words, and the edits that must not change their values unnoticed.
"use strict";

/** @typedef {{side: "a" | "b" | "c", index: number, id: string, label: string, word: string}} Slot */

/**
 * @param {State} state
 * @returns {Slot[]}
 */
function slotsOf({a, b, c}) {
    const factors = a.flatMap((_, index) => /** @type {const} */ (["a", "b"]).map((side) =>
        ({side, index, id: side + index, label: `${side}[${index}]`, word: {a, b}[side][index]})));

    return [...factors, {side: "c", index: 0, id: "c", label: "c", word: c}];
}

/**
 * @param {State} state
 * @param {Slot} slot
 * @param {string} word
 * @returns {Partial<State>}
 */
function withWord(state, {side, index}, word) {
    return {[side]: side === "c" ? word : replaced(state[side], index, word)};
}

/**
 * The label of the first operand or scale that cannot be read, or "".
 * @param {Model} model
 * @param {State} state
 */
function firstUnreadable(model, state) {
    const shown = model.shown(state);
    const {sa, sb} = model.scales(state);
    const slot = slotsOf(state).find(({side, word}) => "error" in model.operand(shown, shown, side, word));

    if ("error" in model.unit(shown)) // the unit is at fault, and says so itself
        return "";
    return slot?.label || ([...sa, ...sb].some((word) => "error" in model.scale(word)) ? "A scale" : "");
}

/**
 * A word like #7c02 means something only in the first unit's format. If that format changes, the
 * word gives way to its value.
 * @param {Model} model
 * @param {State} old
 * @param {State} next
 */
function keepValues(model, old, next) {
    const [from, to] = [model.shown(old), model.shown(next)];
    let state = next;
    let notice = "";

    for (const slot of slotsOf(next).filter(({word}) => from !== to && word.trim().startsWith("#"))) {
        const was = model.operand(from, from, slot.side, slot.word);
        const now = model.operand(to, to, slot.side, "0");

        if ("error" in was || ("format" in now && now.format === was.format))
            continue;

        const value = was.word.startsWith("#") ? was.value : was.word;

        state = {...state, ...withWord(state, slot, value)};
        notice += `${slot.label} was the ${was.format} pattern ${was.hex}, and is now written ${value}. `;
    }
    return {state, notice};
}

/**
 * A click on a sign keeps the typed digits, which other units may hold more of. Another bit cannot.
 * @param {Page} page
 * @param {Slot} slot
 * @param {number} bit
 */
function flipBit({model, state, change}, slot, bit) {
    const shown = model.shown(state);
    const typed = slot.word.trim();
    const opposite = /^[~≈]?[-−]/.test(typed) ? typed.replace(/[-−]/, "") : `-${typed.replace(/^\+/, "")}`;
    const was = model.operand(shown, shown, slot.side, typed);
    const flipped = model.operand(shown, shown, slot.side, typed, bit);
    const negated = model.operand(shown, shown, slot.side, opposite);

    if ("error" in was || "error" in flipped)
        return;
    if ("hex" in negated && negated.hex === flipped.hex) {
        change(withWord(state, slot, opposite));
        return;
    }
    change(withWord(state, slot, flipped.word), {
        notice: was.fit === "exact" ? "" : `${slot.label} was ${typed}, which ${was.format} holds as ` +
            `${was.word}. Every unit now gets ${flipped.word}. The browser's Back undoes this.`,
    });
}

// All that the page shows follows from a State, and the link's fragment holds it.
"use strict";

/**
 * @typedef {{units: string[], a: string[], b: string[], c: string, clock: number,
 *            sa?: string[], sb?: string[]}} State a scale that is left out is 1
 * @typedef {{unit: number, key: string, value: string, error: string}} Refusal of a variation
 * @typedef {{refusal?: Refusal, notice?: string, edit?: string}} Passing what the next change clears;
 *     `edit` names a control whose changes, one after another, are one entry of the history
 * @typedef {Passing & {model: Model, state: State, chosen: string, choose(operand: string): void,
 *                      change(part: Partial<State>, passing?: Passing): void}} Page
 */

const MOST_UNITS = 4;

/** @param {State} state */
function linkOf({units, a, b, c, clock, sa = [], sb = []}) {
    const pairs = [
        ...units.map((unit) => ["unit", unit]),
        ...a.flatMap((word, i) => [["a", word], ["b", b[i]]]),
        ...sa.map((word) => ["sa", word]),
        ...sb.map((word) => ["sb", word]),
        ["c", c],
        ["clock", `${clock}`],
    ];

    return `#${new URLSearchParams(pairs)}`;
}

/**
 * @param {string} link
 * @param {number} mostProducts
 * @returns {Answer<State>}
 */
function stateOf(link, mostProducts) {
    const query = new URLSearchParams(link.slice(1).replace(/[.,;:!?)]+$/, "")); // a sentence's end
    const [units, a, b, sa, sb] = ["unit", "a", "b", "sa", "sb"].map((name) => query.getAll(name));
    const clock = query.get("clock") || "0";

    if (units.length < 1 || units.length > MOST_UNITS)
        return {error: `it needs 1 to ${MOST_UNITS} units`};
    if (a.length < 1 || a.length > mostProducts || a.length !== b.length)
        return {error: `it needs 1 to ${mostProducts} values of a, and as many of b`};
    if (!/^\d{1,4}$/.test(clock))
        return {error: "its clock is not a whole number below 10000"};
    return {units, a, b, sa, sb, c: query.get("c") || "0", clock: Number(clock)};
}

/**
 * @template T
 * @param {T[]} list
 * @param {number} index
 * @param {T[]} items what takes the place of list[index]
 */
function replaced(list, index, ...items) {
    return [...list.slice(0, index), ...items, ...list.slice(index + 1)];
}

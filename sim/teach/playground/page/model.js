// The C model, behind the requests of answer.c. Numbers cross as text, in both directions.
"use strict";

/**
 * @typedef {{presets: string[], formats: string[], products: number}} Catalogue
 * @typedef {{name: string, type: "format" | "choice" | "number" | "optional" | "text",
 *            value: string, min: number, max: number, choices: string[]}} Key
 * @typedef {{name: string, preset: string, family: string, span: number, keys: Key[]}} Unit
 * @typedef {{name: string, top: number, digits: string}} BitField
 * @typedef {{format: string, hex: string, value: string, fields: BitField[]}} Pattern
 * @typedef {Pattern & {word: string, fit: "exact" | "rounded" | "overflowed" | "replaced"}} Operand
 * @typedef {{block: number, step: number, stage: string, kind: keyof SYMBOLS, name: string,
 *            inputs: string[], value: string,
 *            bits?: {negative: boolean, lead: number, kept: string, dropped: string},
 *            change?: {stage: string, rule: string, from: string, by: string, before: string,
 *                      after: string}}} Part of a datapath, with the value that leaves it
 * @typedef {{text: string, parts: Part[], exact: string, deviation: string, ulps: string,
 *            account: string}} Steps
 * @typedef {{name: string, value: string, bits?: string}} Checkpoint
 * @typedef {Pattern & {command: string, clocks: number, blocks: number, block: number,
 *                      stage: number, stages: string[], register: Checkpoint[]}} Result
 * @typedef {{memory: WebAssembly.Memory, _initialize(): void, malloc(size: number): number,
 *            free(address: number): void, web_answer(request: number, count: number): number}} Exports
 */

/**
 * @template T
 * @typedef {T | {error: string}} Answer
 */

/**
 * Respells what the page itself prints, such as −1, ~0.1, 2^-10 and 2⁻¹⁰, as C reads it.
 * @param {string} word
 */
function spelled(word) {
    /** @param {string} raised */
    const lowered = (raised) => [...raised].map((sign) => "-0123456789"["⁻⁰¹²³⁴⁵⁶⁷⁸⁹".indexOf(sign)]);

    return word.trim().replaceAll("−", "-").replace(/^(-?)[~≈]/, "$1")
        .replace(/[⁻⁰¹²³⁴-⁹]+$/, (raised) => `^${lowered(raised).join("")}`)
        .replace(/^([-+]?)2\^([-+]?\d+)$/, (_, sign, power) => `${sign}0x1p${power}`);
}

class Model {
    /** @param {string} base64 */
    static async load(base64) {
        const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
        const unsupported = () => 52; // ENOSYS: the model needs nothing of a system
        const system = new Proxy({}, {get: () => unsupported});
        const {instance} = await WebAssembly.instantiate(bytes, {wasi_snapshot_preview1: system});

        return new Model(/** @type {Exports} */ (/** @type {unknown} */ (instance.exports)));
    }

    /** @param {Exports} wasm */
    constructor(wasm) {
        wasm._initialize();
        this.wasm = wasm;
        /** @type {Map<string, Answer<Unit>>} */
        this.units = new Map();
        /** @type {Catalogue} */
        this.catalogue = this.ask("catalogue");
    }

    /** @param {(string | number)[]} words */
    ask(...words) {
        const strings = words.map((word) => `${word}`.replaceAll("\0", "\ufffd") + "\0");
        const bytes = new TextEncoder().encode(strings.join(""));
        const request = this.wasm.malloc(bytes.length);

        new Uint8Array(this.wasm.memory.buffer).set(bytes, request);

        const answer = this.wasm.web_answer(request, words.length);
        const memory = new Uint8Array(this.wasm.memory.buffer, answer);
        const json = new TextDecoder().decode(memory.subarray(0, memory.indexOf(0)));

        this.wasm.free(request);
        this.wasm.free(answer);
        return JSON.parse(json);
    }

    /**
     * @param {string} name
     * @param {[] | [key: string, value: string]} change
     * @returns {Answer<Unit>}
     */
    unit(name, ...change) {
        const request = JSON.stringify([name, ...change]);
        const unit = this.units.get(request) || this.ask("unit", name, ...change);

        this.units.set(request, unit);
        return unit;
    }

    /**
     * The unit in whose formats the page draws the bits: the first that exists.
     * @param {State} state
     */
    shown({units}) {
        return units.find((name) => !("error" in this.unit(name))) || units[0];
    }

    /**
     * @param {string} unit
     * @param {string} shown
     * @param {"a" | "b" | "c"} name
     * @param {string} word
     * @param {[] | [bit: number]} flip
     * @returns {Answer<Operand>}
     */
    operand(unit, shown, name, word, ...flip) {
        return this.ask("operand", unit, shown, name, spelled(word), ...flip);
    }

    /**
     * @param {string} unit
     * @param {State} state
     * @returns {Answer<Result>}
     */
    dot(unit, state) {
        return this.ask("dot", state.clock, unit, ...this.caseWords(state));
    }

    /**
     * @param {string} unit
     * @param {State} state
     * @returns {Answer<Steps>}
     */
    explain(unit, state) {
        return this.ask("explain", unit, ...this.caseWords(state));
    }

    /**
     * @param {string} word
     * @returns {Answer<{hex: string}>}
     */
    scale(word) {
        return this.ask("scale", spelled(word));
    }

    /**
     * The scales in use: a pair for each scale block of the first unit that has such blocks.
     * @param {State} state
     */
    scales({units, a, sa = [], sb = []}) {
        const spans = units.map((name) => this.unit(name)).map((unit) => "error" in unit ? 0 : unit.span);
        const span = spans.find(Boolean) || 0;
        /** @param {string[]} words */
        const side = (words) =>
            Array.from({length: span && Math.ceil(a.length / span)}, (_, i) => words[i] ?? "1");

        return {span, sa: side(sa), sb: side(sb)};
    }

    /** @param {State} state */
    caseWords(state) {
        const {a, b, c} = state;
        const {span, sa, sb} = this.scales(state);
        const pairs = [...a.flatMap((word, i) => [word, b[i]]), ...sa.flatMap((word, i) => [word, sb[i]])];

        return [this.shown(state), a.length, span, ...[c, ...pairs].map(spelled)];
    }
}

// The C model, behind the requests of answer.c. Numbers cross as text, in both directions.
"use strict";

/**
 * @typedef {{presets: string[], formats: string[], products: number}} Catalogue
 * @typedef {{name: string, type: "format" | "choice" | "number" | "optional" | "text",
 *            value: string, min: number, max: number, choices: string[]}} Key
 * @typedef {{name: string, preset: string, family: string, span: number, keys: Key[]}} Unit
 * @typedef {{name: string, top: number, digits: string}} BitField
 * @typedef {{format: string, hex: string, value: string, fields: BitField[], rounded: boolean}} Pattern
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
        return this.ask("unit", name, ...change);
    }

    /**
     * @param {string} unit
     * @param {"a" | "b" | "c"} name
     * @param {string} word
     * @param {[] | [bit: number]} flip
     * @returns {Answer<Pattern & {word: string}>}
     */
    operand(unit, name, word, ...flip) {
        return this.ask("operand", unit, name, word.trim(), ...flip);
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
     * @returns {Answer<{text: string}>}
     */
    explain(unit, state) {
        return this.ask("explain", unit, ...this.caseWords(state));
    }

    /**
     * @param {string} word
     * @returns {Answer<{hex: string}>}
     */
    scale(word) {
        return this.ask("scale", word.trim());
    }

    /**
     * The scales in use: a pair for each scale block of the first unit that has such blocks.
     * @param {State} state
     */
    scales({units, a, sa = [], sb = []}) {
        const spans = units.map((name) => this.unit(name)).map((unit) => "error" in unit ? 0 : unit.span);
        const span = spans.find(Boolean) || 0;
        /** @param {string[]} words */
        const side = (words) => Array.from({length: span && Math.ceil(a.length / span)}, (_, i) => words[i] ?? "1");

        return {span, sa: side(sa), sb: side(sb)};
    }

    /** @param {State} state */
    caseWords(state) {
        const {units, a, b, c} = state;
        const {span, sa, sb} = this.scales(state);
        const pairs = [...a.flatMap((word, i) => [word, b[i]]), ...sa.flatMap((word, i) => [word, sb[i]])];

        return [units[0], a.length, span, c, ...pairs].map((word) => `${word}`.trim());
    }
}

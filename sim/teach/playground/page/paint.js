// Describes elements, and brings the page up to date in place, so that focus and drags survive.
// A string only ever becomes a text node or an attribute's value.
"use strict";

/**
 * @typedef {(event: KeyboardEvent & {target: HTMLInputElement}) => void} Handler
 * @typedef {Record<string, string | number | Handler>} Attributes
 * @typedef {{tag: string, attributes: Attributes, children: (View | string)[]}} View
 */

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {(View | string)[]} children
 * @returns {View}
 */
function h(tag, attributes, ...children) {
    return {tag, attributes, children};
}

/**
 * A button. One that cannot act stays in the tab order, so that it does not drop the focus.
 * @param {string} label
 * @param {boolean} enabled
 * @param {() => void} act
 * @param {Attributes} [more]
 */
function button(label, enabled, act, more) {
    const onclick = () => enabled && act();

    return h("button", {type: "button", "aria-disabled": `${!enabled}`, onclick, ...more}, label);
}

/**
 * @param {Element} element
 * @param {View} view
 */
function paintElement(element, {attributes, children}) {
    for (const name of element.getAttributeNames()) {
        if (!(name in attributes) && name !== "open") // the reader opens and closes <details>
            element.removeAttribute(name);
    }
    paint(element, children);
    for (const [name, value] of Object.entries(attributes)) {
        if (name !== "value" && typeof value !== "function")
            element.setAttribute(name, `${value}`);
        else if (Reflect.get(element, name) !== value)
            Reflect.set(element, name, value);
    }
}

/**
 * Keeps each child whose tag and id are still wanted in its place.
 * @param {Element} parent
 * @param {(View | string)[]} views
 */
function paint(parent, views) {
    views.forEach((view, i) => {
        const old = parent.childNodes[i];
        let node;

        if (typeof view === "string") {
            node = old instanceof Text && old.data === view ? old : new Text(view);
        } else {
            const fits = old instanceof Element && old.localName === view.tag &&
                old.id === (view.attributes.id || "");

            node = fits ? old : document.createElement(view.tag);
            paintElement(node, view);
        }
        if (!old)
            parent.append(node);
        else if (node !== old)
            old.replaceWith(node);
    });
    while (parent.childNodes.length > views.length)
        parent.childNodes[views.length].remove();
}

// Writes links to the browser's history. A run of one edit, such as typing, makes one entry.
"use strict";

const LINK_DELAY_MS = 150; // browsers limit how often the address may change

class Address {
    constructor() {
        this.link = "";
        this.edit = "";
        this.timer = 0;
    }

    /** The browser has gone to another entry. */
    forget() {
        clearTimeout(this.timer);
        this.link = this.edit = "";
    }

    settle() {
        clearTimeout(this.timer);
        if (this.link)
            history.replaceState(null, "", this.link);
        this.link = "";
    }

    /** @param {string} link */
    amend(link) {
        clearTimeout(this.timer);
        this.link = link;
        this.timer = setTimeout(() => this.settle(), LINK_DELAY_MS);
    }

    /**
     * @param {string} link
     * @param {string} edit
     */
    add(link, edit) {
        if (edit && edit === this.edit) {
            this.amend(link);
            return;
        }
        this.settle();
        this.edit = edit;
        history.pushState(null, "", link);
    }
}

"""What a visitor does on the playground, in either browser."""

import shlex
from typing import Any
from urllib.parse import urlencode

from browser import Browser

RESULTS = ".result output"


def load(tab: Browser, url: str) -> None:
    tab.load(url)
    tab.run("async () => { await modelLoaded; }")


def link(**state: Any) -> str:
    return "#" + urlencode(state, doseq=True)


FOLLOW = """link => new Promise(done => {
    addEventListener("hashchange", () => done(), {once: true});
    location.hash = link;
})"""


TYPE = """(selector, value, event) => {
    const input = document.querySelector(selector);
    input.value = value;
    input.dispatchEvent(new Event(event));
}"""


def settled_url(tab: Browser) -> Any:
    return tab.run(
        "() => new Promise(done => setTimeout(done, LINK_DELAY_MS)).then(() => document.URL)"
    )


def follow(tab: Browser, **state: Any) -> None:
    tab.run(FOLLOW, link(**state))


def focused(tab: Browser) -> Any:
    return tab.run("() => document.activeElement.ariaLabel || document.activeElement.id")


def tab_to(tab: Browser, name: str) -> None:
    for _ in range(90):
        tab.press("Tab")
        if focused(tab) == name:
            return
    raise AssertionError(f"Tab never reaches {name}")


def check_commands(tab: Browser, mfmasim: Any) -> None:
    """Each command that the page shows prints the page's steps, and as `dot` its result."""
    shown = list(zip(tab.texts(".steps code"), tab.texts(".steps pre"), tab.texts(RESULTS)))
    assert len(shown) == len(tab.texts(".unit")) > 0
    for command, steps, value in shown:
        program, verb, *arguments = shlex.split(command)
        assert (program, verb) == ("mfmasim", "explain")
        assert mfmasim("dot", *arguments).stdout.split()[1] == value
        assert mfmasim(verb, *arguments).stdout == steps

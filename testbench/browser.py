"""One tab of a headless browser."""

from abc import ABC, abstractmethod
from typing import Any

PATIENCE_SECONDS = 120


class Browser(ABC):
    """What the drivers share. Each also has close, resize, screenshot and faults."""

    @abstractmethod
    def load(self, url: str) -> None:
        """Loads a fresh document, even if only the fragment differs."""

    @abstractmethod
    def press(self, *keys: str) -> None:
        """Each key is a character, or a name such as Tab or ArrowLeft."""

    @abstractmethod
    def run(self, function: str, *arguments: Any) -> Any:
        """What a JavaScript function returns in the page."""

    @abstractmethod
    def click_at(self, x: int, y: int) -> None:
        """Clicks a point of the window."""

    def texts(self, selector: str) -> Any:
        return self.run("s => [...document.querySelectorAll(s)].map(e => e.textContent)", selector)

    def click(self, selector: str) -> None:
        """Scrolls to the element only if it cannot be clicked where it is."""
        x, y = self.run(
            """selector => {
                const element = document.querySelector(selector);
                const middle = () => {
                    const box = element.getBoundingClientRect();
                    return [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
                };
                if (!element.contains(document.elementFromPoint(...middle())))
                    element.scrollIntoView({block: "center", inline: "nearest"});
                return middle();
            }""",
            selector,
        )
        self.click_at(x, y)

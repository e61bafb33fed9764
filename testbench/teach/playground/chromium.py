"""One tab of headless Chromium, driven by the DevTools protocol over a pipe."""

import base64
import json
import os
import select
import subprocess
from pathlib import Path
from typing import Any

from browser import PATIENCE_SECONDS, Browser

OPTIONS = """--headless --no-sandbox --disable-gpu --disable-quic --no-first-run
    --disable-background-networking --disable-component-update --disable-sync
    --disable-extensions --hide-scrollbars --remote-debugging-pipe""".split()
KEY_CODES = dict(
    Backspace=8, Tab=9, Enter=13, Escape=27, End=35, Home=36, ArrowLeft=37, ArrowRight=39
)


class Chromium(Browser):
    def __init__(self, profile: Path) -> None:
        # The protocol runs on descriptors 3 and 4, where only a shell can put them.
        launcher = ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null', "sh"]
        self.process = subprocess.Popen(
            [*launcher, "chromium", *OPTIONS, f"--user-data-dir={profile}", "about:blank"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self.unread = b""
        self.events: list[dict[str, Any]] = []
        self.session: dict[str, str] = {}
        tab = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **tab)
        for domain in "Page", "Runtime", "Network":
            self.call(f"{domain}.enable")

    def close(self) -> None:
        self.process.communicate(timeout=PATIENCE_SECONDS)  # it ends when its pipe does

    def receive(self) -> Any:
        assert self.process.stdout
        while b"\0" not in self.unread:
            assert select.select([self.process.stdout], [], [], PATIENCE_SECONDS)[0], "no answer"
            data = os.read(self.process.stdout.fileno(), 1 << 20)
            assert data, "Chromium ended; is the Debian package chromium installed?"
            self.unread += data
        text, self.unread = self.unread.split(b"\0", 1)
        message = json.loads(text)
        if "method" in message:
            self.events.append(message)
        return message

    def call(self, method: str, **params: Any) -> Any:
        assert self.process.stdin
        request = {"id": 1, "method": method, "params": params, **self.session}
        self.process.stdin.write(json.dumps(request).encode() + b"\0")
        self.process.stdin.flush()
        while "id" not in (answer := self.receive()):
            pass
        assert "result" in answer, answer
        return answer["result"]

    def seen(self, method: str) -> list[Any]:
        return [event["params"] for event in self.events if event["method"] == method]

    def run(self, function: str, *arguments: Any) -> Any:
        answer = self.call(
            "Runtime.evaluate",
            expression=f"({function})(...{json.dumps(arguments)})",
            awaitPromise=True,
            returnByValue=True,
        )
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def load(self, url: str) -> None:
        for address in "about:blank", url:
            loads = len(self.seen("Page.loadEventFired"))
            self.call("Page.navigate", url=address)
            while len(self.seen("Page.loadEventFired")) == loads:
                self.receive()

    def resize(self, width: int, height: int) -> None:
        self.call(
            "Emulation.setDeviceMetricsOverride",
            width=width,
            height=height,
            deviceScaleFactor=1,
            mobile=False,
        )

    def faults(self, page: str) -> list[Any]:
        """The exceptions since the last call, and the requests for anything but the page."""
        urls = {event["request"]["url"] for event in self.seen("Network.requestWillBeSent")}
        found = self.seen("Runtime.exceptionThrown")
        self.events.clear()
        return found + [url for url in urls if url != page and not url.startswith("data:")]

    def click_at(self, x: int, y: int) -> None:
        for kind in "mousePressed", "mouseReleased":
            self.call("Input.dispatchMouseEvent", type=kind, button="left", clickCount=1, x=x, y=y)

    def press(self, *keys: str) -> None:
        for key in keys:
            text = {"Enter": "\r"}.get(key, "" if key in KEY_CODES else key)
            code = {"key": key, "windowsVirtualKeyCode": KEY_CODES.get(key, 0)}
            self.call("Input.dispatchKeyEvent", type="keyDown", text=text, **code)
            self.call("Input.dispatchKeyEvent", type="keyUp", **code)

    def screenshot(self, path: Path) -> None:
        path.write_bytes(base64.b64decode(self.call("Page.captureScreenshot")["data"]))

"""One tab of headless Firefox, driven through geckodriver by the WebDriver protocol."""

import base64
import json
import os
import re
import shutil
import subprocess
import time
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

from browser import PATIENCE_SECONDS, Browser

KEYS = {
    "Backspace": "\ue003",
    "Tab": "\ue004",
    "Enter": "\ue006",
    "Escape": "\ue00c",
    "End": "\ue010",
    "Home": "\ue011",
    "ArrowLeft": "\ue012",
    "ArrowRight": "\ue014",
}
PREFERENCES = {"toolkit.legacyUserProfileCustomizations.stylesheets": True}
PHONE_SIZED = ":root { min-width: 0 !important; } #navigator-toolbox { display: none !important; }"
WATCH = """() => {
    window.faults = [];
    addEventListener("error", event => faults.push(event.message));
}"""


class Firefox(Browser):
    def __init__(self, profile: Path, path: str) -> None:
        """`path` is a PATH that has geckodriver."""
        (profile / "chrome").mkdir()
        (profile / "chrome" / "userChrome.css").write_text(PHONE_SIZED)
        log = profile / "geckodriver.log"
        with log.open("w") as output:
            self.process = subprocess.Popen(
                ["geckodriver", "--port", "0", "--websocket-port", "0"],
                stdout=output,
                env={**os.environ, "PATH": path},
            )
        self.session = ""
        self.found: list[str] = []
        try:
            self.start_session(profile, log)
        except BaseException:
            self.process.terminate()
            raise

    def start_session(self, profile: Path, log: Path) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (listening := re.search(r"Listening on ([\d.]+:\d+)\n", log.read_text())):
            assert self.process.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.05)
        self.address = listening[1]
        binary = shutil.which("firefox-esr")
        assert binary, "is the Debian package firefox-esr installed?"
        arguments = ["-headless", "-profile", str(profile)]
        options = {"binary": binary, "args": arguments, "prefs": PREFERENCES}
        answer = self.call(
            "POST", "", capabilities={"alwaysMatch": {"moz:firefoxOptions": options}}
        )
        self.session = "/" + answer["sessionId"]

    def close(self) -> None:
        try:
            self.call("DELETE", "")
        finally:
            self.process.terminate()
            self.process.wait()

    def call(self, method: str, path: str, **body: Any) -> Any:
        connection = HTTPConnection(self.address, timeout=PATIENCE_SECONDS)
        text = json.dumps(body) if method == "POST" else None
        connection.request(method, f"/session{self.session}{path}", text)
        response = connection.getresponse()
        answer = json.load(response)["value"]
        connection.close()
        assert response.status == 200, answer
        return answer

    def run(self, function: str, *arguments: Any) -> Any:
        # Only the page's own eval sees its top-level constants, and the page forbids eval.
        script = """const script = document.createElement("script");
            script.textContent = `window.answer = (async () => ${arguments[0]})()`;
            document.head.append(script);
            script.remove();
            return window.answer;"""
        call = f"({function})(...{json.dumps(arguments)})"
        return self.call("POST", "/execute/sync", script=script, args=[call])

    def load(self, url: str) -> None:
        self.found += self.new_faults()
        for address in "about:blank", url:
            self.call("POST", "/url", url=address)
        self.run(WATCH)

    def new_faults(self) -> list[str]:
        script = "return window.faults?.splice(0) || []"
        return list(self.call("POST", "/execute/sync", script=script, args=[]))

    def faults(self, page: str) -> list[Any]:
        """The exceptions since the last call. WebDriver does not report requests."""
        found, self.found = self.found + self.new_faults(), []
        return found

    def resize(self, width: int, height: int) -> None:
        script = "return [outerWidth - innerWidth, outerHeight - innerHeight]"
        across, down = self.call("POST", "/execute/sync", script=script, args=[])
        self.call("POST", "/window/rect", width=width + across, height=height + down)

    def act(self, device: str, actions: list[dict[str, Any]]) -> None:
        self.call("POST", "/actions", actions=[{"type": device, "id": device, "actions": actions}])

    def click_at(self, x: int, y: int) -> None:
        presses = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self.act("pointer", [{"type": "pointerMove", "x": x, "y": y}, *presses])

    def press(self, *keys: str) -> None:
        values = [KEYS.get(key, key) for key in keys]
        self.act("key", [{"type": k, "value": v} for v in values for k in ("keyDown", "keyUp")])

    def screenshot(self, path: Path) -> None:
        path.write_bytes(base64.b64decode(self.call("GET", "/screenshot")))

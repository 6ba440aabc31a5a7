"""Drives headless Chromium through its DevTools protocol, over a pair of pipes."""

import fcntl
import json
import os
import shutil
import signal
import subprocess
import tempfile

FLAGS = [
    "--headless",
    "--remote-debugging-pipe",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND",
]
HANG_SECONDS = 300  # only a hang should reach this


def hang(*_):
    raise TimeoutError("Chromium did not answer")


class Browser:
    def __init__(self, width=1280, height=800):
        program = os.environ.get("CHROMIUM") or shutil.which("chromium")
        if not program:
            raise RuntimeError("install chromium, or set CHROMIUM to a browser's path")
        self.profile = tempfile.mkdtemp()
        # Chromium refuses to start its sandbox as root.
        flags = FLAGS + ["--no-sandbox"] * (os.geteuid() == 0)
        self.start([program, *flags, f"--user-data-dir={self.profile}"])
        signal.signal(signal.SIGALRM, hang)

        self.session, self.calls, self.unread, self.events = None, 0, b"", []
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)["sessionId"]
        for domain in "Page", "Runtime", "Log", "Network":
            self.call(f"{domain}.enable")
        self.resize(width, height)

    def start(self, command):
        """Chromium reads commands on descriptor 3 and answers on 4."""
        their_input, self.commands = os.pipe()
        self.answers, their_output = os.pipe()

        def renumber():
            ends = [fcntl.fcntl(end, fcntl.F_DUPFD, 5) for end in (their_input, their_output)]
            for number, end in enumerate(ends, 3):
                os.dup2(end, number)

        self.process = subprocess.Popen(
            command, preexec_fn=renumber, close_fds=False, stderr=subprocess.DEVNULL
        )
        os.close(their_input)
        os.close(their_output)

    def close(self):
        os.close(self.commands)  # at which it exits
        self.process.wait(HANG_SECONDS)
        os.close(self.answers)
        shutil.rmtree(self.profile, ignore_errors=True)

    def receive(self):
        signal.alarm(HANG_SECONDS)
        while b"\0" not in self.unread:
            more = os.read(self.answers, 1 << 20)
            if not more:
                raise RuntimeError("Chromium has exited")
            self.unread += more
        signal.alarm(0)
        text, _, self.unread = self.unread.partition(b"\0")
        message = json.loads(text)
        if "method" in message:
            self.events.append(message)
        return message

    def call(self, method, **params):
        self.calls += 1
        request = {"id": self.calls, "method": method, "params": params}
        if self.session:
            request["sessionId"] = self.session
        os.write(self.commands, json.dumps(request).encode() + b"\0")
        while (message := self.receive()).get("id") != self.calls:
            pass
        if "error" in message:
            raise RuntimeError(f"{method}: {message['error']}")
        return message["result"]

    def heard(self, method):
        return [event["params"] for event in self.events if event["method"] == method]

    def complaints(self):
        """Whatever has reached the console since the page was opened."""
        kinds = "Runtime.exceptionThrown", "Runtime.consoleAPICalled", "Log.entryAdded"
        return [entry for kind in kinds for entry in self.heard(kind)]

    def evaluate(self, expression):
        answer = self.call(
            "Runtime.evaluate", expression=expression, awaitPromise=True, returnByValue=True
        )
        if "exceptionDetails" in answer:
            raise RuntimeError(answer["exceptionDetails"])
        return answer["result"].get("value")

    def settle(self):
        """Waits until the page has drawn what it was about to."""
        self.evaluate("new Promise(go => requestAnimationFrame(() => requestAnimationFrame(go)))")

    def open(self, path):
        self.events.clear()
        self.call("Page.navigate", url=path.resolve().as_uri())
        while not self.heard("Page.loadEventFired"):
            self.receive()
        self.settle()

    def resize(self, width, height):
        self.call("Emulation.setDeviceMetricsOverride",
                  width=width, height=height, deviceScaleFactor=1, mobile=False)

    def text(self, selector):
        return self.evaluate(f"document.querySelector({selector!r}).textContent")

    def point(self, selector, across=0.5, down=0.5):
        """A place on the screen, as fractions of an element."""
        element = f"document.querySelector({selector!r})"
        box = self.evaluate(f"{element}.getBoundingClientRect().toJSON()")
        return {"x": box["x"] + across * box["width"], "y": box["y"] + down * box["height"]}

    def drag(self, start, end):
        for kind, point in ("mousePressed", start), ("mouseMoved", end), ("mouseReleased", end):
            self.call("Input.dispatchMouseEvent", type=kind, button="left", clickCount=1, **point)
        self.settle()

    def click(self, selector, across=0.5):
        point = self.point(selector, across)
        self.drag(point, point)

    def scroll(self, point, pixels):
        self.call("Input.dispatchMouseEvent", type="mouseWheel", deltaX=0, deltaY=pixels, **point)
        self.settle()

    def press(self, key):
        for kind in "keyDown", "keyUp":
            self.call("Input.dispatchKeyEvent", type=kind, key=key)
        self.settle()

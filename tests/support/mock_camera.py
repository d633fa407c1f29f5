"""A network camera on loopback, which answers `/capture` as an ESP32-CAM's stock firmware does."""

import contextlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        camera = self.server
        camera.requests.append((self.path, self.headers))
        if not camera.is_on:
            return
        body = camera.snapshot() if self.path == "/capture" else None
        with contextlib.suppress(ConnectionError):  # the page hangs up on what it will not read
            self.send_response(camera.status if body is not None else 404)
            for name, value in camera.headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body or b"")

    def log_message(self, *_):
        pass


class MockCamera(ThreadingHTTPServer):
    """Change its attributes while it runs. `snapshot` gives the next answer's bytes."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.host = f"127.0.0.1:{self.server_port}"
        self.url = f"http://{self.host}/capture"
        self.requests = []
        self.snapshot = bytes
        self.closing = threading.Event()  # a snapshot that hangs can wait for it
        self.mend()

    def mend(self):
        self.is_on, self.status = True, 200
        self.headers = {"Content-Type": "image/jpeg", "Access-Control-Allow-Origin": "*"}

    def show(self, jpeg):
        self.snapshot = lambda: jpeg


@contextlib.contextmanager
def mock_camera():
    with MockCamera() as camera:
        threading.Thread(target=camera.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield camera
        finally:
            camera.closing.set()
            camera.shutdown()

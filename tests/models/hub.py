"""A model hub on loopback, which can cut, stall or spoil a file."""

import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

BODY = b"GGUF" + bytes(range(256)) * 24_000


class Hub(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.files = ["README.md", "m-F16.gguf", "m-Q4_K_M.gguf", "mmproj-Q4_K_M.gguf"]
        self.body, self.etag = BODY, hashlib.sha256(BODY).hexdigest()
        self.asked, self.statuses = [], {}
        self.drop_after = None  # bytes of a file that each reply carries
        self.honours_ranges = True
        self.flowing = threading.Event()  # while it is clear, a cut reply stalls and does not end
        self.flowing.set()

    def stall_halfway(self):
        self.drop_after = len(BODY) // 2
        self.flowing.clear()

    def handle_error(self, *_):
        pass

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.flowing.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_HEAD(self):
        self.do_GET()

    def do_GET(self):
        hub, parts = self.server, self.path.split("?")[0].strip("/").split("/")
        listing = parts[0] == "api"
        repo = "/".join(parts[2:4] if listing else parts[:2])
        hub.asked.append((self.command, repo, self.headers.get("Range")))
        if repo in hub.statuses:
            return self.send_error(hub.statuses[repo])
        entries = [{"type": "file", "path": name, "size": 1, "oid": "0"} for name in hub.files]
        start = int(self.headers.get("Range", "bytes=0-")[6:-1]) * hub.honours_ranges
        body = json.dumps(entries).encode() if listing else hub.body[start:]
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", str(len(body if self.command == "GET" else BODY)))
        if hub.etag:
            self.send_header("ETag", hub.etag)
        self.end_headers()
        if self.command == "GET":
            sent = body if listing else body[: hub.drop_after]
            self.wfile.write(sent)
            if sent != body:
                hub.flowing.wait(280)
        return None

import http.server
import json
import threading

import pytest

from tests.eval.samples import doubled


class _Chat(http.server.BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append({**request, "key": self.headers["Authorization"]})
        delta = self.server.respond(request)
        ending = "tool_calls" if "tool_calls" in delta else "stop"
        chunk = {"id": "1", "object": "chat.completion.chunk", "created": 1, "provider": "test"}
        chunk |= {
            "model": request["model"],
            "choices": [{"index": 0, "delta": delta, "finish_reason": ending}],
            "usage": {
                "prompt_tokens": 50,
                "completion_tokens": 5,
                "total_tokens": 55,
                "cost": 0.01,
            },
        }
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        self.wfile.write(f"data: {json.dumps(chunk)}\n\ndata: [DONE]\n\n".encode())

    def log_message(self, *_):
        pass


class _Provider(http.server.ThreadingHTTPServer):
    """Speaks OpenAI's protocol. From the request numbered `hold_from`, it waits for `release`."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Chat)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.requests = []
        self.hold_from = float("inf")
        self.holding, self.release = threading.Semaphore(0), threading.Event()

    def respond(self, request):
        if len(self.requests) >= self.hold_from:
            self.holding.release()
            self.release.wait(120)
        return {"role": "assistant", "content": doubled(request["messages"][-1]["content"])}

    def handle_error(self, *_):
        """Tests kill clients on purpose."""


@pytest.fixture
def provider():
    with _Provider() as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.release.set()
        server.shutdown()

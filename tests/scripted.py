"""A model that says what a test tells it to."""

import threading

from quod.models.base import Reply


class ScriptedModel:
    """Replies by request style, or from one list for all styles; the last reply repeats.

    A reply is text, a Reply, an exception to raise, or a function of the request and deadline.
    """

    name = "scripted"
    grammars = False

    def __init__(self, *replies, **by_style):
        self.requests = []
        self._any = list(replies) or [""]
        self._by_style = {k: list(v) if isinstance(v, list) else [v] for k, v in by_style.items()}
        self._lock = threading.Lock()

    def complete(self, request, deadline, on_text=None):
        deadline.enforce()
        with self._lock:
            self.requests.append(request)
            queue = self._by_style.get(request.style.split(":")[0], self._any)
            reply = queue.pop(0) if len(queue) > 1 else queue[0]
        if isinstance(reply, Exception):
            raise reply
        if callable(reply):
            reply = reply(request, deadline)
        if isinstance(reply, str):
            reply = Reply(reply)
        if on_text and reply.reasoning:
            on_text("reasoning", reply.reasoning)
        if on_text and reply.text:
            on_text("answer", reply.text)
        return reply

    def prompts(self, style):
        """The text of each request of one style."""
        asked = [request for request in self.requests if request.style.split(":")[0] == style]
        return ["\n".join(message.content for message in r.messages) for r in asked]

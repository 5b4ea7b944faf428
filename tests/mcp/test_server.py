"""`quod mcp`, driven by the SDK's own client."""

import asyncio
import json
import os
import sys

from mcp import Client, StdioServerParameters

from quod.core.settings import Settings
from quod.mcp.descriptions import LANGUAGES
from quod.mcp.server import create_server
from tests.models.servers import Say
from tests.web.serving import STORY, provider, until


def talk(server, conversation):
    async def connected():
        async with Client(server) as client:
            return await conversation(client)

    return asyncio.run(connected())


def test_a_client_solves_and_checks_over_stdio():
    async def conversation(client):
        stages = []

        async def on_progress(_done, _total, message):
            stages.append(message)

        assert {tool.name for tool in (await client.list_tools()).tools} == {"solve", "check"}
        problem = {"problem": "solve x^2 = 4"}
        solved = await client.call_tool("solve", problem, progress_callback=on_progress)
        result = solved.structured_content
        assert (result["answer"], result["evidence"]) == ("{-2, 2}", "checked")
        assert json.loads(solved.content[0].text) == result
        assert "Read the text by rules." in stages

        judged = await client.call_tool("check", problem | {"answer": "2"})
        assert judged.structured_content["verdict"] == "wrong"
        refused = await client.call_tool("solve", {"problem": "solve x^2 + = 4"})
        assert refused.is_error
        assert "Did not expect" in refused.content[0].text
        unread = await client.call_tool("solve", {"problem": STORY, "use_model": True})
        assert "reading language" in unread.structured_content["reason"]

    arguments = ["-m", "quod", "mcp", "--no-model"]
    talk(
        StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ)),
        conversation,
    )


def test_every_example_that_the_description_teaches_is_right():
    async def conversation(client):
        description = (await client.list_tools()).tools[0].description
        for language in LANGUAGES:
            for reading, answer in language.examples.items():
                assert f"{reading}\n=> {answer}" in description
                reply = await client.call_tool("solve", {"problem": reading})
                assert (reading, (reply.structured_content or {}).get("answer")) == (
                    reading,
                    answer,
                )

    talk(create_server(Settings(use_model=False)), conversation)


def test_a_cancelled_call_stops_the_model():
    async def conversation(client):
        call = asyncio.create_task(client.call_tool("solve", {"problem": STORY}))
        await asyncio.to_thread(until, lambda: model.calls)
        call.cancel()
        assert await asyncio.to_thread(model.hung_up.wait, 60)

    with provider(Say("Let me think", fault="hang")) as model:
        settings = Settings(base_url=f"{model.url}/v1", model="scripted", aids="none")
        talk(create_server(settings), conversation)

"""Solving and checking, each as one reply or as a stream."""

from typing import Any

from fastapi import APIRouter, Request, Response

from quod.core.settings import Settings
from quod.pipeline.judge import judge_answer
from quod.pipeline.run import solve_problem
from quod.web import bodies
from quod.web.jobs import Jobs, Means, Work
from quod.web.policy import Policy
from quod.web.view import Wanted, with_view


def router(policy: Policy, jobs: Jobs) -> APIRouter:
    routes = APIRouter(tags=["solving"], responses=bodies.REFUSALS)

    def prepare(body: bodies.Solve, view: bool = False) -> tuple[Settings, Work]:
        settings = policy.settings_for(body.model_dump(exclude={"problem", "answer"}))

        def work(means: Means) -> dict[str, Any]:
            if isinstance(body, bodies.Check):
                judgement = judge_answer(body.problem, body.answer, settings, **vars(means))
                return with_view(judgement.to_dict(), judgement.result, view)
            result = solve_problem(body.problem, settings, **vars(means))
            return with_view(result.to_dict(), result, view)

        return settings, work

    @routes.post("/solve", response_model=bodies.Result)
    async def solve(body: bodies.Solve, request: Request) -> Response:
        """Solve one problem. A refused problem is a result too, with the outcome invalid."""
        return await jobs.reply(request, *prepare(body))

    @routes.post("/solve/stream", response_class=Response, responses=bodies.EVENT_STREAM)
    async def solve_as_events(
        body: bodies.Solve, request: Request, view: Wanted = False
    ) -> Response:
        """Solve one problem, and send each stage as it happens."""
        return jobs.stream(request, *prepare(body, view))

    @routes.post("/check", response_model=bodies.Judgement)
    async def check(body: bodies.Check, request: Request) -> Response:
        """Judge someone's answer, or their lines of working."""
        return await jobs.reply(request, *prepare(body))

    @routes.post("/check/stream", response_class=Response, responses=bodies.EVENT_STREAM)
    async def check_as_events(
        body: bodies.Check, request: Request, view: Wanted = False
    ) -> Response:
        """Judge an answer, and send each stage as it happens."""
        return jobs.stream(request, *prepare(body, view))

    return routes

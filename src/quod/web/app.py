"""The application: the API, the page's files, and the guard around both."""

from importlib.metadata import version
from pathlib import Path
from typing import Any

from fastapi import APIRouter, Depends, FastAPI, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse
from fastapi.security import HTTPBearer
from fastapi.staticfiles import StaticFiles
from starlette.types import ASGIApp

from quod.core.errors import QuodError
from quod.web import bodies, replies
from quod.web.guard import Guard
from quod.web.jobs import Jobs
from quod.web.policy import Policy
from quod.web.preview import typeset
from quod.web.routes import history, models, solving

STATIC = Path(__file__).parent / "static"


class _Files(StaticFiles):
    def file_response(self, full_path: Any, *rest: Any, **named: Any) -> Response:
        response = super().file_response(full_path, *rest, **named)
        # Windows may have .js registered as plain text, which a browser refuses to run.
        if str(full_path).endswith(".js"):
            response.headers["Content-Type"] = "text/javascript; charset=utf-8"
        return response


def create_app(policy: Policy, jobs: Jobs) -> ASGIApp:
    app = FastAPI(
        title="Quod",
        summary="Solves mathematics, logic and constraint problems, and says how far to trust it.",
        version=version("quod"),
        docs_url=None,  # both of FastAPI's viewers load from a CDN
        redoc_url=None,
        max_body_size=bodies.MAX_BODY_BYTES,
        generate_unique_id_function=lambda route: route.name,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.add_exception_handler(QuodError, replies.explain_error)
    app.add_exception_handler(RequestValidationError, replies.explain_malformed)

    @app.get("/api/health")
    async def health() -> dict[str, Any]:
        """Needs no token. `jobs` counts the problems that are running or waiting."""
        counts = {"rules": len(jobs.rules), "model": len(jobs.models)}
        return {"status": "ok", "version": app.version, "jobs": counts}

    # The guard checks the token; this only declares it to OpenAPI.
    token = [Depends(HTTPBearer(auto_error=False))] if policy.shared else []
    api = APIRouter(prefix="/api", dependencies=token)
    for routes in (solving.router(policy, jobs), history.router, models.router(policy, jobs)):
        api.include_router(routes)

    @api.post("/preview", include_in_schema=False)
    def preview(body: bodies.Preview) -> Response:
        return replies.json_reply(typeset(body.text))

    @app.api_route("/", methods=["GET", "HEAD"], include_in_schema=False)
    async def page() -> Response:
        return FileResponse(STATIC / "index.html")

    app.include_router(api)
    app.mount("/static", _Files(directory=STATIC))
    return Guard(app, policy)

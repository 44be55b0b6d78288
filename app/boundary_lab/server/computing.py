"""Runs an endpoint off the event loop, from parsing its body to compressing its answer."""

import gzip
import re
import time
from collections.abc import Callable

from fastapi import Request, Response
from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect

from boundary_lab.api.context import Context
from boundary_lab.api.encoding import encode
from boundary_lab.budget import Unwanted
from boundary_lab.server.downloads import Download

_WORTH_COMPRESSING = 1000


def accepts_gzip(headers: Headers) -> bool:
    """Whether the caller lists it, with a quality above 0."""
    codings = headers.get("accept-encoding", "").replace(" ", "").lower().split(",")
    return any(re.fullmatch(r"gzip(;q=0?\.?0*[1-9][\d.]*)?", coding) for coding in codings)


async def compute(request: Request, work: Callable[[bytes, Context], object]) -> Response:
    """Answer with `work(body, context)`, once the request has been admitted."""
    state = request.app.state

    def respond(body: bytes) -> Response:
        began = time.thread_time()
        content, headers = encode(work(body, state.context)), {"Vary": "Accept-Encoding"}
        if accepts_gzip(request.headers) and len(content) > _WORTH_COMPRESSING:
            content, headers["Content-Encoding"] = gzip.compress(content, 1), "gzip"
        # The page tells from this whether its own engine would be quicker.
        headers["Server-Timing"] = f"cpu;dur={1000 * (time.thread_time() - began):.1f}"
        return Download(content, headers=headers)

    async def departure() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass

    try:
        async with state.uploads.body(request) as body:
            answer: Response = await state.admission.run(
                lambda: respond(body), len(body), departure
            )
            return answer
    except (Unwanted, ClientDisconnect):
        return Response(status_code=499)

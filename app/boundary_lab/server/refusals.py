"""The HTTP status of each kind of refusal."""

from fastapi import FastAPI, HTTPException, Request
from fastapi.responses import JSONResponse

from boundary_lab.api.refusals import refused
from boundary_lab.refusal import NotFound, NotKept, Refusal

_STATUS: dict[type[Refusal], int] = {NotFound: 404, NotKept: 409}


class Declined(HTTPException):
    """The server's own refusal, whatever the request asks."""

    def __init__(
        self, status: int, field: str, cause: str, headers: dict[str, str] | None = None
    ) -> None:
        self.refusal = Refusal(field, cause)
        super().__init__(status, str(self.refusal), headers)


async def _refuse(_: Request, error: Exception) -> JSONResponse:
    if isinstance(error, Declined):
        return JSONResponse(refused(error.refusal), error.status_code, error.headers)
    assert isinstance(error, Refusal)
    return JSONResponse(refused(error), _STATUS.get(type(error), 422))


def handle_refusals(app: FastAPI) -> None:
    for kind in (Refusal, Declined):
        app.add_exception_handler(kind, _refuse)

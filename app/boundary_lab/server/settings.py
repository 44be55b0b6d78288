"""The server's limits. Each is read from the environment, as BOUNDARY_LAB_MAX_POINTS and so on."""

from pathlib import Path

from pydantic import Field, PositiveFloat, PositiveInt, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from boundary_lab.api.limits import Limits
from boundary_lab.server.engine_files import read_manifest


class Process(BaseSettings):
    """The settings that hosts give every web server, under their usual names."""

    port: int = Field(8000, ge=1, le=65535)
    web_concurrency: PositiveInt = 1


class Settings(BaseSettings, Limits):
    model_config = SettingsConfigDict(env_prefix="BOUNDARY_LAB_", frozen=True)

    max_cpu_seconds: PositiveFloat = 5
    quick_cpu_seconds: PositiveFloat = 0.1
    quick_body_bytes: PositiveInt = 256_000
    quick_queue: PositiveInt = 100
    slow_queue: PositiveInt = 8
    max_queued_bytes: PositiveInt = 48_000_000
    transfer_seconds: PositiveFloat = 30
    engine: Path | None = None
    engine_builds: Path | None = None  # where `scripts/run` builds one, only to run a user's code

    @field_validator("engine", mode="before")
    @classmethod
    def _holds_the_engine(cls, folder: str | Path | None) -> Path | None:
        if not folder:
            return None
        read_manifest(Path(folder))
        return Path(folder)

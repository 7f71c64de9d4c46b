"""How to reach a model. A key is never a setting: it comes from the environment."""

from typing import Literal

from pydantic import Field

from lami_bt.files.models import Section


class EndpointSettings(Section):
    """A parameter that is `None` is not sent."""

    # Else OPENAI_BASE_URL, AZURE_OPENAI_ENDPOINT or OpenAI. It may hold a password.
    base_url: str | None = Field(None, repr=False)
    model: str | None = None  # on Azure, the deployment
    api_version: str | None = None  # chooses Azure's dated API over its v1 API
    seed: int | None = None
    temperature: float | None = Field(0.0, ge=0, le=2)
    reasoning_effort: Literal["none", "minimal", "low", "medium", "high"] | None = None
    max_reply_tokens: int | None = Field(None, ge=1)
    context_tokens: int = Field(16_000, ge=256)  # old turns are dropped to stay below this
    deadline_s: float = Field(60.0, gt=0, le=3600)  # for one reply, with all its retries
    stall_s: float = Field(20.0, gt=0, le=3600)  # the longest silence of the server
    retries: int = Field(2, ge=0, le=10)
    retry_wait_s: float = Field(0.5, ge=0, le=60)  # doubles with each retry

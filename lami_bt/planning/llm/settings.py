"""Where the endpoint is, and how to reach it. A key comes only from the environment."""

import base64
import os
import re
from dataclasses import dataclass, field
from typing import Literal
from urllib.parse import parse_qsl, unquote, urlsplit, urlunsplit

from pydantic import Field

from lami_bt.errors import LamiError
from lami_bt.files.models import Section

OPENAI_URL = "https://api.openai.com/v1"
_AZURE_HOSTS = (".azure.com", ".azure.us", ".azure.cn")
# Servers echo a wrong key with its middle masked.
_KEY_LIKE = re.compile(r"\bsk-[\w*.-]+|[\w-]*\*{4,}[\w-]*")


class EndpointSettings(Section):
    """A parameter that is None is not sent."""

    # Else OPENAI_BASE_URL, AZURE_OPENAI_ENDPOINT or OpenAI. It may hold a password.
    base_url: str | None = Field(None, repr=False)
    model: str | None = None  # on Azure, the deployment
    api_version: str | None = None  # chooses Azure's dated API over its v1 API
    seed: int | None = None  # also of the simulation; servers treat it as best effort
    temperature: float | None = Field(0.0, ge=0, le=2)
    reasoning_effort: Literal["none", "minimal", "low", "medium", "high"] | None = None
    max_reply_tokens: int | None = Field(None, ge=1)
    # Old turns are dropped to stay below it, at 3.5 characters a token. Set it to the server's
    # context if that server cuts a prompt without saying so.
    context_tokens: int = Field(16_000, ge=256)
    deadline_s: float = Field(60.0, gt=0, le=3600)  # for one reply, with all its retries
    stall_s: float = Field(20.0, gt=0, le=3600)  # the longest silence of the server
    retries: int = Field(2, ge=0, le=10)
    retry_wait_s: float = Field(0.5, ge=0, le=60)  # doubles each time, or is `Retry-After`


@dataclass(frozen=True)
class EndpointAddress:
    """Where the endpoint is and which key opens it, from the settings and the environment."""

    url: str  # without credentials or query, so it may be shown
    chat_url: str  # relative, if the client is to add the deployment
    deployment: str | None  # if the URL names one
    key_variable: str
    api_version: str | None
    is_azure: bool
    key: str = field(repr=False)
    login: str = field(repr=False)  # the URL's `user:password`
    query: tuple[tuple[str, str], ...] = field(repr=False)

    @property
    def is_openai(self) -> bool:
        return _host(self.url).endswith("api.openai.com")

    @property
    def is_loopback(self) -> bool:
        return bool(re.fullmatch(r"localhost|::1|127(\.\d+){3}", _host(self.url)))

    @property
    def basic_token(self) -> str:
        return base64.b64encode(self.login.encode()).decode()

    def redact(self, text: str) -> str:
        """`text` without the key and the URL's credentials, for servers that echo them."""
        secrets = [self.key, self.basic_token, *self.login.split(":", 1)]
        secrets += [value for _, value in self.query]
        for secret in sorted(filter(None, secrets), key=len, reverse=True):
            # A placeholder key such as "x" must not eat letters out of words.
            pattern = re.escape(secret) if len(secret) >= 8 else rf"\b{re.escape(secret)}\b"
            text = re.sub(pattern, "[hidden]", text)
        return _KEY_LIKE.sub("[hidden]", text)


def find_address(settings: EndpointSettings) -> EndpointAddress:
    """Raises LamiError for a URL or key that cannot work."""
    azure_url = os.environ.get("AZURE_OPENAI_ENDPOINT")
    given = (settings.base_url or os.environ.get("OPENAI_BASE_URL") or azure_url or "").strip()
    try:
        parts = urlsplit(given or OPENAI_URL)
        valid = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        valid = False
    if not valid or re.search(r"\s", given) or not given.isprintable() or "@" in parts.path:
        raise LamiError(
            "The base URL is not a web address. Give --base-url or OPENAI_BASE_URL in the form "
            "http://localhost:11434/v1."
        )
    login, _, place = parts.netloc.rpartition("@")
    is_azure = bool(settings.api_version) or given == azure_url
    is_azure = is_azure or (parts.hostname or "").endswith(_AZURE_HOSTS)
    query = dict(parse_qsl(parts.query))
    pasted = query.pop("api-version", None)
    api_version = settings.api_version or (is_azure and os.environ.get("OPENAI_API_VERSION"))
    path = re.sub(r"/(chat/completions|responses)$", "", parts.path.rstrip("/"))
    if not path:
        path = "/openai" if pasted or api_version else "/openai/v1" if is_azure else "/v1"
    url = urlunsplit((parts.scheme, place, path, "", ""))
    deployment = re.search(r"/deployments/([^/]+)$", path)
    variable = "AZURE_OPENAI_API_KEY" if is_azure or pasted else "OPENAI_API_KEY"
    address = EndpointAddress(
        url=url,
        chat_url=(url if pasted and not path.endswith("/openai") else "") + "/chat/completions",
        deployment=unquote(deployment[1]) if deployment else None,
        key_variable=variable,
        api_version=pasted or (api_version if api_version and not path.endswith("/v1") else None),
        is_azure=is_azure,
        key=(os.environ.get(variable) or os.environ.get("OPENAI_API_KEY", "")).strip(),
        login=unquote(login),
        query=tuple(query.items()),
    )
    if not (address.key.isascii() and address.key.isprintable()):
        raise LamiError(f"{variable} holds characters that no key has. Copy the key again.")
    if not address.key and (address.is_openai or is_azure):
        raise LamiError(f"{address.url} needs a key. Set {variable}, or give another --base-url.")
    if is_azure and not (settings.model or address.deployment):
        raise LamiError("Azure needs the name of your deployment. Give it as --model.")
    return address


def _host(url: str) -> str:
    return urlsplit(url).hostname or ""

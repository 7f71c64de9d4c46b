import pytest

from lami_bt.errors import LamiError
from lami_bt.planning.llm.settings import EndpointSettings, find_address
from lami_bt.testing.model_server import HttpFault


@pytest.mark.parametrize(
    "url", ["localhost:11434", "ftp://x", "http://", "http://x:port", "http://[", "http://a b/v1"]
)
def test_a_bad_url_is_refused(url):
    with pytest.raises(LamiError, match="--base-url"):
        find_address(EndpointSettings(base_url=url))


@pytest.mark.parametrize("path", ["", "/", "/v1/", "/v1/chat/completions"])
def test_the_usual_ways_to_write_a_url_agree(path):
    address = find_address(EndpointSettings(base_url=f"http://localhost:11434{path}"))
    assert address.url == "http://localhost:11434/v1"


def test_openai_needs_a_key_that_fits_a_header(monkeypatch):
    with pytest.raises(LamiError, match="Set OPENAI_API_KEY"):
        find_address(EndpointSettings())
    monkeypatch.setenv("OPENAI_API_KEY", "“made-up”")
    with pytest.raises(LamiError, match="Copy the key again"):
        find_address(EndpointSettings())
    monkeypatch.setenv("OPENAI_API_KEY", "made-up\n")
    address = find_address(EndpointSettings())
    assert address.is_openai and address.key == "made-up" and "made-up" not in repr(address)


def test_credentials_in_the_url_are_sent_but_never_shown(talk):
    talk = talk(
        [HttpFault(403, "ada may not use hunter2 or t0ken")],
        url=lambda url: url.replace("//", "//ada:hunter2@") + "?code=t0ken",
    )
    talk.ask()
    sent = talk.server.headers[0]
    assert sent["authorization"] == "Basic YWRhOmh1bnRlcjI="
    assert sent["path"] == "/v1/chat/completions?code=t0ken"
    assert "hunter2" not in talk.end.error and "t0ken" not in talk.end.error


def test_azure_with_a_dated_api(talk, monkeypatch):
    monkeypatch.setenv("AZURE_OPENAI_API_KEY", "made-up")
    talk = talk(url=lambda url: url.removesuffix("/v1"), api_version="2024-10-21", model="mine")
    talk.ask()
    sent = talk.server.headers[0]
    assert sent["path"] == "/openai/deployments/mine/chat/completions?api-version=2024-10-21"
    assert sent["api-key"] == "made-up"


@pytest.mark.parametrize(
    ("path", "model", "sent_to"),
    [
        ("/openai/deployments/mine/chat/completions", None, "/openai/deployments/mine"),
        ("/", "mine", "/openai/deployments/mine"),
        ("/openai/responses", "mine", "/openai/deployments/mine"),
        ("/openai/v1/", "mine", "/openai/v1"),
        ("/models/chat/completions", "mine", "/models"),
    ],
)
@pytest.mark.parametrize("variable", ["AZURE_OPENAI_API_KEY", "OPENAI_API_KEY"])
def test_a_url_pasted_with_an_api_version(talk, monkeypatch, variable, path, model, sent_to):
    monkeypatch.setenv(variable, "made-up")
    talk = talk(url=lambda url: f"{url.removesuffix('/v1')}{path}?api-version=7", model=model)
    talk.ask()
    sent = talk.server.headers[0]
    assert sent["path"] == f"{sent_to}/chat/completions?api-version=7"
    assert (sent["api-key"], talk.server.requests[0]["model"]) == ("made-up", "mine")


def test_azure_with_the_v1_api(talk, monkeypatch):
    def from_the_environment(url):
        monkeypatch.setenv("AZURE_OPENAI_ENDPOINT", url.removesuffix("v1"))

    monkeypatch.setenv("AZURE_OPENAI_API_KEY", "made-up")
    with pytest.raises(LamiError, match="deployment"):
        talk(url=from_the_environment)
    talk = talk(url=from_the_environment, model="mine")
    talk.ask()
    sent = talk.server.headers[0]
    assert sent["path"] == "/openai/v1/chat/completions"
    assert sent["authorization"] == "Bearer made-up"


def test_without_a_name_the_model_is_the_one_that_the_server_lists(talk):
    assert talk(models=["nomic-embed-text", "qwen"]).planner.model == "qwen"
    assert talk(models=["qwen"], model="llama").planner.model == "llama"
    several = talk(models=["qwen", "llama"])
    several.ask()
    assert 'Using "qwen"' in several.notices[0]

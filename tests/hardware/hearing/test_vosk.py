"""Without a model, the real vosk package runs on a stand-in for its C library."""

import json
import os
from pathlib import Path

import numpy as np
import pytest
import vosk

from benchmarks.hearing import listen
from emulators.acoustics import Line
from lami_bt.errors import LamiError
from lami_bt.hardware.hearing.settings import MicrophoneSettings
from lami_bt.hardware.recognisers.engines import RecogniserSettings, open_recogniser


def result(*words):
    """In the form of Vosk's `MbrResult`, with word times on."""
    entries = [{"conf": conf, "end": 1.0, "start": 0.5, "word": word} for word, conf in words]
    return ({"result": entries} if words else {}) | {"text": " ".join(w for w, _ in words)}


class Library:
    """Gives `steps` one by one: a partial result, or at an endpoint a whole one."""

    def __init__(self, steps, final):
        self.steps, self.final, self.now = list(steps), final, {"partial": ""}

    def vosk_recognizer_accept_waveform(self, handle, data, length):
        assert isinstance(data, bytes) and length == len(data) and length % 2 == 0
        self.now = self.steps.pop(0) if self.steps else {"partial": self.now.get("partial", "")}
        return "text" in self.now

    def vosk_recognizer_result(self, handle):
        whole, self.now = self.now, {"text": ""}
        return vosk._ffi.new("char[]", json.dumps(whole).encode())

    def vosk_recognizer_partial_result(self, handle):
        return vosk._ffi.new("char[]", json.dumps(self.now).encode())

    def vosk_recognizer_final_result(self, handle):
        return vosk._ffi.new("char[]", json.dumps(self.final).encode())

    def __getattr__(self, name):
        return lambda *arguments: 1


@pytest.fixture
def model(tmp_path, monkeypatch):
    for file in ("am/final.mdl", "conf/model.conf"):
        (path := tmp_path / "vosk-model-small-en-us-0.15" / file).parent.mkdir(parents=True)
        path.touch()
    monkeypatch.setenv("VOSK_MODEL_PATH", str(tmp_path))


@pytest.fixture
def replaying(model, monkeypatch):
    def recogniser(steps, final):
        monkeypatch.setattr(vosk, "_c", Library(steps, final))
        for kind in (vosk.Model, vosk.KaldiRecognizer):  # They would free made-up handles.
            monkeypatch.setattr(
                vosk, kind.__name__, type("Kept", (kind,), {"__del__": lambda _: None})
            )
        return open_recogniser(RecogniserSettings(), "en", Path())

    return recogniser


def test_results_are_joined_across_vosks_own_endpoints(replaying):
    steps = [{"partial": "pass"}, result(("pass", 1.0), ("[unk]", 0.2)), {"partial": "the"}]
    transcription = replaying(steps, result(("the", 0.5), ("salt", 0.9))).begin([])
    so_far = []
    for _ in steps:
        transcription.feed(np.zeros(800, np.float32))
        so_far.append(transcription.so_far())
    assert so_far == ["pass", "pass", "pass the"]
    final = transcription.finish()
    assert (final.words, final.confidence) == ("pass the salt", pytest.approx(0.8))


@pytest.mark.parametrize(("final", "said"), [("stop", ["stop"]), ("the", []), ("huh", [])])
def test_a_partial_result_comes_first_and_noise_words_never(replaying, room, final, said):
    recogniser = replaying([{"partial": "stop"}], result((final, 1.0)))
    heard = listen(room.record([Line(1, "Felix", "Stop!", 1)]), MicrophoneSettings(), recogniser)
    assert heard.under_way[0][1].words == "stop"
    assert [utterance.words for _, utterance in heard.said] == said


def test_the_real_library_refuses_a_damaged_model_in_words(model):
    with pytest.raises(LamiError, match="Download and unpack it again"):
        open_recogniser(RecogniserSettings(), "en", Path())


@pytest.mark.skipif("LAMI_VOSK_MODEL" not in os.environ, reason="needs LAMI_VOSK_MODEL, a folder")
def test_a_real_model_hears_a_sentence(room):
    settings = RecogniserSettings(model=os.environ["LAMI_VOSK_MODEL"])
    sound = room.record([Line(1, "Felix", "Can you give me the salt?", 1)])
    heard = listen(sound, MicrophoneSettings(), open_recogniser(settings, "en", Path()))
    assert "salt" in heard.said[0][1].words and any(said.words for _, said in heard.under_way)

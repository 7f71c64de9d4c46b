import pytest

from lami_bt.errors import LamiError
from lami_bt.hardware.voice.engine import choose_voice


@pytest.mark.parametrize(
    ("name", "language", "file"),
    [
        (None, "en", "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"),
        (None, "de", "de/de_DE/thorsten/medium/de_DE-thorsten-medium.onnx"),
        ("de_DE-eva_k-x_low", "en", "de/de_DE/eva_k/x_low/de_DE-eva_k-x_low.onnx"),
    ],
)
def test_a_name_or_else_the_language_gives_the_file_on_the_hub(name, language, file, tmp_path):
    assert choose_voice(name, language, tmp_path).file == file


def test_a_file_is_found_in_the_profile_once_its_description_is_beside_it(tmp_path):
    model, description = tmp_path / "own.onnx", tmp_path / "own.onnx.json"
    model.touch()
    with pytest.raises(LamiError, match=r"no file .*own\.onnx\.json"):
        choose_voice("own.onnx", "en", tmp_path)
    description.touch()
    assert choose_voice("own.onnx", "en", tmp_path).fetch() == (model, description)


@pytest.mark.parametrize("name", [None, "amy", "~nobody_here/a.onnx", "a" * 500 + ".onnx"])
def test_what_is_no_voice_names_the_setting(name, tmp_path):
    with pytest.raises(LamiError, match=r"devices\.voice\.name"):
        choose_voice(name, "fr", tmp_path)

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lami_bt.app.profile import Profile
from lami_bt.console.clip_file import save_clip
from lami_bt.console.commands import SaveClip
from lami_bt.errors import LamiError


def edited(**changes):
    clip = {"name": "perk", "description": "Up.", "keyframes": {"lid": [[0, 0], [1, 10]]}}
    return SaveClip(**clip | changes)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "study").mkdir()
    return tmp_path / "study"


def files_in(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*.y*ml"))


@pytest.mark.parametrize("text", ["No", "null", "a: [b, c] # d", 'Größe "1,5"', "1,5\nformat: 2"])
def test_a_saved_clip_loads_as_it_was_typed(folder, text):
    clip, path = save_clip(edited(description=text), Profile(folder))
    assert clip.description == " ".join(text.split())
    assert Profile(folder).catalogue.clips["perk"] == clip
    assert list(path.parent.iterdir()) == [path]


def test_no_name_leads_out_of_the_clips_folder(tmp_path, folder):
    profile = Profile(folder)

    @given(
        st.lists(st.sampled_from(["..", "/", "\\", ".", "a", "é", "\0", "\n", "~"])).map("".join)
    )
    def save(name):
        with suppress(LamiError):
            assert save_clip(edited(name=name), profile)[1].parent == folder / "animations"

    save()
    assert all(name.startswith("study/animations/") for name in files_in(tmp_path))


def test_links_are_not_followed(tmp_path, folder):
    profile, outside = Profile(folder), tmp_path / "outside"
    outside.mkdir()
    (folder / "animations").symlink_to(outside)
    with pytest.raises(LamiError, match="through a link"):
        save_clip(edited(), profile)
    (folder / "animations").unlink()
    (folder / "animations").mkdir()
    (folder / "animations" / "perk.yaml").symlink_to(outside / "perk.yaml")
    with pytest.raises(LamiError, match="through a link"):
        save_clip(edited(replace=True), profile)
    assert list(outside.iterdir()) == []


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"keyframes": {"lid": [[0, 90]]}}, "beyond the joint"),
        ({"keyframes": {"tail": [[0, 0]]}}, 'no joint "tail"'),
        ({"keyframes": {"lid": [[1, 0], [1, 5]]}}, "Times must rise"),
        ({"keyframes": {}}, "no keyframes"),
        ({"keyframes": {"lid": [[n / 100, 0] for n in range(201)]}}, "at most 200"),
        ({"description": " "}, "Describe the clip"),
        ({"name": "Perk"}, 'reads like the clip "perk"'),
        ({"name": "Aux"}, "Windows"),
        ({"replace": False}, "already"),
    ],
)
def test_a_bad_clip_leaves_the_file_as_it_was(folder, changes, message):
    profile = Profile(folder)
    _, path = save_clip(edited(), profile)
    before = path.read_text()
    with pytest.raises(LamiError, match=message):
        save_clip(edited(**{"replace": True} | changes), profile)
    assert (path.read_text(), list(path.parent.iterdir())) == (before, [path])


def test_replacing_keeps_the_files_own_suffix(folder):
    _, path = save_clip(edited(), Profile(folder))
    path.rename(path.with_suffix(".yml"))
    save_clip(edited(description="Down.", replace=True), Profile(folder))
    assert files_in(folder) == ["animations/perk.yml"]


def test_without_a_profile_it_says_how_to_get_one():
    with pytest.raises(LamiError, match="--profile"):
        save_clip(edited(), Profile())

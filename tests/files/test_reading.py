import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lami_bt.errors import BadFile
from lami_bt.files.document import read_document
from lami_bt.files.folders import builtin
from lami_bt.files.models import Format, Section, validate
from lami_bt.files.text import MAX_FILE_BYTES, read_text


class Seat(Section):
    at: tuple[float, float]
    reach: float = 0.7


class Plan(Section):
    format: Format
    seats: dict[str, Seat]


@pytest.fixture(scope="module")
def write(tmp_path_factory):
    path = tmp_path_factory.mktemp("files") / "file.yaml"

    def write(content):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_text_is_read_however_it_was_saved(write, encoding, ending):
    assert read_text(write(f"Zoë{ending}b".encode(encoding))) == "Zoë\nb"


@pytest.mark.parametrize("text", ["", "a: 5°\n", "é", "“José” – 5 €"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_short_texts_are_not_mistaken(write, text, encoding):
    assert read_text(write(text.encode(encoding))) == text


@pytest.mark.parametrize("data", ["a: b\n".encode("utf-16")[:-1], b"a: \x81\x8d\x90"])
def test_damaged_text_is_refused(write, data):
    with pytest.raises(BadFile, match="This is not text"):
        read_text(write(data))


def test_a_folder_or_a_missing_file_is_named(tmp_path):
    for path in (tmp_path, tmp_path / "none.yaml"):
        with pytest.raises(BadFile, match="Cannot read it"):
            read_text(path)


def test_scalars_stay_text(write):
    data = read_document(write("No: [010, 1:30, yes, ~, 'null']")).data
    assert data == {"No": ["010", "1:30", "yes", None, "null"]}


def test_text_copied_from_a_web_page_keeps_its_values_and_lines(write):
    document = read_document(write("```yaml\na:\N{NO-BREAK SPACE}\N{MINUS SIGN}0.8\n```\n"))
    assert (document.data, document.lines["a",]) == ({"a": "-0.8"}, 2)


def test_an_empty_file_is_called_empty(write):
    with pytest.raises(BadFile, match="The file is empty"):
        validate(read_document(write("# to do")), Plan)


def test_merge_keys_give_defaults(write):
    assert read_document(write("a: &a {x: 1, y: 2}\nb: {<<: *a, y: 3}")).data["b"] == {
        "x": "1",
        "y": "3",
    }


@pytest.mark.parametrize(
    "text", ["[0,2]", "[1,0,0.5]", "[0, 2, 3]", "[0.1,2, 3]", "[[0,9], [1,5]]"]
)
def test_a_comma_that_parts_numbers_is_no_decimal_comma(write, text):
    assert len(read_document(write(text)).data) >= 2


BOMB = "a0: &a0 [x, x]\n" + "".join(
    f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 12)
)


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("a: 1\nb: 2\na: 3", 3, "already on line 1"),
        ("a:\n\tb: 1", 2, "not tabs"),
        ("a: 1\nsay: A -> B: hi", 2, "in quotes"),
        ("a: [1, 2\nb: 3", 2, "from line 1 on"),
        ("a: 1\nb: [0,2, 0.3]", 2, "Write 0.2"),
        ("a: {reach: 0,5}", 1, "Write 0.5"),
        ("a: *nowhere", 1, "Not valid YAML"),
        ("a: 1\n---\nb: 2", 2, "one document"),
        ("[a]: 1", 1, "plain name"),
        ("a: {<<: 1}", 1, "After <<"),
        ("[" * 5000, 1, "levels deep"),
        ("a: &a [*a]", 1, "levels"),
        (BOMB, 1, "aliases written out"),
        ("a: \x01", None, "control characters"),
        ("#" * (MAX_FILE_BYTES + 1), None, "larger than"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_yaml_is_refused_with_its_line(write, text, line, message):
    with pytest.raises(BadFile, match=message) as caught:
        read_document(write(text))
    assert caught.value.line == line


def test_keys_may_be_in_any_case_and_an_empty_one_has_its_default(write):
    plan = validate(read_document(write("Format: 1\nSEATS: {No: {At: [1, 2], reach: }}")), Plan)
    assert plan.seats == {"No": Seat(at=(1, 2))}


@pytest.mark.parametrize(
    ("seat", "line", "message"),
    [
        ("at: [0, 1]\n    raech: 1", 5, 'Did you mean "reach"'),
        ("at: [0, 1]\n    height: 1", 5, "Keys: at, reach"),
        ("at: [0, 1]\n    AT: [0, 1]", 5, "there twice"),
        ("at: [0, 1]\n    Reach: 0,5", 5, "Write decimals with a point"),
        ("at: [0, 1]\n    reach: nan", 5, "finite"),
        ("at: here", 4, "square brackets"),
        ("reach: 1", 3, "seats.Ada.at: This is missing"),
    ],
)
def test_a_mistake_is_worded_for_the_author(write, seat, line, message):
    with pytest.raises(BadFile, match=message) as caught:
        validate(read_document(write(f"format: 1\nseats:\n  Ada:\n    {seat}")), Plan)
    assert caught.value.line == line


def test_a_later_format_asks_for_an_upgrade(write):
    with pytest.raises(BadFile, match="reads format 1, not 2"):
        validate(read_document(write("format: 2\nseats: {}")), Plan)


@given(st.one_of(st.binary(), st.text("ab01 \n\t:,-[]{}&*!|>'\"#?<%").map(str.encode)))
def test_any_bytes_are_read_or_refused(write, content):
    with contextlib.suppress(BadFile):
        assert validate(read_document(write(content)), Plan).format == 1


def test_the_builtin_folders_are_found():
    assert (builtin("scenarios") / "pouring.yaml").is_file()

from pathlib import Path

import pytest

from lami_bt.records.recording import RecordFile


def test_each_line_is_on_disk_at_once(tmp_path):
    path = tmp_path / "new" / "run.jsonl"
    record = RecordFile(path, pytest.fail)
    record.write({"t": 0, "type": "event", "text": "Grüße \ud800"})
    assert path.read_text("utf-8") == '{"t": 0, "type": "event", "text": "Grüße ?"}\n'
    record.close()


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_gets_one_warning_and_stops_nothing():
    warnings = []
    record = RecordFile(Path("/dev/full"), warnings.append)
    for _ in range(3):
        record.write({"t": 0, "type": "event"})
    assert len(warnings) == 1
    assert "The run goes on" in warnings[0]

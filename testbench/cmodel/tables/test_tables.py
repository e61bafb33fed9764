"""The files that are written from the instruction table."""

from generate import generated_files


def test_generated_files_are_current(mfmasim):
    for path, text in generated_files(mfmasim.path).items():
        assert path.read_text(encoding="utf-8") == text, f"{path} is stale: run ./dev tables"

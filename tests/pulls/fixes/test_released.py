"""A proposal file from a release still applies. Release 0.1.0 wrote the sample; never edit it."""

from pathlib import Path

from tests.support.fixing import MENDED, content, pull_with_files, replies

SAMPLE = Path(__file__).with_name("samples") / "proposal-v1.json"


def test_a_proposal_of_version_1_applies(stage):
    pull = pull_with_files(stage)
    thread = pull.review_comment("maintainer", "Please fix the typo.")
    assert stage.cli("apply", 1, SAMPLE).code == 0
    assert (content(stage, pull), content(stage, pull, "notes.txt")) == (MENDED, "é\n".encode())
    assert [reply.endswith("Done as asked.") for reply in replies(thread)] == [True]
    assert len(stage.take_effects()) == 2

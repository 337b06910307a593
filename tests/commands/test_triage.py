import io
import sys

import pytest

from tests.support.stage import INFRA, TYPE_ERROR


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_needs_no_token_and_no_request(stage, encoding):
    (log := stage.folder / "job.log").write_bytes(INFRA.log.replace("\n", "\r\n").encode(encoding))
    result = stage.cli("triage", log, "--json", GITHUB_TOKEN="")
    assert (result.code, result.requests, list(result.json)) == (0, [], ["class", "kind", "cause", "excerpt"])
    assert list(result.json.values())[:3] == ["infra", "network", "curl: (56) Recv failure: Connection reset by peer"]


def test_standard_input(stage, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(TYPE_ERROR.log.encode())))
    assert stage.cli("triage", "-").out.startswith("class: real\nkind:  types\ncause: src/widget.py:7: error")


def test_a_jobs_url_uses_the_repositorys_signatures(stage):
    stage.configure("log-signatures: [{pattern: Incompatible return, class: infra}]")
    run = stage.open_pull().ci({"types": TYPE_ERROR})
    url = f"{stage.web_url}/actions/runs/{run.id}/job/{run.jobs['types'].id}?pr=1"
    assert stage.cli("triage", url, "--json").json["class"] == "infra"


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("none.log", "could not read"),
        (".", "could not read"),
        ("a.zip", "Unpack it"),
        ("https://github.com/a/b", "not a job's URL"),
    ],
)
def test_bad_input(stage, monkeypatch, name, said):
    monkeypatch.chdir(stage.folder)
    (stage.folder / "a.zip").write_bytes(b"PK\x03\x04")
    result = stage.cli("triage", name)
    assert (result.code, said in result.err) == (2, True)

import io
import re
import sys

import pytest

from tests.support.stage import INFRA, TYPE_ERROR
from tests.support.tools import ROOT

_TABLE = (ROOT / "docs/logs.md").read_text("utf-8").partition("|---|---|")[2].partition("\n\n")[0]
FIELDS = re.findall(r"`(\w+)`", " ".join(re.findall(r"(?m)^\| (`.*?) \|", _TABLE)))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_needs_no_token_and_no_request(stage, encoding):
    (log := stage.folder / "job.log").write_bytes(INFRA.log.replace("\n", "\r\n").encode(encoding))
    result = stage.cli("triage", log, "--json", GITHUB_TOKEN="")
    assert (result.code, result.requests, set(result.json)) == (0, [], set(FIELDS))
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


REPORT = '<testsuite><testcase classname="cart" name="sums"><failure message="30 != 31"/></testcase></testsuite>'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_report_gives_its_tests(stage, encoding):
    (path := stage.folder / "junit.xml").write_text(REPORT, encoding)
    found = stage.cli("triage", path, "--json").json
    assert (found["class"], found["tests"], found["tests_failed"]) == (
        "real",
        [{"id": "cart.sums", "message": "30 != 31"}],
        1,
    )
    assert "tests: 1 failed, and the list may be incomplete\n  cart.sums - 30 != 31\n" in stage.cli("triage", path).out


def test_a_damaged_report_is_named(stage):
    (path := stage.folder / "junit.xml").write_text(REPORT[:-3])
    result = stage.cli("triage", path)
    assert result.code == 2 and "junit.xml: it is not well-formed XML" in result.err and "the job's log" in result.err


def test_a_log_of_several_jobs_reports_each_and_is_real_if_one_is(stage):
    jobs = {"fetch": INFRA.log, "docs": "2026-12-01T09:00:00.0000000Z fine\n", "types": TYPE_ERROR.log}
    lines = (f"{name}\tRun\t{line}\n" for name, log in jobs.items() for line in log.splitlines())
    (path := stage.folder / "run.log").write_text("".join(lines))
    found = stage.cli("triage", path, "--json").json
    assert [(job["name"], job["class"]) for job in found["jobs"]] == [("fetch", "infra"), ("types", "real")]
    assert (found["class"], found["kind"]) == ("real", "types")
    assert "job:   fetch\nclass: infra" in stage.cli("triage", path).out


def test_closed_standard_input_is_named(stage, monkeypatch):
    monkeypatch.setattr(sys, "stdin", None)
    result = stage.cli("triage", "-")
    assert (result.code, "standard input is closed" in result.err) == (2, True)


def test_the_clones_signatures_count_in_a_subfolder(stage, monkeypatch):
    stage.go_local()
    for folder in (".git", ".github", "logs"):
        (stage.folder / folder).mkdir()
    (stage.folder / ".github/pr-steward.yml").write_text("log-signatures: [licence server is busy]")
    (stage.folder / "logs/job.log").write_text("licence server is busy\n")
    monkeypatch.chdir(stage.folder / "logs")
    assert stage.cli("triage", "job.log", "--json").json["class"] == "infra"

import io
import json
from pathlib import Path

import pytest

from pr_steward.diagnose.state_file import locate
from tests.support.tables import tables_in

HEAD, OLDER, NOON = "a1b2c3d" + "0" * 33, "f9e8d7c" + "0" * 33, "2026-03-01T12:00:00.000Z"
ERROR = {"phase": "clone_prepare", "message": "git timed out", "sha": HEAD, "occurredAt": NOON}
REVIEW = {"sha": HEAD, "reviewedAt": NOON, "verdict": "APPROVE", "posted": True, "findings": [], "reviewId": "55"}
HEALTHY = {"status": "reviewed", "title": "Add a café", "headSha": HEAD, "lastReviewedSha": HEAD, "reviews": [REVIEW]}
HEALTHY |= {"reviewId": "55", "reviewVerifiedAt": NOON, "commentId": None, "commentVerifiedAt": None, "jiraKey": "X-1"}


def state_of(*changes):
    return {"version": 2, "prs": {f"acme/api#{n}": HEALTHY | change for n, change in enumerate(changes, 1)}}


@pytest.fixture
def diagnose(bare_stage, monkeypatch):
    monkeypatch.chdir(bare_stage.folder)
    bare_stage.environ = {}

    def run(state, *words, **given):
        Path("data").mkdir(exist_ok=True)
        Path("data/state.json").write_bytes(state if isinstance(state, bytes) else json.dumps(state).encode())
        return bare_stage.cli("diagnose", "--state-file", *words, **given)

    return run


def ids(result):
    return [anomaly["id"] for anomaly in result.json["anomalies"]]


def test_the_summary(diagnose):
    result = diagnose(
        state_of(
            {},
            {"status": "error", "lastError": ERROR, "consecutiveErrors": 1},
            {"status": "error", "lastError": ERROR, "consecutiveErrors": 3},
            {"status": "skipped", "skipReason": "diff_too_large", "skipDiffLines": 7200},
            {"status": "skipped", "skipReason": "bot_author"},
            {"status": "merged", "lastError": ERROR, "consecutiveErrors": 2},
            {"status": "closed"},
        )
    )
    tables, error = tables_in(result.out), ["clone_prepare", "git timed out", "a1b2c3d", "2026-03-01 12:00 UTC"]
    assert " ".join(map("=".join, tables["Status"])) == (
        "pending_review=0 reviewing=0 reviewed=1 changes_pushed=0 error=2 skipped=2 closed=1 merged=1"
    )
    assert tables["Errors"] == [["⚠ acme/api#3", *error, "3", "yes"], ["⚠ acme/api#2", *error, "1", "no"]]
    assert tables["Skipped"] == [
        ["acme/api#4", "Add a café", "diff_too_large", "7200"],
        ["acme/api#5", "Add a café", "bot_author", "-"],
    ]
    assert [row[0] for row in tables["Anomalies"]] == ["⚠ acme/api#3"]
    assert (result.code, result.out.splitlines()[-1]) == (0, "7 total, 5 active, 2 terminal (closed and merged).")


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({}, []),
        ({"status": "reviewing"}, ["left-reviewing"]),
        ({"status": "error", "consecutiveErrors": 3}, ["stuck"]),
        ({"status": "error", "consecutiveErrors": "4"}, ["stuck"]),
        ({"status": "error", "consecutiveErrors": 2}, []),
        ({"status": "closed", "consecutiveErrors": 9}, ["stuck"]),
        ({"status": "changes_pushed", "consecutiveErrors": 3}, ["stuck"]),
        ({"reviewId": None, "reviewVerifiedAt": None}, ["no-tracking-id"]),
        ({"reviewId": "", "reviewVerifiedAt": ""}, ["no-tracking-id"]),
        ({"reviewId": None, "reviewVerifiedAt": None, "commentId": 12}, []),
        ({"lastReviewedSha": OLDER}, ["stale-review"]),
        ({"lastReviewedSha": None, "headSha": OLDER}, ["stale-review"]),
        ({"lastReviewedSha": HEAD[:7].upper()}, []),
        ({"lastReviewedSha": OLDER, "status": "changes_pushed"}, []),
        ({"commentVerifiedAt": NOON}, ["tracking-cleared"]),
        ({"reviewId": None}, ["no-tracking-id", "tracking-cleared"]),
        ({"reviewId": None, "status": "pending_review"}, []),
        ({"reviews": "three"}, ["broken-entry"]),
        ({"reviews": [None], "lastReviewedSha": OLDER}, ["broken-entry", "stale-review"]),
        ({"closedAt": "0001-01-01T00:00:00+02:00"}, ["broken-entry"]),
        ({"lastReviewedSha": HEAD, "last_reviewed_sha": OLDER}, []),
        ({"reviews": [{"findings": ["issue", {"severity": None}]}]}, []),
        ({"reviews": [{"findings": [None, {"severity": []}]}]}, ["broken-entry"]),
        ({"\ud800": 1, "title": "\ud800", "updatedAt": "\ud800"}, ["broken-entry"]),
        ({"reviews": [{"findings": 3}]}, ["broken-entry"]),
        ({"title": {}, "isDraft": [], "closedAt": True, "lastError": [1], "skipDiffLines": 1.5}, ["broken-entry"]),
        ({"reviews": None, "lastError": None, "title": None}, []),
    ],
)
def test_each_anomaly_and_its_near_misses(diagnose, change, expected):
    result = diagnose(state_of(change), "--json", "--strict")
    assert (ids(result), result.code, result.json["total"]) == (expected, 3 if expected else 0, 1)
    assert all(set(each) == {"pr", "id", "message"} and each["pr"] == "acme/api#1" for each in result.json["anomalies"])


def test_a_stuck_entry_gets_the_services_own_remedy_and_the_kind_of_its_error(diagnose):
    state = state_of({"status": "changes_pushed", "consecutiveErrors": 3, "lastError": ERROR | {"kind": "permanent"}})
    result = diagnose(state)
    tables = tables_in(result.out)
    ((_, finding, remedy),) = tables["Anomalies"]
    assert tables["Errors"][0][1] == "clone_prepare (permanent)"
    assert "is permanent, which sets the count to the limit at once" in finding
    assert "comment /review on the pull request" in remedy
    assert "push" not in result.out.replace("changes_pushed", "").lower()
    assert dict(tables_in(diagnose(state, "1").out)["Last error"])["Kind"] == "permanent"
    assert diagnose(state, "--json").json["errors"][0]["kind"] == "permanent"


def test_no_view_shows_a_whole_commit_id(diagnose):
    skipped = {"skippedAtSha": HEAD, "skipReason": "draft", "lastError": ERROR, "lastReviewedSha": OLDER}
    shown = diagnose(state_of(skipped)).out + diagnose(state_of(skipped), "1").out
    assert HEAD[:8] not in shown
    assert OLDER[:8] not in shown


@pytest.mark.parametrize("version", [{}, {"version": 1}])
def test_version_1_is_a_map_of_reviewed_commits(diagnose, version):
    state = version | {"acme/api#1": HEAD, "acme/web#2": OLDER}
    result = diagnose(state, "--json", "--strict")
    assert (result.code, result.json["statuses"]["reviewed"], result.json["total"]) == (0, 2, 2)
    assert diagnose(state, "2", "--json").json["reviewed_commit"] == OLDER
    assert ids(diagnose(state | {"acme/api#3": None}, "--json")) == ["broken-entry"]


def test_broken_entries_are_named_and_the_rest_is_reported(diagnose):
    state = state_of({}, {"status": "paused"}, {"status": None}, {"updatedAt": "soon", "consecutiveErrors": -1})
    state["prs"]["acme/api#5"] = ["?"]
    result = diagnose(state)
    assert [row[1].removeprefix("Broken entry: ") for row in tables_in(result.out)["Anomalies"]] == [
        "paused is no known status.",
        "it has no status.",
        "updatedAt and consecutiveErrors could not be read.",
        "it is not a JSON object.",
    ]
    assert "2 total, 2 active, 0 terminal (closed and merged). Not counted, for lack of a status: 3." in result.out
    assert "its status could not be read" in diagnose(state, "5").out


def test_one_pull_request_in_full(diagnose):
    findings = [{"severity": name} for name in ("issue", "Issue", "praise", "blocker")]
    first = REVIEW | {"sha": OLDER, "verdict": "REQUEST_CHANGES", "posted": False, "findings": findings}
    first |= {"reviewId": None, "commentId": 9007199254740993}
    change = {"reviews": [first, REVIEW | {"findings": [{"severity": "nitpick"}]}], "isDraft": False}
    change |= {"baseBranch": "main", "firstSeenAt": "2026-03-01T14:30:00+02:00", "lastError": ERROR}
    result = diagnose(state := state_of({}, change), "2")
    tables = tables_in(result.out)
    assert dict(tables["Overview"]) == {
        "Repository": "acme/api",
        "Number": "2",
        "Status": "reviewed: it has been reviewed, and needs no new review until the next push.",
        "Title": "Add a café",
        "Draft": "no",
        "Head": "a1b2c3d",
        "Base": "main",
    }
    assert [" ".join(row) for row in tables["Review history"]] == [
        "f9e8d7c 2026-03-01 12:00 UTC REQUEST_CHANGES no 2 0 0 0 1 1 9007199254740993 -",
        "a1b2c3d 2026-03-01 12:00 UTC APPROVE yes 0 0 1 0 0 0 - 55",
    ]
    assert (
        "Total: 2 reviews, 5 findings (2 issue, 0 suggestion, 1 nitpick, 0 question, 1 praise, 1 other)" in result.out
    )
    assert dict(tables["Last error"])["Message"] == "⚠ git timed out"
    assert dict(tables["Timestamps"])["First seen"] == "2026-03-01 12:30 UTC"
    assert dict(tables["Comment and review tracking"])["Review id"] == "55"
    document = diagnose(state, "ACME/api#2", "--json").json
    assert (document["pr"], document["findings"]["issue"], document["anomalies"]) == ("acme/api#2", 2, [])


def test_a_number_in_several_repositories_lists_them_and_one_in_none_is_not_found(diagnose):
    state = state_of({}, {"status": "reviewing"})
    state["prs"] |= {"acme/web#1": HEALTHY, "acme/web#11": HEALTHY}
    several = diagnose(state, "#1")
    assert (several.code, several.out.count("acme/"), "#1 matches 2 pull requests" in several.out) == (2, 2, True)
    assert diagnose(state, "1", "--json").json["matches"] == ["acme/api#1", "acme/web#1"]
    assert diagnose(state, "1", "--repo=acme/web", "--strict").code == 0
    assert diagnose(state, "2", "--strict").code == 3
    absent = diagnose(state, "acme/api#11")
    assert (absent.code, absent.out) == (1, "Pull request acme/api#11 was not found in data/state.json.\n")


@pytest.mark.parametrize("content", [b"", b" \r\n", b"{}", b"null", b'{"version": 2, "prs": {}}', b'{"prs": null}'])
def test_an_empty_file_says_so_and_stops(diagnose, content):
    for result in (diagnose(content, "--strict"), diagnose(content, "7")):
        assert (result.code, result.out) == (
            0,
            "No pull requests are tracked: the state file data/state.json is empty.\n",
        )


def test_a_missing_file_says_so_and_stops(diagnose):
    assert diagnose(b"", "gone.json").out == "No pull requests are tracked: the state file gone.json does not exist.\n"
    document = diagnose(b"", "gone.json", "--json").json
    assert (document["total"], document["anomalies"], set(document["statuses"].values())) == (0, [], {0})


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b'{"version": 2,\n "prs": {"a/b#1": {', "line 2, column 20: not valid JSON"),
        (b'{"version": 3, "prs": {}}', "has version '3'"),
        (b'{"name": "widgets"}', "is not a state file of version 2"),
        (b'{"version": 1, "prs": {}}', "has version 1, but not its shape"),
        (b'{"version": 2, "pulls": {"a/b#1": {}}}', "is not a state file"),
        (b"[1]", "is not a state file"),
        (b"[" * 200_000, "nested too deeply"),
        (b"PK\x03\x04\0", "is not a text file"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_file_that_is_no_state_file_is_exit_2(diagnose, content, said):
    result = diagnose(content)
    assert (result.code, result.out, said in result.err) == (2, "", True)


def test_a_folder_and_a_file_past_the_limit_are_refused(diagnose, monkeypatch):
    assert "could not read data (Is a directory)" in diagnose(b"", "data").err
    monkeypatch.setattr(locate, "MAX_BYTES", 10)
    assert "is larger than" in diagnose(state_of({})).err


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("cp1252"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace('"55"', "55").replace('"version": 2', '"version": "2"').encode(),
        lambda text: text.replace(f'"{NOON}"', "1772366400000").encode(),
        lambda text: text.replace(NOON, "2026-03-01 12:00:00").encode(),
        lambda text: text.replace('"reviewed"', '"Reviewed"').encode(),
        lambda text: text.replace('"X-1"', r'"\ud83d"').encode(),
        lambda text: text.replace('"X-1"', "NaN").encode(),
    ],
)
def test_a_file_as_other_programs_save_it_reads_like_a_clean_one(diagnose, saved):
    text = json.dumps(state_of({}), indent=2, ensure_ascii=False)
    assert diagnose(saved(text), "1", "--json").json == diagnose(text.encode(), "1", "--json").json


@pytest.mark.parametrize(
    ("config", "words", "stuck"),
    [
        ("review:\n  maxRetries: 5", [], False),
        ("\ufeffreview:\r\n  maxRetries: '4' # tries\r\n", [], True),
        ("base: &b {maxRetries: 5}\nreview: {<<: *b}", [], False),
        ("polling:\n  maxRetries: 5\nreview:\n  dryRun: true", [], True),
        ("review: {maxRetries: 2}", ["--max-retries=5"], False),
        ("review: {maxRetries: 2}", ["--service-config=other.yaml"], False),
        ("review: [", [], True),
    ],
)
def test_the_retry_limit(diagnose, config, words, stuck):
    Path("config.yaml").write_bytes(config.encode())
    Path("other.yaml").write_text("review: {maxRetries: 9}")
    result = diagnose(state_of({"status": "error", "consecutiveErrors": 4}), "--json", *words)
    assert (result.json["errors"][0]["stuck"], "taken to be 3" in result.err) == (stuck, config == "review: [")


def test_a_configuration_that_was_named_must_be_right(diagnose):
    assert "there is no file c.yaml" in diagnose(b"", "--service-config=c.yaml").err
    Path("c.yaml").write_text("review:\n  maxRetries: many")
    result = diagnose(b"", "--service-config=c.yaml")
    assert (result.code, "c.yaml, line 2, review.maxRetries: 'many' is not" in result.err) == (2, True)


@pytest.mark.parametrize(
    "text", ["a | b \\| c\\", "one\ntwo", "<img src=x> **b** _i_ `c|` [l](u) ~~s~~ &amp;", "__init__ a_b @all #1"]
)
def test_text_stays_text(diagnose, text):
    state = state_of({"status": "skipped", "title": text}, {"status": "error", "lastError": ERROR | {"message": text}})
    state["prs"][text] = {"status": text}
    tables, flat = tables_in(diagnose(state).out), text.replace("\n", " ")
    assert (tables["Skipped"][0][1], tables["Errors"][0][2], tables["Errors"][0][6]) == (flat, flat, "no")
    assert tables["Anomalies"][0][0] == f"⚠ {flat}"
    assert tables["Anomalies"][0][2] == "Stop the service, then mend or remove the entry."


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize("columns", ["60", "200"])
def test_a_terminal_gets_drawn_tables_of_bounded_length_and_no_escape_codes_from_the_file(
    diagnose, monkeypatch, columns
):
    monkeypatch.setenv("COLUMNS", columns)
    monkeypatch.setenv("TERM", "xterm")
    skipped = {"status": "skipped", "title": "[red]x[/] \x1b[2J:smile:"}
    out = diagnose(state_of({"status": "error", "lastError": ERROR}, *[skipped] * 52), stdout=Terminal()).out
    assert (out.count("[red]x[/] :smile:"), "\x1b[2J" in out, "| ---" in out) == (50, False, False)
    assert all(text in out for text in ("… and 2 more.", "⚠ acme/api#1", "a1b2c3d", "53 total"))


def test_the_job_summary_stays_within_its_limit_and_keeps_its_last_line(diagnose):
    state = state_of(*[{"status": "error", "lastError": ERROR | {"message": "🎉" * 600}}] * 500)
    diagnose(state, "--json", GITHUB_STEP_SUMMARY="summary.md")
    summary = Path("summary.md").read_bytes()
    assert (len(summary) < 2**20, b"and 200 more" in summary, b"500 total" in summary) == (True, True, True)


def test_it_follows_the_language_and_json_stays_english(diagnose):
    state = state_of({"status": "reviewing"}, {"commentVerifiedAt": NOON, "reviewId": None})
    assert "l'id du commentaire comme celui de la revue a été vérifié" in diagnose(state, "--language=fr").out
    assert diagnose(state, "--language=fr", "--json").json["anomalies"][0]["message"].startswith("Left in reviewing")


def test_the_action_prints_markdown_even_to_a_terminal_since_it_has_no_rich(diagnose):
    assert "| reviewed | 1 |" in diagnose(state_of({}), stdout=Terminal(), GITHUB_ACTIONS="true").out

import json

from tests.sandbox.messages import Request


def call(stage, method, path, **body):
    url, content = f"/repos/{stage.full_name}{path}", json.dumps(body) if body else None
    return stage.gateway.handle(Request(method, url, stage.environ["GITHUB_TOKEN"], content))


def test_a_branch_gets_one_open_pull_request_for_a_base(bare_stage):
    bare_stage.add_branch("topic")
    replies = [call(bare_stage, "POST", "/pulls", title="Add it", head="topic", base="main") for _ in range(2)]
    assert [reply.status for reply in replies] == [201, 422]
    assert [pull["number"] for pull in call(bare_stage, "GET", "/pulls?head=octo-org:topic").body] == [1]
    assert bare_stage.take_effects() == ["open #1"]


def test_an_empty_body_reads_as_null_and_an_edit_keeps_the_other_fields(bare_stage):
    bare_stage.open_pull(labels=["bug"])
    assert call(bare_stage, "GET", "/pulls/1").body["body"] is None
    edited = call(bare_stage, "PATCH", "/pulls/1", body="Why").body
    assert (edited["title"], edited["body"]) == ("Add a widget", "Why")
    assert call(bare_stage, "PATCH", "/pulls/1", body="x" * 65_537).status == 422
    assert bare_stage.take_effects() == ["edit #1"]

"""A secret in a log or a report reaches nothing that we write, and one that a person removed stays out."""

import random
import string

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pr_steward.text.redact import redact
from tests.sandbox.ci import Fails
from tests.support.stage import status, status_comments, stored
from tests.support.uploads import job

SECRET = "".join(random.Random(7).choices(string.ascii_letters + string.digits, k=20))
SHAPES = [
    "RuntimeError: DB_PASS={}",
    "error: mysql -u root -p{} failed",
    "ValueError: invalid licence '{}'",
    "Error: GET https://api.example.org/v1/{}/items gave 418",
    "error: X-Signature: {}",
    "KeyError: 'acme_live_{}'",
]


@pytest.mark.parametrize("shape", SHAPES)
def test_a_secret_of_no_known_name_is_masked_everywhere(stage, shape):
    stage.connect("webhook")
    pull = stage.requested({"unit": Fails(shape.format(SECRET))})
    flaked = stage.open_pull(state="MERGED").ci({"e2e": Fails(shape.format(SECRET))})
    flaked.rerun_failed("maintainer")
    flaked.report({"e2e": "success"}, minutes=5)
    result = job(stage)
    assert stage.take_notices() == ["failed"]
    written = [
        pull.comments[0].body,
        stage.last_notice,
        result.out,
        result.summary,
        result.outputs,
        result.artifact.files,
    ]
    assert ("***" in status(pull), SECRET in repr(written)) == (True, False)


@pytest.mark.parametrize("text", ["DB_PASS=hunter22", "mysql -u root -phunter22 shop", "sshpass -p hunter22 ssh a"])
def test_a_short_password_is_masked_by_its_place(text):
    assert "hunter22" not in redact(text)


@pytest.mark.parametrize(
    "text",
    [
        "fatal: bad object 4b825dc642cb6eb9a060e54bf8d69288fbee4904",
        "GITHUB_SHA=4b825dc642cb6eb9a060e54bf8d69288fbee4904 at 4b825dc642cb",
        "image@sha256:e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855",
        "FAILED tests/test_x509.py::TestRsa2048Sha256::test_verifies_pkcs1v15[py312-x86_64]",
        "at org.example.HttpV2ClientIT.shouldRetryOn503WithBackoff(HttpV2ClientIT.java:88)",
        "/home/runner/work/_temp/0b1c7f5e-9d42-4a57-8a3e-6c1f2d9b7e10.sh: line 1",
        "target/x86_64-unknown-linux-gnu/debug/deps/libserde_json-9f3c2a7be41d08c5.rlib",
        "<Cart object at 0x000001F39993A3E0>, KEY=/etc/ssl/a1.pem",
    ],
)
def test_commit_ids_test_names_and_paths_stay_readable(text):
    assert redact(text) == text


@given(st.text(string.ascii_letters + string.digits + "+/_-= \n", max_size=200))
def test_masking_keeps_the_lines_and_only_removes(text):
    masked = redact(text)
    letters = iter(text)
    assert masked.count("\n") == text.count("\n")
    assert all(character in letters for character in masked.replace("***", ""))


def test_a_report_is_not_quoted_if_the_step_was_given_a_secret(stage):
    stage.configure("test-reports: junit-*")
    pull = stage.open_pull()
    run = pull.ci({"unit": Fails("1 of 40 did not pass", script="./test.sh\nshell: bash\nenv:\n  LOGIN: ***")})
    case = b'<testsuite><testcase classname="a" name="b"><failure message="refused: swordfish"/></testcase></testsuite>'
    stage.artifacts.upload("junit-unit", {"report.xml": case}, run)
    assert "swordfish" not in stage.round(pull).out + pull.comments[0].body
    assert "a.b" in status(pull)


LEAKS = Fails("RuntimeError: the password is swordfish")
FLAKY_LEAK = Fails("curl: (56) Recv failure: Connection reset by peer, for swordfish")


def only_in_the_text(body):
    marker, _, text = body.partition("\n")
    return f"{marker}\n{text.replace('swordfish', '')}"


@pytest.mark.parametrize("result", [LEAKS, FLAKY_LEAK])
@pytest.mark.parametrize("edit", [only_in_the_text, lambda body: body.replace("swordfish", "")])
@pytest.mark.parametrize("deletes_the_revision", [False, True])
def test_what_a_person_removed_from_our_comment_stays_out(stage, result, edit, deletes_the_revision):
    pull = stage.open_pull()
    pull.ci({"unit": result})
    stage.sweep()
    (comment,) = status_comments(pull)
    assert "swordfish" in status(pull)
    edited = edit(comment.body)
    comment.bodies[:] = [*(body * (not deletes_the_revision) for body in comment.bodies), edited]
    written_before = len(comment.bodies)
    stage.sweep()
    assert stage.sweep().writes == []
    pull.push()
    pull.ci({"unit": LEAKS})
    stage.sweep()
    assert "CI / unit" in status(pull)
    assert "swordfish" not in "".join(comment.bodies[written_before:]) + repr(stored(pull))
    stage.take_effects()


def test_saving_the_comment_unchanged_in_a_browser_is_no_edit(stage):
    pull = stage.open_pull()
    pull.ci({"unit": LEAKS})
    stage.sweep()
    pull.comments[0].bodies.append(pull.comments[0].body.replace("\n", "\r\n").strip())
    assert (stage.sweep().writes, "swordfish" in status(pull)) == ([], True)

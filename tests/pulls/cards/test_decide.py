import pytest

from pr_steward.domain.pulls import WORKFLOW_BOT
from tests.support.stage import status


def last_line(stage, *flags):
    stage.connect("webhook")
    result = stage.cli("sweep", *flags)
    return result.out.splitlines()[-1]


def test_a_merge_is_closed_once_even_if_its_event_was_missed(stage):
    stage.open_issue(90)
    pull = stage.requested(body="Fixes #90")
    stage.merge(pull)
    stage.clock.advance(days=2)
    assert last_line(stage) == "Status: merged · PR #1 · card #90 → closed · branch kept · nothing left to do"
    assert stage.take_notices() == ["merged"]
    assert "Merged into `main`." in status(pull)
    stage.issues[90].state = "open"
    result = stage.sweep("--close-issues")
    assert (result.writes, result.json["pull_requests"]) == ([], [])


def test_the_last_line_is_an_output_of_the_action(stage):
    stage.merge(pull := stage.requested())
    stage.round(pull, "--notify-on=none", GITHUB_OUTPUT=str(output := stage.folder / "output"))
    assert (
        "status=Status: merged · PR #1 · card none → unchanged · branch kept · nothing left to do\n"
        in output.read_text("utf-8")
    )


def test_a_pull_request_that_was_not_requested_is_not_closed_on(stage):
    stage.open_issue(90)
    stage.open_pull(body="Fixes #90").close()
    result = stage.sweep()
    assert (len(result.requests), result.json["pull_requests"]) == (3, [])


@pytest.mark.parametrize("opted_in", [False, True])
@pytest.mark.parametrize(
    ("facts", "why"),
    [
        ({"body": "Closes #90", "base": "release"}, "only on a merge into the default branch"),
        ({"body": "Closes #90"}, "automatic closing of issues turned off"),
        ({"branch": "fix/90-crash"}, "only for a closing keyword"),
    ],
)
def test_an_issue_that_github_left_open(stage, facts, why, opted_in):
    stage.quirks.auto_close = False
    stage.open_issue(90)
    stage.merge(stage.requested(**facts | {"base": stage.add_branch("release") if "base" in facts else stage.main}))
    line = last_line(stage, f"--close-issues={opted_in}")
    assert (stage.take_notices(), stage.take_effects()) == (["merged"], ["set #90 closed"] * opted_in)
    assert (why in stage.last_notice) != opted_in
    assert line.endswith(
        "closed · branch kept · nothing left to do" if opted_in else "open · branch kept · close #90 by hand"
    )


def test_github_gets_a_moment_to_close_the_issue_itself(stage):
    issue = stage.open_issue(90)
    stage.requested(body="Closes #90").close(merged=True)
    stage.meanwhile("GET /repos/octo-org/widgets/issues/90", lambda: setattr(issue, "state", "closed"), skip=1)
    assert "#90 → closed" in last_line(stage, "--close-issues", "--notify-on=none")


def test_a_linear_card_is_moved_and_then_the_notice_goes_out(stage):
    stage.use_linear()
    stage.linear.add_card("ENG-12")
    stage.merge(stage.requested(branch="octocat/eng-12-widgets"))
    assert "card ENG-12 → Done" in last_line(stage)
    assert stage.take_effects() == ["move ENG-12 to Done", "notify webhook"]
    assert "ENG-12" in stage.chat[0][1]["text"]


def test_a_part_of_a_card_does_not_finish_it_and_the_last_of_several_does(stage):
    stage.use_linear()
    stage.linear.add_card("ENG-12")
    stage.merge(stage.requested(body="Part of ENG-12"))
    first, second = stage.requested(body="Fixes ENG-12"), stage.requested(title="ENG-12: the rest")
    stage.merge(first)
    stage.sweep("--notify-on=none")
    assert ("another open pull request" in status(first), stage.take_effects()) == (True, [])
    stage.merge(second)
    stage.sweep("--notify-on=none")
    assert stage.take_effects() == ["move ENG-12 to Done"]


@pytest.mark.parametrize("trouble", ["silent no-op", "no key"])
def test_a_blocking_error_changes_nothing_more_and_a_later_round_finishes(stage, trouble):
    stage.use_linear()
    stage.connect("webhook")
    stage.linear.add_card("ENG-12")
    stage.linear.ignores_updates = trouble == "silent no-op"
    stage.merge(pull := stage.requested(body="Fixes ENG-12"))
    result = stage.cli("sweep", **({"STEWARD_LINEAR_API_KEY": ""} if trouble == "no key" else {}))
    assert (result.code, stage.take_notices()) == (1, [])
    assert result.out.splitlines()[-1].startswith("Status: blocked · PR #1 · card ENG-12 → ")
    assert "hit an error" in status(pull)
    assert f"committed up to '{pull.head.sha[:7]}'. Still pending: 'ENG-12', and then the notice." in result.out
    stage.linear.ignores_updates = False
    assert (stage.notices_of_a_sweep(), stage.take_effects()) == (["merged"], ["move ENG-12 to Done"])


def test_closed_unmerged_comments_on_the_card_and_asks_about_the_branch(stage):
    issue = stage.open_issue(90)
    stage.open_issue(91)
    pull = stage.requested(body="Fixes #90, see #91")
    for _ in range(2):
        stage.clock.advance(minutes=1)
        pull.close()
        assert (
            last_line(stage)
            == "Status: closed · PR #1 · card #90 → open · branch kept · decide whether to keep the branch"
        )
        assert (stage.take_notices(), stage.take_effects()) == (["closed"], ["comment on #90"])
        assert "delete it if the work is abandoned" in stage.last_notice
        assert stage.sweep().writes == []
        pull.state = "OPEN"
        stage.sweep("--notify-on=none")
    assert issue.comments[0].body.startswith("🤖 Automated: [Pull request 1](")


def test_a_card_that_does_not_exist_is_no_error_and_a_missing_permission_is(stage):
    stage.merge(stage.requested(branch="404-page"))
    assert stage.notices_of_a_sweep() == ["merged"]
    stage.merge(stage.requested(branch="90-crash"))
    stage.sign_in(WORKFLOW_BOT, actions="read", checks="read", contents="read", statuses="read", pull_requests="write")
    assert "needs issues: read" in stage.sweep().err


def test_a_description_edited_after_the_merge_moves_nothing(stage):
    stage.use_linear()
    stage.linear.add_card("ENG-99")
    stage.merge(pull := stage.requested())
    stage.sweep("--notify-on=none")
    pull.body = "Fixes ENG-99"
    assert stage.sweep("--notify-on=none").writes == []


@pytest.mark.parametrize(
    ("other", "moved"),
    [
        ({"body": "Follow-up to ENG-12"}, True),
        ({"title": "ENG-12", "fork": True}, True),
        ({"body": "Part of ENG-12"}, False),
    ],
)
def test_which_open_pull_requests_hold_a_card_back(stage, other, moved):
    stage.use_linear()
    stage.linear.add_card("ENG-12")
    stage.open_pull(**other)
    stage.merge(stage.requested(body="Fixes ENG-12"))
    assert last_line(stage, "--notify-on=none").endswith("to do" if moved else "close ENG-12 once the rest is merged")
    assert stage.take_effects() == ["move ENG-12 to Done"] * moved


def test_a_closing_that_was_not_carried_out_does_not_claim_to_be_done(stage):
    stage.open_issue(90)
    stage.merge(locked := stage.requested(body="Fixes #90", locked=True))
    stage.merge(stopped := stage.requested(body="Fixes #90"))
    stopped.comment("maintainer", "/steward stop")
    assert stage.round(locked).json["status"][0].startswith("Status: blocked")
    assert stage.round(stopped).json["status"][0].endswith("check #90 by hand")
    assert stage.take_effects() == ["reply"]


def test_a_dry_run_moves_nothing(stage):
    stage.use_linear()
    stage.linear.add_card("ENG-12")
    stage.merge(stage.requested(body="Fixes ENG-12"))
    assert "Would do: Move 'ENG-12' from 'In Progress' to done." in stage.cli("sweep", "--dry-run").out

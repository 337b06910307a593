"""What `doctor` says of recent pull requests."""

import pytest

from pr_steward.domain.pulls import WORKFLOW_BOT
from tests.setup.test_doctor import HEARS_REVIEWS, SLACK, given, install, push
from tests.support.desk import SETTINGS_FILE
from tests.support.stage import INFRA

LINEAR = given("linear-api-key: ${{ secrets.LINEAR }}")


def set_up(desk, settings="", changes=()):
    install(desk, changes=changes)
    desk.write(SETTINGS_FILE, settings)
    push(desk)
    desk.go_online()


def findings(desk):
    return {each["id"]: f"{each['message']} {each['remedy']}" for each in desk.doctor().json["findings"]}


@pytest.mark.parametrize("settings", ["", "forks: skip"])
def test_forks_are_counted_as_skipped_only_if_the_settings_say_so(desk, settings):
    set_up(desk, settings)
    for number in range(6):
        desk.stage.open_pull(fork=number > 0)
    said = " ".join(desk.stage.cli("doctor").out.split())
    assert ("No problems found" in said, "Skipped: 5 from a fork." in said) == (True, bool(settings))


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("settings", ["max-diff-lines: 100", "pull-requests: requested"])
def test_the_forecast_is_what_a_sweep_then_does(desk, settings, language):
    set_up(desk, f"{settings}\nforks: skip\nlanguage: {language}")
    stage = desk.stage
    facts = [
        {},
        {"draft": True},
        {"title": "WIP: cart"},
        {"changed_lines": 500},
        {"labels": ["Steward"], "draft": True},
    ]
    pulls = [stage.open_pull(**each) for each in (*facts, *[{"fork": True, "author": "stranger"}] * 2)]
    pulls[-1].comment("maintainer", "/steward watch")
    pulls[-2].comment("stranger", "/steward watch")
    pulls[-2].comment("passer-by", "/steward watch")
    pulls[0].comment("maintainer", "/steward stop")
    for pull in pulls:
        pull.ci({"e2e": INFRA})
    recent = desk.doctor().json["recent"]
    assert stage.cli("doctor").code == 0
    desk.go_online(WORKFLOW_BOT)
    swept = stage.sweep("--dry-run", GITHUB_ACTIONS="true")
    skips = [each for pull in pulls for each in swept.ids(pull.number) if each.startswith("skip.")]
    assert recent["skipped"] == {reason: skips.count(reason) for reason in skips}
    assert (recent["seen"], recent["watched"], recent["followed"]) == (7, 7 - len(skips), 2)


def test_a_label_that_nobody_uses_is_reported_only_while_it_skips_everything(desk):
    set_up(desk, "pull-requests: requested", HEARS_REVIEWS)
    desk.stage.open_pull()
    desk.stage.open_pull()
    assert "none has the label `steward`" in findings(desk)["pulls.skipped"]
    desk.stage.requested()
    assert findings(desk) == {}


def test_a_setting_from_an_expression_gives_no_forecast(desk):
    set_up(desk, changes=given("forks: ${{ vars.FORKS }}"))
    desk.stage.open_pull(fork=True)
    assert (desk.doctor().json["recent"], findings(desk)) == (None, {})


def test_a_tracker_that_no_pull_request_would_use(desk):
    set_up(desk, "tracker: linear", LINEAR)
    first = desk.stage.open_pull(branch="sum-the-cart")
    assert "label `steward`" in findings(desk)["tracker.no-pulls"]
    pull = desk.stage.requested(body="Fixes #3", branch="round-the-total")
    assert list(findings(desk)) == ["tracker.no-cards"]
    first.body, pull.title = "Fixes ENG-12", "ENG-13 | Round the total"
    assert findings(desk) == {}
    desk.stage.open_pull(body="Fixes ENG-14")
    assert findings(desk)["tracker.few-pulls"].startswith("2 of the 3 recent")


def test_a_channel_is_unused_if_its_authors_open_nothing_or_are_skipped(desk):
    set_up(desk, "watch-authors: hubot\nforks: skip", given(SLACK) | HEARS_REVIEWS)
    desk.stage.open_pull(author="hubot", fork=True)
    assert "Every recent pull request would be skipped" in findings(desk)["channel.no-pulls"]
    desk.stage.open_pull()
    assert "None of the last 2 would send any" in findings(desk)["channel.no-pulls"]
    desk.stage.open_pull(author="hubot")
    assert findings(desk) == {}


def test_only_bots_that_review_are_missed_in_review_bots(desk):
    set_up(desk)
    pull = desk.stage.open_pull(author="dependabot[bot]")
    pull.comment("codecov[bot]", "Coverage is 91%.")
    pull.comment("deploy-preview[bot]", "The preview is ready.")
    pull.review("auto-approve[bot]")
    for author in ("dependabot[bot]", WORKFLOW_BOT, "maintainer"):
        pull.review_comment(author, "A remark.")
    assert findings(desk) == {}
    pull.review_comment("acme-lint[bot]", "This leaks.")
    pull.comment("coderabbitai[bot]", "Walkthrough")
    assert "not list `acme-lint[bot]` and `coderabbitai[bot]`," in findings(desk)["review-bots.unlisted"]
    for settings in ("review-bots: []", "review-bots: [Acme-Lint, 'coderabbitai[bot]']"):
        set_up(desk, settings)
        assert findings(desk) == {}


@pytest.mark.parametrize(
    ("entry", "remedy"),
    [
        ("copilot", "Did you mean `copilot-pull-request-reviewer[bot]`?"),
        ("maintainer", "is a user account"),
        ("zzz", "Write the login"),
        ("bugbot", None),
    ],
)
def test_an_entry_of_review_bots_that_matches_nobody(desk, entry, remedy):
    set_up(desk, f"review-bots: {entry}")
    pull = desk.stage.open_pull()
    pull.outside_ci("bugbot", {"review": "success"})
    for author in ("copilot-pull-request-reviewer[bot]", "maintainer"):
        pull.review_comment(author, "A remark.")
    found = findings(desk).get("review-bots.unmatched")
    assert remedy in found if remedy else found is None


def test_a_token_that_cannot_read_checks_still_gives_the_forecast(desk):
    set_up(desk, "pull-requests: requested", HEARS_REVIEWS)
    desk.stage.open_pull(fork=True).ci({"unit": "success"})
    desk.go_online(WORKFLOW_BOT, contents="read", pull_requests="read", actions="read", statuses="read")
    assert list(findings(desk)) == ["token.cannot-read", "pulls.skipped"]


def test_a_workflow_for_pushes_that_fails_on_pull_requests_is_missed(desk):
    set_up(desk, changes={'["**", "!PR Steward"]': "[CI, 'C*']"})
    desk.write(".github/workflows/full.yml", "name: Full\non: {push: {branches: [develop]}}")
    assert findings(desk) == {}
    desk.stage.open_pull(branch="develop").ci({"e2e": INFRA}, "Full", "push")
    assert "`Full`" in findings(desk)["trigger.ci-unheard"]

"""What the design assumes of GitHub, and GitHub's documentation does not promise."""

import base64
from concurrent.futures import ThreadPoolExecutor

CHECK_RUNS = "statusCheckRollup { contexts(first: 100) { nodes { ... on CheckRun { %s } } } }"
COMMIT = "mutation ($input: CreateCommitOnBranchInput!) { createCommitOnBranch(input: $input) { commit { oid } } }"


def revisions(github, comment):
    read = github.comment(comment["node_id"], "body userContentEdits(first: 20) { nodes { diff } }")
    return read["body"], [edit["diff"] for edit in read["userContentEdits"]["nodes"]]


def test_the_edit_history_has_each_whole_body_newest_first(github):
    bodies = [f'<!-- contract {{"revision":{number}}} -->\nText' for number in range(3)]
    comment = github.post(bodies[0])
    for body in bodies[1:]:
        github.edit(comment, body)
    assert revisions(github, comment) == (bodies[-1], bodies[::-1])


def test_edits_at_the_same_moment_all_enter_the_history(github):
    comment, bodies = github.post("Before"), [f"Racer {number}" for number in range(4)]
    with ThreadPoolExecutor(len(bodies)) as pool:
        list(pool.map(lambda body: github.edit(comment, body), bodies))
    body, history = revisions(github, comment)
    assert (sorted(history), history[0]) == (["Before", *bodies], body)


def test_comments_are_listed_at_once_and_a_later_one_has_a_higher_id(github):
    ids = [github.post(f"Comment {number}")["id"] for number in range(3)]
    listed = github.pull("comments(last: 3) { nodes { fullDatabaseId } }")["comments"]["nodes"]
    assert [int(comment["fullDatabaseId"]) for comment in listed] == ids == sorted(ids)


def failed_run(github):
    head = github.pull("headRefOid")["headRefOid"]

    def read():
        runs = github.rest("GET", f"/actions/runs?head_sha={head}")["workflow_runs"]
        return next((run for run in runs if (run["name"], run["conclusion"]) == ("CI", "failure")), None)

    return github.until(read, "a failed run of the workflow CI")


def failing_check(github):
    fields = "name databaseId checkSuite { workflowRun { databaseId runAttempt } }"
    nodes = github.pull(CHECK_RUNS % fields)["statusCheckRollup"]["contexts"]["nodes"]
    return max((node for node in nodes if node.get("name") == "fails"), key=lambda node: node["databaseId"])


def test_a_rerun_keeps_the_run_raises_its_attempt_and_names_who_asked(github):
    run, before, us = failed_run(github), failing_check(github), github.post("Who am I?")["user"]["login"]
    github.rest("POST", f"/actions/runs/{run['id']}/rerun-failed-jobs")
    github.until(lambda: failing_check(github)["databaseId"] > before["databaseId"], "a check run with a higher id")
    attempt = run["run_attempt"] + 1
    assert failing_check(github)["checkSuite"]["workflowRun"] == {"databaseId": run["id"], "runAttempt": attempt}
    assert github.rest("GET", f"/actions/runs/{run['id']}/attempts/{attempt}")["triggering_actor"]["login"] == us


def test_a_second_rerun_is_refused_while_the_first_runs(github):
    path = f"/actions/runs/{failed_run(github)['id']}/rerun-failed-jobs"
    first, second = github.send("POST", path), github.send("POST", path)
    assert (first.status_code, second.status_code) == (201, 403)
    assert "already running" in second.json()["message"]


def test_a_job_has_the_id_of_its_check_run(github):
    run = failed_run(github)
    job = github.rest("GET", f"/actions/jobs/{failing_check(github)['databaseId']}")
    assert (job["name"], job["run_id"]) == ("fails", run["id"])


def test_required_checks_can_be_read_without_administration(github):
    base = github.pull("baseRefName")["baseRefName"]
    rules = [rule for rule in github.rest("GET", f"/rules/branches/{base}") if rule["type"] == "required_status_checks"]
    assert "by-ruleset" in [each["context"] for rule in rules for each in rule["parameters"]["required_status_checks"]]
    assert (
        "by-protection" in github.rest("GET", f"/branches/{base}")["protection"]["required_status_checks"]["contexts"]
    )


def test_a_required_check_that_never_reports_blocks_the_merge(github):
    github.until(lambda: github.pull("mergeable")["mergeable"] != "UNKNOWN", "GitHub to work out the mergeability")
    assert github.pull("mergeStateStatus")["mergeStateStatus"] == "BLOCKED"


def test_a_bot_knows_its_name_and_its_own_comments(github):
    comment = github.post("Who am I?")
    login = comment["user"]["login"]
    assert login.endswith("[bot]"), "the token must be a workflow's or an App's"
    assert github.data("query { viewer { login } }")["viewer"]["login"] == login
    assert github.comment(comment["node_id"], "viewerDidAuthor author { __typename login }") == {
        "viewerDidAuthor": True,
        "author": {"__typename": "Bot", "login": login.removesuffix("[bot]")},
    }


def test_a_bot_may_list_who_can_write(github):
    author = github.pull("author { login }")["author"]["login"]
    assert github.rest("GET", f"/collaborators/{author}/permission")["permission"] in ("admin", "write")
    assert author in [person["login"] for person in github.rest("GET", "/collaborators?permission=push&per_page=100")]


def head_and_parent(github):
    pull = github.pull("headRefName headRefOid")
    parent = github.rest("GET", f"/git/commits/{pull['headRefOid']}")["parents"][0]["sha"]
    return pull["headRefName"], pull["headRefOid"], parent


def test_a_commit_on_a_head_that_has_moved_is_refused_as_stale(github):
    branch, head, parent = head_and_parent(github)
    asked = {
        "branch": {"repositoryNameWithOwner": github.repository, "branchName": branch},
        "expectedHeadOid": parent,
        "message": {"headline": "This commit must be refused"},
        "fileChanges": {"additions": [{"path": "stale", "contents": base64.b64encode(b"stale").decode()}]},
    }
    assert [error["type"] for error in github.ask(COMMIT, input=asked).get("errors", ())] == ["STALE_DATA"]
    assert github.pull("headRefOid")["headRefOid"] == head


def test_a_branch_moves_only_forward_unless_forced(github):
    branch, _, parent = head_and_parent(github)
    reply = github.send("PATCH", f"/git/refs/heads/{branch}", {"sha": parent, "force": False})
    assert (reply.status_code, "fast forward" in reply.text) == (422, True)

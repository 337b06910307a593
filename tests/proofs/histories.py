"""All that may happen to two pull requests, in any order. After each step the watch is woken in some way, or not."""

import tempfile
from collections import Counter
from contextlib import ExitStack
from datetime import timedelta
from difflib import unified_diff
from pathlib import Path

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from tests.proofs.promises import PROMISES, SETTINGS
from tests.proofs.witness import AUTHOR, STRANGER, WRITER, Witness
from tests.support import fixing
from tests.support.stage import INFRA, TYPE_ERROR, UNRELATED_TEST, status_comments
from tests.support.wire import wired

WORKFLOWS = {"CI": ("unit", "e2e"), "Browser": ("e2e-web",), "Slow": ("e2e-slow",), "Matrix": ("linux", "macos")}
SHARED_NAMES = {"Matrix": "build"}
RESULTS = {"infra": INFRA, "flake": UNRELATED_TEST, "bug": TYPE_ERROR, "pass": "success", "hang": "in_progress"}
DAMAGE = {
    "cut short": lambda body: body[:60],
    "edited": lambda body: body.replace('"head":"', '"head":"0', 1),
    "saved in a browser": lambda body: body.replace("\n", "\r\n"),
}


def one_of(*choices):
    return st.sampled_from(choices)


results, people = one_of(*RESULTS), one_of(WRITER, WRITER, AUTHOR, STRANGER)
wakings = one_of("event", "sweep", "workflow", "local watch", "old event", "nothing")


def step(**arguments):
    """The first pull request is requested. It gets most of the steps, so that its history grows deep."""
    return rule(number=one_of(1, 1, 1, 2), then=wakings, **arguments)


class Histories(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self._exits = ExitStack()
        stage = self.stage = Witness(Path(self._exits.enter_context(tempfile.TemporaryDirectory())))
        self._exits.enter_context(wired(stage.gateway))
        # Time stands still while a process runs, so that no clock falls due between a round and its repeat.
        stage.clock.sleep, stage.quirks.cancel_takes = lambda seconds: None, timedelta()
        fixing.pull_with_files(stage)
        stage.commit(stage.open_pull(), {fixing.PATH: fixing.WIDGET}, "Other work")
        stage.configure(SETTINGS)
        stage.connect("webhook")
        self._laptop = {"GITHUB_ACTIONS": "", "GITHUB_TOKEN": stage.issue_token(AUTHOR)}
        self._laptop["XDG_STATE_HOME"] = str(stage.folder / "laptop")
        self._events = []

    def teardown(self):
        self._exits.close()

    @invariant()
    def promises_are_kept(self):
        for promise in PROMISES:
            promise(self.stage)

    @initialize(result=results, then=wakings)
    def start(self, result, then):
        self.all_of_ci_reports(1, result, then)

    @step(force=st.booleans(), result=st.none() | results)
    def push(self, number, force, result, then):
        pull = self._touch(number)
        if pull.state == "OPEN":
            self.stage.commit(pull, {"notes": str(self.stage.clock.now).encode()}).forced = force
        if result:
            self.all_of_ci_reports(number, result, then)
        else:
            self._wake(pull, then)

    @step(result=results)
    def all_of_ci_reports(self, number, result, then):
        pull = self._touch(number)
        for workflow in WORKFLOWS:
            self._report(pull, workflow, result, result)
        self._set_status(pull, {"pass": "success", "hang": "pending"}.get(result, "failure"))
        self._wake(pull, then)

    @step(workflow=one_of(*WORKFLOWS), first=results, second=results)
    def a_workflow_reports(self, number, workflow, first, second, then):
        pull = self._touch(number)
        run = self._report(pull, workflow, first, second)
        named = {"head_sha": run.sha, "head_branch": pull.name, "path": run.path, "pull_requests": []}
        self._wake(pull, then, ("workflow_run", {"workflow_run": named}))

    @step(workflow=one_of(*WORKFLOWS))
    def a_label_starts_a_run_that_skips(self, number, workflow, then):
        pull = self._touch(number)
        pull.ci(
            dict.fromkeys(WORKFLOWS[workflow], "skipped"),
            workflow,
            minutes=0,
            shared_name=SHARED_NAMES.get(workflow, ""),
        )
        self._wake(pull, then)

    @step(late=one_of(*WORKFLOWS), result=results)
    def all_passes_but_a_late_workflow(self, number, late, result, then):
        pull = self._touch(number)
        for workflow in (workflow for workflow in WORKFLOWS if workflow != late):
            self._report(pull, workflow, "pass", "pass")
        self._set_status(pull, "success")
        self._wake(pull, then)
        self.a_workflow_reports(number, late, result, "pass", then)

    @step(state=one_of("failure", "pending", "success"))
    def a_status_is_set(self, number, state, then):
        self._set_status(pull := self._touch(number), state)
        self._wake(pull, then, ("status", {"sha": pull.head.sha}))

    @step()
    def a_person_reruns(self, number, then):
        pull = self._touch(number)
        for run in [run for run in pull.head.suites if run.conclusion == "failure"][-1:]:
            run.rerun_failed(WRITER)
        self._wake(pull, then)

    @step(mergeable=one_of("CONFLICTING", "MERGEABLE", "UNKNOWN"))
    def the_base_moves(self, number, mergeable, then):
        (pull := self._touch(number)).mergeable = mergeable
        self.stage.conflicts[number] = self.stage.conflicts.get(number, 0) + (mergeable == "MERGEABLE")
        self._wake(pull, then)

    @step(verdict=one_of("APPROVED", "CHANGES_REQUESTED"))
    def review(self, number, verdict, then):
        (pull := self._touch(number)).review(WRITER, verdict)
        self._wake(pull, then)

    @step(who=people, suggests=st.booleans(), line=one_of(1, 3), in_last_thread=st.booleans())
    def review_comment(self, number, who, suggests, line, in_last_thread, then):
        pull = self._touch(number)
        text = fixing.suggestion(f"# {self.stage.clock.now}") if suggests else "Why is this so?"
        pull.review_comment(who, text, pull.threads[-1] if in_last_thread and pull.threads else None, line=line)
        self._wake(pull, then)

    @step(who=people, text=one_of("/steward rerun", "/steward watch", "/steward status", "/steward stop", "/retest"))
    def comment(self, number, who, text, then):
        made = (pull := self._touch(number)).comment(who, text)
        said = {"id": made.id, "body": text, "user": {"login": who}}
        self._wake(pull, then, ("issue_comment", {"issue": {"number": number, "pull_request": {}}, "comment": said}))

    @step(merged=one_of(False, False, True))
    def close_or_reopen(self, number, merged, then):
        pull = self._touch(number)
        if pull.state == "OPEN":
            pull.close(merged=merged)
        elif pull.state == "CLOSED":
            pull.state, pull.closed_at, pull.updated_at = "OPEN", None, self.stage.clock.now
        self._wake(pull, then)

    @step(minutes=one_of(50, 6, 11, 61, 25 * 60, 4 * 24 * 60))
    def time_passes(self, number, minutes, then):
        self.stage.clock.advance(minutes=minutes)
        self._wake(self.stage.pulls[number], then)

    @step(how=one_of(*DAMAGE))
    def state_is_damaged(self, number, how, then):
        """The edit history still has it, so this excuses nothing."""
        for comment in status_comments(pull := self.stage.pulls[number]):
            comment.bodies.append(DAMAGE[how](comment.body))
        self._wake(pull, then)

    @step(back=one_of(None, 1, 2, 5))
    def state_is_deleted_or_rolled_back(self, number, back, then):
        for comment in status_comments(pull := self.stage.pulls[number]):
            if back:
                comment.bodies.append(comment.bodies[-back - 1 :][0])
            else:
                pull.comments.remove(comment)
        if not back:
            for file in (self.stage.folder / "laptop").rglob(f"{number}.json"):
                file.unlink()
        self.stage.losses[number] = self.stage.losses.get(number, 0) + 1
        self._wake(pull, then)

    def _touch(self, number):
        self.stage.clock.advance(seconds=20)
        self.stage.outside_events += 1
        return self.stage.pulls[number]

    def _set_status(self, pull, state):
        pull.set_status("prow", state)
        self.stage.mended[pull.number] += state == "success"

    def _report(self, pull, workflow, *outcomes):
        """A run that is under way goes on. Otherwise a fresh one starts on the same commit."""
        self.stage.mended[pull.number] += "pass" in outcomes
        jobs = dict(zip(WORKFLOWS[workflow], map(RESULTS.get, outcomes), strict=False))
        for run in [run for run in pull.head.suites if run.workflow == workflow and run.status != "completed"]:
            run.report({name: jobs[name] for name, job in run.jobs.items() if job.status != "completed"}, minutes=2)
            return run
        return pull.ci(jobs, workflow, minutes=2, shared_name=SHARED_NAMES.get(workflow, ""))

    def _wake(self, pull, how, raised=None):
        stage = self.stage
        stage.clock.advance(seconds=20)
        self._events.append(raised or ("pull_request_target", {"pull_request": {"number": pull.number}}))
        play = {
            "event": lambda: stage.event(*self._events[-1]),
            "old event": lambda: stage.event(*self._events[len(self._events) // 2]),
            "sweep": stage.sweep,
            "workflow": lambda: fixing.workflow(stage),
            "local watch": lambda: stage.cli("watch", pull.number, "--once", "--yes", "--json", **self._laptop),
        }.get(how)
        if play:
            self._play_until_at_rest(play)

    def _play_until_at_rest(self, play):
        """A second round writes nothing, unless the first has said that it left work for it."""
        for _ in range(5):
            before, processes = len(self.stage.deeds), self.stage.processes
            result = play()
            fixed = self.stage.processes > processes + 1  # `apply` leaves notices and handoffs to the next round
            self.promises_are_kept()
            if len(self.stage.deeds) == before:
                return
            if not fixed and "hold.cap-run" not in result.out:
                break
        before, shown = len(self.stage.deeds), self._shown()
        play()
        again = [(deed.kind, *deed.about) for deed in self.stage.deeds[before:]]
        assert not again, "\n".join([f"a second round wrote {again}", *unified_diff(shown, self._shown(), n=0)])
        for pull in self.stage.pulls.values():  # the Action cannot take over the comment of a local watch
            assert set(Counter(comment.author for comment in status_comments(pull)).values()) <= {1}

    def _shown(self):
        bodies = (comment.body for pull in self.stage.pulls.values() for comment in status_comments(pull))
        return "\n".join(bodies).replace(',"', '\n"').splitlines()

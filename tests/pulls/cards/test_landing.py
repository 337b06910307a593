"""A card is finished only when the pull request is for it, and its change has landed."""

import pytest

from tests.support.stage import status


@pytest.fixture
def linear(stage):
    stage.use_linear()
    stage.connect("webhook")
    stage.linear.add_card("ENG-1")
    stage.linear.add_card("ENG-2")


def moves(stage):
    result = stage.cli("sweep")
    assert result.code == 0, result.err
    stage.take_notices()
    return stage.take_effects()


@pytest.mark.parametrize(
    ("facts", "moved"),
    [
        ({"title": "ENG-1 | Prepare the plug for ENG-2"}, ["move ENG-1 to Done"]),
        ({"title": "Fit the plug", "body": "Blocked by: ENG-1"}, []),
        ({"title": "Fit the plug (ENG-2)", "body": "Follow-up to ENG-1"}, ["move ENG-2 to Done"]),
        ({"body": "This doesn't actually fix ENG-1."}, []),
        ({"body": "A later PR will fix ENG-1."}, []),
        ({"body": "This will fix ENG-1."}, ["move ENG-1 to Done"]),
        ({"title": "ENG-2: Fit the plug", "body": "The PR that fixed ENG-1 broke it."}, ["move ENG-2 to Done"]),
        ({"title": "ENG-1: add the schema (1/3)"}, []),
        ({"title": "ENG-1: part 3 of 3, drop the old table"}, ["move ENG-1 to Done"]),
    ],
)
def test_only_the_pull_requests_own_card_is_done(stage, linear, facts, moved):
    stage.merge(pull := stage.requested(**facts))
    assert moves(stage) == moved
    assert ("`Done`" in status(pull)) == bool(moved)


@pytest.mark.parametrize("body", ["Blocked by: ENG-1", "Follow-up to ENG-1", "The PR that fixed ENG-1 broke it."])
def test_the_card_of_other_work_is_not_even_named(stage, linear, body):
    stage.merge(pull := stage.requested(title="Fit the plug", body=body))
    assert (moves(stage), "ENG-1" in status(pull)) == ([], False)


def test_a_merge_into_a_parent_that_has_already_merged_leaves_the_card(stage, linear):
    parent = stage.open_pull(branch="plug")
    child = stage.requested(body="Fixes ENG-1", base=parent)
    stage.merge(parent)
    stage.clock.advance(minutes=5)
    child.close(merged=True)
    assert moves(stage) == []
    assert "never reached" in status(child)


def test_a_merge_into_an_open_parent_leaves_the_card(stage, linear):
    child = stage.requested(body="Fixes ENG-1", base=stage.open_pull(branch="plug"))
    child.close(merged=True)
    assert moves(stage) == []
    assert "has not reached" in status(child)


def test_a_child_whose_parent_merged_after_it_has_landed(stage, linear):
    parent = stage.open_pull(branch="plug")
    stage.requested(body="Fixes ENG-1", base=parent).close(merged=True)
    stage.clock.advance(minutes=5)
    stage.merge(parent)
    assert moves(stage) == ["move ENG-1 to Done"]


@pytest.mark.parametrize(
    ("message", "landed"),
    [
        ("Make widgets larger\n\nPull Request resolved: https://github.com/octo-org/widgets/pull/1", True),
        ("plug: fit the plug\n\nCloses #1", True),
        ("Use a different approach, closes #1", False),
        ("Remove the plug\n\nThis makes the patch unnecessary. Closes #1", False),
    ],
)
def test_a_commit_that_closes_it_counts_as_a_merge_only_if_it_is_the_change(stage, linear, message, landed):
    pull = stage.requested(title="Fit the plug", body="Fixes ENG-1")
    pull.closer = stage.main.push()
    pull.closer.message = message
    pull.close()
    assert ("move ENG-1 to Done" in moves(stage), "Merged." in stage.last_notice) == (landed, landed)


@pytest.mark.parametrize(
    ("base", "landed"), [("develop", True), ("release-2.x", True), ("release/winter", True), ("alice/plug", False)]
)
def test_a_base_with_no_pull_request_is_final_only_by_its_name(stage, linear, base, landed):
    stage.requested(body="Fixes ENG-1", base=stage.add_branch(base)).close(merged=True)
    assert bool(moves(stage)) == landed


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_tracker_notes_give_defaults_beneath_the_settings(stage, linear, encoding):
    notes = 'platform: linear\r\nlanguage: fr\r\nstates: { done: "Canceled" }\r\n'
    stage.files["docs/agents/tracker.md"] = notes.encode(encoding)
    stage.merge(pull := stage.requested(body="Fixes ENG-1"))
    assert moves(stage) == ["move ENG-1 to Canceled"]
    assert "Fusionnée" in status(pull)
    stage.configure("language: en\ndone-state: Done")
    stage.merge(pull := stage.requested(body="Fixes ENG-2"))
    assert moves(stage) == ["move ENG-2 to Done"]
    assert "Merged" in status(pull)


@pytest.fixture
def tasks(stage):
    """Return a function that puts files on the default branch and in the job's checkout."""
    stage.environ |= {"GITHUB_WORKSPACE": str(stage.folder), "STEWARD_TRACKER": "files"}
    stage.connect("webhook")

    def write(*names, text=b"---\r\nstatus: doing\r\n---\r\nText"):
        for name in names:
            (stage.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (stage.folder / name).write_bytes(text)
            stage.files[name] = text

    return write


def test_a_task_file_is_pending_until_the_default_branch_shows_it(stage, tasks):
    tasks("tasks/TASK-001-widgets.md")
    tasks("tasks/INDEX.md", text="- TASK-001 · Widgets · doing\n".encode())
    stage.merge(pull := stage.requested(body="Closes TASK-001"))
    assert stage.cli("sweep").out.endswith("TASK-001 → pending · branch kept · commit the moved task file\n")
    moved = (stage.folder / "tasks/done/TASK-001-widgets.md").read_bytes()
    assert moved == b"---\r\nstatus: done\r\n---\r\nText"
    assert (stage.folder / "tasks/INDEX.md").read_text("utf-8") == "- TASK-001 · Widgets · done\n"
    assert (stage.take_notices(), "pending" in status(pull)) == (["merged"], True)

    stage.clock.advance(hours=1)
    assert stage.sweep().writes == []
    stage.files["tasks/done/TASK-001-widgets.md"] = moved
    stage.clock.advance(hours=1)
    assert "TASK-001 → done" in stage.cli("sweep").out
    assert (stage.take_notices(), "pending" in status(pull)) == ([], False)


@pytest.mark.parametrize("prefix", ["TASK", "LAMP"])
def test_a_backlog_subtask_changes_its_status_and_stays_on_the_board(stage, tasks, prefix):
    parent, subtask = (f"backlog/tasks/{prefix.lower()}-{number} - Fit the plug.md" for number in ("7", "7.2"))
    tasks(parent, subtask)
    stage.merge(stage.requested(title=f"{prefix}-7.2 - Fit the plug"))
    assert f"card {prefix}-7.2 → pending" in stage.cli("sweep", "--notify-on=none").out
    assert b"status: Done" in (stage.folder / subtask).read_bytes()
    assert b"status: doing" in (stage.folder / parent).read_bytes()


@pytest.mark.parametrize(
    ("statuses", "done"), [(b"""["To Do", "Done", "Won't Do"]""", b"Done"), (b"\n- Neu\n- Fertig", b"Fertig")]
)
def test_a_backlog_task_gets_its_boards_done_status(stage, tasks, statuses, done):
    tasks(task := "backlog/tasks/task-1 - Fit the plug.md")
    tasks("backlog/config.yml", text=b"statuses: " + statuses)
    stage.merge(stage.requested(title="TASK-1 - Fit the plug"))
    stage.cli("sweep", "--notify-on=none")
    assert b"status: " + done + b"\r" in (stage.folder / task).read_bytes()

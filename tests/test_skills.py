"""The Agent Skills. Each test follows one as an agent would, and must run every command that it shows."""

import json
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from pr_steward import __version__
from tests.sandbox.ci import Fails, job_log
from tests.sandbox.loopback import serving
from tests.support import clones
from tests.support.agent_clis import scripted_model
from tests.support.tools import ROOT, program

SKILLS = sorted(path.parent for path in ROOT.glob("skills/*/SKILL.md"))


class Agent:
    """Runs a skill's commands in a clone. The command line runs in this process, and gh and git as themselves."""

    def __init__(self, stage, skill, url):
        self.stage, self.text, self.url = stage, (ROOT / "skills" / skill / "SKILL.md").read_text("utf-8"), url
        blocks = re.findall(r"```sh\n(.*?)```", self.text, re.DOTALL)
        self.shown = [line.strip() for block in blocks for line in block.splitlines() if line.strip()]
        self.never_run = set(self.shown)

    def run(self, part, **values):
        (line,) = [line for line in self.shown if part in line]
        self.never_run.discard(line)
        filled = re.sub(r"\b[A-Z][A-Z_]+\b", lambda word: str(values.get(word[0], word[0])), line)
        name, *words = shlex.split(filled, comments=True)
        if name == "pr-steward":
            return self.stage.cli(*words).json
        environ = clones.PLAIN | {
            "GH_HOST": "github.localhost",
            "GH_REPO": self.stage.full_name,
            "GH_TELEMETRY": "false",
        }
        environ |= {"GH_TOKEN": self.stage.environ["GITHUB_TOKEN"], "GH_NO_UPDATE_NOTIFIER": "1"}
        environ |= {"http_proxy": self.url, "HOME": str(self.stage.folder)}
        done = subprocess.run([program(name), *words], env=environ, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stderr
        return done.stdout


@pytest.fixture
def follow(bare_stage, tmp_path_factory, monkeypatch):
    bare_stage.desk = clones.Desk(bare_stage, clones.build(tmp_path_factory.mktemp("built")))
    monkeypatch.chdir(bare_stage.desk.path)
    agents, handle = [], bare_stage.gateway.handle

    def with_storage_on_another_host(request):  # as on GitHub, or gh would send its token there
        response = handle(request)
        if response.status == 302:
            response.headers["location"] = response.headers["location"].replace("api.github.localhost", "storage.test")
        return response

    bare_stage.gateway.handle = with_storage_on_another_host
    with serving(bare_stage.gateway) as url:
        bare_stage.environ |= {"GITHUB_API_URL": url, "GITHUB_SERVER_URL": "https://github.test"}
        yield lambda skill: agents.append(Agent(bare_stage, skill, url)) or agents[-1]
    assert [line for agent in agents for line in agent.never_run] == []


@pytest.mark.isolated
def test_the_watch_skill_takes_a_red_pull_request_to_its_merge(bare_stage, follow):
    stage, desk, agent = bare_stage, bare_stage.desk, follow("pr-steward-watch")
    pull = desk.open_pull()

    def next_step(action):
        step = agent.run("--until settled", NUMBER=pull.number)["next"]
        assert step["action"] == action
        return step

    def push(results):
        agent.run("git push")
        pull.push().sha = desk.pushed()
        pull.ci(results)

    pull.ci({"unit": Fails("FAILED tests/test_widget.py::test_size - assert 2 == 3")})
    (failure,) = next_step("fix-ci")["items"]
    assert "test_size" in agent.run("/logs", JOB_ID=failure["job_id"])
    Path("src/widget.py").write_text("size = 3\n")
    agent.run("git add", FILES="src/widget.py")
    agent.run("git commit", SUMMARY="make widgets three wide")
    push({"unit": "success"})

    pull.review_comment("maintainer", "Why three?")
    pull.review("maintainer", "COMMENTED", "Does it still fit on a phone?")
    in_a_thread, _ = next_step("answer-review")["items"]
    (reply := stage.folder / "reply.md").write_text(re.search("^> (.*)", agent.text, re.M)[1] + "\n\nIt fits.", "utf-8")
    agent.run("/replies", NUMBER=pull.number, REPLY_TO=in_a_thread["reply_to"], REPLY_FILE=reply)
    agent.run("/issues/", NUMBER=pull.number, REPLY_FILE=reply)
    pull.threads[0].resolved = True

    desk.land_on_main("Add a gadget", {"src/gadget.py": "size = 1\n"})
    pull.behind = True
    step = next_step("update-branch")
    agent.run("git fetch", REMOTE=step["base_remote"], BASE=step["base"])
    agent.run("git merge", REMOTE=step["base_remote"], BASE=step["base"])
    pull.behind = False
    push({"unit": "success"})
    assert next_step("done")["items"][0]["id"] == "checks.passed"
    stage.merge(pull)
    assert next_step("done")["items"][0]["id"] == "pull.merged"
    assert len(stage.take_effects()) == 2


def test_the_create_skill_writes_only_what_was_confirmed(bare_stage, follow):
    agent = follow("pr-steward-create")
    assert "AI" in agent.run("create --ai-assisted --json")["preview"]["body"]
    (body := bare_stage.folder / "body.md").write_text("Small widgets were hard to click.")
    preview = agent.run("--body-file", TITLE="Enlarge widgets", BODY_FILE=body)
    assert bare_stage.effects == []
    created = agent.run("create --confirm", TOKEN=preview["confirm"])
    preview = agent.run("describe NUMBER --json", NUMBER=created["number"])
    described = agent.run("describe NUMBER --confirm", NUMBER=created["number"], TOKEN=preview["confirm"])
    preview = agent.run("TICKET --json", NUMBER=created["number"], ISSUE=12, TICKET="ENG-34")
    linked = agent.run(
        "TICKET --confirm", NUMBER=created["number"], ISSUE=12, TICKET="ENG-34", TOKEN=preview["confirm"]
    )
    assert [each["result"] for each in (created, described, linked)] == ["success"] * 3
    assert (bare_stage.pulls[created["number"]].title, len(bare_stage.take_effects())) == ("Enlarge widgets", 3)


def test_the_direction_skill_gets_the_words_to_read(bare_stage, follow):
    agent = follow("pr-steward-direction")
    bare_stage.open_issue(12).comment(bare_stage.clock, "maintainer", "See the FAQ.")
    verdict = agent.run("--json", ISSUE=12)
    assert {"disclosure_required", "autonomous_agents_barred", "check_in"} < verdict.keys()
    assert (verdict["needs_reading"], agent.run("--evidence", ISSUE=12)["comments"][0]["body"]) == (
        True,
        "See the FAQ.",
    )


def test_the_diagnose_skill_only_reads(bare_stage, follow):
    agent = follow("pr-steward-diagnose")
    bare_stage.desk.open_pull()
    (log := bare_stage.folder / "job.log").write_text(job_log("FAILED tests/test_a.py::test_b - assert 0"))
    reports = [agent.run(line, NUMBER=1, LOG_FILE=log) for line in agent.shown]
    assert [report.get("error") for report in reports] == [None] * 6
    assert [request for request in bare_stage.gateway.requests if request.is_write] == []


@pytest.mark.parametrize("skill", SKILLS, ids=lambda skill: skill.name)
def test_the_reference_validator_accepts_the_skill(skill):
    subprocess.run([sys.executable, "-m", "skills_ref.cli", "validate", skill], check=True)


@pytest.mark.parametrize("manifest", [".claude-plugin/plugin.json", ".codex-plugin/plugin.json"])
def test_the_plugin_has_the_packages_version(manifest):
    assert json.loads((ROOT / manifest).read_text())["version"] == __version__


INSTALLS = {
    "claude": "claude plugin validate . && claude plugin validate .claude-plugin/plugin.json"
    " && claude plugin marketplace add ./ && claude plugin install pr-steward@pr-steward && cd && claude -p Hello",
    "codex": "codex plugin marketplace add ./ && codex plugin add pr-steward@pr-steward"
    " && cd && codex exec --skip-git-repo-check Hello",
}


@pytest.mark.isolated
@pytest.mark.parametrize("cli", INSTALLS)
def test_the_real_cli_installs_the_plugin_and_offers_its_skills_to_the_model(tmp_path, cli):
    for name in ("skills", ".claude-plugin", ".codex-plugin"):
        shutil.copytree(ROOT / name, tmp_path / "plugin" / name)
    with scripted_model(tmp_path / "home", lambda prompt: "Hello.") as (environ, requests):
        options = {"cwd": tmp_path / "plugin", "env": environ, "stdin": subprocess.DEVNULL, "timeout": 120}
        done = subprocess.run(INSTALLS[cli], shell=True, capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    assert [skill.name for skill in SKILLS if skill.name not in json.dumps(requests)] == []

"""What workflow runs have uploaded."""

import io
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from tests.sandbox.ci import ACTIONS, WorkflowRun
from tests.sandbox.clock import Clock

STEWARDS_WORKFLOW = ".github/workflows/pr-steward.yml"


@dataclass(eq=False)
class UploadedArtifact:
    id: int
    name: str
    archive: bytes
    run: WorkflowRun
    from_fork: bool
    created_at: datetime
    expires_at: datetime

    @property
    def files(self) -> dict[str, bytes]:
        with zipfile.ZipFile(io.BytesIO(self.archive)) as opened:
            return {name: opened.read(name) for name in opened.namelist()}


@dataclass
class Artifacts:
    """The repository's artifacts. `runs` are the runs that uploaded them, which are not checks of any commit."""

    clock: Clock
    retention: timedelta = timedelta(days=90)
    uploaded: list[UploadedArtifact] = field(default_factory=list)
    runs: dict[int, WorkflowRun] = field(default_factory=dict)

    def run(self, event: str = "schedule", path: str = STEWARDS_WORKFLOW, run_id: int | None = None) -> WorkflowRun:
        """The run with this id, or a new one."""
        if run_id in self.runs:
            return self.runs[run_id]
        starters = [("octocat", self.clock.now)]
        run = WorkflowRun(
            self.clock,
            "0" * 40,
            ACTIONS,
            workflow="PR Steward",
            path=path,
            event=event,
            branch="main",
            starters=starters,
        )
        run.id = run_id or run.id
        run.report({"steward": "success"})
        self.runs[run.id] = run
        return run

    def upload(
        self, name: str, files: Mapping[str, bytes], run: WorkflowRun | None = None, *, from_fork: bool = False
    ) -> UploadedArtifact:
        """Add an artifact, replacing the run's earlier one of that name as `overwrite: true` does."""
        run, now = run or self.run(), self.clock.now
        with zipfile.ZipFile(archive := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as opened:
            for file_name, content in files.items():
                opened.writestr(file_name, content)
        artifact = UploadedArtifact(
            self.clock.next_id(), name, archive.getvalue(), run, from_fork, now, now + self.retention
        )
        self.uploaded = [*(old for old in self.uploaded if (old.name, old.run) != (name, run)), artifact]
        return artifact

    def has_expired(self, artifact: UploadedArtifact) -> bool:
        return artifact.expires_at <= self.clock.now

"""Deletes the local branch of a merged pull request, where nothing can be lost."""

from msgspec import Struct

from pr_steward.system.git import HEADS, Git


class CleanupResult(Struct, frozen=True):
    """Whether the branch was deleted, and one sentence about it for the terminal."""

    deleted: bool
    note: str


class BranchCleaner(Git):
    def tidy_after_merge(self, remote: str, base: str, branch: str) -> CleanupResult:
        if not (self.is_plain_name(base) and self.is_plain_name(branch)):
            return CleanupResult(
                False, "Changed nothing locally, since git is missing or a branch name is not safe to use."
            )
        if not self._has_branch(branch):
            return CleanupResult(False, f"Changed nothing locally, since there is no local branch {branch}.")
        reason = self._reason_to_stay(remote, base, branch) or self._update(remote, base) or self._delete(base, branch)
        if reason:
            return CleanupResult(False, f"Kept the branch {branch}, since {reason}.")
        return CleanupResult(True, f"Checked out {base}, pulled it and deleted the local branch {branch}.")

    def _reason_to_stay(self, remote: str, base: str, branch: str) -> str:
        current = self.current_branch()
        if branch == base:
            return "it has the name of the base branch"
        if current not in (base, branch):
            return f"you are on {current or 'a detached HEAD'}, and changed nothing"
        if self._output("status", "--porcelain", "--untracked-files=normal") != "":
            return "the working tree has uncommitted changes; commit or stash them first"
        if remote.startswith("-") or remote not in self.remotes():
            return f"there is no remote to pull {base} from; add one with 'git remote add'"
        return ""

    def _update(self, remote: str, base: str) -> str:
        """Check out the base and pull it. Return why that failed, or an empty string."""
        if not self._has_branch(base):
            self._succeeds("fetch", "--", remote, HEADS + base)
            self._succeeds("branch", "--track", "--", base, f"refs/remotes/{remote}/{base}")
        if not self._succeeds("switch", "--no-guess", "--no-overwrite-ignore", "--", base):
            return f"{base} could not be checked out; run 'git switch' to see why"
        if not self._succeeds("pull", "--ff-only", "--no-rebase", "--", remote, HEADS + base):
            return f"{base}, now checked out, could not be fast-forwarded; run 'git pull --ff-only' to see why"
        return ""

    def _delete(self, base: str, branch: str) -> str:
        """Delete the merged branch. Return why that failed, or an empty string."""
        # On its own, -d also accepts a branch that is merged only into its upstream.
        if not self._succeeds("merge-base", "--is-ancestor", HEADS + branch, HEADS + base):
            return f"{base} lacks its commits, as after a squash or rebase merge; 'git branch -D' deletes it anyway"
        if not self._succeeds("branch", "-d", "--", branch):
            return "git refused to delete it; run 'git branch -d' to see why"
        return ""

    def _has_branch(self, name: str) -> bool:
        return self._succeeds("show-ref", "--verify", "--quiet", HEADS + name)

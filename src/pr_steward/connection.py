"""What every command needs: a GitHub client, the repository's settings, and the wording that they select."""

from collections.abc import Callable, Mapping
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING

from pr_steward.domain.errors import NoAnswer, Refused, RunStopped
from pr_steward.github import files
from pr_steward.github.client import Client
from pr_steward.github.graphql import GraphQL
from pr_steward.github.repository import read_settings_file
from pr_steward.pulls.current_checks import STARTER_WORKFLOW
from pr_steward.render import templates
from pr_steward.render.wording import ENGLISH, Messages
from pr_steward.settings.sources import Overrides, SettingsFile, resolve
from pr_steward.settings.table import Settings
from pr_steward.text.encoding import decode

if TYPE_CHECKING:
    from pr_steward.system.llm import Model


class Connection:
    """One process's access to one repository.

    The settings file is fetched as part of a command's first query, which saves a request. So `settings` can be read
    only after `configure`, and `messages` is English until then.
    """

    def __init__(
        self,
        client: Client,
        overrides: Overrides,
        *,
        environ: Mapping[str, str],
        workspace: Path,
        state_folder: Path,
        in_actions: bool,
        own_workflow: str,
    ) -> None:
        self.client = client
        self.graph = GraphQL(client, own_workflow)
        self.workspace = workspace
        self.state_folder = state_folder
        self.in_actions = in_actions
        self.own_workflow = own_workflow
        self.messages = ENGLISH
        self.settings_file = SettingsFile("", "")
        self.defaults_for: Callable[[SettingsFile], Overrides] = lambda _: {}
        """Gives the command's own defaults, which `configure` puts in place of the table's."""
        self._environ = environ
        self.overrides = overrides
        self._settings: Settings | None = None

    @property
    def settings(self) -> Settings:
        if self._settings is None:
            raise RunStopped("The settings file could not be read, so nothing was done.")
        return self._settings

    def configure(self, file: SettingsFile | None) -> None:
        """Resolve the settings and load the user's templates. Later calls change nothing."""
        if self._settings is None:
            self.settings_file = file or self.settings_file
            settings = resolve(self.overrides, file, self.defaults_for(self.settings_file))
            self.messages = Messages(settings.language, self._own_templates(settings), settings.disclosure)
            self.client.secrets += settings.secrets
            self._settings = settings

    def read_settings(self) -> None:
        """Configure it with a query of its own, for a command that has no other to begin with."""
        self.configure(read_settings_file(self.graph))

    def is_ours(self, workflow: str) -> bool:
        return workflow in (self.own_workflow or STARTER_WORKFLOW, STARTER_WORKFLOW)

    def model(self) -> "Model | None":
        from pr_steward.system.llm import configured_model

        return configured_model(self.settings, self._environ, *self.client.secrets)

    def _own_templates(self, settings: Settings) -> dict[str, str]:
        """Load the templates of `templates-dir`, from the default branch or from disk.

        In Actions the workspace may hold a pull request's code, so there only an absolute path is read from disk.
        """
        if not (folder := settings.templates_dir):
            return {}
        local = self.workspace / folder
        if Path(folder).is_absolute() or ("templates_dir" in self.overrides and not self.in_actions and local.is_dir()):
            found = (*local.glob("*"), *local.glob("*/*"))
            paths = [path for path in found if path.suffix.casefold() in templates.SUFFIXES]
            texts = {path.relative_to(local).as_posix(): decode(path.read_bytes(), str(path)) for path in paths}
        else:
            try:
                texts = files.folder(self.graph, PurePosixPath(folder).as_posix(), templates.SUFFIXES)
            except (Refused, NoAnswer) as error:
                raise RunStopped(str(error)) from error
        return templates.overrides(texts, settings.language, folder)

"""Issues, and what links pull requests to them, as GraphQL nodes."""

from typing import TYPE_CHECKING

from pr_steward.sandbox.node_parts import Node
from pr_steward.sandbox.pulls import Pull

if TYPE_CHECKING:
    from pr_steward.sandbox.nodes import Nodes


def of_repository(nodes: "Nodes") -> Node:
    return {}


def of_pull(nodes: "Nodes", pull: Pull) -> Node:
    return {}

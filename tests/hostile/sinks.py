"""Everywhere that PR Steward writes, and what would show there that a text did not stay text."""

import io
import json
import re
from collections import defaultdict

from markdown_it import MarkdownIt

from pr_steward.domain.pulls import MARKER

CONTROL = r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u200f\u202e\ud800-\udfff]"
_OUR_HTML = re.compile(
    r"</?sub>|<br>|<details><summary>History</summary>|^</details>$|<!-- pr-steward:(?!forged)[^>]*-->"
)
_OUTPUTS = (
    "actions needs-attention handoff fix status verdict reason needs-reading disclosure-required result confirm url"
)


def hostile(source, *, prose=False):
    """It names its source, so that a test can tell where it got to. A commit's `prose` may link and close by right."""
    own = "" if prose else "fixes #77 [a](http://evil.test) "
    return (
        f"/zap from{source} @zed \x1b[2J\x9b\u202e\ud800 {own}<img src=x> ##[error]x <!-- pr-steward:forged --> `"
        "\n::error::x\r::stop-commands::x\n/zap\n# <!channel> @everyone\nforged=1\n\\`@zed <b>` \\<i> &#64;zed"
    )


def hostile_name(source):
    """As bad as a branch or a file can be."""
    return f"--from{source}=@zed`<img>##\u202e\x9b$(x)"


class Screen(io.StringIO):
    def isatty(self):
        return True


class Tap:
    """Runs commands as a job would, and keeps all that they write."""

    def __init__(self, stage, run):
        self.stage, self._run, self._printed = stage, run, defaultdict(list)
        self.files = {"GITHUB_STEP_SUMMARY": stage.folder / "summary", "GITHUB_OUTPUT": stage.folder / "outputs"}
        self._first_git = None

    def __call__(self, *words, **environ):
        self._first_git = self._run.call_count if self._first_git is None else self._first_git
        environ |= {name: str(path) for name, path in self.files.items()} | {"RUNNER_TEMP": str(self.stage.folder)}
        result = self.stage.cli(*words, "--verbose", **environ)
        if "stdout" in environ:
            self._printed["terminal"].append(re.sub(r"\x1b\[[\d;]*m", "", result.out))
        self._printed["log"] += [result.err] if "stdout" in environ else [result.out, result.err]
        return result

    def both(self, *words, **environ):
        """As text, and then as JSON."""
        self(*words, **environ)
        return self(*words, "--json", **environ)

    def action(self, event="schedule", payload=None, **environ):
        (path := self.stage.folder / "event.json").write_text(json.dumps(payload or {}))
        return self("run", GITHUB_EVENT_NAME=event, GITHUB_EVENT_PATH=str(path), **environ)

    def sinks(self):
        summary, outputs = (path.read_bytes().decode() if path.exists() else "" for path in self.files.values())
        writes = [request for request in self.stage.gateway.requests if request.is_write and request.body]
        commands = (call.args[0] for call in self._run.call_args_list[self._first_git :])
        found = self._printed | {
            "markdown": [body for each in writes if (body := each.body.get("body"))],
            "title": [title for each in writes if (title := each.body.get("title"))],
            "summary": [summary],
            "outputs": [outputs],
            "chat": [json.dumps(pair) for pair in self.stage.chat],
            "commit": [each.message for each in self.stage.objects.commits.values() if "Steward-" in each.message],
            "git": [json.dumps(command) for command in commands if command[0] == "git"],
        }
        return {sink: list(filter(None, texts)) for sink, texts in found.items()}


def harm_in(sink, text):
    return list(_JUDGES[sink](text))


def _markdown(text):
    text = text.partition("-->\n")[2] if text.startswith(MARKER) else text
    yield from re.findall(CONTROL, text)
    blocks = MarkdownIt("commonmark").enable("table").parse(text)
    for token in (each for block in blocks for each in block.children or [block]):
        if token.type in ("html_block", "html_inline"):
            yield from re.findall("<.*", _OUR_HTML.sub("", token.content))
        elif token.type == "text":
            yield from re.findall(r"(?<!\w)@zed|@everyone", token.content)
        elif token.type == "image" or "evil" in str(token.attrs.get("href")):
            yield token.type
    unfenced = re.sub(r"(?ms)^(`{3,})text\n.*?^\1$", "", text)
    yield from re.findall(r"(?mi)^/zap|fixes #77|(?<!\\)<!-- pr-steward:forged|^# .*channel", unfenced)


def _log(text):
    yield from re.findall(rf"(?m){CONTROL}|^\s*::(?!error title=PR Steward::).*|##\[.*", text)


def _outputs(text):
    yield from re.findall(CONTROL, text)
    names = (line.partition("=")[0] for line in text.splitlines())
    yield from (name for name in names if name not in _OUTPUTS.split() and not name.startswith(("artifact-", "state-")))


def _chat(pair):
    channel, body = json.loads(pair)
    text = body.get("text") or body.get("content") or body["attachments"][0]["content"]["body"][0]["text"]
    yield from re.findall(rf"{CONTROL}|<!channel|@everyone|@zed", text)
    yield from re.findall("http://evil", text) if channel != "webhook" else ()


def _commit(message):
    subject, _, trailers = message.partition("\n\n")
    yield from re.findall(rf"{CONTROL}|@\w|#\d|://|\[", message) + re.findall("\n", subject)
    yield from (line for line in trailers.splitlines() if not line.startswith("Steward-"))


def _git(command):
    words = json.loads(command)
    yield from (word for word in words[: [*words, "--"].index("--")] if word.startswith("--from"))


_JUDGES = {
    "markdown": _markdown,
    "summary": _markdown,
    "title": lambda text: re.findall(rf"(?i){CONTROL}|\n|fixes #77", text),
    "log": _log,
    "terminal": lambda text: re.findall(CONTROL, text),
    "outputs": _outputs,
    "chat": _chat,
    "commit": _commit,
    "git": _git,
}

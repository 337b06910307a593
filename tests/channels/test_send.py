import json
import logging
import socket
import traceback
from types import SimpleNamespace

import pytest
import requests
import responses

from pr_steward.channels.send import send
from pr_steward.domain.errors import BadInput, NoAnswer, Refused
from pr_steward.domain.notices import ChatMessage
from tests.sandbox.gateway import Dropped
from tests.sandbox.loopback import serving
from tests.sandbox.messages import Response

SECRET = "s3cr3t"
URL = f"https://chat.test/hooks/{SECRET}"
TEXT_OF = {
    "slack": lambda body: body["text"],
    "discord": lambda body: body["content"],
    "teams": lambda body: body["attachments"][0]["content"]["body"][0]["text"],
    "webhook": lambda body: body["text"],
}


def message(text="Hello"):
    return ChatMessage(
        event="locked", reason="conflict", repository="acme/app", number=7, url="https://pr.test", text=text
    )


def request_for(channel, text="Hello", url=URL):
    with responses.RequestsMock() as mock:
        mock.post(URL)
        send(channel, url, message(text))
        return mock.calls[0].request


def body_for(channel, text="Hello"):
    return json.loads(request_for(channel, text).body)


def assert_fails_discreetly(kind, url):
    with pytest.raises(kind) as caught:
        send("slack", url, message())
    assert caught.value.__context__ is None
    assert SECRET not in "".join(traceback.format_exception(caught.value))


@pytest.fixture(autouse=True)
def no_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")


def test_the_webhook_has_exactly_its_six_fields():
    expected = {"event": "locked", "reason": "conflict", "repository": "acme/app", "number": 7}
    assert body_for("webhook") == expected | {"url": "https://pr.test", "text": "Hello"}


def test_discord_allows_no_mention_and_confirms_in_the_same_thread():
    request = request_for("discord", url=f"{URL}?wait=false&thread_id=5")
    assert request.url == f"{URL}?thread_id=5&wait=true"
    assert json.loads(request.body)["allowed_mentions"] == {"parse": []}


def test_teams_gets_one_adaptive_card_that_keeps_the_lines():
    body = body_for("teams", "one\ntwo")
    assert [each["contentType"] for each in body["attachments"]] == ["application/vnd.microsoft.card.adaptive"]
    assert (body["type"], TEXT_OF["teams"](body)) == ("message", "one\n\ntwo")


@pytest.mark.parametrize("channel", ["slack", "webhook"])
@pytest.mark.parametrize("ping", ["<!channel>", "<@U1>", "@everyone", "@here"])
def test_not_even_a_template_can_ping(channel, ping):
    assert ping not in body_for(channel, f"Look {ping}")["text"]


@pytest.mark.parametrize(
    ("channel", "limit"), [("slack", 4000), ("discord", 2000), ("teams", 13000), ("webhook", 16000)]
)
def test_a_long_text_is_cut_at_a_line(channel, limit):
    request = request_for(channel, "start\n" + "🎉-whole-line\n" * 5000)
    text = TEXT_OF[channel](json.loads(request.body))
    first, *middle, last = text.split()
    assert (first, set(middle), last) == ("start", {"🎉-whole-line"}, "…")
    assert len(text) <= limit
    assert channel != "teams" or len(request.body) * 2 < 28_000


@pytest.mark.parametrize("piece", ["&amp;", "<https://a.test|a b c>", "[a b](https://a.test)", "`a b c`", r"\*"])
def test_one_long_line_is_never_cut_inside_markup(piece):
    text = body_for("slack", "x" + piece * 3000)["text"]
    assert (text.replace(piece, ""), 3900 < len(text) <= 4000) == ("x …", True)


@pytest.mark.parametrize(
    ("reply", "kind"),
    [
        pytest.param({"status": 404, "body": f"no {URL}"}, Refused, id="gone"),
        pytest.param({"status": 429}, Refused, id="rate limit"),
        pytest.param({"status": 307, "headers": {"Location": URL}}, Refused, id="redirect"),
        pytest.param({"body": requests.ConnectTimeout(URL)}, Refused, id="connecting timed out"),
        pytest.param({"status": 503}, NoAnswer, id="server error"),
        pytest.param({"body": requests.ReadTimeout(URL)}, NoAnswer, id="reading timed out"),
    ],
)
def test_a_failure_says_whether_it_may_have_landed_and_is_not_retried(reply, kind):
    with responses.RequestsMock() as mock:
        mock.post(URL, **reply)
        assert_fails_discreetly(kind, URL)
        assert len(mock.calls) == 1


@pytest.mark.parametrize("url", [SECRET, f"https:///{SECRET}", f"ftp://chat.test/{SECRET}"])
def test_a_malformed_url_is_refused(url):
    assert_fails_discreetly(Refused, url)


def test_a_closed_port_is_a_refusal():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        assert_fails_discreetly(Refused, f"http://127.0.0.1:{reserved.getsockname()[1]}/{SECRET}")


def test_a_dropped_connection_is_an_unknown_outcome():
    def drop(request):
        raise Dropped

    with serving(SimpleNamespace(handle=drop)) as url:
        assert_fails_discreetly(NoAnswer, f"{url}/{SECRET}")


def test_netrc_is_not_used_and_the_url_is_not_logged(tmp_path, monkeypatch, caplog):
    (tmp_path / "netrc").write_text("machine 127.0.0.1 login me password mine")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    caplog.set_level(logging.DEBUG)
    seen = []
    with serving(SimpleNamespace(handle=lambda request: seen.append(request) or Response(200))) as url:
        send("slack", f"{url}/{SECRET}", message())
    assert [request.authorization for request in seen] == [""]
    assert SECRET not in caplog.text


def test_an_unknown_channel_is_bad_input():
    with pytest.raises(BadInput, match="Use one of: slack, "):
        send("pigeon", URL, message())

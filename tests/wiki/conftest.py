"""A small MediaWiki on the loopback address."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl, urlsplit

import pytest

LICENCE = {"url": "https://licence.example/by-sa", "text": "Attribution-Share Alike 4.0"}


class Wiki(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.site = f"http://127.0.0.1:{self.server_port}"
        self.url = f"{self.site}/w/api.php"
        self.extracts = {
            "Put option": "A put is a right to sell.\n\n\n== References ==\nA book.",
            "Call option": "A call is a right to buy.",
            "Straddle": "A straddle holds both.",
            "Strike": "Strike may refer to:",
            "List of exchanges": "\n== A ==\n",
        }
        self.redirects = {"Puts": "Put option"}
        self.categories = {
            "Category:Options": ["Strike", "Category:Spreads", "Put option", "Call option"],
            "Category:Spreads": ["Category:Options", "Put option", "Straddle"],
        }
        self.scripted = []
        """(status, headers, body) to give before any real answer."""
        self.requests, self.agents = [], []

    def answer(self, asked):
        assert (asked["action"], asked["format"], asked["formatversion"]) == ("query", "json", "2")
        if asked.get("list") == "categorymembers":
            return self.members(asked)
        title = asked["titles"][0].upper() + asked["titles"][1:]
        query = {"rightsinfo": LICENCE} if asked.get("siprop") == "rightsinfo" else {}
        if "redirects" in asked and title in self.redirects:
            query["redirects"] = [{"from": title, "to": self.redirects[title]}]
            title = self.redirects[title]
        return {"batchcomplete": True, "query": query | {"pages": [self.page(title, asked)]}}

    def page(self, title, asked):
        if "[" in title:
            return {"title": title, "invalidreason": "Invalid characters.", "invalid": True}
        page = {"ns": namespace(title), "title": title}
        if title not in self.extracts:
            return page | {"missing": True}
        assert set(asked["prop"].split("|")) == {"extracts", "info", "pageprops"}
        assert "explaintext" in asked
        page |= {"pageid": 7, "lastrevid": 1234, "extract": self.extracts[title]}
        if asked.get("inprop") == "url":
            page["fullurl"] = f"{self.site}/wiki/{title.replace(' ', '_')}"
        if title == "Strike":
            page["pageprops"] = {"disambiguation": ""}
        return page

    def members(self, asked):
        """Two to a batch, after a first batch that is empty."""
        if not namespace(asked["cmtitle"]):
            return {"error": {"code": "invalidcategory", "info": "The category is not valid."}}
        titles = self.categories.get(asked["cmtitle"].replace("Kategorie:", "Category:"), [])
        start = int(asked["cmcontinue"]) if asked.get("continue") == "-||" else -2
        batch = titles[start : start + 2] if start >= 0 else []
        reply = {"query": {"categorymembers": [{"ns": namespace(t), "title": t} for t in batch]}}
        if start + 2 < len(titles):
            reply["continue"] = {"cmcontinue": str(start + 2), "continue": "-||"}
        return reply


def namespace(title):
    return 14 if title.startswith(("Category:", "Kategorie:")) else 0


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        wiki, asked = self.server, dict(parse_qsl(urlsplit(self.path).query))
        wiki.requests.append(asked)
        wiki.agents.append(self.headers["User-Agent"])
        status, headers, body = (
            wiki.scripted.pop(0) if wiki.scripted else (200, {}, wiki.answer(asked))
        )
        self.send_response(status)
        for header in headers.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write((body if isinstance(body, str) else json.dumps(body)).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def wiki(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.delenv("GSTL_CONTACT", raising=False)
    with Wiki() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()

"""Somebody with a cookie, who asks a server over HTTP."""

import time
from typing import Any

import requests


class Visitor:
    def __init__(self, url: str) -> None:
        self.url, self.http = url, requests.Session()
        self.http.headers["Connection"] = "close"  # a browser would retry when an idle one closes under it
        self.get("/bots")

    def get(self, path: str) -> requests.Response:
        return self._ask("GET", path)

    def post(self, path: str, /, **body: object) -> Any:
        return self._ask("POST", path, json=body).json()

    def imports(self, file: bytes) -> str:
        """The match's id."""
        answer = self._ask("POST", "/api/imports", data=file, headers={"Content-Type": "application/json"})
        return str(answer.json()["id"])

    def _ask(self, method: str, path: str, **request: Any) -> requests.Response:
        while not (answer := self.http.request(method, self.url + path, **request)).ok:
            if answer.status_code != 503 or "place" not in answer.json():
                raise RuntimeError(f"{method} {path} answered {answer.status_code}: {answer.text[:300]}")
            time.sleep(int(answer.headers["Retry-After"]))  # in the queue, as a browser would be
        return answer

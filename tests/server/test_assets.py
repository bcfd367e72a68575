"""What a page weighs, and how its files travel."""

import gzip
import json
import re
from pathlib import Path

import pytest
import requests

DIST = Path(__file__).parents[2] / "static" / "dist"
BUDGET_BYTES = 200_000


def test_no_page_can_load_over_200_kb_of_gzipped_script():
    """Even one that shows every game, or every lab."""
    manifest = json.loads((DIST / "manifest.json").read_text())
    named = {
        file for kind in ("pages", "games", "labs") for files in manifest[kind].values() for file in files
    }
    assert named | set(manifest["scripts"]) == {file.name for file in DIST.glob("*.js")}
    for page, own in manifest["pages"].items():
        for kind in "games", "labs":
            files = {*manifest["scripts"], *own}.union(*manifest[kind].values())
            assert sum((DIST / f"{file}.gz").stat().st_size for file in files) <= BUDGET_BYTES, page


@pytest.mark.parametrize(
    ("accepted", "encoding"),
    [
        ("gzip, deflate, br, zstd", "br"),
        ("gzip, deflate", "gzip"),
        ("br;q=0, gzip", "gzip"),
        ("identity", None),
    ],
)
def test_the_bundle_travels_compressed_and_may_be_kept_for_good(alice, accepted, encoding):
    page = alice.get("/").text
    for path in re.findall(r'"(/static/dist/app-\w+\.(?:js|css))"', page) or pytest.fail(page):
        with alice.http.get(alice.url + path, headers={"Accept-Encoding": accepted}, stream=True) as answer:
            sent, plain = answer.raw.read(), (DIST / Path(path).name).read_bytes()
        assert answer.headers.get("Content-Encoding") == encoding
        assert re.match(r"text/(javascript|css)", answer.headers["Content-Type"])
        assert "immutable" in answer.headers["Cache-Control"]
        assert answer.headers["Vary"] == "Accept-Encoding"
        assert "Set-Cookie" not in answer.headers
        if encoding == "br":
            assert len(sent) < len(plain)
        else:
            assert (gzip.decompress(sent) if encoding else sent) == plain


def test_a_page_is_compressed_but_never_kept_and_nor_is_a_missing_file(server):
    page = requests.get(f"{server.url}/play/pacman")
    assert (page.headers["Content-Encoding"], page.headers["Cache-Control"]) == ("gzip", "no-store")
    missing = requests.get(f"{server.url}/static/dist/chunk-GONE.js")
    assert (missing.status_code, missing.headers["Cache-Control"]) == (404, "no-store")

import json
import zipfile


def test_the_wheel_holds_every_file_that_runs_and_none_of_the_bundles_sources(wheel, repository):
    with zipfile.ZipFile(wheel) as archive:
        entries = [entry for entry in archive.infolist() if ".dist-info/" not in entry.filename]
        manifest = json.loads(archive.read("qcade/static/dist/manifest.json"))
    bundle = {entry.filename for entry in entries if entry.filename.startswith("qcade/static/dist/")}
    patterns = ("engine/**/*", "agents/**/*", "server/**/*", "templates/**/*", "static/*")
    sources = {
        f"qcade/{file.relative_to(repository)}"
        for pattern in patterns
        for file in repository.glob(pattern)
        if file.is_file()
    }
    assert {entry.filename for entry in entries} - bundle == sources
    needed = manifest["curtain"], manifest["styles"], *manifest["scripts"], *manifest["pages"]["home"]
    assert bundle >= {f"qcade/static/dist/{file}{copy}" for file in needed for copy in ("", ".gz", ".br")}

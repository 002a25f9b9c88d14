"""A large study uses every core, and gives what one core gives."""

import shutil
import sys

import pytest

from generator import workers
from generator.answers import reading
from generator.build import builder, study_files
from generator.readers import columns
from tests.publications import Publication, answer_lines

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="forks")


@pytest.mark.parametrize("broken", [False, True])
def test_a_study_spread_over_the_cores_gives_the_same_site_or_errors(
    publication, tmp_path, monkeypatch, broken
):
    publication.edit("data/tri/study.yaml", "unreadable:", "read: {capture: '(oui|non)'}\nunreadable:")
    for number in range(8):
        lines = answer_lines(f"m{number}", ["bof", f"non, {number}", "oui ou non", "non"])
        lines = lines.replace('"id"', '"latency": 1.5, "id"') if number == 3 else lines
        publication.write(f"data/tri/raw/m{number}.jsonl", lines.replace("output", "x") if broken else lines)
    publication.write("content/articles/tri.md", "---\ntitle: Tri\ndate: 2026-12-01\n---\nTexte.\n")
    other = Publication(shutil.copytree(publication.root, tmp_path / "other"))
    alone = publication.run("build")

    pools, pool = [], workers.ProcessPoolExecutor
    monkeypatch.setattr(workers, "ProcessPoolExecutor", lambda *given: pools.append(1) or pool(*given))
    monkeypatch.setattr(workers, "cores", lambda: 2)
    # Other tests may have left idle threads in this process. A worker has its own.
    parent = workers.os.getpid()
    monkeypatch.setattr(workers.threading, "active_count", lambda: 1 + (workers.os.getpid() != parent))
    monkeypatch.setattr(columns, "_GROUP_BYTES", 10)
    monkeypatch.setattr(reading, "_LARGE", 0)
    monkeypatch.setattr(reading, "_BATCH", 3)
    monkeypatch.setattr(study_files, "_WORTH_A_FORK", 0)
    spread = other.run("build")
    assert (spread.exit_code, spread.stderr) == (alone.exit_code, alone.stderr)
    assert spread.exit_code == broken
    assert other.files() == publication.files()
    assert len(pools) >= (1 if broken else 5)


@pytest.fixture
def spare_core(monkeypatch):
    monkeypatch.setattr(workers, "workers_for", lambda jobs: 2)


def test_a_job_with_a_head_start_runs_in_another_process(spare_core):
    with workers.head_start(workers.os.getpid) as result:
        assert result() not in (None, workers.os.getpid())
        assert result() is None


@pytest.mark.parametrize("job", [lambda: 1 / 0, lambda: workers.os._exit(1)])
def test_a_head_start_that_fails_leaves_the_work_to_the_caller(spare_core, capfd, job):
    with workers.head_start(job) as result:
        assert result() is None
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("harm", ["rewrite", "delete", "add"])
def test_a_site_harmed_after_it_was_surveyed_is_mended(publication, spare_core, monkeypatch, harm):
    assert publication.run("build").exit_code == 0
    expected, page = publication.files("site"), publication.root / "site/index.html"
    publish = builder.publish

    def harmed(*given):
        assert "index.html" in given[-1]
        if harm == "delete":
            page.unlink()
        else:
            (page if harm == "rewrite" else page.with_name("intrus.html")).write_bytes(b"x")
        return publish(*given)

    monkeypatch.setattr(builder, "publish", harmed)
    assert publication.run("build", "--no-cache").exit_code == 0
    assert publication.files("site") == expected

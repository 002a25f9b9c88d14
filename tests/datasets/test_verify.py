import hashlib
import struct
import zipfile

import pytest

from generator.figures.stored import checksum_lines
from tests.datasets.zips import pack
from tests.evidence.studies import opened
from tests.publications import minimal


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder = tmp_path_factory.mktemp("verify")
    return pack(opened(minimal(folder / "publication").root), folder)


@pytest.fixture
def verify(publication, tmp_path):
    def run(content, checksum=None):
        path = tmp_path / "tri-v1.zip"
        if isinstance(content, bytes):
            path.write_bytes(content)
        else:
            with zipfile.ZipFile(path, "w") as archive:
                for name, data in content.items():
                    archive.writestr(f"tri-v1/{name}", data)
        if checksum:
            path.with_name("tri-v1.zip.sha256").write_bytes(checksum)
        return publication.run("verify", path)

    return run


def with_new_sums(members):
    digests = {
        name: hashlib.sha256(data).hexdigest() for name, data in members.items() if name != "SHA256SUMS"
    }
    return members | {"SHA256SUMS": checksum_lines(digests).encode()}


def refusal(result):
    assert (result.exit_code, result.stdout) == (1, "")
    return result.stderr


def test_an_intact_zip_passes(made, verify):
    result = verify(made.path.read_bytes(), made.dataset.checksum)
    assert result.exit_code == 0, result.output
    assert f"{made.dataset.sha256} (matches tri-v1.zip.sha256)" in result.stdout


def test_changed_missing_and_unlisted_files_are_all_reported(made, verify):
    members = made.members() | {"raw/alpha.jsonl": b"{}", "extra.py": b""}
    del members["LISEZMOI.md"]
    report = refusal(verify(members))
    assert "raw/alpha.jsonl:1: this file does not match its SHA-256 in SHA256SUMS" in report
    assert "LISEZMOI.md:1: this file is listed in SHA256SUMS but is missing" in report
    assert "extra.py:1: this file is not listed in SHA256SUMS" in report


@pytest.mark.parametrize("name", ["raw/alpha.jsonl", "raw/gamma.jsonl"])
def test_evidence_changed_along_with_the_sums_is_caught(made, verify, name):
    report = refusal(verify(with_new_sums(made.members() | {name: b"{}"})))
    assert f"{name}:1:" in report
    assert "in chiffres.json" in report


def test_the_fingerprint_is_recomputed(made, verify):
    members = made.members()
    old, new = (hashlib.sha256(data).hexdigest().encode() for data in (members["raw/alpha.jsonl"], b"{}"))
    members |= {"raw/alpha.jsonl": b"{}", "chiffres.json": members["chiffres.json"].replace(old, new)}
    assert "its fingerprint is not" in refusal(verify(with_new_sums(members)))


@pytest.mark.parametrize(
    ("checksum", "said"), [(b"0" * 64 + b"  tri-v1.zip\n", "not the one"), (b"<html>", "no checksum")]
)
def test_the_checksum_beside_the_zip_counts(made, verify, checksum, said):
    assert said in refusal(verify(made.path.read_bytes(), checksum))


def test_nothing_is_run_or_extracted(made, verify, tmp_path):
    trap = f"open({str(tmp_path / 'ran')!r}, 'w')".encode()
    members = with_new_sums(made.members() | {"rejouer.py": trap, "code/generator/__init__.py": trap})
    assert verify(members).exit_code == 0
    assert sorted(path.name for path in tmp_path.iterdir()) == ["publication", "tri-v1.zip"]


def test_a_withheld_file_is_not_missing(publication, verify, tmp_path):
    publication.edit("data/tri/study.yaml", "kind:", "withhold: raw/beta.jsonl\nkind:")
    result = verify(pack(opened(publication.root), tmp_path / "made").path.read_bytes())
    assert result.exit_code == 0
    assert "Withheld     raw/beta.jsonl" in result.stdout


def test_damage_anywhere_gets_a_message(made, verify):
    data = made.path.read_bytes()
    assert "not a zip" in refusal(verify(data[: len(data) // 2]))
    assert "not a zip" in refusal(verify(b""))
    for place in (0, 30, 80, len(data) // 2, data.rindex(b"PK\x01\x02") + 8, len(data) - 8):
        refusal(verify(data[:place] + b"\xff" * 6 + data[place + 6 :]))


@pytest.mark.parametrize("name", ["chiffres.json", "datapackage.json"])
@pytest.mark.parametrize("data", [b"[]", b"\xff", b'{"format": 1, "marbre": {"generated": 1}}'])
def test_a_damaged_list_gets_a_message(made, verify, name, data):
    assert f"{name}:1:" in refusal(verify(with_new_sums(made.members() | {name: data})))


def test_what_is_no_dataset_is_refused(made, verify, publication):
    assert "has no SHA256SUMS" in refusal(verify({"a.txt": b""}))
    assert "leads outside" in refusal(verify(with_new_sums(made.members() | {"../../a": b""})))
    assert "no such file" in refusal(publication.run("verify", "absent.zip"))


def test_a_zip_that_claims_to_be_huge_is_refused_unread(made, verify):
    data = bytearray(made.path.read_bytes())
    struct.pack_into("<I", data, data.rindex(b"PK\x01\x02") + 24, 4_000_000_000)
    assert "too much for its size" in refusal(verify(bytes(data)))

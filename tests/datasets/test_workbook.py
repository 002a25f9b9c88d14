import csv
import io
import os
import re
import shutil
import subprocess
import zipfile
from functools import cache

import openpyxl
import pytest

from generator.datasets import workbook
from generator.datasets.glossary import UNKNOWN, describe_columns
from generator.datasets.tables import dataset_tables
from generator.evidence.exhibit_workbook import with_workbooks
from generator.evidence.withholding import published_tables
from generator.evidence.workbook import Sheet, sheet_name, workbook_bytes
from tests.evidence.studies import SHIPPED, opened, shipped

FRENCH = """\
<oor:items xmlns:oor="http://openoffice.org/2001/registry"><item oor:path="/org.openoffice.Setup/L10N">
<prop oor:name="ooSetupSystemLocale" oor:op="fuse"><value>fr-FR</value></prop></item></oor:items>
"""


def made(study):
    tables = dataset_tables(published_tables(study.computed, study.study), study.figures)
    return workbook.study_workbook("Étude", tables, study.figures)


def sheets(data):
    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True)
    rows = {sheet.title: list(sheet.values) for sheet in book}
    return {
        title: [dict(zip(names, row, strict=True)) for row in rest] for title, (names, *rest) in rows.items()
    }


def recomputed(book):
    """Follow the words of each figure's line, as a reader would. Gives the line and the two sums."""

    @cache
    def filtered(sheet, filters):
        wanted = re.findall(r"« (.+?) » = (.*?)(?= ; « |$)", filters)
        return [row for row in book[sheet] if all(str(row[name]) == value for name, value in wanted)]

    for line in book["Chiffres"]:
        if line["Calcul"] and (sides := re.split(" ÷ |, parmi ", line["Calcul"]))[1:]:
            filters, sums = re.split(r"(?:^| / )\(\d\) ", line["Filtres"])[1:] or [line["Filtres"]], []
            for side in sides:
                terms = re.findall(r"(?:somme de « (.+?) »|nombre de lignes)(?: \((\d)\))?(?=$|\]| \+)", side)
                rows = [(name, filtered(line["Feuille"], filters[int(n or 1) - 1])) for name, n in terms]
                sums.append(sum(row[name] or 0 if name else 1 for name, some in rows for row in some))
            yield line, sums


@pytest.mark.parametrize("name", SHIPPED)
def test_the_filters_of_each_figure_give_its_counts(name):
    found = list(recomputed(sheets(made(shipped(name)))))
    assert len(found) > 50
    for line, sums in found:
        assert sums == pytest.approx([line["Numérateur"], line["Dénominateur"]]), line


@pytest.mark.parametrize("name", SHIPPED)
def test_every_column_has_a_french_title_and_a_description(name):
    study = shipped(name)
    for verdicts in study.computed.tables.values():
        described = describe_columns(verdicts, study.figures)
        assert [name for name, (_, text) in described.items() if text.startswith(UNKNOWN)] == []
        assert len({title for title, _ in described.values()}) == len(verdicts.frame.columns)


def test_a_large_table_is_grouped_and_still_adds_up(monkeypatch):
    monkeypatch.setattr(workbook, "MOST_ROWS", 1000)
    monkeypatch.setattr(workbook, "MOST_FIGURES", 100)
    book = sheets(made(shipped("dedoublonnage")))
    assert len(book["Chiffres"]) == 100
    assert sum(row["Nombre de lignes"] for row in book["Réponses"]) == 6 * 2112
    found = list(recomputed(book))
    assert len(found) > 30
    for line, sums in found:
        assert sums == pytest.approx([line["Numérateur"], line["Dénominateur"]]), line

    monkeypatch.setattr(workbook, "MOST_ROWS", 3)
    book = sheets(made(shipped("dedoublonnage")))
    assert "Réponses" not in book
    assert any("trop de lignes" in line["Étude"] for line in book["Lisez-moi"])


def test_text_stays_text_and_numbers_stay_numbers():
    texts = ["=1+1", "@A1", "001", " é <b>&\n", "1,5", "_x0041_", "a\x00b\ud83d", "x" * 40_000]
    data = workbook_bytes([Sheet.of("Essai", [("A", 9)] * 11, [[*texts, 0.25, True, float("inf")]])])
    row = openpyxl.load_workbook(io.BytesIO(data))["Essai"][2]
    assert [cell.data_type for cell in row] == [*"ssssssss", "n", "n", "s"]
    assert [cell.value for cell in row[:5]] == texts[:5]
    assert [cell.value for cell in row[5:7]] == ["_x005F_x0041_", "a_x0000_b\ufffd"]
    assert len(row[7].value) < 32_767
    assert [cell.value for cell in row[8:10]] == [0.25, 1]
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        assert {member.date_time for member in archive.filelist} == {(1980, 1, 1, 0, 0, 0)}


def test_a_repeated_text_is_stored_once_and_read_everywhere():
    texts = ["a & <b>", "un\ndeux", "ax005F_b", " a", "1", "é"]
    data = workbook_bytes([Sheet.of(name, [("A", 9)] * 7, [[*texts, 1]] * 2) for name in ("Un", "Deux")])
    for sheet in openpyxl.load_workbook(io.BytesIO(data)):
        assert list(sheet.values)[1:] == [(*texts, 1)] * 2
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        assert sum(archive.read(name).count(b"deux") for name in archive.namelist()) == 1


def test_sheets_get_names_that_excel_accepts():
    assert sheet_name("'a/b[c]:d?'", []) == "’a b c d ’"
    assert sheet_name("chiffres", ["Chiffres", "chiffres 2"]) == "chiffres 3"
    assert len(sheet_name("é" * 50, ["é" * 27])) <= 31


def test_an_articles_table_gets_a_typed_workbook():
    files = dict(with_workbooks([("t.csv", 'ligne,valeur,affichage\n001,0.75,"75,0 %"\n\'=x,,\n')]))
    assert sheets(files["t.xlsx"])["Chiffres"] == [
        {"Ligne": "001", "Valeur": 0.75, "Tel qu’affiché": "75,0 %"},
        {"Ligne": "=x", "Valeur": None, "Tel qu’affiché": None},
    ]


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_libreoffice_in_french_reads_numbers_that_add_up_to_a_figure(publication, tmp_path):
    publication.edit("data/tri/raw/beta.jsonl", "bof", "=1+1")
    (tmp_path / "tri.xlsx").write_bytes(made(opened(publication.root)))
    # Every sheet, with semicolons, and text in quotation marks so that numbers stand out.
    target = "csv:Text - txt - csv (StarCalc):59,34,76,1,,1036,true,true,true,false,false,-1"
    command = [
        shutil.which("soffice"),
        f"-env:UserInstallation={(tmp_path / 'profil').as_uri()}",
        "--headless",
    ]
    (tmp_path / "profil/user").mkdir(parents=True)
    (tmp_path / "profil/user/registrymodifications.xcu").write_text(FRENCH)
    subprocess.run(
        [*command, "--convert-to", target, "tri.xlsx"],
        cwd=tmp_path,
        env=os.environ | {"LC_ALL": "C.UTF-8"},
        capture_output=True,
    )
    assert re.search(r'alpha";"75,0.%";75,00.?%;3;4;', (tmp_path / "tri-Chiffres.csv").read_text("utf-8"))
    with (tmp_path / "tri-Réponses.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter=";", quoting=csv.QUOTE_NONNUMERIC))
    assert sum(row["Juste"] for row in rows if row["Modèle"] == "alpha") == 3
    assert rows[-1]["Réponse brute"] == "=1+1"

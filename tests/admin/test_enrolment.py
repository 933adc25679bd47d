"""``admin import``."""

import csv

import pytest

from tests.admin.test_data import run as run
from tests.support.lines import PASSWORD
from tictactoe_tw.admin.class_list import read_class_list
from tictactoe_tw.storage.database import DatabaseProblem
from tictactoe_tw.storage.passwords import hasher


def read(tmp_path, text, encoding="utf-8"):
    (tmp_path / "class.csv").write_bytes(text.encode(encoding))
    return [(pupil.name, pupil.school) for pupil in read_class_list(tmp_path / "class.csv")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        "name,school\nAnn Lee,Hill\n민 수,Hill\n",
        "sep=;\r\nClass 7b, spring;;\r\n;;\r\nNo.;School;Student Name\r\n1;Hill; Ann \u00a0Lee \r\n;;\r\n2;Hill;민 수",
        "Last Name\tFirst_name\tSCHOOL\rLee\tAnn\tHill\r수\t민\tHill\r",
        'Name;Vorname;Schule\nLee;Ann;Hill\nName;Vorname;Schule\n"수";"민";"Hill"\n',
        "Class 7b\n1,Ann,Lee,Hill\n2,민,수,Hill\n",
        "Ann Lee|Hill\n민 수|Hill\n",
    ],
)
def test_lists_as_they_are_saved(tmp_path, text, encoding):
    assert read(tmp_path, text, encoding) == [("Ann_Lee", "Hill"), ("민_수", "Hill")]


def test_names_as_a_register_writes_them(tmp_path):
    text = 'Student,ID\n"García, José",1\nZoë O\u2019Brien,2\n"D\'Arcy, Al",3\n'
    assert [name for name, _ in read(tmp_path, text)] == ["José_García", "Zoë_OBrien", "Al_DArcy"]


@pytest.mark.parametrize("text", ["Ann\nBo\nCy", "Class 7b\n\nAnn\nBo\nCy\n", "Ann\n\nBo\nCy\n"])
def test_a_bare_column_of_names(tmp_path, text):
    assert [name for name, _ in read(tmp_path, text)] == ["Ann", "Bo", "Cy"]


@pytest.mark.parametrize(
    ("text", "encoding", "cause"),
    [
        ("name\nZo\u00eb\n", "cp1252", "UTF-8"),
        ("name\nAnn\n", "utf-16-le", "UTF-8"),
        ("name\n", "utf-8", "has 0 names"),
        ("school,email\nHill,a@example.org\n", "utf-8", "no column of names"),
        ("Ann Lee,Hill\nBo Chen,Dale\n", "utf-8", "Put headings"),
        ("Minsu,Kim\nJiwoo,Kim\nSeoyeon,Lee\nHana,Lee\n", "utf-8", "Put headings"),
        ("ann,secret123\nbo,secret456\n", "utf-8", "Put headings"),
    ],
)
def test_what_cannot_be_read_for_certain(tmp_path, text, encoding, cause):
    with pytest.raises(DatabaseProblem, match=cause):
        read(tmp_path, text, encoding)


def test_each_row_gets_a_slip_and_a_second_run_changes_nothing(stored_world, run, tmp_path):
    stored_world.member("old")
    names = ["Ann Lee", "ann  lee", "=cmd()", "OLD", "", "Bo", "Cy"]
    rows = [f"{name},{password},Hill" for name, password in zip(names, [*[""] * 5, PASSWORD, "short"], strict=True)]
    (tmp_path / "class.csv").write_text("\n".join(["name,password,school", *rows]))

    def slips(name):
        run("import", tmp_path / "class.csv", "--output", tmp_path / name)
        return list(csv.reader((tmp_path / name).read_text("utf-8-sig").splitlines()))[1:]

    first = slips("slips.csv")
    assert [(name, bool(password), note.split(".")[0]) for name, password, _, note in first] == [
        *[("Ann_Lee", True, ""), ("ann_lee", False, "Repeated"), ("'=cmd()", False, "Invalid")],
        *[("OLD", False, "Taken"), ("", False, "Invalid"), ("Bo", True, ""), ("Cy", False, "Invalid")],
    ]
    assert [row[1] for row in slips("again.csv")] == [""] * 7
    with pytest.raises(SystemExit, match="File exists"):
        slips("slips.csv")
    stored = dict(stored_world.query("SELECT name, password_hash FROM accounts WHERE school = 'Hill'"))
    assert list(stored) == ["Ann_Lee", "Bo"]
    assert hasher.verify(stored["Ann_Lee"], first[0][1]) and hasher.verify(stored["Bo"], PASSWORD)


@pytest.mark.parametrize(
    "text",
    [
        "Name,Surname\nAnn,Lee\nAnn,Kim\n",
        "Name,Surname\nAnn Lee,Lee\nAnn Kim,Kim\n",
        "Students\nFirst name,Last name\nAnn,Lee\nAnn,Kim\n",
        "Student,Name\n1001,Ann Lee\n1002,Ann Kim\n",
        "Student\nAnn Lee\nAnn Kim\n",
    ],
)
def test_headings_that_could_mislead(tmp_path, text):
    assert read(tmp_path, text) == [("Ann_Lee", ""), ("Ann_Kim", "")]

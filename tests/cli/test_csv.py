"""CSV files of cases and of balls, as spreadsheets save them."""
import numpy as np
import pytest

CLEAN = "label,radius,launch_speed,integrator\nмалый,10.5,3,exact\nbig one,1250,4.25,rk4\n"
SEMICOLONS = CLEAN.replace(",", ";").replace(".", ",")


def sweep_over(gedanken, data):
    (gedanken.folder / "cases.csv").write_bytes(data if isinstance(data, bytes) else data.encode())
    return {"cases": "cases.csv"}


@pytest.mark.parametrize("data", [
    CLEAN,
    CLEAN.rstrip("\n"),
    CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    CLEAN.replace(",", "\t").encode("utf-16"),
    SEMICOLONS,
    "sep=;\n" + SEMICOLONS,
    SEMICOLONS.replace(";", "\t"),
    SEMICOLONS.replace("1250", "1.250,0"),
    SEMICOLONS.replace("1250", "1\u00a0250"),
    CLEAN.replace("1250", '"1,250"'),
    CLEAN.replace("10.5", '"10,5"').replace("4.25", '"4,25"'),
    CLEAN.replace(",", " , "),
    "\n".join(",".join(f'"{cell}"' for cell in row.split(",")) for row in CLEAN.splitlines()),
    "Jumps by radius,,,\n2026-01-31\n,,,\n" + CLEAN.replace("exact\n", "exact\n\n,,,\n") + "\n\n",
    CLEAN.replace("\n", ",,\n"),
    CLEAN.replace("\n", ",Remarks\n"),
    "Integrator,Launch Speed,LABEL,Radius\nExact,3,малый,1.05E+01\nRK4,4.25,big one,1250\n",
    ",label,radius,launch_speed,integrator\n0,малый,10.5,3,exact\n1,big one,1250,4.25,rk4\n",
])
def test_saved_forms_read_alike(gedanken, data):
    result = gedanken.run("jump", sweep=sweep_over(gedanken, data), outputs=["apex_height"])
    assert list(result["case"]) == ["малый", "big one"]
    assert list(result["radius"]) == [10.5, 1250] and list(result["launch_speed"]) == [3, 4.25]
    assert list(result["integrator"]) == ["exact", "rk4"]


@pytest.mark.parametrize("data, words", [
    ("", "cases.csv:1: no header"),
    ("radius\n", "0 cases"),
    ("10,3\n20,4\n", "cases.csv:1: numbers come before any header"),
    ("10,3\nradius,launch_speed\n20,4\n", "cases.csv:1: numbers come before any header"),
    ("raduis,launch_speed\n1,2\n", 'cases.csv:1: unknown column "raduis"; did you mean "radius"'),
    ("radius,Radius\n1,2\n", "two columns"),
    ("radius,launch_speed\n10,5,3\n", "cases.csv:2: this row has 3 cells"),
    ("radius\n10,5\n", "semicolons"),
    ("radius,launch_speed\n10,3\n20\n", "cases.csv:3: this row has 1 cells"),
    ("radius,,launch_speed\n10,7,3\n", "no header"),
    ('label,radius\n"open,10\n', "not closed"),
    ("radius\n10 m\n", 'cases.csv:2: radius: "10 m" is not a number'),
    ("radius\nnan\n", "not a number"),
    ("radius\n-1\n", "cases.csv:2: radius must be"),
    ('radius,launch_speed\n"1,250",3\n', '"1,250" is ambiguous'),
    ("radius;launch_speed\n1.250;3\n", '"1.250" is ambiguous'),
    ("radius;launch_speed\n1.5;2,5\n", "ambiguous"),
    ("launch_speed,launch_speed_ratio\n1,0.5\n", "alternatives"),
    ("label,radius\na,1\nb,2\nTotal,3\n", "cases.csv:4: \"Total\" looks like a row of sums"),
    ("notes\nnone\n", "only remarks"),
    ("label,radius\na,1\na,2\n", "cases.csv:3: the label"),
])
def test_what_is_unclear_is_refused_with_its_line(gedanken, data, words):
    assert words in gedanken.refusal("jump", sweep=sweep_over(gedanken, data))


def test_quoted_labels_keep_commas_quotes_and_line_breaks(gedanken):
    sweep = sweep_over(gedanken, 'label,radius\n"a, ""b""\nc",10\n')
    assert list(gedanken.run("jump", sweep=sweep)["case"]) == ['a, "b"\nc']


def test_an_empty_cell_takes_the_value_from_parameters(gedanken):
    sweep = sweep_over(gedanken, "radius,launch_speed\n,3\n20,\n")
    result = gedanken.run("jump", {"radius": 15, "launch_speed": 2}, sweep=sweep)
    assert list(result["radius"]) == [15, 20] and list(result["launch_speed"]) == [3, 2]


def test_a_list_stands_in_its_cell_as_json(gedanken):
    sweep = sweep_over(gedanken, 'label,probes\none,[10]\ntwo,"[10, 20]"\n')
    result = gedanken.run("shell", {"samples": 1024}, sweep=sweep)
    np.testing.assert_array_equal(result["probe_position"], [[10, np.nan], [10, 20]])


def test_a_table_reads_the_same_from_a_list_and_a_file(gedanken):
    (gedanken.folder / "balls.csv").write_text(
        "Мои шары\nMass;Radius;X;Y;VX;VY\n2;0,1;0,5;0,5;1;0\n1;0,125;1,5;0,5;0;\u22120,25\n",
        encoding="utf-8")
    table = {"table": {"width": 2, "height": 1}, "duration": 3}
    listed = gedanken.run("billiards", {**table, "balls": [
        {"position": [0.5, 0.5], "velocity": [1, 0], "radius": 0.1, "mass": 2},
        {"position": [1.5, 0.5], "velocity": [0, -0.25], "radius": 0.125, "mass": 1}]})
    from_file = gedanken.run("billiards", {**table, "balls": "balls.csv"})
    np.testing.assert_array_equal(from_file["final_position"], listed["final_position"])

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
    "Radius\n\n" + CLEAN,
    "# " + CLEAN,
    CLEAN.replace("radius", "radius (m)").replace("speed", "speed [m/s]"),
    '# label radius (m) launch_speed integrator\nмалый  10.5 3 exact \n"big one" 1250 4.25 rk4\n',
    CLEAN.replace("\n", ',2" ball\n').replace('2" ball', "notes", 1),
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
    ("raduis,launch_speed\n1,2\n", 'cases.csv:1: unknown column "raduis" (did you mean "radius"'),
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
    ("label,radius\nhall,10\n\nlabel,radius,surface_gravity\nmoon,10,1.62\n",
     ":4: a second header"),
    ("integrator\nrk4\nlabel,integrator\na,exact\n", ":3: a second header"),
    ("label\na\nlabel\nb\n", ":3: a second header"),
    ("radius (ft)\n10\n", 'radius in "ft", but it is in m'),
    ("gravity.exponent [m]\n1\n", "has no unit"),
    ('label,radius\n"big" one,10\n"b",20\n', ":2: a quoted cell"),
    ("raduis,apex_height\n1,2\n", 'unknown column "raduis"'),
    ('label,radius\n"a\nb",1\n\nc,x\n', ':5: radius: "x" is not a number'),
    (b"label\na\xf5\x80\x80\x80\n", ":2: the text is not UTF-8"),
    ("radius\n10\n".encode("utf-16-le"), "byte-order mark"),
    ("label\na\nмалый\n".encode("cp1251"), ":3: the text is not UTF-8"),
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


@pytest.mark.parametrize("one", ["[10]", "10"])
def test_a_list_stands_in_its_cell_as_json(gedanken, one):
    sweep = sweep_over(gedanken, f'label,probes\none,{one}\ntwo,"[10, 20]"\n')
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


@pytest.mark.parametrize("command", ["run", "check"])
@pytest.mark.parametrize("data, words", [
    ("radius;launch_speed\n10.5;3\n20;1,250\n", ':3: launch_speed: "1,250" is read as 1250'),
    ("radius;launch_speed\n10.5;1.250\n", ':2: launch_speed: "1.250" is read as 1.25'),
    ("label,surface_gravity,notes\nmoon,1,62\n", ':2: "1,62" is read as surface_gravity 1'),
    ('label,radius,notes\na,10,"\nb,50,"\n', ":2: a quote opens here and closes on line 3"),
    ("hall,10\nlabel,radius\ncave,20\n", ":1: this line looks like data"),
    ("lable,raduis\nhall,10\n\nlabel,radius\ncave,20\n", ":2: this line looks like data"),
])
def test_a_doubtful_reading_is_warned_of(gedanken, command, data, words):
    config = gedanken.config("jump", sweep=sweep_over(gedanken, data), outputs=["apex_height"])
    assert "cases.csv" + words in gedanken(command, config).stderr


@pytest.mark.parametrize("data", [
    SEMICOLONS, "Jumps of 2026\n# run,3\n" + CLEAN, "radius,id\n10,1\n20,2\n",
    'label,radius,notes\na,1.250,"two,\nlines"\n', "surface_gravity (m/s²)\n1.62\n"])
def test_a_plain_table_gets_no_warning(gedanken, data):
    assert not gedanken("check", gedanken.config("jump", sweep=sweep_over(gedanken, data))).stderr


@pytest.mark.parametrize("more", [{}, {"radius": [10, 20]}])
def test_an_export_runs_again_as_cases(gedanken, more):
    sweep = {**more, "cases": [{"label": "=a", "launch_speed": 1, "integrator": "rk4"},
                               {"label": "b", "launch_speed": 2}]}
    first = gedanken.run("jump", sweep=sweep)["apex_height"]
    sweep = sweep_over(gedanken, gedanken("export", gedanken.result("jump", sweep=sweep)).stdout)
    assert "passed over: apex_height" in gedanken(
        "check", gedanken.config("jump", sweep=sweep)).stderr
    again = gedanken.run("jump", sweep=sweep)
    np.testing.assert_array_equal(again["apex_height"], first.ravel())
    assert more or list(again["case"]) == ["=a", "b"]


def test_a_shell_export_is_a_gravity_table(gedanken):
    shell = {"force_exponent": 2.5, "samples": 1024}
    field = gedanken.run("shell", shell)
    rows = [{"relative_height": height, "gravity": gravity}
            for height, gravity in zip(field["relative_height"], field["field_exact"])]
    gedanken("export", gedanken.result("shell", shell), "relative_height", "field_exact",
             "-o", "field.csv")
    listed, exported = (gedanken.run("jump", {"gravity": {"law": "table", "table": table}})
                        ["apex_height"] for table in (rows, "field.csv"))
    assert listed == exported


def test_a_blank_in_a_schedule_holds_the_last_value(gedanken):
    def sail(rows):
        (gedanken.folder / "orders.csv").write_text("time,throttle,steering\n" + rows)
        return gedanken.run("boat", {**boat, "schedule": "orders.csv"})["position"]

    boat = {"hull.triangles": 40, "thrust.force": 3000, "duration": 3}
    np.testing.assert_array_equal(sail("0,0.3,\n1,,15\n2,0.5,\n"),
                                  sail("0,0.3,0\n1,0.3,15\n2,0.5,15\n"))
    listed = gedanken.config("boat", {**boat, "schedule": [{"time": 0, "throttle": 0.3},
                                                           {"time": 1, "steering": 15}]})
    assert "from 0.3 back to its default, 1" in gedanken("check", listed).stderr

"""`compare` with a CSV or TSV table on one side or on both."""
import csv
import io
import random
import shlex

import numpy as np
import pytest

from harness import Gedanken, read_datasets

GRID = {"radius": [10, 20, 40], "launch_speed": [3, 5]}


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    """A result, and the rows of its heights."""
    maker = Gedanken(tmp_path_factory.mktemp("tables"))
    golden = maker.result("jump", {"output_samples": 5}, name="golden", sweep=GRID)
    return golden, exported(maker, golden, "height")


def exported(gedanken, result, *names):
    return list(csv.DictReader(io.StringIO(gedanken("export", result, *names).stdout)))


def write(gedanken, rows, name="mine.csv", without=()):
    columns = [column for column in rows[0] if column not in without]
    with open(gedanken.folder / name, "w", newline="") as file:
        writer = csv.DictWriter(file, columns, extrasaction="ignore",
                                delimiter="\t" if name.endswith("tsv") else ",")
        writer.writeheader()
        writer.writerows(rows)
    return name


def changed(rows, index, **cells):
    return [*rows[:index], {**rows[index], **cells}, *rows[index + 1:]]


def each_way(gedanken, study, table, *flags, status=0):
    """The reports with the table against the result, the reverse, and against a clean table."""
    clean = write(gedanken, study[1], "clean.csv")
    return [gedanken("compare", *pair, *flags, status=status).stdout
            for pair in [(study[0], table), (table, study[0]), (clean, table)]]


@pytest.mark.parametrize("name, without", [("mine.csv", ()), ("mine.tsv", ("sample",))])
def test_rows_and_columns_go_in_any_order(gedanken, study, name, without):
    rows = [dict(reversed(row.items())) for row in random.Random(1).sample(study[1], 30)]
    each_way(gedanken, study, write(gedanken, rows, name, without), "--exact")


def test_a_table_as_a_spreadsheet_saves_it(gedanken, study):
    lines = ["My jumps", "", "Radius (m);Launch speed;Time [s];Height (m);notes"]
    for row in study[1]:
        cells = [row[key] for key in ("radius", "launch_speed", "time", "height")]
        lines.append(";".join(cells).replace(".", ",") + ";fine")
    (gedanken.folder / "mine.csv").write_text("\r\n".join(lines), encoding="utf-16")
    each_way(gedanken, study, "mine.csv", "--exact")
    (gedanken.folder / "mine.csv").write_text("\n".join(lines).replace("Height (m)", "Height (ft)"))
    assert '"ft"' in gedanken("compare", study[0], "mine.csv", status=2).stderr


def test_the_report_names_the_line_and_the_coordinates(gedanken, study):
    row = study[1][17]
    table = write(gedanken, changed(study[1], 17, height=float(row["height"]) + 1e-6))
    for report in each_way(gedanken, study, table, status=1):
        assert "height: 1 of 30 values differs; worst at line 19 of mine.csv, radius=20, " \
            f"launch_speed=5, sample=2, time={row['time']}: " in report
    each_way(gedanken, study, table, "--atol", "2e-6")


@pytest.mark.parametrize("cell", ["", "nan", "-inf", "0"])
def test_what_is_not_the_number_fails(gedanken, study, cell):
    each_way(gedanken, study, write(gedanken, changed(study[1], 7, height=cell)), status=1)


def test_keys_are_joined_to_one_part_in_a_billion(gedanken, study):
    for share, status in [(5e-10, 0), (5e-9, 1)]:
        rows = changed(study[1], 7, radius=10 * (1 + share))
        each_way(gedanken, study, write(gedanken, rows), status=status)


def test_missing_repeated_and_surplus_rows_fail(gedanken, study):
    rows = study[1]
    reports = each_way(gedanken, study, write(gedanken, rows[:8] + rows[9:]), status=1)
    assert "1 row is missing: radius=10, launch_speed=5, sample=3" in reports[0]
    assert "1 row is not in the golden: radius=10" in reports[1]
    assert "1 row is missing: line 10 of clean.csv" in reports[2]
    for report in each_way(gedanken, study, "mine.csv", "--common"):
        assert "29 rows in common" in report
    reports = each_way(gedanken, study, write(gedanken, rows + rows[:1]), status=1)
    assert "repeated, or not in the golden: line 32" in reports[0]
    elsewhere = write(gedanken, [{**row, "radius": 11} for row in rows])
    for report in each_way(gedanken, study, elsewhere, "--common", status=1):
        assert "no row is in common" in report


def test_columns_that_are_unknown_or_absent_fail(gedanken, study):
    table = write(gedanken, [{**row, "hieght": 0} for row in study[1]])
    assert 'unknown column "hieght" (did you mean "height"?)' in \
        each_way(gedanken, study, table, status=1)[0]
    each_way(gedanken, study, table, "--ignore", "hieght")
    table = write(gedanken, study[1], without=["radius"])
    assert "has no column radius" in each_way(gedanken, study, table, status=1)[0]
    table = write(gedanken, [{"radius": r, "launch_speed": v, "status": 0}
                             for r in GRID["radius"] for v in GRID["launch_speed"]])
    assert "nothing was compared" in gedanken("compare", study[0], table, status=1).stdout
    (gedanken.folder / "mine.csv").write_text("radius,launch_speed,apex_height\n")
    assert "6 rows are missing" in gedanken("compare", study[0], "mine.csv", status=1).stdout


def test_a_column_may_name_a_parameter_that_is_not_swept(gedanken, study):
    for gravity, status in [(9.8, 0), (9.81, 1)]:
        table = write(gedanken, [{**row, "surface_gravity": gravity} for row in study[1]])
        gedanken("compare", study[0], table, status=status)


def test_a_wide_table(gedanken, study):
    data = read_datasets(study[0])
    rows = [{**row, "position_y": y, "position_x": x}
            for row, (x, y) in zip(study[1], data["position"].reshape(-1, 2))]
    gedanken("compare", study[0], write(gedanken, rows, "wide.csv"), "--exact")
    table = write(gedanken, changed(rows, 3, position_x=1))
    for golden in (study[0], "wide.csv"):
        assert "position_x: 1 of 30" in gedanken("compare", golden, table, status=1).stdout


@pytest.mark.parametrize("experiment, parameters, keys, names", [
    ("jump", {}, {"sweep": {"launch_height": [0, 500], "output_samples": [3, 5]}}, ["position"]),
    ("jump", {}, {"sweep": {"launch_height": [0, 500]}}, []),
    ("jump", {}, {"sweep": {"cases": [{"label": "=a", "radius": 5}, {"label": "b, c"}]}}, []),
    ("jump", {}, {"sweep": {"radius": [10, 10], "integrator": ["exact", "rk4"]}}, []),
    ("shell", {"samples": 64}, {"sweep": {"replicates": 2, "force_exponent": [2, 3]}}, ["field"]),
    ("billiards", {"gas.count": 9, "duration": 2}, {"outputs": ["event_position"]},
     ["event_position"]),
    ("black_hole", {"camera.width": 6, "camera.height": 4, "sky.stars": 0}, {}, ["image"]),
], ids=["padded", "failed point", "labels", "twins", "replicates", "log", "image"])
def test_every_export_matches_its_result(gedanken, experiment, parameters, keys, names):
    result = gedanken.result(experiment, parameters, status=None, **keys)
    gedanken("export", result, *names, "-o", "mine.csv")
    gedanken("export", result, *names, "-o", "mine.tsv")
    for pair in [(result, "mine.csv"), ("mine.tsv", result), ("mine.csv", "mine.tsv")]:
        gedanken("compare", *pair, "--exact")


@pytest.mark.parametrize("experiment, parameters, output", [
    ("jump", {}, "height"),
    ("boat", {"duration": 0.5}, "heave"),
    ("billiards", {"gas.count": 9, "duration": 2}, "kinetic_energy"),
])
def test_other_times_are_refused_with_a_working_command(gedanken, experiment, parameters, output):
    golden = gedanken.result(experiment, parameters, name="my golden")
    times = [0, 0.01371, 0.21, 0.4]
    values = gedanken.run(experiment, {**parameters, "output_times": times})[output]
    table = write(gedanken, [{"time": t, output: value} for t, value in zip(times, values)])
    refusal = gedanken("compare", golden, table, status=2).stderr
    assert "sampled at other times" in refusal and "line 3 of mine.csv, time=0.01371" in refusal
    command = shlex.split(refusal.partition("gedanken run")[2])
    gedanken("run", *command)
    gedanken("compare", command[-1], table, "--exact")
    assert "output_times=mine.csv" in gedanken("compare", table, golden, status=1).stdout


def test_sigma_takes_a_tables_own_errors_and_replicates(gedanken):
    golden = gedanken.result("shell", {"samples": 256, "probes": [150]})
    data = read_datasets(golden)
    field, error = data["field"][0], data["field_standard_error"][0]
    # With an equal error on each side, three combined errors are 3√2 = 4.24 of one.
    for row, status in [({"field": field + 2.9 * error}, 0), ({"field": field + 3.1 * error}, 1),
                        ({"field": field + 4.2 * error, "field_standard_error": error}, 0),
                        ({"field": field + 4.3 * error, "field_standard_error": error}, 1)]:
        gedanken("compare", golden, write(gedanken, [row]), "--sigma", 3, status=status)
    spread = np.array([-1, 0, 1])  # the mean's standard error is 1/√3, and the difference's 0.816
    first, near, far = (write(gedanken, [{"replicate": i, "pressure": value}
                                         for i, value in enumerate(spread + shift)], f"{shift}.csv")
                        for shift in (0, 2.4, 2.5))
    gedanken("compare", first, near, "--sigma", 3)
    gedanken("compare", first, far, "--sigma", 3, status=1)


def test_tables_in_folders(gedanken, study):
    for side in ("golden", "actual"):
        (gedanken.folder / side).mkdir()
        (gedanken.folder / side / "cases.csv").write_text("radius\n10\n")
    gedanken.config("jump", name="sweep", sweep={"cases": "golden/cases.csv"})
    (gedanken.folder / "golden/sweep.json").write_text('{"experiment": "jump", "sweep": '
                                                       '{"cases": "cases.csv"}}')
    (gedanken.folder / "golden/a.h5").write_bytes(study[0].read_bytes())
    (gedanken.folder / "actual/b.h5").write_bytes(study[0].read_bytes())
    for name in ("actual/a.csv", "golden/b.tsv", "golden/c.csv", "actual/c.csv"):
        write(gedanken, study[1], name)
    report = gedanken("compare", "golden", "actual").stdout
    assert "3 of 3" in report and "cases.csv was not compared: a config reads it" in report
    (gedanken.folder / "actual/c.csv").unlink()
    assert "c.csv is missing" in gedanken("compare", "golden", "actual", status=1).stdout


def test_update_keeps_a_table_a_table_and_a_result_a_result(gedanken, study):
    table = write(gedanken, changed(study[1], 7, height=0))
    golden = gedanken.folder / "golden.h5"
    golden.write_bytes(study[0].read_bytes())
    assert "cannot replace" in gedanken("compare", golden, table, "--update", status=2).stderr
    assert golden.read_bytes() == study[0].read_bytes()
    gedanken("compare", table, golden, "--update")
    assert list(csv.DictReader(open(gedanken.folder / table))) == study[1]


def test_update_of_a_table_with_a_column_for_each_method(gedanken):
    actual = gedanken.result("jump", sweep={"integrator": ["euler", "rk4"]})
    table = write(gedanken, [{"apex_height_euler": 1, "apex_height_rk4": 1}])
    gedanken("compare", table, actual, "--update")
    gedanken("compare", table, actual, "--exact")

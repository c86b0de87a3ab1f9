"""Results go through the real R, netCDF, h5repack, h5py and xarray, and still read the same."""
import os
import shutil
import subprocess

import h5py
import netCDF4
import numpy as np
import pytest
import xarray

RUNS = {
    "scalars": dict(experiment="jump", parameters={"output_samples": 5}),
    "labels_and_a_failure": dict(
        experiment="jump", parameters={"output_samples": 5}, title="Прыжки", status=1, sweep={
            "integrator": ["exact", "rk4"], "radius": [10, 20, 30],
            "cases": [{"label": "low", "launch_height": 0}, {"label": "up", "launch_height": 15}]}),
}


def run(gedanken, name):
    options = dict(RUNS[name])
    return gedanken.result(options.pop("experiment"), options.pop("parameters", {}), **options)


@pytest.fixture(params=RUNS)
def result(gedanken, request):
    return run(gedanken, request.param)


def tool(*command):
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def through_xarray(engine):
    def rewrite(source, target):
        with xarray.open_dataset(source, engine=engine) as data:
            data.to_netcdf(target, engine=engine)
    return rewrite


def copy_with_h5py(source, target):
    with h5py.File(source) as old, h5py.File(target, "w") as new:
        new.attrs.update(old.attrs)
        for name in old:
            old.copy(name, new)


def copy_with_stale_references(source, target):
    """Each dimension of each output points to one axis, as may happen in a copy by HDF5 1.14."""
    with h5py.File(shutil.copy(source, target), "r+") as file:
        first_axis = file[(file.attrs["sweep_axes"].split() or ["sample"])[0]]
        for dataset in file.values():
            if dataset.attrs["role"] == "output" and dataset.ndim > 1:
                for dimension in dataset.dims:
                    dimension.detach_scale(dimension[0])
                    dimension.attach_scale(first_axis)


def annotate_with_h5py(source, target):
    with h5py.File(shutil.copy(source, target), "r+") as file:
        for authors in (["A"], ["A", "B"]):
            file.attrs["authors"] = file["status"].attrs["checked_by"] = authors
        file.attrs["title"] = file.attrs["title"]
        file.attrs["empty"] = h5py.Empty("S1")
        file.create_group("notes")["loop"] = file["/"]


def append_with_netcdf(source, target):
    with netCDF4.Dataset(shutil.copy(source, target), "a") as file:
        file.history = "checked"
        file["status"].comment = ""
        file.createDimension("reading", 10**5)
        file.createVariable("weight", "f8", file["status"].dimensions)[...] = 2


REWRITERS = {
    "h5repack": lambda *paths: tool("h5repack", *paths),
    "h5repack_deflate": lambda *paths: tool(
        "h5repack", "-m", "1", "-f", "SHUF", "-f", "GZIP=9", *paths),
    "h5repack_shuffle": lambda *paths: tool("h5repack", "-m", "1", "-f", "SHUF", *paths),
    "h5repack_contiguous": lambda *paths: tool("h5repack", "-f", "NONE", "-l", "CONTI", *paths),
    "nccopy": lambda *paths: tool("nccopy", *paths),
    "xarray_netcdf4": through_xarray("netcdf4"),
    "xarray_h5netcdf": through_xarray("h5netcdf"),
    "h5py_copy": copy_with_h5py,
    "stale_references": copy_with_stale_references,
    "h5py_notes": annotate_with_h5py,
    "netcdf_append": append_with_netcdf,
}


@pytest.mark.parametrize("rewriter", REWRITERS)
def test_a_rewritten_result_reads_the_same(gedanken, result, rewriter):
    rewritten = gedanken.folder / "rewritten.h5"
    REWRITERS[rewriter](result, rewritten)
    gedanken("compare", result, rewritten, "--exact")
    with h5py.File(result) as file:
        series = max(file, key=lambda name: file[name].ndim)
    assert gedanken("export", rewritten, series).stdout == gedanken("export", result, series).stdout


@pytest.mark.parametrize("engine", ["netcdf4", "h5netcdf"])
def test_a_missing_integer_stays_missing_through_xarray(gedanken, engine):
    result = gedanken.result("billiards", sweep={"duration": [0.1, 1]}, outputs=["event_ball"])
    rewritten = gedanken.folder / "rewritten.h5"
    through_xarray(engine)(result, rewritten)
    with h5py.File(result) as file:
        assert (file["event_ball"][()] == -2**63 + 2).any()
    gedanken("compare", result, rewritten, "--exact")


def test_r_reads_every_variable_and_annotates(gedanken, result):
    copy = shutil.copy(result, gedanken.folder / "copy.h5")
    printed = tool("Rscript", "--default-packages=ncdf4", "-e", """
        file <- nc_open(commandArgs(TRUE)[1], write=TRUE)
        for (name in names(file$var)) {
            values <- ncvar_get(file, name)
            if (is.double(values)) cat(name, sprintf("%.17g", max(values, -Inf, na.rm=TRUE)), "\n")
        }
        ncatt_put(file, 0, "history", "read in R")
        nc_close(file)""", copy)
    largest = dict(line.split() for line in printed.splitlines() if len(line.split()) == 2)
    with h5py.File(result) as file:
        reals = [name for name in file
                 if file[name].dtype == "f8" and file[name].attrs["role"] == "output"]
        assert reals
        for name in reals:
            assert float(largest[name]) == np.fmax.reduce(np.append(file[name], -np.inf)), name
    gedanken("compare", result, copy, "--exact")


def test_a_real_fill_of_the_users_choice_is_missing(gedanken):
    result, rewritten = run(gedanken, "labels_and_a_failure"), gedanken.folder / "rewritten.h5"
    with xarray.open_dataset(result) as data:
        data.to_netcdf(rewritten, encoding={"apex_height": {"_FillValue": -999.0}})
    with h5py.File(rewritten) as file:
        assert (file["apex_height"][()] == -999).any()
    gedanken("compare", result, rewritten, "--exact")


def test_a_value_masked_in_netcdf_is_missing(gedanken):
    result = run(gedanken, "scalars")
    with netCDF4.Dataset(result, "a") as file:
        file["apex_height"][...] = file["lands"][...] = np.ma.masked
    row = gedanken("export", result, "apex_height", "lands").stdout.splitlines()[-1]
    assert row.lower() == "nan,nan"


@pytest.mark.parametrize("name", ["apex_height", "lands"])
def test_a_scalar_with_a_flipped_bit_is_damaged_unless_h5py_flipped_it(gedanken, name):
    result = run(gedanken, "scalars")
    flipped, edited = gedanken.folder / "flipped.h5", gedanken.folder / "edited.h5"
    data = bytearray(result.read_bytes())
    with h5py.File(result) as file:
        data[file[name].id.get_offset()] ^= 1
    flipped.write_bytes(data)
    assert "damaged: cannot read its scalars" in gedanken("show", flipped, status=2).stderr
    with h5py.File(flipped) as source, h5py.File(shutil.copy(result, edited), "r+") as file:
        file[name][()] = source[name][()]
    difference = gedanken("compare", result, edited, "--exact", status=1)
    assert f"{name}: 1 of 1 value differs" in difference.stdout


@pytest.mark.parametrize("ending, status", [("", 0), ("-e unknown_command", 3)])
def test_an_old_gnuplot_is_named(gedanken, ending, status):
    """The real gnuplot stands in, with 5.2 for its version."""
    old = gedanken.folder / "gnuplot"
    old.write_text('#!/bin/bash\nset -- "${@//GPVAL_VERSION/5.2}"\n'
                   f'exec {shutil.which("gnuplot")} "$@" {ending}\n')
    old.chmod(0o755)
    said = gedanken("plot", run(gedanken, "scalars"), status=status,
                    env={"PATH": f"{gedanken.folder}:{os.environ['PATH']}"}).stderr
    assert "needs gnuplot 5.4 or later, and this is 5.2" in said

"""Other programs open a result, and find named axes and units."""
import hashlib
import subprocess

import h5py
import pytest
import xarray


@pytest.fixture
def result(gedanken):
    (gedanken.folder / "cases.csv").write_text("label,launch_height\nground,0\nпод потолком,15\n")
    return gedanken.result("jump", {"output_samples": 7}, title="Прыжки", status=1, sweep={
        "radius": [10, 20, 30], "integrator": ["exact", "rk4"], "cases": "cases.csv"})


def test_h5py_finds_axes_units_checksums_and_provenance(result):
    with h5py.File(result) as file:
        assert [axis[0].name for axis in file["height"].dims] == [
            "/radius", "/integrator", "/case", "/sample"]
        assert file["height"].attrs["units"] == file["radius"].attrs["units"] == "m"
        for dataset in file.values():
            assert dataset.attrs["units"] and dataset.attrs["long_name"]
            assert dataset.fletcher32 or dataset.dtype == object
        checksum = hashlib.sha256((result.parent / "cases.csv").read_bytes()).hexdigest()
        assert file.attrs["inputs"] == f"{checksum}  cases.csv\n"
        assert (file.attrs["format_version"], file.attrs["title"]) == (1, "Прыжки")


@pytest.mark.parametrize("engine", ["netcdf4", "h5netcdf"])
def test_xarray_selects_by_name(result, engine):
    with xarray.open_dataset(result, engine=engine) as data:
        assert data.height.dims == ("radius", "integrator", "case", "sample")
        assert {"time", "launch_height"} <= set(data.height.coords)
        point = data.sel(radius=20, integrator="exact", case="ground")
        assert float(point.impact_speed) == pytest.approx(5) and point.impact_speed.units == "m/s"
        assert data.lands.sel(radius=10, case="под потолком").isnull().all()


def test_ncdump_shows_axes_and_units(result):
    text = subprocess.run(["ncdump", result], capture_output=True, text=True, check=True).stdout
    assert "double height(radius, integrator, case, sample)" in text
    assert 'height:units = "m"' in text and "phony" not in text


def test_without_a_sweep_a_scalar_is_a_scalar_dataset(gedanken):
    with h5py.File(gedanken.result("jump")) as file:
        assert file["apex_height"].shape == file["status"].shape == ()


def test_a_flipped_bit_does_not_read_in_silence(gedanken):
    path = gedanken.result("jump")
    with h5py.File(path) as file:
        offset = file["height"].id.get_chunk_info(0).byte_offset
    data = bytearray(path.read_bytes())
    data[offset + 100] ^= 1
    path.write_bytes(data)
    with h5py.File(path) as file, pytest.raises(OSError):
        file["height"][()]

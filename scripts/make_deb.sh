#!/bin/sh
# Packs a staged install as a Debian package: scripts/make_deb.sh WORK VERSION SONAMES_H OUTPUT_FOLDER
# The files are in WORK/debian/gedanken, where dpkg-shlibdeps expects them.
set -eu
work=$1
version=$2
sonames=$3
tree=$work/debian/gedanken
email=${DEBEMAIL:-$(git config user.email 2>/dev/null || echo gedanken@example.org)}
maintainer="${DEBFULLNAME:-Gedanken maintainers} <$email>"
# Of the libraries that are opened at run time, those that most users can do without.
optional='OpenCL|assimp|cfitsio'

# dpkg-shlibdeps sees only what is linked, so this links the #define lines on its input into a stub.
link_stub() {
    # shellcheck disable=SC2046,SC2086 # the compiler and the list are split on purpose
    ${CC:-cc} -shared -nostdlib -Wl,--no-as-needed "$work/stub.c" \
        $(cut -d '"' -f 2 | sed 's/^/-l:/') -o "$work/debian/stubs/$1"
}

dependencies_of() {
    (cd "$work" && dpkg-shlibdeps --warnings=0 -O "$@") >"$work/found" || return
    sed 's/^shlibs:Depends=//' "$work/found"
}

strip "$tree/usr/bin/gedanken"
gzip -9n "$tree/usr/share/man/man1/gedanken.1"
cat >"$tree/usr/share/doc/gedanken/copyright" <<'END'
This binary links the GNU Scientific Library, so it is distributed under the GNU General Public
License, version 3 or later: /usr/share/common-licenses/GPL-3.
END
gzip -9n >"$tree/usr/share/doc/gedanken/changelog.gz" <<END
gedanken ($version) unstable; urgency=medium

  * See docs/upgrading.md for the results that have changed.

 -- $maintainer  $(date -R -u -d "@${SOURCE_DATE_EPOCH:-$(date +%s)}")
END

mkdir -p "$tree/DEBIAN"
printf 'Source: gedanken\n\nPackage: gedanken\nArchitecture: any\n' >"$work/debian/control"
mkdir -p "$work/debian/stubs/DEBIAN"
echo 'int stub;' >"$work/stub.c"
grep -vE "SONAME_($optional) " "$sonames" | link_stub needed.so
grep -E "SONAME_($optional) " "$sonames" | link_stub optional.so
depends=$(dependencies_of debian/gedanken/usr/bin/gedanken debian/stubs/needed.so)
recommends=$(dependencies_of debian/stubs/optional.so)
cat >"$tree/DEBIAN/control" <<END
Package: gedanken
Version: $version
Architecture: $(dpkg --print-architecture)
Maintainer: $maintainer
Installed-Size: $(du -sk "$tree/usr" | cut -f 1)
Depends: $depends, gnuplot-nox | gnuplot-qt | gnuplot-x11, fonts-dejavu-core
Suggests: ffmpeg, opencl-icd
Section: science
Priority: optional
Description: batch physics simulator with JSON configs and HDF5 results
 Runs, sweeps, plots and compares five experiments: the gravity of a hollow
 shell, jumps inside it, boats, billiards and black holes.
END
[ -z "$recommends" ] || echo "Recommends: $recommends" >>"$tree/DEBIAN/control"
find "$tree" -type d -exec chmod 755 {} +
dpkg-deb --root-owner-group --build "$tree" "$4"

#!/bin/sh
# Packs a staged install as a Debian package: scripts/make_deb.sh WORK VERSION OUTPUT_FOLDER
# The files are in WORK/debian/gedanken, where dpkg-shlibdeps expects them.
set -eu
work=$1
version=$2
tree=$work/debian/gedanken
email=${DEBEMAIL:-$(git config user.email 2>/dev/null || echo root@localhost)}

strip "$tree/usr/bin/gedanken"
gzip -9n "$tree/usr/share/man/man1/gedanken.1"
cat >"$tree/usr/share/doc/gedanken/copyright" <<'END'
This binary links the GNU Scientific Library, so it is distributed under the GNU General Public
License, version 3 or later: /usr/share/common-licenses/GPL-3.
END

mkdir -p "$tree/DEBIAN"
printf 'Source: gedanken\n\nPackage: gedanken\nArchitecture: any\n' >"$work/debian/control"
libraries=$(cd "$work" && dpkg-shlibdeps -O debian/gedanken/usr/bin/gedanken)
cat >"$tree/DEBIAN/control" <<END
Package: gedanken
Version: $version
Architecture: $(dpkg --print-architecture)
Maintainer: ${DEBFULLNAME:-Gedanken maintainers} <$email>
Installed-Size: $(du -sk "$tree/usr" | cut -f 1)
Depends: ${libraries#shlibs:Depends=}, gnuplot-nox | gnuplot-qt | gnuplot-x11, fonts-dejavu-core
Section: science
Priority: optional
Description: batch physics simulator with JSON configs and HDF5 results
 Runs, sweeps, plots and compares five experiments: the gravity of a hollow
 shell, jumps inside it, boats, billiards and black holes.
END
find "$tree" -type d -exec chmod 755 {} +
dpkg-deb --root-owner-group --build "$tree" "$3"

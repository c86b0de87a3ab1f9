# The hull as the water cuts it: a film, or a still with "at": {"frame": N}.
# `color` is "wet", "pressure" or "drag". From below (a negative `elevation`) the water is left out.
#@ table pieces piece corner piece_position piece_pressure piece_drag_pressure?
#@ table water surface_y surface_x surface_elevation
#@ values frame_time
#@ animate frame
#@ blocks 4
#@ panels 640 400 2
#@ option color "wet"
#@ option elevation 16
#@ option azimuth 30

unset title
unset border
unset tics
unset grid
unset key
set multiplot title figure_title font TITLE_FONT

shows_water = elevation > 0
set view 90 - elevation, azimuth, shows_water ? 2.3 : 4
set view equal xyz
set xyplane relative 0
set pm3d depthorder

# gnuplot 5 gives all polygons of a plot one color, so each band of pressure is a plot of its own.
# Band 0 is dry.
array shades[8] = ["#fff3c4", "#fedf8b", "#fec44f", "#fe9929", "#ec7014", "#cc4c02", "#993404", "#5a1a04"]
bands = color eq "wet" ? 1 : 8
shade(band) = band == 0 ? "#eeeeee" : shades[color eq "wet" ? 4 : band]
most = 1e-9 + (color eq "drag" ? piece_drag_pressure_max : piece_pressure_max)  # never 0
# Column 6 is piece_pressure, and column 7 is piece_drag_pressure.
shown(dummy) = column(color eq "drag" ? 7 : 6)
band_of(dummy) = column(6) <= 0 ? 0 : shown(0) <= 0 ? 1 : ceil(bands * shown(0) / most)
# Other pieces are moved out of the box, not made NaN, which would upset gnuplot 6's sorting by depth.
in_band(dummy) = valid(6) && band_of(0) == band
# An invisible point keeps the plot from being empty, and calls up the color bar.
HULL = 'splot for [band=first:last] pieces(i) skip 1 \
    using (in_band(0) ? $3 : 0):(in_band(0) ? $4 : 0):(in_band(0) ? $5 : 1e9) \
    with polygons fillcolor rgb shade(band), "+" using (0):(0):(0):(0) with points pointsize 0 palette'
SOLID = 'set style fill solid; set pm3d border linecolor rgb "#707070" linewidth 0.3'
eval "set palette defined (" . sprintf("0 '%s', 1 '%s', 2 '%s', 3 '%s', ", shades[1], shades[2], shades[3], shades[4]) . \
    sprintf("4 '%s', 5 '%s', 6 '%s', 7 '%s')", shades[5], shades[6], shades[7], shades[8])
set palette maxcolors 8
set cbrange [0:most / 1000]
set cbtics
set cblabel color eq "drag" ? "drag pressure (kPa)" : "water pressure (kPa)" offset 0, 0.6

do for [i=1:block_count] {
    foot = color eq "wet" ? 0 : 60.0 / figure_height
    width = 1.0 / panel_columns
    height = (1 - 36.0 / figure_height - foot) / panel_rows
    left = width * ((i - 1) % panel_columns)
    bottom = foot + height * (panel_rows - 1 - (i - 1) / panel_columns)
    set origin left, bottom
    set size width, height
    set autoscale xy
    stats water(i) using "surface_x" nooutput
    reach = 1.001 * STATS_max
    stats pieces(i) using "piece_position_z" nooutput
    middle = shows_water ? 0 : STATS_mean + 0.07 * reach
    set xrange [-reach:reach]; set yrange [-reach:reach]
    set zrange [middle - reach:middle + reach]
    unset colorbox

    # The wet pieces go under the water, and the dry ones over it.
    first = 0; last = bands
    if (shows_water) {
        first = 1
        eval SOLID
        eval HULL
        set style fill transparent solid 0.55
        set pm3d border linecolor rgb "#2f8fc8" linewidth 0.3
        splot water(i) skip 1 using 2:1:3 with pm3d fillcolor rgb "#8ccbf0"
        first = last = 0
    }
    if (color ne "wet" && i == block_count) {
        set colorbox horizontal user origin 0.3, foot size 0.4, 0.025
    }
    set label 1 (block_count > 1 ? block_label[i] . ", " : "") . sprintf("t = %.2f s", frame_time[i]) \
        at screen left + 0.02, bottom + height - 0.02
    eval SOLID
    eval HULL
    unset label 1
}

# The field over the plane y = 0: its strength in color, its direction in arrows.
#@ map strength map_field_strength map_x map_z
#@ table field map_z map_x map_field_x map_field_z map_field_strength map_field_standard_error
#@ values inner_radius outer_radius cavity_offset flattening force_exponent density?
#@ blocks 4
#@ panels 740 600 2

GRAVITATIONAL_CONSTANT = 6.67430e-11 # m³/(kg s²), CODATA 2018
unit = map_x_max >= 1e5 ? 1000 : 1 # a planet is drawn in kilometers
stride = int(sqrt(field_rows) / 20) > 0 ? int(sqrt(field_rows) / 20) : 1
# An arrow only where the field is over six times its standard error, so that its direction is sure.
arrow(component) = column("map_field_strength") > 6 * column("map_field_standard_error") ? \
    0.06 * map_x_max / unit * component / column("map_field_strength") : NaN

unset title
unset key
unset grid
set multiplot layout panel_rows, panel_columns title figure_title font TITLE_FONT
set size ratio -1
set border 15
set rmargin 6
set xlabel (unit > 1 ? "x (km)" : map_x_label)
set ylabel (unit > 1 ? "z (km)" : map_z_label)
set xrange [map_x_min / unit:map_x_max / unit]
set yrange [map_z_min / unit:map_z_max / unit]
set cbrange [0:*]
do for [i=1:block_count] {
    set title (block_count > 1 ? block_label[i] : "") font FONT
    is_si = has_density && force_exponent[i] == 2 && density[i] > 0
    scale = is_si ? GRAVITATIONAL_CONSTANT * density[i] : 1
    set cblabel (is_si ? "strength of gravity (m/s²)" : map_field_strength_label) offset 1, 0
    do for [wall=1:2] {
        width = 2 * (wall == 1 ? outer_radius[i] : inner_radius[i]) / unit
        set object wall ellipse at (wall == 1 ? 0 : cavity_offset[i] / unit), 0 \
            size width, width * (1 - flattening[i]) fillstyle empty border rgb "white" linewidth 1.5 front
    }
    plot strength(i) binary matrix using ($1 / unit):($2 / unit):(scale * $3) with image, \
         field(i) every stride:stride:stride / 2:stride / 2 using \
            (column("map_x") / unit - arrow(column("map_field_x")) / 2): \
            (column("map_z") / unit - arrow(column("map_field_z")) / 2): \
            (arrow(column("map_field_x"))):(arrow(column("map_field_z"))) \
            with vectors head filled size first 0.02 * map_x_max / unit, 20 fixed \
            linewidth 1 linecolor rgb "#f5f5f5"
}
unset multiplot

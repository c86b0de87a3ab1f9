# What the pictures of a table share: its frame, its obstacles, and axes to one scale.
# The script sets x_low, x_high, y_low and y_high to the extent of the balls, for an open table.
#@ values table_size?
#@ table obstacles obstacle_position? obstacle_radius?
#@ values table.boundary
greater(a, b) = a > b ? a : b
CLOTH = "#eef5ee"

set size ratio -1
unset grid
unset key
set xlabel "x (m)"
set ylabel "y (m)"
if (table_boundary[1] ne "open") {
    x_low = 0; x_high = table_size_x[1]; y_low = 0; y_high = table_size_y[1]
    margin = 0
    set object 1 rectangle from graph 0, 0 to graph 1, 1 behind fillcolor rgb CLOTH fillstyle solid noborder
    set border 15 front linewidth 2.5 linecolor rgb INK
    if (table_boundary[1] eq "periodic") { set border 15 front linestyle REFERENCE }
} else {
    margin = 1.2 * ball_radius_max + 0.03 * greater(x_high - x_low, y_high - y_low)
}
if (!has_x_range) { set xrange [x_low - margin:x_high + margin] }
if (!has_y_range) { set yrange [y_low - margin:y_high + margin] }

# A ball too small to see is drawn two pixels wide.
least_radius = greater(x_high - x_low, y_high - y_low) / figure_width

OBSTACLES = !has_obstacle_radius ? "NaN" : 'obstacles(1) using "obstacle_position_x":\
    "obstacle_position_y":"obstacle_radius" with circles linecolor rgb GRAY fillstyle solid noborder'

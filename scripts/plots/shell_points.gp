# A slice through the points that fell in the rock.
#@ table cloud sampled_points
#@ values outer_radius
#@ option half_thickness 0.08
#@ blocks 4
#@ panels 560 600 2

unset title
unset key
set multiplot layout panel_rows, panel_columns title figure_title font TITLE_FONT
set size ratio -1
set xlabel "x (m)"
set ylabel "z (m)"
do for [i=1:block_count] {
    slab = half_thickness * outer_radius[i]
    set title (block_count > 1 ? block_label[i] . ", " : "") . sprintf("|y| < %g m", slab) font FONT
    set xrange [-1.05 * outer_radius[i]:1.05 * outer_radius[i]]
    set yrange [-1.05 * outer_radius[i]:1.05 * outer_radius[i]]
    plot cloud(i) using "sampled_points_x": \
        (abs(column("sampled_points_y")) < slab ? column("sampled_points_z") : NaN) \
        with points linetype 1 pointsize 0.15
}
unset multiplot

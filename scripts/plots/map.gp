# One output in color, over two swept keys or over its own two axes.
#@ along $x $x2
#@ split
#@ average
#@ each
#@ map surface $y $x $x2
#@ size 820 620

if (frame_count > 1) {
    set title (figure_title eq "" ? "" : figure_title . "\n") . block_label[1]
}
set xlabel x_label
set ylabel x2_label
set cblabel y_label offset 1, 0
set border 15
set autoscale xfix
set autoscale yfix
unset grid
unset key

if (surface_rows > 40000 && !log_x && !log_y) {
    # Cells no larger than a few pixels.
    plot surface(1) binary matrix with image
} else {
    set view map
    set lmargin at screen 0.12
    set rmargin at screen 0.80
    set bmargin at screen 0.13
    set tmargin at screen 0.87
    steps = surface_rows > 10000 ? 1 : int(150 / sqrt(surface_rows))
    set pm3d interpolate steps, steps
    splot surface(1) binary matrix with pm3d
}

# Seen over emitted frequency across the disk: blue above 1, red below.
#@ map shift redshift_factor screen_x screen_y
#@ panels 820 480 2
#@ blocks 6

# Gray at the middle, so that the disk stands out from the page.
set palette defined (0 '#8c1020', 1 '#e0704a', 2 '#e6e1dc', 3 '#5a9fd0', 4 '#17457f')
reach = 1 - redshift_factor_min > redshift_factor_max - 1 ? 1 - redshift_factor_min : redshift_factor_max - 1
reach = reach > 0.01 ? reach : 0.01
set cbrange [reach < 1 ? 1 - reach : 0:reach < 1 ? 1 + reach : 2]
set xlabel screen_x_label
set ylabel screen_y_label
set cblabel redshift_factor_label offset 1, 0
set border 15
set size ratio -1
set autoscale xfix
set autoscale yfix
unset grid; unset key; unset title
set multiplot layout panel_rows, panel_columns title figure_title font TITLE_FONT
do for [i=1:block_count] {
    set title block_label[i] font FONT
    plot shift(i) binary matrix with image
}
unset multiplot

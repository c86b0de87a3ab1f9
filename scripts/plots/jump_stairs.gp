# Stairs through the rock of the first block, and the weight along them. A dot marks where up turns
# over for someone who stands still.
#@ table series height position weight
#@ values radius outer_radius turnover_depth
#@ size 1150 620
#@ blocks 8

outer = outer_radius[1] > 0 ? outer_radius[1] : 2 * radius[1] # NaN if it was left "auto"
unset title
set multiplot layout 1,2 title figure_title font TITLE_FONT \
    margins 0.07, 0.98, 0.13 + 0.037 * ceil(block_count / 2.0), 0.92 spacing 0.08

set size ratio -1
set xlabel "x (m)"
set ylabel "y (m)"
unset key
set xrange [-1.06 * outer:1.06 * outer]
set yrange [-1.06 * outer:1.06 * outer]
set object 1 circle at 0, 0 size outer fillcolor rgb "#efe6d8" fillstyle solid noborder behind
set object 2 circle at 0, 0 size radius[1] fillcolor rgb "white" fillstyle solid noborder behind
plot for [i=1:block_count] series(i) using "position_x":"position_y" with lines linetype i

unset object
set size noratio
set autoscale
set label "dots: where up turns over, standing still" at graph 1, 1 right offset 0, 0.6 \
    font SMALL_FONT textcolor rgb GRAY
set xzeroaxis linetype 1 linewidth 1 linecolor rgb GRAY
set xlabel "depth (m)"
set ylabel "weight, away from the center (N/kg)"
set key at screen 0.5, 0.02 center bottom vertical maxrows ceil(block_count / 2.0)
@LEGEND
plot for [i=1:block_count] series(i) using (-column("height")):"weight" with lines linetype i \
        title (block_count > 1 ? block_label[i] : ""), \
     for [i=1:block_count] "+" using (turnover_depth[i]):(0) every ::0::0 \
        with points linetype i pointtype 7 pointsize 1.5 notitle
unset multiplot

# How the line's flux is shared among the direct image (order 0) and the rings.
#@ table flux order order_flux
#@ values line_flux

set xlabel "image order"
set ylabel "share of the flux"
set logscale y
set format y "%g"
set xrange [-0.2:3.2]
set yrange [*:1.5]
set xtics 1
plot for [i=1:block_count] flux(i) using "order":(column("order_flux") / line_flux[i]) \
     with linespoints linetype i pointsize 1.2 title block_label[i]

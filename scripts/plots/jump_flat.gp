# The apex or the flight time against a swept key, beside that of flat ground and constant gravity.
#@ along $x
#@ table curve $x $y launch_speed surface_gravity

# The apex is v²/2g, and the flight time is 2v/g. The unit of y says which is drawn.
flat(speed, gravity) = y1_unit eq "m" ? speed**2 / (2 * gravity) : 2 * speed / gravity

set xlabel x_label
set ylabel y_label
set yrange [0:*]
set autoscale xfix
set key top center
@LEGEND
plot for [i=1:block_count] curve(i) using "x":"y1" with lines linetype i \
        title (block_count > 1 ? block_label[i] : "hollow world"), \
     for [i=1:block_count] curve(i) using "x":(flat(column("launch_speed"), column("surface_gravity"))) \
        with lines linestyle REFERENCE title (i == 1 ? "flat world" : "")

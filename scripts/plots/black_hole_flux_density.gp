# The flux density of each sweep point as a bar. Measured points go over the bars, with the point's
# number, from 1, as their x. Above each one stands how far the bar is from it.
#@ values flux_density

set ylabel flux_density_label
set xrange [0.4:block_count + 0.6]
set yrange [0:*]
set offsets 0, 0, graph 0.05, 0
set xtics () rotate by 20 right
do for [i=1:block_count] { set xtics add (block_label[i] i) }
unset grid; set grid ytics back linetype 1 linewidth 0.7 linecolor rgb "#e4e4e4"
set boxwidth 0.6
set key top right
@LEGEND
difference(i, y) = i >= 1 && i <= block_count ? sprintf("%+.1f%%", 100 * (flux_density[i] / y - 1)) : ""
MEASURED = ', for [m=1:measured_count] measured(m) using "x":"y" with points pointtype 4 + 2 * m \
    pointsize 1.6 linewidth 2 linecolor rgb INK title measured_label[m], \
    measured(1) skip 1 using 1:2:(difference(int($1), $2)) with labels offset 0, 1.2 textcolor rgb INK notitle'
eval 'plot flux_density using 1:2 with boxes linetype 1 fillstyle solid 0.45 noborder title "Gedanken"' . \
    (measured_count > 0 ? MEASURED : "")

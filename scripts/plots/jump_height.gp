# The height of each jump in time. A stepped jump has the exact curve beside it; one that never
# lands is blue, with round marks.
#@ table series time height height_exact
#@ values lands flight_time_exact?

# If just one jump never lands, it gets the first color, and the others follow in order.
hovering = sum [i=1:block_count] (lands[i] == 0)
hue(i) = hovering == 1 ? (lands[i] > 0 ? 1 + int(sum [k=1:i] (lands[k] > 0)) : 1) : i
legend(i) = (block_count > 1 ? block_label[i] : has_flight_time_exact ? "stepped" : "") . \
    (lands[i] > 0 ? "" : " (never lands)")

set xlabel time_label
set ylabel height_label
set offsets 0, 0, graph 0.03, 0
set key outside right top
@LEGEND
plot for [i=1:block_count] series(i) using "time":"height" with linespoints linetype hue(i) \
        pointtype (lands[i] > 0 ? -1 : 7) pointinterval 8 title legend(i), \
     for [i=1:(has_flight_time_exact ? block_count : 0)] series(i) using "time":"height_exact" \
        with lines linestyle REFERENCE title (i == 1 ? "exact" : "")

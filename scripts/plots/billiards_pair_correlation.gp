# The density of balls at each distance from a ball, over that of an ideal gas.
#@ table pairs separation pair_correlation
#@ average
set xlabel separation_label
set ylabel "pair correlation g(r)"
if (!has_x_range) { set xrange [0:*] }
if (!has_y_range && !log_y) { set yrange [0:*] }
plot for [i=1:block_count] pairs(i) using "separation":"pair_correlation" with lines linetype i \
         title block_count > 1 ? block_label[i] : "simulated", \
     1 with lines linestyle REFERENCE title "ideal gas"

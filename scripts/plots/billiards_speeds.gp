# The distribution of speeds, beside Maxwell's at the same temperature.
#@ table speeds speed speed_density maxwell_density
#@ average
set xlabel speed_label
set ylabel speed_density_label
if (!has_x_range) { set xrange [0:*] }
if (!has_y_range && !log_y) { set yrange [0:*] }
plot for [i=1:block_count] speeds(i) using "speed":"speed_density" with points linetype i \
         title block_count > 1 ? block_label[i] : "simulated", \
     for [i=1:block_count] speeds(i) using "speed":"maxwell_density" with lines linestyle REFERENCE \
         title i == 1 ? "Maxwell" : ""

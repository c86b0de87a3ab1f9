# How far a passing ray is bent, beside Einstein's weak-field angle 4M/b.
#@ table curve impact_parameter deflection

set xlabel "size of the impact parameter, b (M)"
set ylabel deflection_label
set logscale xy
set xtics (1, 2, 3, 5, 7, 10, 20, 50, 100, 1e3, 1e4, 1e5, 1e6)
most(a, b) = a > b ? a : b
set xrange [2:most(10, most(impact_parameter_max, -impact_parameter_min))]
plot for [i=1:block_count] curve(i) using (abs(column("impact_parameter"))):"deflection" \
         with lines linetype i title block_label[i], \
     4 / x * 180 / pi with lines linestyle REFERENCE title "4M/b"

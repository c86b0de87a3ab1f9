# How the balls spread: the mean squared displacement, and the autocorrelation of the velocity.
#@ table lags lag_time mean_squared_displacement velocity_autocorrelation
#@ values diffusion_coefficient?
#@ average
#@ size 1100 500
unset title
set multiplot layout 1,2 title figure_title font TITLE_FONT
set xlabel lag_time_label
set key top left
@LEGEND
positive(value) = value > 0 ? value : NaN
name(i) = block_count > 1 ? block_label[i] : "simulated"

# A game in which nothing moves has nothing to put on logarithmic axes.
moves = mean_squared_displacement_max > 0
if (moves) { set logscale xy; set format xy "%g" } else { set xrange [0:1]; set yrange [0:1] }
set ylabel "mean squared displacement (m²)"
# Diffusion in a plane gives 4 D t.
plot for [i=1:block_count] lags(i) using (positive(column("lag_time"))):\
         (positive(column("mean_squared_displacement"))) with lines linetype i title name(i), \
     for [i=1:block_count * has_diffusion_coefficient] lags(i) using (positive(column("lag_time"))):\
         (positive(4 * diffusion_coefficient[i] * column("lag_time"))) \
         with lines linestyle REFERENCE title i == 1 ? "4 D t" : ""

unset logscale y
unset key
set rmargin 3
set ylabel "velocity autocorrelation (m²/s²)"
set xzeroaxis linestyle REFERENCE
plot for [i=1:block_count] lags(i) using (positive(column("lag_time"))):"velocity_autocorrelation" \
         with lines linetype i
unset multiplot

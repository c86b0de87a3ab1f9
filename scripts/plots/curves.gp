# Any outputs against one key: a curve for each output and each remaining sweep point.
# Replicates give a mean with a band of one standard deviation; draws give a scatter.
#@ along $x
#@ split
#@ average
#@ errors
#@ trend
#@ table curve $x $y
#@ option error_bars true
#@ uses log_tics.gp

# With several outputs and several blocks, color tells the block, and dashes the output.
hue(i, k) = block_count > 1 ? i : k
dashes(k) = block_count > 1 ? k : 1
number(i, k) = (i - 1) * y_count + k
name(i, k) = y_count == 1 ? (block_count > 1 ? block_label[i] : "") : \
    (block_count == 1 ? y_name[k] : block_label[i] . ": " . y_name[k])
joined(a, b) = a . (a eq "" || b eq "" ? "" : ", ") . b
legend(i, k) = has_trend ? joined(name(i, k), trend_label[number(i, k)]) : name(i, k)
# Columns go by number, as gnuplot looks a computed name up only once. They are x and its spread, each
# y and its spread, and then the stored errors of x and of each y.
mean(k) = column(2 * k + 1)
spread(k) = column(2 * k + 2)
stored_error(k) = column(2 * y_count + 3 + k)
has_bars = has_errors && error_bars
MOST_BARS = 150
MOST_NAMES = int(figure_width / (1.7 * font_size)) + 1

is_key_beside = legend_place eq "right" || \
    (legend_place eq "" && !is_for_paper && block_count * y_count + measured_count > 3)
longest = 0
do for [i=1:block_count] for [k=1:y_count] {
    if (strlen(legend(i, k)) > longest) { longest = strlen(legend(i, k)) }
}
if (is_key_beside) {
    # The picture grows by about the width of the key beside it.
    if (!has_size) {
        figure_width = figure_width + int(8 * (longest < 80 ? longest : 80) * font_size / 11) - 60
        unset output
        load "style.gp"
    }
    set key outside right top
} else {
    set key below height 0.8
}
set key samplen is_for_paper ? 1.5 : 3
@LEGEND
if (!is_key_beside && (legend_place eq "" || legend_place eq "below") && \
    1.6 * font_size * longest > figure_width && has_size && !x_is_text) {
    # One column is all that fits, and it needs the whole width of the picture.
    key_rows = block_count * y_count + measured_count
    set key at screen 0.5, 0.01 center bottom vertical maxrows key_rows height 0
    set bmargin 3.7 + 1.15 * key_rows
}
if (is_for_paper && longest + measured_count == 0) { unset key }
set xlabel x_label
set ylabel y_label
# On paper the caption says what the bars are.
if ((is_averaged || has_bars) && !is_for_paper) {
    set label is_averaged ? "mean ± standard deviation of the replicates" : "bars: ± one standard error" \
        at graph 1, 1 right offset 0, 0.6 font SMALL_FONT textcolor rgb GRAY
}
if (log_x && !x_is_text) { tics_axis = "x"; tics_low = x_min; tics_high = x_max; load "log_tics.gp" }
if (log_y) { tics_axis = "y"; tics_low = y_min; tics_high = y_max; load "log_tics.gp" }

if (is_narrow(x_min, x_max)) { set format x NARROW_FORMAT; set xtics rotate by 35 right }
if (is_narrow(y_min, y_max)) { set format y NARROW_FORMAT }
if (!has_y_range && y_max - y_min < 1e-12 * abs(y_max)) {  # constant, but for rounding
    set yrange [y_max - 0.1 * abs(y_max):y_max + 0.1 * abs(y_max)]
}

# gnuplot clears a ring about each mark that has a bar, which would rub out its neighbors.
if (has_bars || measured_has_errors || curve_rows > 100) { set pointintervalbox 0.001 }
EACH = 'for [i=1:block_count] for [k=1:y_count] '
if (x_is_text) {
    # Named places: no line joins them, and the marks of one place stand side by side.
    shift(i, k) = 0.5 * ((number(i, k) - 0.5) / (block_count * y_count) - 0.5)
    name_step = (curve_rows - 1) / MOST_NAMES + 1
    unset logscale x
    set xrange [-0.5:curve_rows - 0.5]
    if (curve_rows > 5) { set xtics rotate by (curve_rows > 0.6 * MOST_NAMES ? 90 : 35) right }
    set errorbars is_averaged || has_bars
    if (!log_y) { set offsets 0, 0, graph 0.05, graph 0.05 }
    plot curve(1) skip 1 every name_step using ($0 * name_step):(mean(1)):xtic(1) \
            with lines linetype nodraw notitle, \
        for [i=1:block_count] for [k=1:y_count] curve(i) skip 1 \
            using ($0 + shift(i, k)):(mean(k)):(spread(k) + has_bars * stored_error(k)) \
            with yerrorbars linetype number(i, k) pointsize (curve_rows > 100 ? 0.4 : 1.4) \
            title legend(i, k)
} else {
    BAND = EACH . 'curve(i) skip 1 using 1:(mean(k) - spread(k)):(mean(k) + spread(k)) \
        with filledcurves linetype hue(i, k) fillstyle transparent solid 0.2 noborder notitle, '
    BARS = EACH . 'curve(i) skip 1 every (curve_rows - 1) / MOST_BARS + 1 \
        using 1:(mean(k)):(stored_error(k)) with yerrorbars linetype hue(i, k) linewidth 1.2 \
        pointtype 0 notitle, '
    TRENDS = EACH . 'trend(number(i, k)) with lines linetype hue(i, k) linewidth 1.3 \
        dashtype dashes(k) notitle, '
    CURVES = EACH . 'curve(i) skip 1 using 1:(mean(k)) title legend(i, k) with '
    MARKS = 'points linetype hue(i, k) pointsize (curve_rows > 2000 ? 0.25 : 0.7)' . \
        (has_trend && y_count > 1 ? ' pointtype 3 + 2 * k' : '')
    STYLE = is_scattered || has_trend ? MARKS : \
        (curve_rows <= 30 ? "linespoints" : "lines") . " linetype hue(i, k) dashtype dashes(k)"
    MEASURED = ', for [m=1:measured_count] measured(m) using "x":"y"' . \
        (measured_has_errors ? ':"error" with yerrorbars' : ' with points') . ' pointtype 4 + 2 * m \
        pointsize (measured_rows[m] > 500 ? 0.2 : 0.8) linewidth 1.2 linecolor rgb INK \
        title measured_label[m]'
    if (curve_rows > 30) { set errorbars 0 }
    if (has_bars && !log_x && !has_x_range && x_max > x_min) {  # the axis would hide the first bar
        set autoscale xfix
        set offsets 0.02 * (x_max - x_min), 0.02 * (x_max - x_min), 0, 0
    }
    eval "plot " . (is_averaged && !is_scattered ? BAND : "") . (has_bars ? BARS : "") . \
        (has_trend ? TRENDS : "") . CURVES . STYLE . (measured_count > 0 ? MEASURED : "")
}

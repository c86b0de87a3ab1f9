# What shell_field.gp and shell_potential.gp share: a panel for each block, with an estimate, its
# error bars and flags, and the exact curve. They give `value_label`, `si_label`, `diverges`, and
# the table `probes`, whose columns 4 to 8 are the variance flag, the estimate, its error, the exact
# value and the value by quadrature.
#@ values force_exponent inner_radius outer_radius cavity_offset method density?
#@ blocks 6
#@ panels 760 560 2

GRAVITATIONAL_CONSTANT = 6.67430e-11 # m³/(kg s²), CODATA 2018
law(p) = p == 2 ? "Newton's 1/s² pull" : p == 3 ? "the article's 1/s³ pull" : \
    sprintf("a pull of 1/s^%g", p)
is_finite(n) = strstrt(strcol(n), "n") + strstrt(strcol(n), "N") == 0 # neither inf nor NaN
is_wild(dummy) = column(4) > 0 && !diverges(0)
is_sparse(dummy) = has_undersampled && column("undersampled") > 0 && column(4) == 0
estimate_if(condition) = condition && is_finite(5) ? scale * column(5) : NaN
bar(dummy) = 2 * scale * column(6)
unit = probe_position_max - probe_position_min >= 2e5 ? 1000 : 1 # a planet is drawn in kilometers
place(dummy) = by_height ? column("relative_height") : column("probe_position") / unit

unset title
set multiplot layout panel_rows, panel_columns title figure_title font TITLE_FONT
set offsets graph 0.02, graph 0.02, graph 0.05, graph 0.05
set bmargin 8
set key bmargin center vertical maxrows 3
@LEGEND
do for [i=1:block_count] {
    set autoscale
    stats probes(i) using (column("region") > 1 || column("probe_position") < cavity_offset[i]) \
        nooutput name "BEYOND"
    stats probes(i) skip 1 using (is_finite(5)) nooutput name "ESTIMATES"
    stats probes(i) skip 1 using (is_finite(7)) nooutput name "EXACT"
    stats probes(i) using (diverges(0)) nooutput name "DIVERGENT"
    stats probes(i) using (is_wild(0)) nooutput name "WILD"
    stats probes(i) using (is_sparse(0)) nooutput name "SPARSE"
    stats probes(i) skip 1 using (is_finite(8)) nooutput name "QUADRATURE"
    reference = EXACT_sum > 0 ? 7 : 8
    is_sampled = method[i] ne "quadrature"
    is_si = has_density && force_exponent[i] == 2 && density[i] > 0
    scale = is_si ? GRAVITATIONAL_CONSTANT * density[i] : 1
    set ylabel (is_si ? si_label : value_label)
    by_height = BEYOND_sum == 0 # all on one side of the cavity, as in the article
    if (ESTIMATES_sum == 0) { set yrange [-1:1] }
    if (ESTIMATES_sum > 0 && !is_sampled) { # a constant is drawn level, and not as its rounding
        stats probes(i) using (estimate_if(1)) nooutput name "VALUE"
        stats probes(i) using (is_finite(5) ? bar(0) : NaN) nooutput name "BAR"
        if (VALUE_max - VALUE_min <= BAR_max) {
            margin = abs(VALUE_mean) > BAR_max ? 0.1 * abs(VALUE_mean) : scale
            set yrange [VALUE_mean - margin:VALUE_mean + margin]
        }
    }

    unset object
    do for [side=-1:(by_height ? -2 : 1):2] {
        set object rectangle from first (cavity_offset[i] + side * inner_radius[i]) / unit, graph 0 \
            to first side * outer_radius[i] / unit, graph 1 fillcolor rgb "#efe6d8" \
            fillstyle solid noborder behind
    }
    is_named = block_count > 1 && block_label[i] ne sprintf("force exponent = %g", force_exponent[i])
    set title (is_named ? block_label[i] . ": " : "") . law(force_exponent[i]) font FONT
    set xlabel (by_height ? relative_height_label : \
        unit > 1 ? "position along x (km)" : probe_position_label)
    set autoscale xfix
    if (probes_rows == 1) {
        only = by_height ? relative_height_min : probe_position_min / unit
        set xrange [only - 1:only + 1]
    }
    set y2range [0:1]
    plot probes(i) using (place(0)):(scale * column(reference)) with lines linestyle REFERENCE \
            title (EXACT_sum > 0 ? "exact" : QUADRATURE_sum > 0 ? "by quadrature" : ""), \
         "" using (place(0)):(estimate_if(column(4) == 0 && !is_sparse(0) && is_sampled)):(bar(0)) \
            with yerrorbars linetype 1 linewidth 1.2 \
            title (is_sampled ? "estimate ± 2 standard errors" : ""), \
         "" using (place(0)):(estimate_if(!is_sampled)) with points linetype 1 pointsize 0.7 \
            title (is_sampled ? "" : "by quadrature"), \
         "" using (place(0)):(estimate_if(is_sparse(0))):(bar(0)) with yerrorbars \
            linecolor rgb PURPLE linewidth 1.2 pointtype 8 pointsize 1.2 \
            title (SPARSE_sum > 0 ? "undersampled: bars may be too small" : ""), \
         "" using (place(0)):(estimate_if(is_wild(0))):(bar(0)) with yerrorbars \
            linecolor rgb ORANGE linewidth 1.2 pointtype 4 \
            title (WILD_sum > 0 ? "infinite variance: bars too small" : ""), \
         "" using (place(0)):(estimate_if(diverges(0))) with points linecolor rgb RED pointtype 2 \
            pointsize 1.3 linewidth 2 notitle, \
         "" using (place(0)):(diverges(0) ? 1 : NaN) axes x1y2 with impulses linecolor rgb RED \
            linewidth 1.2 dashtype 2 title (DIVERGENT_sum > 0 ? "the true value is infinite" : "")
}
unset multiplot

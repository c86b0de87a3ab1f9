# What shell_field.gp and shell_potential.gp share: a panel for each block, with an estimate, its
# error bars and flags, and the exact curve. They give the table `probes`, whose columns 5 to 7
# are the estimate, its error and the exact value, and `value_label`.
#@ values force_exponent inner_radius outer_radius cavity_offset
#@ blocks 6
#@ panels 760 520 2

law(p) = p == 2 ? "Newton's 1/s²" : p == 3 ? "the article's 1/s³" : sprintf("1/s^%g", p)
finite(x) = abs(x) < 1e300 ? x : NaN
estimate(dummy) = column(5)
error(dummy) = column(6)
diverges(dummy) = abs(column(7)) > 1e300
only(condition, x) = condition ? finite(x) : NaN

unset title
set multiplot layout panel_rows, panel_columns title figure_title font TITLE_FONT
do for [i=1:block_count] {
    set autoscale
    stats probes(i) using (column("region") > 1 || column("probe_position") < cavity_offset[i]): \
        (finite(column(7)) == column(7)) nooutput name "BEYOND"
    stats probes(i) using (diverges(0)):(column("infinite_variance") > 0 && !diverges(0)) nooutput name "FLAG"
    by_height = BEYOND_sum_x == 0 # all on one side of the cavity, as in the article
    place(dummy) = by_height ? column("relative_height") : column("probe_position")

    unset object
    do for [side=-1:(by_height ? -2 : 1):2] {
        set object rectangle from first cavity_offset[i] + side * inner_radius[i], graph 0 \
            to first side * outer_radius[i], graph 1 fillcolor rgb "#efe6d8" fillstyle solid noborder behind
    }
    set title (block_count > 1 && strstrt(block_label[i], "force_exponent") != 1 ? block_label[i] . ": " : "") . \
        "a pull of " . law(force_exponent[i]) font FONT
    set xlabel (by_height ? relative_height_label : probe_position_label)
    set ylabel value_label
    set offsets graph 0.02, graph 0.02, graph 0.05, graph 0.05
    set autoscale xfix
    set y2range [0:1]
    set key below maxcolumns 2
    plot probes(i) using (place(0)):(finite(column(7))) with lines linestyle REFERENCE \
            title (BEYOND_sum_y > 0 ? "exact" : ""), \
         "" using (place(0)):(only(column("infinite_variance") == 0, estimate(0))):(2 * error(0)) \
            with yerrorbars linetype 1 linewidth 1.2 title "estimate ± 2 standard errors", \
         "" using (place(0)):(only(column("infinite_variance") > 0 && !diverges(0), estimate(0))):(2 * error(0)) \
            with yerrorbars linecolor rgb ORANGE linewidth 1.2 pointtype 4 \
            title (FLAG_sum_y > 0 ? "infinite variance: bars too small" : ""), \
         "" using (place(0)):(only(diverges(0), estimate(0))) with points linecolor rgb RED pointtype 2 \
            pointsize 1.3 linewidth 2 notitle, \
         "" using (only(diverges(0), place(0))):(1) axes x1y2 with impulses linecolor rgb RED \
            linewidth 1 dashtype 3 title (FLAG_sum_x > 0 ? "the true value is infinite" : "")
}
unset multiplot

# gnuplot numbers a logarithmic axis at whole decades, which leaves a short one bare. This adds
# numbers between them. Set tics_axis ("x" or "y"), tics_low and tics_high, then load it.
if (tics_low > 0 && tics_high < 50 * tics_low) {
    tics_ = tics_high < 2 * tics_low ? "1.1 1.2 1.4 1.6 1.8 2 2.5 3 3.5 4 4.5 5 6 7 8 9" : \
        (tics_high < 6 * tics_low ? "1.5 2 3 4 5 7" : "2 5")
    do for [decade_ = floor(log10(tics_low)):floor(log10(tics_high))] for [tic_ in tics_] {
        eval sprintf("set %stics add ('%g' %g)", tics_axis, tic_ * 10.0**decade_, tic_ * 10.0**decade_)
    }
}

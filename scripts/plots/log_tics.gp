# On a short logarithmic axis gnuplot 5 puts too few numbers, and gnuplot 6 too many. This picks them,
# and ends the axis at the data. Set tics_axis ("x" or "y"), tics_low and tics_high, then load it.
if (tics_low > 0 && tics_high > tics_low && tics_high < 200 * tics_low) {
    list_ = ""
    if (tics_high < 2 * tics_low) {
        step_ = 10.0**floor(log10((tics_high - tics_low) / 2))
        step_ = step_ * (tics_high - tics_low > 10 * step_ ? 2 : 1)
        do for [tic_ = 0:10] { list_ = list_ . sprintf(", %.15g", step_ * (ceil(tics_low / step_) + tic_)) }
    } else {
        digits_ = tics_high < 6 * tics_low ? "1 1.5 2 3 4 5 7" : "1 2 5"
        do for [decade_ = floor(log10(tics_low)):floor(log10(tics_high))] for [tic_ in digits_] {
            list_ = list_ . sprintf(", %.15g", tic_ * 10.0**decade_)
        }
    }
    eval sprintf("set %stics (%s); set %srange noextend", tics_axis, list_[3:], tics_axis)
}
